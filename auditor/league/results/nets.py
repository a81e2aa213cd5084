"""A cash game's sums: bought in, cashed out and net."""

from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.stays import Histories, PlayerHistory, Stay


def give_nets(result: Result, histories: Histories) -> None:
    """The net is what the logged hands paid. What a stack did elsewhere is shown beside it, and is not counted."""
    result.players = [_sums(person, history) for person, history in histories.items()]
    result.field_size = len(result.players)
    if any(player.unlogged for player in result.players):
        result.whole_field = False
        result.notes.append(Note(NoteKind.UNLOGGED))
    if inferred := sum(player.inferred for player in result.players):
        result.notes.append(Note(NoteKind.TOP_UPS_INFERRED, amounts=[inferred], unit=result.unit))


def _sums(person: Person, history: PlayerHistory) -> PlayerResult:
    net = sum(stay.net for stay in history.stays)
    player = PlayerResult(person, hands=history.hands, net=net, rake_paid=history.rake_paid)
    bought_in = cashed_out = 0
    for earlier, later in history.breaks():
        if earlier and later and not _left_between(history, earlier, later):
            added = _added_in_seat(player, history, earlier, later)
            bought_in += max(added, 0)
            cashed_out += max(-added, 0)
        else:
            if earlier:
                cashed_out += earlier.final_stack
                player.trace.append(Trace("left with" if later else "ended with", earlier.final_stack, earlier.last))
            if later:
                bought_in += later.first_stack
                player.trace.append(Trace("sat down with", later.first_stack, later.first))
        if later and later.hands:
            span = f"hands {later.first.number} to {later.last.number}" if later.hands > 1 else "one hand"
            player.trace.append(Trace(f"result of {span}", later.net, later.first))
    player.bought_in = bought_in
    player.cashed_out = cashed_out
    return player


def _added_in_seat(player: PlayerResult, history: PlayerHistory, earlier: Stay, later: Stay) -> int:
    """Accounts for a stack's change between two stays, and returns what was added, or if negative taken off."""
    change = later.first_stack - earlier.final_stack
    if not change:
        return 0
    if history.between(earlier, later, "stack_set", "buy_in"):
        player.trace.append(Trace("added" if change > 0 else "taken off", abs(change), later.first))
        return change
    if change < 0 or (later.gaps != earlier.gaps and earlier.final_stack):
        player.unlogged += change
        player.trace.append(Trace("changed where the log does not show it", change, later.first))
        return 0
    player.inferred += change
    player.trace.append(Trace("top-up, inferred", change, later.first))
    return change


def _left_between(history: PlayerHistory, earlier: Stay, later: Stay) -> bool:
    if earlier.game != later.game or history.between(earlier, later, "quit", "left"):
        return True
    # With no hand missing, a player who was away and is back with less has taken a new seat.
    was_away = not earlier.is_next_hand(later) and earlier.gaps == later.gaps
    return was_away and later.first_stack < earlier.final_stack and not history.room_events
