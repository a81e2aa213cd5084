"""Opening a dispute, and deciding one."""

from typing import Any, NamedTuple

from auditor.errors import FloorcallError
from auditor.league.journal import Ruling, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import Result
from auditor.league.results.rulings import in_force


class _Subject(NamedTuple):
    """The finding of a hand that a ruling is about. A plain dispute has none."""

    code: str = ""
    player: str = ""

    def __str__(self) -> str:
        return f"{self.code} ({self.player})" if self.player else self.code


def rule(
    league: League, hand: str, decision: Any, *, code: str = "", player: str = "", payer: str = "", **fields: Any
) -> Result:
    """`hand` is a hand's key or a game's, and `fields` are the other fields of a `Ruling`."""
    result = league.result(league.holding([league.game_of(hand)])[0])
    players = [each.person for each in result.players]
    receiver = league.people.find(player, players) if player else None
    giver = league.people.find(payer, players) if payer else None
    ruling = Ruling(decision=decision, hand=hand, payer=giver.key if giver else "", **fields)
    if ruling.adjusts and receiver in (None, giver):
        raise FloorcallError("An adjustment needs the player who gets it, and a payer who is someone else.")
    _check_fits(ruling, result)

    subject = _Subject() if decision == "disputed" and not code else _subject(league, result, hand, code, receiver)
    update: dict[str, Any] = {
        "code": subject.code,
        "finding_player": subject.player,
        "account": receiver.key if receiver and ruling.adjusts else "",
    }
    if decision == "dismissed" and subject.code and ruling.withdraws is None:
        update["withdraws"] = _last_upheld(result, hand, subject)  # a finding cannot be dismissed and still pay
    append_entry(league.database, ruling.model_copy(update=update))

    after = league.reopened().result(result.game)
    if after.unsettled and not result.unsettled:
        raise FloorcallError(f"{after.unsettled} Nothing was changed.")
    return after


def _check_fits(ruling: Ruling, result: Result) -> None:
    if ruling.place is not None and (result.kind != "tournament" or not 1 <= ruling.place <= result.field_size):
        raise FloorcallError(f"This game has no place {ruling.place}.")
    if ruling.withdraws is not None and ruling.withdraws not in (each.number for each in result.rulings):
        raise FloorcallError(f"This game has no ruling {ruling.withdraws}.")
    if not ruling.note.strip():
        raise FloorcallError("A dispute or a ruling needs a note that says why.")


def _subject(league: League, result: Result, hand: str, code: str, about: Person | None) -> _Subject:
    """The finding with this code, or else the hand's only one."""
    rows = league.database.rows("SELECT code, player, severity FROM findings WHERE hand = $hand", hand=hand)
    found = [_Subject(row["code"], row["player"] or "") for row in rows if row["severity"] != "note" or code]
    found += [_Subject(each.code, each.player or "") for each in result.findings if each.hand_key == hand]
    fitting = {each for each in found if code in ("", each.code)}
    if about:
        fitting = {each for each in fitting if each.player in league.people.known_as(about)} or fitting
    if len(fitting) > 1 or (code and not fitting):
        choices = ", ".join(map(str, found)) or "none"
        raise FloorcallError("Say which finding is meant, by its code and player.", advice=f"This hand has: {choices}")
    return fitting.pop() if fitting else _Subject()


def _last_upheld(result: Result, hand: str, subject: _Subject) -> int | None:
    for each in reversed(in_force(result.rulings)):
        if each.decision == "upheld" and each.hand == hand and (each.code, each.finding_player) == subject:
            return each.number
    return None
