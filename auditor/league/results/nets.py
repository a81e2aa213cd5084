"""A cash game's sums: bought in, cashed out and net."""

from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.stays import Histories, PlayerHistory, Stay
from parser.money import format_money


def add_up(result: Result, histories: Histories) -> None:
    """The net is what the logged hands paid. What a stack did elsewhere is shown beside it, and is not counted."""
    result.players = [_sums(person, history) for person, history in histories.items()]
    if any(player.unlogged for player in result.players):
        result.whole_field = False
        result.notes.append(
            "Some stacks changed in hands that the log lacks. That is shown as unlogged, and is left out of the "
            "nets and payments. Another player's log of the same game would fill it in."
        )
    if inferred := sum(player.inferred for player in result.players):
        result.notes.append(
            f"The site logs no top-ups: {format_money(inferred, result.unit)} of the buy-ins is inferred from stacks "
            "that grew."
        )


def _sums(person: Person, history: PlayerHistory) -> PlayerResult:
    player = PlayerResult(person, rake_paid=history.rake_paid)
    bought = cashed = 0
    for earlier, later in zip([None, *history.stays], [*history.stays, None], strict=True):
        if earlier and later and not _left_between(history, earlier, later):
            change = later.first_stack - earlier.final_stack
            told = history.between(earlier, later, "stack_set", "buy_in")
            if change and not told and (change < 0 or (later.gaps != earlier.gaps and earlier.final_stack)):
                player.unlogged += change
                player.trace.append(Trace("changed where the log does not show it", change, later.first))
            elif change:
                bought, cashed = bought + max(change, 0), cashed + max(-change, 0)
                player.inferred += 0 if told else change
                what = "top-up, inferred" if not told else "added" if change > 0 else "taken off"
                player.trace.append(Trace(what, abs(change), later.first))
        else:
            if earlier:
                cashed += earlier.final_stack
                player.trace.append(Trace("left with" if later else "ended with", earlier.final_stack, earlier.last))
            if later:
                bought += later.first_stack
                player.trace.append(Trace("sat down with", later.first_stack, later.first))
        if later and later.hands:
            span = f"hands {later.first.number} to {later.last.number}" if later.hands > 1 else "one hand"
            player.trace.append(Trace(f"result of {span}", later.net, later.first))
    player.hands = sum(stay.hands for stay in history.stays)
    player.net = sum(stay.net for stay in history.stays)
    player.bought_in, player.cashed_out = bought, cashed
    return player


def _left_between(history: PlayerHistory, earlier: Stay, later: Stay) -> bool:
    if earlier.game != later.game or history.between(earlier, later, "quit", "left"):
        return True
    # With no hand missing, a player who was away and is back with less has taken a new seat.
    away = earlier.next_hand_at != later.first.began[0] and earlier.gaps == later.gaps
    return away and later.first_stack < earlier.final_stack and not history.happenings
