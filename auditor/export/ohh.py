"""Open Hand History 1.4.7."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from auditor.export.outgoing import CannotHoldError, OutgoingHand
from auditor.export.serializing import to_json
from auditor.replay.settlement import by_player
from auditor.replay.steps import WagerStep
from auditor.version import __version__
from parser.money import CURRENCY_OF_SIGN, exact

_LIMITS = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL"}
_POSTS = {
    "ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "missed_small_blind": "Post Dead",
    "missed_big_blind": "Post Extra Blind",
}


def write(outgoing: OutgoingHand) -> str:
    replay, hand, context = outgoing.replay, outgoing.replay.hand, outgoing.replay.context
    if "bomb" in replay.kinds or any(deal.event.double_board for deal in replay.deals):
        raise CannotHoldError("a bomb pot or a double board")
    if hand.variant == "pineapple":
        raise CannotHoldError("Pineapple")
    ids = {name: index for index, name in enumerate(replay.seats)}
    omaha = "OmahaHiLo" if (hand.variant or "").endswith("-hilo") else "Omaha"
    flags = {"Run_It_Twice": len(replay.boards) > 1, "Fast": hand.fast_fold}
    data: dict[str, Any] = {
        "spec_version": "1.4.7",
        "site_name": outgoing.site,
        "network_name": outgoing.site,
        "internal_version": f"floorcall {__version__}",
        "tournament": bool(outgoing.tournament),
        "game_number": outgoing.number,
        "start_date_utc": f"{outgoing.time:%Y-%m-%dT%H:%M:%SZ}",
        "table_name": outgoing.table,
        "game_type": "Holdem" if hand.variant == "holdem" else omaha,
        "bet_limit": {"bet_type": _LIMITS[hand.limit], "bet_cap": exact(hand.cap or 0)},
        "table_size": hand.table_size or 10,
        "currency": hand.unit if hand.unit in CURRENCY_OF_SIGN.values() else "XPM",
        "dealer_seat": outgoing.button,
        "small_blind_amount": exact(context.small_blind or 0),
        "big_blind_amount": exact(context.big_blind or 0),
        "ante_amount": exact(context.ante or 0),
        "flags": [flag for flag, is_set in flags.items() if is_set],
        "players": list(_players(outgoing, ids)),
        "rounds": _rounds(outgoing, ids),
        "pots": list(_pots(outgoing, ids)),
    }
    if outgoing.tournament:
        data["tournament_info"] = {
            "tournament_number": outgoing.tournament,
            "name": f"Tournament {outgoing.tournament}",
        }
    if len(dealt := outgoing.dealt()) == 1:
        data["hero_player_id"] = ids[next(iter(dealt))]
    return to_json({"ohh": data}) + "\n\n"


def _players(outgoing: OutgoingHand, ids: dict[str, int]) -> Iterator[dict[str, Any]]:
    for name, seat in outgoing.replay.seats.items():
        player = {
            "id": ids[name],
            "seat": seat.position,
            "name": outgoing.names[name],
            "starting_stack": exact(seat.stack),
        }
        yield player | {"is_sitting_out": True} if seat.sitting_out else player


def _pots(outgoing: OutgoingHand, ids: dict[str, int]) -> Iterator[dict[str, Any]]:
    fees = outgoing.settlement.fees
    for number, pot in enumerate(outgoing.pots()):
        jackpot = min(fees, pot.rake)
        fees -= jackpot
        won = by_player((share.player, share.amount) for share in pot.awards)
        wins = {name: {"win_amount": exact(amount)} for name, amount in won.items()}
        for sale in outgoing.cash_outs() if number == 0 else ():
            sold = {"cashout_amount": exact(sale.amount), "cashout_fee": exact(sale.fee)}
            wins[sale.player] = wins.get(sale.player, {"win_amount": exact(0)}) | sold
        yield {
            "number": number,
            "amount": exact(pot.amount),
            "rake": exact(pot.rake - jackpot),
            **({"jackpot": exact(jackpot)} if jackpot else {}),
            "player_wins": [{"player_id": ids[name], **win} for name, win in wins.items()],
        }


def _rounds(outgoing: OutgoingHand, ids: dict[str, int]) -> list[dict[str, Any]]:
    numbers = count(1)

    def action(player: str, name: str, **fields: Any) -> dict[str, Any]:
        return {"action_number": next(numbers), "player_id": ids[player], "action": name, **fields}

    def wager(step: WagerStep, name: str, amount: int) -> dict[str, Any]:
        return action(step.event.player, name, amount=exact(amount), is_allin=step.stack <= 0 < amount)

    def posts() -> Iterator[dict[str, Any]]:
        if added := outgoing.replay.added:
            yield {"action_number": next(numbers), "action": "Add to Pot", "amount": exact(added)}
        for step in outgoing.posts():
            if step.event.kind == "both_blinds":
                if dead := step.paid - step.to:
                    yield action(step.event.player, "Post Dead", amount=exact(dead), is_allin=False)
                yield wager(step, "Post Extra Blind", step.to)
            else:
                yield wager(step, _POSTS[step.event.kind], step.paid)

    opening = [*posts(), *(action(name, "Dealt Cards", cards=cards) for name, cards in outgoing.dealt().items())]
    rounds: list[dict[str, Any]] = [{"street": "Preflop", "actions": opening}]
    betting, run_out = outgoing.play()
    for move in betting + run_out:
        if isinstance(move, WagerStep):
            rounds[-1]["actions"].append(wager(move, move.verb.capitalize(), move.paid))
        else:
            rounds.append({"street": move.event.kind.capitalize(), "cards": move.event.cards, "actions": []})
    live, shown = outgoing.replay.betting.live, outgoing.settlement.shown
    if len(live) > 1:
        gave_up = [p.name for p in live if p.name not in shown and p.name not in outgoing.settlement.collected]
        tabled = [action(name, "Shows Cards", cards=cards) for name, cards in shown.items()]
        rounds.append({"street": "Showdown", "actions": tabled + [action(name, "Mucks Cards") for name in gave_up]})
    return [{"id": index, **each} for index, each in enumerate(rounds)]
