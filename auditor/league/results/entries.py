"""How each player came and went in a tournament: entries, rebuys, knock-outs, and stacks carried by hand."""

from fractions import Fraction

from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.stays import Histories, PlayerHistory, Stay

_REBUYS = ("rebuy", "rebought")
_ENTRIES = ("buy_in", "entered", "arrived")


def count_entries(result: Result, histories: Histories) -> None:
    players = {person: PlayerResult(person, hands=history.hands, entries=0) for person, history in histories.items()}
    result.players = list(players.values())
    for person, history in histories.items():
        player = players[person]
        _count_purchases(player, history)
        for earlier, later in history.breaks():
            if earlier and earlier.final_stack > 0:
                if later and (earlier.game != later.game or history.between(earlier, later, "quit")):
                    player.trace.append(Trace("carried over", later.first_stack, later.first))
                continue
            if earlier and later and _rebought(player, history, earlier, later):
                continue
            if earlier:
                _knock_out(player, earlier, players)
            if later:
                player.entries = (player.entries or 0) + 1
                what = "re-entered" if earlier else "first seen with"
                player.trace.append(Trace(what, later.first_stack, later.first))


def _count_purchases(player: PlayerResult, history: PlayerHistory) -> None:
    for bought in history.between(None, None, *_REBUYS, "add_on"):
        if bought.kind == "add_on":
            player.add_ons += 1
            player.trace.append(Trace("add-on", bought.amount, bought.hand))
        else:
            player.rebuys += 1
            player.trace.append(Trace("rebuy", bought.amount, bought.hand))


def _knock_out(player: PlayerResult, stay: Stay, players: dict[Person, PlayerResult]) -> None:
    winners = [players[winner] for winner in stay.beaten_by if winner != player.person]
    if winners:
        player.knocked_out += 1
    for winner in winners:
        winner.knockouts += Fraction(1, len(winners))
        winner.trace.append(Trace(f"knocked out {player.person.name}", None, stay.last))
    player.trace.append(Trace("lost the last chips", stay.last_stack, stay.last))


def _rebought(player: PlayerResult, history: PlayerHistory, earlier: Stay, later: Stay) -> bool:
    """Whether the new stack is a rebuy, which is counted here if no line tells of it."""
    if history.between(earlier, later, *_REBUYS):
        return True
    if earlier.is_next_hand(later) and not history.between(earlier, later, *_ENTRIES, "finished"):
        player.rebuys += 1
        player.trace.append(Trace("rebuy, seen only as a new stack", later.first_stack, later.first))
        return True
    return False
