"""How each player came and went in a tournament: entries, rebuys, knock-outs, and stacks carried by hand."""

from fractions import Fraction

from auditor.checks.findings import Quote
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.stays import Histories, PlayerHistory, Stay
from parser.money import format_money

_REBUYS = ("rebuy", "rebought")
_ENTRIES = ("buy_in", "entered", "arrived")


def count_entries(result: Result, histories: Histories) -> None:
    players = {person: PlayerResult(person, entries=0) for person in histories}
    result.players = list(players.values())
    for person, history in histories.items():
        player = players[person]
        player.hands = sum(stay.hands for stay in history.stays)
        for bought in history.between(None, None, *_REBUYS, "add_on"):
            player.add_ons += bought.kind == "add_on"
            player.rebuys += bought.kind != "add_on"
            player.trace.append(Trace("add-on" if bought.kind == "add_on" else "rebuy", bought.amount, bought.hand))
        for earlier, later in zip([None, *history.stays], [*history.stays, None], strict=True):
            if earlier and earlier.final_stack > 0:
                if later:
                    _check_carried(result, player, history, earlier, later)
                continue
            if earlier and later and _rebought(player, history, earlier, later):
                continue
            if earlier:
                winners = [players[winner] for winner in earlier.beaten_by if winner != person]
                player.knocked_out += bool(winners)
                for winner in winners:
                    winner.knockouts += Fraction(1, len(winners))
                    winner.trace.append(Trace(f"knocked out {person.name}", None, earlier.last))
                player.trace.append(Trace("lost the last chips", earlier.last_stack, earlier.last))
            if later:
                player.entries = (player.entries or 0) + 1
                player.trace.append(
                    Trace("re-entered" if earlier else "first seen with", later.first_stack, later.first)
                )


def _rebought(player: PlayerResult, history: PlayerHistory, earlier: Stay, later: Stay) -> bool:
    if history.between(earlier, later, *_REBUYS):
        return True
    straight_on = earlier.next_hand_at == later.first.began[0]
    if straight_on and not history.between(earlier, later, *_ENTRIES, "finished"):
        player.rebuys += 1
        player.trace.append(Trace("rebuy, seen only as a new stack", later.first_stack, later.first))
        return True
    return False


def _check_carried(result: Result, player: PlayerResult, history: PlayerHistory, earlier: Stay, later: Stay) -> None:
    """A player who leaves a room and is seated again by hand must bring the same chips."""
    seated = history.between(earlier, later, "buy_in")
    if not (history.between(earlier, later, "quit") and seated) and earlier.game == later.game:
        return
    player.trace.append(Trace("carried over", later.first_stack, later.first))
    if later.first_stack != earlier.final_stack and earlier.leads_straight_to(later) and not earlier.gap_follows:
        at = (
            Quote(seated[-1].hand.file, seated[-1].line, "")
            if seated
            else Quote(later.first.file, later.first.line, "")
        )
        message = (
            f"{player.person.name} left with {format_money(earlier.final_stack)} after {earlier.last}, "
            f"and was seated again with {format_money(later.first_stack)}."
        )
        result.add_finding(
            "tournament.carried-stack", at, message, player.person, later.first, earlier.final_stack, later.first_stack
        )
