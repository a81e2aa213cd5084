"""The entries of the chip account that no line explains."""

from collections.abc import Iterator, Sequence
from math import ceil

from auditor.checks.findings import Finding
from auditor.checks.game.changes import SEATING, StackChange
from auditor.checks.game.field import Field
from auditor.rules.model import Rules
from parser.events import Payment, Total
from parser.hands import TOURNAMENT_CHIPS
from parser.money import WHOLE
from parser.sites import read

ROUND_PURCHASE = 100 * WHOLE  # rebuys and add-ons come in multiples of this
_VERBS = {
    "seat": "starts this hand with",
    "joined": "joins with",
    "stood_up": "stands up with",
    "sat_back": "sits back with",
    "quit": "leaves with",
    "stack_set": "is said to have had",
    "arrived": "arrives with",
}
_DOUBTS = {
    "format": "a rebuy or a change by the host, which this format cannot record",
    "unknown-line": "a line that is not understood",
}


def check(changes: Sequence[StackChange], field: Field, rules: Rules) -> Iterator[Finding]:
    has_rebuys = any(change.cause in ("rebuy", "add-on") for change in changes)
    reported: dict[str, int] = {}  # a difference that the log may take back later
    for change in _without_slips(changes):
        if change.cause == "top-up":
            yield _finding("stacks.top-up", change, f"{change.player} added {_size(change)} before this hand.")
        elif change.cause == "none" and not change.event:
            if not field.is_tournament:  # there it is a matter of the total
                message = f"{change.player} had {_size(change)}, and is never dealt in again, with no line to say why."
                yield _finding("stacks.unexplained", change, message)
        elif change.cause == "none" and reported.pop(change.who, None) != -change.amount:
            reported[change.who] = change.amount
            hides_rebuys = not field.openers or change.hand.habits.omits_rebuys
            may_be_bought = has_rebuys or (hides_rebuys and change.amount % ROUND_PURCHASE == 0)
            yield _unexplained(change, _possible_cause(change, field, rules, may_be_bought=may_be_bought))


def _without_slips(changes: Sequence[StackChange]) -> Iterator[StackChange]:
    """A host who seats a player with the wrong stack may put it right before they are dealt in."""
    by_host = [change for change in changes if change.cause == "host"]
    for change in changes:
        is_seating = change.cause == "none" and change.event and change.event.kind in SEATING
        if not (is_seating and any(_undoes(later, change) for later in by_host)):
            yield change


def _undoes(later: StackChange, change: StackChange) -> bool:
    return later.who == change.who and later.since is change.since and later.after == change.before


def _unexplained(change: StackChange, possible_cause: str) -> Finding:
    assert change.event
    money, left = change.hand.money, change.departure
    states = f"{change.player} {_VERBS.get(change.event.kind, 'is seated with')} {money(change.after)}"
    difference = f"{_size(change)} {'more' if change.amount > 0 else 'less'}"
    message = f"{states}, but should have had {money(change.before)}: {difference}"
    if possible_cause:
        return _finding("stacks.unexplained", change, f"{message}. The cause may be {possible_cause}.")
    if left and left.kind == "quit" and change.event.kind in SEATING:
        message = f"{change.player} left with {money(change.before)}, and was seated again with {money(change.after)}."
        return _finding("tournament.carried-stack", change, message)
    return _finding("stacks.mismatch", change, f"{message}, and no line of the log explains it.")


def _finding(code: str, change: StackChange, message: str) -> Finding:
    return change.hand.finding(code, change.line, message, change.player, change.before, change.after)


def _size(change: StackChange) -> str:
    return change.hand.money(abs(change.amount))


def _possible_cause(change: StackChange, field: Field, rules: Rules, *, may_be_bought: bool) -> str:
    """A reading of the log under which the change is legal, if there is one."""
    left = change.departure.kind if change.departure else ""
    if change.doubt:
        return _DOUBTS[change.doubt]
    if change.since is None and not change.before and not left:
        return "a buy-in from before the log's first line"
    if change.event and change.event.kind in SEATING:
        if left not in ("quit", "moved"):
            return "a second seat approved for a player who had one"
        if field.kind_guessed and change.after % ROUND_PURCHASE == 0:
            return "a new buy-in, if this was a cash game"
    if change.event in change.hand.room.during and change.hand is change.since:
        return "that they left before the hand was over"
    if left == "left" and change.hand.unit != TOURNAMENT_CHIPS:
        return "that they left, and at once bought in again"
    if change.amount > 0:
        unlogged = may_be_bought and not change.hand.habits.records_top_ups
        return "a rebuy or add-on that the log leaves out" if unlogged else ""
    return "rake that the log does not show" if -change.amount <= _most_hidden_rake(change, rules) else ""


def _most_hidden_rake(change: StackChange, rules: Rules) -> int:
    """The house's share of what the player won in their last hand, if that hand's awards were the whole pot."""
    last = change.since
    if last is None or not last.habits.hides_rake or last.unit == TOURNAMENT_CHIPS:
        return 0
    events = read(last.raw).events
    awards = [event for event in events if type(event) is Payment and event.kind == "collect"]
    paid = sum(award.amount for award in awards)
    totals = (event for event in events if type(event) is Total)
    if not any(total.amount == paid and (total.rake or total.rake_unstated) for total in totals):
        return 0
    won = sum(award.amount for award in awards if award.player == change.player)
    return ceil(won * rules.most_rake_percent / 100)
