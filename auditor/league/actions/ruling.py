"""Opening a dispute, ruling on a dispute, a finding or a game, and withdrawing any of those."""

from collections.abc import Sequence
from typing import Any

from auditor.errors import FloorcallError
from auditor.league.journal import Ruling, Transfer, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import Result
from auditor.league.results.rulings import closed_by, decisions, in_force, open_disputes, same_place
from auditor.league.results.subjects import Subject, subject_of, subjects_of

NO_DISPUTE = 0


class AlreadyDoneError(FloorcallError):
    """The journal says this already, so nothing is added."""


def rule(
    league: League,
    hand: str,
    decision: Any,
    *,
    code: str = "",
    player: str = "",
    payer: str = "",
    dispute: int | None = None,
    pay: bool = False,
    **fields: Any,
) -> Result:
    """`hand` is a hand's key or a game's, and `fields` are the other fields of a `Ruling`.

    With `pay`, the adjustment is the finding's debts. With no `dispute`, it answers the only open one there.
    """
    result = _result_holding(league, hand)
    players = [each.person for each in result.players]
    receiver = league.people.find(player, players) if player else None
    giver = league.people.find(payer, players) if payer else None
    ruling = Ruling(decision=decision, hand=hand, payer=giver.key if giver else "", closes=(), **fields)
    if pay and (ruling.adjusts or giver):
        raise FloorcallError("--pay takes its figures from the finding.", advice="Give --pay, or your own adjustment.")
    if ruling.adjusts and receiver in (None, giver):
        raise FloorcallError("An adjustment needs the player who gets it, and a payer who is someone else.")
    _check_fits(ruling, result)
    if receiver and ruling.adjusts:
        ruling = _with(ruling, account=receiver.key)

    record = _Record(league, result, hand)
    subject = None
    if code or pay or not (decision == "disputed" or dispute or ruling.whole_game):
        subject = record.subject(code, receiver, owing=pay)
    if subject:
        on_game = ruling.whole_game and subject.on_game
        ruling = _with(ruling, code=subject.code, finding_player=subject.player, whole_game=on_game)
        if decision == "dismissed" and ruling.withdraws is None:  # a finding cannot be dismissed and still pay
            ruling = _with(ruling, withdraws=record.last_upheld(ruling))
    if decision != "disputed":
        ruling = _with(ruling, closes=_disputes_closed(ruling, result, dispute))
    if pay:
        ruling = record.paying(ruling, subject)
    return _append(league, result, record.once(ruling))


def withdraw(league: League, number: int, *, note: str, author: str = "") -> Result:
    """All is then as if it had not been made: its dispute is open again, and a ruling that it replaced stands."""
    target = find_ruling(league, number)
    result = _result_holding(league, target.hand)
    withdrawal = Ruling(
        decision="withdrawn",
        hand=target.hand,
        whole_game=target.whole_game,
        withdraws=number,
        closes=(),
        note=note,
        author=author,
    )
    _check_fits(withdrawal, result)
    standing = in_force(result.rulings)
    if target not in standing:
        raise AlreadyDoneError(f"Number {number} is withdrawn already. Nothing was changed.")
    after = in_force([*result.rulings, withdrawal])
    for revived in (each for each in after if each not in standing):
        record = _Record(league, result, revived.hand)
        for other in after:
            if other.number > number and (record.pays_again(revived, other) or record.repeats(revived, other)):
                raise FloorcallError(
                    f"That would bring back ruling {revived.number}, and ruling {other.number} has settled the same.",
                    advice=f"Withdraw ruling {other.number} first.",
                )
    return _append(league, result, withdrawal)


def find_ruling(league: League, number: int) -> Ruling:
    """Or a dispute."""
    for game in league.games.values():
        for ruling in game.rulings:
            if ruling.number == number:
                return ruling
    raise FloorcallError(f"There is no dispute or ruling {number}.", command="`floorcall rulings` lists them.")


def unpaid_debts(league: League, result: Result, ruling: Ruling) -> list[Transfer]:
    """Of the finding that it is about."""
    record = _Record(league, result, ruling.hand)
    return record.unpaid(ruling, subject_of(ruling, record.subjects))


def _with(ruling: Ruling, **fields: Any) -> Ruling:
    return ruling.model_copy(update=fields)


def _result_holding(league: League, hand: str) -> Result:
    return league.result(league.holding([league.game_of(hand)])[0])


def _append(league: League, result: Result, ruling: Ruling) -> Result:
    append_entry(league.database, _with(ruling, author=ruling.author or league.settings.organiser))
    after = league.reopened().result(result.game)
    if after.unsettled and not result.unsettled:
        raise FloorcallError(f"{after.unsettled} Nothing was changed.")
    return after


def _check_fits(ruling: Ruling, result: Result) -> None:
    if ruling.place is not None and (result.kind != "tournament" or not 1 <= ruling.place <= result.field_size):
        raise FloorcallError(f"This game has no place {ruling.place}.")
    if ruling.withdraws is not None:
        target = next((each for each in result.rulings if each.number == ruling.withdraws), None)
        if target is None:
            raise FloorcallError(f"This game has no ruling {ruling.withdraws}.")
        if target.decision == "withdrawn":
            raise FloorcallError("A withdrawal cannot be withdrawn.", advice="Make the ruling again.")
    if not ruling.note.strip():
        raise FloorcallError("A dispute or a ruling needs a note that says why.")


def _disputes_closed(ruling: Ruling, result: Result, named: int | None) -> tuple[int, ...]:
    """The one that it answers, after any that the ruling in whose place it stands had closed."""
    kept = [
        dispute.number
        for replaced in decisions(result.rulings)
        if replaced.number == ruling.withdraws and same_place(replaced, ruling)
        for dispute in closed_by(replaced, result.rulings)
    ]
    if named == NO_DISPUTE or named in kept:
        return tuple(kept)
    waiting = {
        each.number: each.note
        for each in open_disputes(result.rulings)
        if same_place(each, ruling) and each.number != ruling.withdraws
    }
    if named is not None:
        if named not in waiting:
            raise FloorcallError(f"There is no open dispute {named} there.", command="`floorcall rulings` lists them.")
        return (*kept, named)
    if len(waiting) <= 1:
        return (*kept, *waiting)
    if ruling.code or ruling.adjusts or ruling.withdraws:
        return tuple(kept)
    choices = "\n".join(f"  --dispute {number}  {note}" for number, note in waiting.items())
    raise FloorcallError("Several disputes are open there.", advice=f"Say which one this answers:\n{choices}")


class _Record:
    """A hand's findings, and the rulings that stand on them."""

    def __init__(self, league: League, result: Result, hand: str) -> None:
        self.subjects = subjects_of(league.database, league.people, result, hand)
        self._hand = hand
        self._people = league.people
        self._open = open_disputes(result.rulings)
        self._standing = decisions(result.rulings)

    def subject(self, code: str, about: Person | None, *, owing: bool) -> Subject | None:
        """The finding with this code, or else the only one. One that was upheld counts even if it is found no more."""
        found = [each for each in self.subjects if code or not each.is_note]
        gone = {
            Subject(each.code, each.finding_player)
            for each in self._standing
            if each.decision == "upheld" and each.hand == self._hand and each.code and not self._about(each)
        }
        fitting = [each for each in found if code in ("", each.code)]
        fitting = fitting or [each for each in gone if code in ("", each.code)]
        if owing:
            fitting = [each for each in fitting if each.debts] or fitting
        if about:
            fitting = [each for each in fitting if each.player in self._people.known_as(about)] or fitting
        if len(fitting) > 1 or (code and not fitting):
            choices = ", ".join(map(str, found or gone)) or "none"
            raise FloorcallError(
                "Say which finding is meant, by its code and player.", advice=f"This hand has: {choices}"
            )
        return fitting[0] if fitting else None

    def last_upheld(self, ruling: Ruling) -> int | None:
        upheld = [each for each in self._standing if each.decision == "upheld" and self._same_finding(each, ruling)]
        return upheld[-1].number if upheld else None

    def unpaid(self, ruling: Ruling, subject: Subject | None) -> list[Transfer]:
        def is_paid(debt: Transfer) -> bool:
            payment = _paying(ruling, [debt])
            return any(self.pays_again(each, payment) for each in self._others(ruling))

        return [debt for debt in subject.debts if not is_paid(debt)] if subject else []

    def paying(self, ruling: Ruling, subject: Subject | None) -> Ruling:
        if not (subject and subject.debts):
            raise FloorcallError(
                "No finding there says who owes what.",
                advice="Give --player, and --chips, --money, --points or --place.",
            )
        if debts := self.unpaid(ruling, subject):
            return _paying(ruling, debts)
        return _without_effect(ruling, "An earlier ruling has settled this debt, and it is paid only once.")

    def once(self, ruling: Ruling) -> Ruling:
        """What is left to record of it, given what has been ruled already."""
        others = self._open if ruling.decision == "disputed" else self._others(ruling)
        for earlier in others:
            if self.repeats(earlier, ruling):
                return _without_effect(ruling, f"That is on record as number {earlier.number}, and counts only once.")
        for earlier in others:
            if self.pays_again(earlier, ruling):
                raise FloorcallError(
                    f"An earlier ruling already pays {self._people[earlier.account].name} for this finding.",
                    advice="A debt is paid once. To change the figures, make this ruling in place of that one.",
                    command=f"Add --withdraws {earlier.number}.",
                )
        return ruling

    def repeats(self, earlier: Ruling, ruling: Ruling) -> bool:
        if not same_place(earlier, ruling) or self._effect(earlier) != self._effect(ruling):
            return False
        if ruling.adjusts and self._may_be_one_matter(earlier, ruling):
            return True
        same_subject = self._same_finding(earlier, ruling) or not (earlier.code or ruling.code or ruling.closes)
        return same_subject and earlier.note == ruling.note and ruling.author in ("", earlier.author)

    def pays_again(self, earlier: Ruling, ruling: Ruling) -> bool:
        """Whether both pay one debt. A finding can hold several, each with its own payer and payee."""
        if self._same_finding(earlier, ruling):
            return any(
                payee == other_payee and (payer == other_payer or None in (payer, other_payer))
                for payee, payer, _ in self._payments(earlier)
                for other_payee, other_payer, _ in self._payments(ruling)
            )
        in_common = set(self._payments(earlier)) & set(self._payments(ruling))
        return bool(in_common) and self._may_be_one_matter(earlier, ruling)

    def _others(self, ruling: Ruling) -> list[Ruling]:
        return [each for each in self._standing if each.number != ruling.withdraws]

    def _about(self, ruling: Ruling) -> Subject | None:
        return subject_of(ruling, self.subjects) if ruling.hand == self._hand else None

    def _same_finding(self, one: Ruling, other: Ruling) -> bool:
        if not (one.code and one.code == other.code and same_place(one, other)):
            return False
        subject = self._about(one)
        return one.finding_player == other.finding_player or (subject is not None and subject == self._about(other))

    def _may_be_one_matter(self, one: Ruling, other: Ruling) -> bool:
        """A ruling that names no finding, such as one on a dispute, may still be about one."""
        one_names_none = (self._about(one) is None) != (self._about(other) is None)
        return self._same_finding(one, other) or (same_place(one, other) and one_names_none)

    def _payments(self, ruling: Ruling) -> list[tuple[Person, Person | None, tuple[int, int]]]:
        return [
            (self._people[each.account], self._people[each.payer] if each.payer else None, (each.chips, each.money))
            for each in ruling.transfers
        ]

    def _effect(self, ruling: Ruling) -> tuple[object, ...]:
        receiver = self._people[ruling.account] if ruling.account else None
        return ruling.decision, receiver, self._payments(ruling), ruling.points, ruling.place


def _paying(ruling: Ruling, debts: Sequence[Transfer]) -> Ruling:
    first, *more = debts
    return _with(ruling, account=first.account, payer=first.payer, chips=first.chips, more_debts=tuple(more))


def _without_effect(ruling: Ruling, why: str) -> Ruling:
    """A repeat is recorded only if it also closes a dispute or replaces a ruling, and then with no adjustment."""
    if not ruling.closes and ruling.withdraws is None:
        raise AlreadyDoneError(f"{why} Nothing was changed.")
    kept = {"decision", "hand", "whole_game", "code", "finding_player", "closes", "withdraws", "note", "author"}
    return Ruling(**ruling.model_dump(include=kept))
