"""How each player came and went in a tournament, by the chip account: entries, rebuys and knock-outs."""

from collections.abc import Sequence
from fractions import Fraction

from auditor.league.people import Person
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.stays import Booking, Histories, Stay


def count_entries(result: Result, histories: Histories) -> None:
    players = {person: PlayerResult(person, hands=history.hands, entries=0) for person, history in histories.items()}
    result.players = list(players.values())
    for person, history in histories.items():
        player = players[person]
        for earlier, bookings, later in history.breaks():
            _count_purchases(player, bookings)
            if earlier and earlier.final_stack > 0:
                if later and _started_again(bookings):
                    _enter(player, "re-entered", later)
                elif later and (earlier.game != later.game or history.between(earlier, later, "quit")):
                    player.trace.append(Trace("carried over", later.first_stack, later.first))
            elif not (earlier and later and _played_on(player, bookings, earlier, later)):
                if earlier:
                    _knock_out(player, earlier, players)
                if later:
                    _enter(player, "re-entered" if earlier else "first seen with", later)


def _enter(player: PlayerResult, how: str, stay: Stay) -> None:
    player.entries = (player.entries or 0) + 1
    player.trace.append(Trace(how, stay.first_stack, stay.first))


def _count_purchases(player: PlayerResult, bookings: Sequence[Booking]) -> None:
    for bought in bookings:
        if bought.cause in ("rebuy", "add-on"):
            player.rebuys += bought.cause == "rebuy"
            player.add_ons += bought.cause == "add-on"
            player.trace.append(Trace(bought.cause, bought.amount, bought.hand))


def _knock_out(player: PlayerResult, stay: Stay, players: dict[Person, PlayerResult]) -> None:
    winners = [players[winner] for winner in stay.beaten_by if winner != player.person]
    if winners:
        player.knocked_out += 1
    for winner in winners:
        winner.knockouts += Fraction(1, len(winners))
        winner.last_knockout = max(stay.last, winner.last_knockout or stay.last, key=lambda hand: hand.began)
        winner.trace.append(Trace(f"knocked out {player.person.name}", None, stay.last))
    player.trace.append(Trace("lost the last chips", stay.last_stack, stay.last))


def _started_again(bookings: Sequence[Booking]) -> bool:
    """Whether a player gave up their chips for a new stack at the same table."""
    left = {(each.player_id, each.hand.table) for each in bookings if each.cause == "cash-out"}
    return any(each.cause == "buy-in" and (each.player_id, each.hand.table) in left for each in bookings)


def _played_on(player: PlayerResult, bookings: Sequence[Booking], earlier: Stay, later: Stay) -> bool:
    """Whether a player who lost every chip kept their entry. A rebuy that no line tells of is counted here."""
    causes = {each.cause for each in bookings}
    if causes & {"rebuy", "add-on", "faulty-hand"}:
        return True
    if "buy-in" not in causes and ("host" in causes or earlier.is_next_hand(later)):
        player.rebuys += 1
        player.trace.append(Trace("rebuy, seen only as a new stack", later.first_stack, later.first))
        return True
    return False
