"""The chips in play as a whole: across gaps in the log, and those that enter or leave a tournament."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from auditor.checks.findings import Finding, listed
from auditor.checks.game.changes import StackChange
from auditor.checks.game.field import Field
from auditor.checks.game.played import PlayedHand
from auditor.checks.game.stacks import ROUND_PURCHASE
from auditor.replay.game_kind import ROUND_BUY_IN
from parser.events import RoomEvent

_UNSEEN = ("missing-hands", "other-table", "opening")
_MOST_NAMED = 4


def check(changes: Sequence[StackChange], field: Field, gaps: Mapping[str, str]) -> Iterator[Finding]:
    """`gaps` says, by the key of the hand after each gap, what is missing."""
    following = {last.raw.key: hand.raw.key for table in field.tables for last, hand in pairwise(table)}
    unseen: dict[str | None, list[StackChange]] = defaultdict(list)  # by the key of the next deal
    for change in changes:
        if change.cause in _UNSEEN:
            key = change.hand.raw.key
            after_the_deal = type(change.event) is RoomEvent and change.event not in change.hand.room.before
            unseen[following.get(key) if after_the_deal else key].append(change)
    for hand in field.hands if gaps else ():
        if missing := gaps.get(hand.raw.key):
            yield _gap(hand, missing, unseen[hand.raw.key], is_tournament=field.is_tournament)
    for table in field.tables:
        for last, hand in pairwise(table):
            if last.ends is None and not hand.after_gap:
                yield from _after_unfinished(last, hand, unseen[hand.raw.key], is_tournament=field.is_tournament)
    if field.is_tournament:
        for last, hand in pairwise(field.hands):
            if unseen.get(hand.raw.key) and field.is_whole_in(last):
                yield from _total(last, hand)
        yield from _chips_out_of_play(changes, field)
        yield from _missing_table(changes, field)


def _gap(hand: PlayedHand, missing: str, changes: Sequence[StackChange], *, is_tournament: bool) -> Finding:
    sentences = [missing]
    if moved := [change for change in changes if change.cause == "missing-hands" and change.event]:
        sentences.append(f"Meanwhile {listed(map(_gain, moved))}.")
        if len(moved) == len(changes):
            sentences.append(_left_over(hand, sum(change.amount for change in moved), is_tournament=is_tournament))
    if came := [change for change in changes if change.cause == "opening"]:
        sentences.append(f"Seated anew: {listed(f'{each.player} with {hand.money(each.after)}' for each in came)}.")
    if went := [change for change in changes if not change.event]:
        sentences.append(f"Gone: {listed(f'{each.player}, who had {hand.money(each.before)}' for each in went)}.")
    return hand.finding("log.gap", hand.raw.line, " ".join(sentences))


def _after_unfinished(
    last: PlayedHand, hand: PlayedHand, changes: Sequence[StackChange], *, is_tournament: bool
) -> Iterator[Finding]:
    """A hand whose end is not in the log may have moved chips, but it made none."""
    moved = [change for change in changes if change.cause == "missing-hands" and change.event]
    made = sum(change.amount for change in moved)
    if made > 0 and last.listed.keys() == hand.listed.keys() and (is_tournament or hand.habits.records_top_ups):
        message = (
            f"Over hand {last.raw.number}, whose chips could not be counted, {listed(map(_gain, moved))}. "
            f"That is {hand.money(made)} more in play."
        )
        yield hand.finding("stacks.unexplained", hand.raw.line, message)


def _gain(change: StackChange) -> str:
    return f"{change.player} {'gained' if change.amount > 0 else 'lost'} {change.hand.money(abs(change.amount))}"


def _left_over(hand: PlayedHand, amount: int, *, is_tournament: bool) -> str:
    size = hand.money(abs(amount))
    if not amount:
        return "That adds up."
    if amount > 0:
        return f"That is {size} more in play, as after {'an entry, rebuy or add-on' if is_tournament else 'a top-up'}."
    went = "a player moves to another table" if is_tournament else "rake is paid or chips are taken off"
    return f"That is {size} less in play, as when {went}."


def _total(last: PlayedHand, hand: PlayedHand) -> Iterator[Finding]:
    """With the whole field at one table, unseen hands can move chips, but cannot make or lose any."""
    if last.violations or last.stray or last.ends is None or hand.listed.keys() - last.listed.keys():
        return
    if hand.ends is None and not hand.live_posters:  # it may be cut off within its seats
        return
    bought = sum(event.amount for event in last.room.all() if event.kind in ("rebuy", "add_on"))
    due = sum(last.ends.values()) + bought
    total = sum(seat.stack for seat in hand.listed.values())
    if total < due or (total - due) % ROUND_PURCHASE:
        message = (
            f"All who are left are at this table, and hold {hand.money(total)} between them. "
            f"After hand {last.raw.number} they held {hand.money(due)}."
        )
        yield hand.finding("tournament.wrong-total", hand.raw.line, message, None, due, total)


def _chips_out_of_play(changes: Sequence[StackChange], field: Field) -> Iterator[Finding]:
    final_hands = {table[-1].raw.key for table in field.tables}
    for change in changes:
        hand, player, had = change.hand, change.player, change.before
        if change.cause == "cash-out" and change.event and change.since and hand.raw.key not in final_hands:
            message = f"{player} left with {hand.money(had)} chips, and is not dealt in again with them."
            yield hand.finding("tournament.chips-removed", change.line, message, player, had, 0)
        elif change.cause == "none" and not change.event:
            message = f"{player} ended the last hand with {hand.money(had)} and is never dealt in again"
            if change.doubt or not hand.ends:
                message += ". A line that could not be read may say why."
                yield hand.finding("tournament.chips-removed", change.line, message, player, had, 0)
            else:
                message += ", so those chips left the tournament."
                yield hand.finding("tournament.chips-vanished", change.line, message, player, had, 0)


def _missing_table(changes: Sequence[StackChange], field: Field) -> Iterator[Finding]:
    """Said once for the game, at the first sign of it."""
    signs = [change for change in changes if change.cause == "other-table" or _is_carried_in(change, field)]
    if not signs:
        return
    signs.sort(key=lambda change: field.ordinal[change.hand.raw.key])
    first, money = signs[0], signs[0].hand.money
    flows = []
    for verb, some in (
        ("came in with", [change for change in signs if not change.before]),
        ("were last seen with", [change for change in signs if not change.after]),
        ("were gained elsewhere by", [change for change in signs if 0 < change.before < change.after]),
        ("were lost elsewhere by", [change for change in signs if 0 < change.after < change.before]),
    ):
        if some:
            flows.append(f"{money(sum(abs(change.amount) for change in some))} chips {verb} {_names(some)}")
    message = f"Part of this tournament was played where these logs do not show it: {'; '.join(flows)}."
    yield first.hand.finding("tournament.table-missing", first.line, message)


def _is_carried_in(change: StackChange, field: Field) -> bool:
    """Nobody buys an odd amount: a host who seats a player with one is moving them from another room."""
    is_odd = not field.is_new_stack(change.hand, change.after) and change.after % ROUND_BUY_IN != 0
    return change.cause == "buy-in" and change.first_deal is not None and is_odd


def _names(changes: Sequence[StackChange]) -> str:
    names = list(dict.fromkeys(change.player for change in changes))
    return listed(names) if len(names) <= _MOST_NAMED else f"{len(names):,} players"
