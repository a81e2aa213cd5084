"""A PokerNow ledger against the chip account. It is accused only of what no reading of it explains."""

from collections.abc import Iterable
from statistics import median_low

from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.evidence import Evidence
from auditor.league.results.model import Result
from auditor.league.results.notes import Note, NoteKind, some_of
from auditor.league.stated.coverage import Coverage, Lack, Session
from auditor.league.stated.readings import Amounts, Reading, readings, row_net
from auditor.store.database import Database
from parser.money import WHOLE, format_money
from parser.results.model import ClaimRow

_DIFFERS = "stacks.ledger-differs"
_UNCHECKED = "stacks.ledger-unchecked"
_HEADS_UP = 2
_LACKS: dict[Lack, str] = {
    "start": "the log begins after the game did",
    "middle": "hands are missing from the log",
    "end": "the game may have gone on after the log was saved",
}


def check_ledger(result: Result, ledger: StatedResult, evidence: Evidence, database: Database) -> None:
    _LedgerCheck(result, ledger, Coverage(ledger.claim.rows, ledger.about, evidence, database)).run()


class _LedgerCheck:
    def __init__(self, result: Result, ledger: StatedResult, coverage: Coverage) -> None:
        self.result = result
        self.ledger = ledger
        self.coverage = coverage
        self.hands = coverage.hands
        self.readings = self._readings_in_best_unit()
        self.scale = self.readings[0].scale

    def _readings_in_best_unit(self) -> list[Reading]:
        """Latest first. A ledger in cents has buy-ins of about a hundred times the log's stacks."""
        usual_buy_in = median_low(row.buy_in or 0 for row in self.ledger.claim.rows)
        usual_stack = median_low(stack for hand in self.hands for stack in hand.stacks)
        scales = (WHOLE, 1) if usual_buy_in > 10 * usual_stack else (1, WHOLE)
        in_each = [list(readings(self.coverage, scale))[::-1] for scale in scales]
        return min(in_each, key=lambda some: min((len(each.faults), len(each.differences)) for each in some))

    def run(self) -> None:
        if self.scale > 1:
            self._explain("The ledger is in cents, so its figures are a hundred times the log's.")
        rows_add_up = self._check_rows()
        closest = min(self.readings, key=_distance)
        excess = self._excess()
        if not (closest.differences or excess):
            if rows_add_up:
                self._explain_agreement(closest)
        elif self.coverage.is_of_another_room():
            message = (
                "The ledger could not be checked: its times do not fit the log's hands, so it may be another room's."
            )
            self._add(_UNCHECKED, self.ledger.claim.rows[0], message)
        elif self._cannot_be_play(closest, excess):
            self._accuse(closest, closest.differences)
        else:
            self._report(min(self.readings, key=lambda each: (len(each.faults), _distance(each))), excess)

    def _check_rows(self) -> bool:
        """A row whose net is not its own cash-out less its buy-in is reported. The readings go by those two."""
        add_up = True
        for person, row in self.coverage.rows:
            due = (row.buy_out or 0) - (row.buy_in or 0)
            if row.net not in (None, due):
                expected, actual = due // self.scale, (row.net or 0) // self.scale
                message = (
                    f"The ledger gives {row.player} a net of {format_money(actual)}, "
                    f"but that row's own buy-in and cash-out make {format_money(expected)}."
                )
                self._add(_DIFFERS, row, message, person, expected=expected, actual=actual)
                add_up = False
        return add_up

    def _excess(self) -> int:
        """What the nets add up to, if no play could give it: play makes no chips, and keeps some only in a pot."""
        total = sum(self.readings[0].stated.values())
        made = [sum(hand.nets.values()) for hand in self.hands]  # by faulty hands, or less by rake
        may_fall_short = min(made) < 0 or any(own[-1].is_open for own in self.coverage.sessions.values())
        if total < 0:
            return 0 if may_fall_short else total
        return total if total > sum(amount for amount in made if amount > 0) else 0

    def _cannot_be_play(self, reading: Reading, excess: int) -> bool:
        """Unseen hands move chips between players, so they do not explain differences that all go one way."""
        amounts = list(reading.differences.values())
        seated = sum(own[-1].is_open for own in self.coverage.sessions.values())
        if excess:
            one_way = bool(amounts) and all(amount * excess > 0 for amount in amounts)
            return one_way and (len(amounts) == 1 or (2 * len(amounts) < seated and not reading.pot))
        if len(amounts) != 1 or reading.pot or any(span.lack != "end" for span in self.coverage.unseen):
            return False
        is_blind = -amounts[0] in self.hands[-1].blinds
        return seated > _HEADS_UP and not is_blind and not any(map(self.coverage.unexplained.get, reading.differences))

    def _report(self, reading: Reading, excess: int) -> None:
        faults = self._understated_buy_ins(reading) | reading.faults
        self._accuse(reading, faults)
        open_differences = {who: amount for who, amount in reading.differences.items() if who not in faults}
        if excess and not faults:
            message = (
                f"The ledger's nets add up to {format_money(excess)}, where winnings and losses must cancel out. "
                f"The log cannot show whose row is wrong{self._listing(reading, open_differences)}."
            )
            self._add(_DIFFERS, self.ledger.claim.rows[0], message, expected=0, actual=excess)
        elif open_differences:
            reasons = [_LACKS[span.lack] for span in self.coverage.unseen if span.before_hand <= reading.played]
            if any(map(self.coverage.unexplained.get, open_differences)):
                reasons.append("a stack changed with no line to say why")
            why = ", and ".join(dict.fromkeys(reasons)) or "the log lacks the line that gave a player a new id"
            message = f"The ledger could not be checked in full, as {why}{self._listing(reading, open_differences)}."
            self._add(_UNCHECKED, self._row_of(open_differences), message)

    def _understated_buy_ins(self, reading: Reading) -> Amounts:
        """Later play can add to what a player bought, but cannot take back what they had bought already."""
        understated = {}
        for person, difference in reading.differences.items():
            certain = sum(hand.bought[person] for hand in self.hands if hand.started_at < self.coverage.last_stated)
            stated, logged = self._buy_ins(person, reading)
            if stated < certain and logged - stated == difference and person not in self.coverage.renamed:
                understated[person] = difference
        return understated

    def _buy_ins(self, person: Person, reading: Reading) -> tuple[int, int]:
        """In the ledger, and in the log."""
        stated = sum(row.buy_in or 0 for who, row in self.coverage.rows if who == person) // self.scale
        return stated, sum(hand.bought[person] for hand in self.hands[: reading.played])

    def _listing(self, reading: Reading, differences: Amounts) -> str:
        figures = [
            f"{self._name(who)} {format_money(stated)} (the log has {format_money(stated - difference)})"
            for who, difference in sorted(differences.items(), key=lambda each: (-abs(each[1]), each[0]))
            for stated in [reading.stated.get(who, 0)]
        ]
        return f". It gives {some_of(figures)}" if figures else ""

    def _accuse(self, reading: Reading, faults: Amounts) -> None:
        span = f" up to hand {self.hands[reading.played - 1].number}" if 0 < reading.played < len(self.hands) else ""
        for person, fault in sorted(faults.items()):
            stated, name, row = reading.stated.get(person, 0), self._name(person), self._wrong_row(person)
            if person in self.coverage.sessions and row.player != name:
                name += f' (there called "{row.player}")'
            if fault == reading.differences[person]:
                claim = f"The ledger gives {name} a net of {format_money(stated)}, but the hands{span}"
            else:
                seen = [each for each in self.coverage.sessions.get(person, ()) if self._is_seen(each, reading)]
                stated = sum(row_net(each, self.scale) for each in seen)
                claim = (
                    f"For the time that the log covers, the ledger gives {name} {format_money(stated)}, but the hands"
                )
            size = f"{format_money(abs(fault))} too {'much' if fault > 0 else 'little'}"
            message = (
                f"{claim} add up to {format_money(stated - fault)}: {size}. {self._cause(person, fault, reading)}."
            )
            self._add(_DIFFERS, row, message, person, expected=stated - fault, actual=stated)

    def _is_seen(self, session: Session, reading: Reading) -> bool:
        span = self.coverage.first_unseen(session)
        return span is None or span.before_hand > reading.played

    def _cause(self, person: Person, fault: int, reading: Reading) -> str:
        if person not in self.coverage.sessions:
            return "The ledger has no row for them"
        stated, logged = self._buy_ins(person, reading)
        if logged == stated + fault:
            return f"It has them buying in for {format_money(stated)}, where the log has {format_money(logged)}"
        return "The difference is in what they are said to have left with"

    def _wrong_row(self, person: Person) -> ClaimRow:
        """Of the player's first session that differs from its hands."""
        held = list(zip(self.hands, self.coverage.held_in, strict=True))
        sessions = self.coverage.sessions.get(person, [])
        for session in sorted(sessions, key=lambda each: self.coverage.first_unseen(each) is not None):
            played = sum(hand.nets[person] for hand, held_in in held if held_in.get(person) is session)
            if played != row_net(session, self.scale):
                return session.rows[-1]
        return self._row_of([person])

    def _row_of(self, people: Iterable[Person]) -> ClaimRow:
        return next((row for who, row in self.coverage.rows if who in people), self.ledger.claim.rows[0])

    def _name(self, person: Person) -> str:
        """The ledger has the only name of a player who is in none of the hands."""
        return person.name if self.result.player(person) else self._row_of([person]).player

    def _explain_agreement(self, reading: Reading) -> None:
        played = reading.played
        if reading.pot:
            self._explain(
                f"The ledger was saved during hand {self.hands[played].number}, "
                f"and agrees with the log but for the {format_money(reading.pot)} then in the pot."
            )
        elif any(hand.counted for hand in self.hands[played:]):
            when = f"after hand {self.hands[played - 1].number}" if played else "before the first hand"
            self._explain(f"The ledger was saved {when}, and agrees with the log up to there.")
        elif any(hand.unseen for hand in self.hands):
            self._explain("The ledger agrees with the stacks. Its nets include the hands that the log lacks.")
        else:
            self.result.notes.append(Note(NoteKind.LEDGER_AGREES, file=self.ledger.file))

    def _explain(self, message: str) -> None:
        self._add("stacks.ledger-explained", self.ledger.claim.rows[0], message)

    def _add(
        self,
        code: str,
        row: ClaimRow,
        message: str,
        who: Person | None = None,
        *,
        expected: int | None = None,
        actual: int | None = None,
    ) -> None:
        player = self.result.player(who) if who else None
        hand = player.last_traced_hand if player else None
        named = who and Person(who.key, self._name(who))
        self.result.add_finding(code, self.ledger.at(row), message, named, hand, expected=expected, actual=actual)


def _distance(reading: Reading) -> tuple[int, int]:
    return len(reading.differences), sum(map(abs, reading.differences.values()))
