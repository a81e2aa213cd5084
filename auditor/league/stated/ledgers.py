"""A PokerNow ledger against the log's hands."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from statistics import median_low
from typing import NamedTuple

from auditor.league.account import Account
from auditor.league.games import StatedResult
from auditor.league.people import People, Person
from auditor.league.results.model import Result
from auditor.league.results.notes import Note, NoteKind
from auditor.store.database import Database
from parser.money import WHOLE, format_money
from parser.results.model import ClaimRow

_SITE = "pokernow"
_SETTLING_TIME = timedelta(minutes=10)  # players stand up a little after the last hand
Amounts = dict[Person, int]


@dataclass
class _Hand:
    number: str
    counted: bool
    after_gap: bool
    ended_at: datetime | None
    stacks: list[int] = field(default_factory=list)
    nets: Counter[Person] = field(default_factory=Counter)
    staked: Amounts = field(default_factory=dict)  # the most that each may have put in


class _Comparison(NamedTuple):
    """The ledger against the log, as if it had been saved after so many hands."""

    played: int
    nets: Counter[Person]
    gaps: Amounts  # how much more the ledger gives, for those for whom it differs


def check_ledger(result: Result, ledger: StatedResult, database: Database, people: People) -> None:
    _LedgerCheck(result, ledger, _read_hands(database, people, ledger.about), people).run()


def _read_hands(database: Database, people: People, game: str) -> list[_Hand]:
    hands: dict[str, _Hand] = {}
    for seat in database.rows(
        """SELECT hand, number, counted, after_gap, ended_at, player_id, net, stack,
               (SELECT sum(paid) FROM actions a WHERE a.hand = s.hand AND a.player = s.player) AS staked
           FROM seats s JOIN hands USING (game, hand) WHERE game = $game ORDER BY ordinal""",
        game=game,
    ):
        if seat["hand"] not in hands:
            hands[seat["hand"]] = _Hand(seat["number"], seat["counted"], seat["after_gap"], seat["ended_at"])
        hand = hands[seat["hand"]]
        person = people[Account.of(_SITE, seat["player_id"])]
        hand.stacks.append(seat["stack"])
        hand.nets[person] += seat["net"] or 0
        hand.staked[person] = (seat["staked"] or 0) if hand.counted else seat["stack"]  # a cut-off hand may go further
    return list(hands.values())


def _beyond_stakes(gaps: Amounts, hand: _Hand) -> Amounts:
    """The differences that are not just chips put into this hand."""
    return {person: gap for person, gap in gaps.items() if not 0 < -gap <= hand.staked.get(person, 0)}


class _LedgerCheck:
    def __init__(self, result: Result, ledger: StatedResult, hands: list[_Hand], people: People) -> None:
        self.result = result
        self.ledger = ledger
        self.hands = hands
        self.rows = [(people[Account.of(_SITE, row.player_id)], row) for row in ledger.claim.rows]
        self.rows_of: dict[Person, list[ClaimRow]] = defaultdict(list)
        for person, row in self.rows:
            self.rows_of[person].append(row)
        # Nothing in a ledger says that it is in cents, but its buy-ins are then a hundred times the log's stacks.
        usual_buy_in = median_low(row.buy_in or 0 for row in ledger.claim.rows)
        usual_stack = median_low(stack for hand in hands for stack in hand.stacks)
        self.scale = WHOLE if usual_buy_in > 10 * usual_stack else 1

    def run(self) -> None:
        if self.scale > 1:
            self._explain("The ledger is in cents, so its figures are a hundred times the log's.")
        comparisons = list(self._comparisons(self._stated_nets()))
        if agreeing := [each for each in comparisons if self._agrees(each)]:
            self._explain_agreement(agreeing[-1])
            return
        at_end = comparisons[-1]
        closest = self._closest(comparisons)
        if closest and len(closest.gaps) < len(at_end.gaps) - 1:
            # It was saved early and is wrong as well. Those with whom it agreed at that time are not accused.
            self._report(closest)
        elif len(at_end.gaps) > 1 and sum(at_end.gaps.values()) <= 0:
            # Hands that the log lacks would move chips between players, and make none.
            self._report(at_end, self._doubt())
        else:
            self._report(at_end)

    def _stated_nets(self) -> Counter[Person]:
        """A row whose net is not its own cash-out less its buy-in is reported, and counts as that."""
        nets = Counter({who: sum(row.net or 0 for row in rows) // self.scale for who, rows in self.rows_of.items()})
        for person, row in self.rows:
            due = (row.buy_out or 0) - (row.buy_in or 0)
            if row.net is None or row.net == due:
                continue
            expected, actual = due // self.scale, row.net // self.scale
            message = (
                f"The ledger gives {row.player} a net of {format_money(actual)}, "
                f"but that row's own buy-in and cash-out make {format_money(expected)}."
            )
            self._add_finding("stacks.ledger-differs", row, message, person, expected=expected, actual=actual)
            nets[person] += (due - row.net) // self.scale
        return nets

    def _comparisons(self, stated: Counter[Person]) -> Iterator[_Comparison]:
        nets: Counter[Person] = Counter()
        for played in range(len(self.hands) + 1):
            if played:
                nets.update(self.hands[played - 1].nets)
            gaps = {who: stated[who] - nets[who] for who in stated.keys() | nets.keys() if stated[who] != nets[who]}
            yield _Comparison(played, nets.copy(), gaps)

    def _agrees(self, comparison: _Comparison) -> bool:
        """Whether the ledger may have been saved just then, or during the next hand."""
        played, _, gaps = comparison
        if not gaps:
            return played > 0 or len(self.hands) == 1
        return played < len(self.hands) and len(gaps) > 1 and not _beyond_stakes(gaps, self.hands[played])

    def _explain_agreement(self, comparison: _Comparison) -> None:
        played, _, gaps = comparison
        if gaps:
            self._explain(
                f"The ledger was saved during hand {self.hands[played].number}, "
                f"and agrees with the log but for the {format_money(-sum(gaps.values()))} then in the pot."
            )
        elif any(hand.counted for hand in self.hands[played:]):
            number = self.hands[played - 1].number
            self._explain(f"The ledger was saved after hand {number}, and agrees with the log up to there.")
        else:
            self.result.notes.append(Note(NoteKind.LEDGER_AGREES, file=self.ledger.file))

    def _closest(self, comparisons: list[_Comparison]) -> _Comparison | None:
        """The last of the moments before the end at which the fewest differ, if those are under half."""
        candidates = []
        for each in comparisons[1:-1]:
            beyond = _beyond_stakes(each.gaps, self.hands[each.played])
            gaps = beyond if len(each.gaps) - len(beyond) > 1 else each.gaps
            if 2 * len(gaps) < len(self.rows_of):
                candidates.append(each._replace(gaps=gaps))
        return min(reversed(candidates), key=lambda each: len(each.gaps), default=None)

    def _doubt(self) -> str:
        """A reason to think that the ledger covers hands that the log does not, if there is one."""
        *earlier, last = self.hands
        has_gap = any(hand.after_gap for hand in self.hands) or not all(hand.counted for hand in earlier)
        if has_gap or self.hands[0].number != "1":
            return "hands are missing from the log"
        arrivals = [row.started_at.replace(tzinfo=None) for _, row in self.rows if row.started_at]
        if not last.counted or (last.ended_at and arrivals and max(arrivals) > last.ended_at + _SETTLING_TIME):
            return "the game went on after the log was saved"
        return ""

    def _report(self, comparison: _Comparison, doubt: str = "") -> None:
        played, nets, gaps = comparison
        code = "stacks.ledger-unchecked" if doubt else "stacks.ledger-differs"
        span = f" up to hand {self.hands[played - 1].number}" if played < len(self.hands) else ""
        for person, gap in sorted(gaps.items()):
            net = nets[person]
            cause = f"That may be because {doubt}" if doubt else self._cause(person, gap)
            message = (
                f"The ledger gives {person.name} a net of {format_money(net + gap)}, "
                f"but the hands{span} add up to {format_money(net)}. {cause}."
            )
            row = self.rows_of.get(person, self.ledger.claim.rows)[0]
            self._add_finding(code, row, message, person, expected=net, actual=net + gap)

    def _cause(self, person: Person, gap: int) -> str:
        if person not in self.rows_of:
            return "The ledger has no row for them"
        player = self.result.player(person)
        stated = sum(row.buy_in or 0 for row in self.rows_of[person]) // self.scale
        if player and player.bought_in == stated + gap:
            return f"It has them buying in for {format_money(stated)}, where the log has {format_money(stated + gap)}"
        return "The difference is in what they are said to have left with"

    def _explain(self, message: str) -> None:
        self.result.add_finding("stacks.ledger-explained", self.ledger.at(self.ledger.claim.rows[0]), message)

    def _add_finding(self, code: str, row: ClaimRow, message: str, who: Person, *, expected: int, actual: int) -> None:
        player = self.result.player(who)
        hand = player.last_traced_hand if player else None
        self.result.add_finding(code, self.ledger.at(row), message, who, hand, expected=expected, actual=actual)
