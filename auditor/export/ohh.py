"""Open Hand History 1.4.7."""

import re
from collections.abc import Iterator
from decimal import Decimal
from itertools import count
from typing import Any

from auditor.export.moves import Deal, Discard, moves
from auditor.export.outgoing import CannotHoldError, OutgoingHand
from auditor.export.serializing import to_json
from auditor.export.tournament import TournamentFacts
from auditor.replay.settlement import by_player
from auditor.replay.steps import BoardStep, WagerStep
from auditor.version import __version__
from parser.money import CURRENCY_OF_SIGN, exact

_LIMITS = {"no-limit": "NL", "pot-limit": "PL", "fixed-limit": "FL"}
_GAMES = {
    "holdem": "Holdem",
    **dict.fromkeys(("omaha", "omaha5", "omaha6"), "Omaha"),
    **dict.fromkeys(("omaha-hilo", "omaha5-hilo", "omaha6-hilo"), "OmahaHiLo"),
    "stud": "Stud",
    "stud-hilo": "StudHiLo",
    "draw5": "Draw",
}
_TIME = "%Y-%m-%dT%H:%M:%SZ"
_AMOUNT = re.compile(r"\d[\d,]*(?:\.\d+)?")
_POSTS = {
    "ante": "Post Ante",
    "small_blind": "Post SB",
    "big_blind": "Post BB",
    "straddle": "Straddle",
    "missed_small_blind": "Post Dead",
    "missed_big_blind": "Post Extra Blind",
    "bring_in": "Post Extra Blind",
}


def write(outgoing: OutgoingHand) -> str:
    replay, hand, context = outgoing.replay, outgoing.replay.hand, outgoing.replay.context
    if "bomb" in replay.kinds or any(deal.event.double_board for deal in replay.deals):
        raise CannotHoldError("a bomb pot or a double board")
    if hand.variant not in _GAMES:
        raise CannotHoldError(replay.played_as.title)
    ids = {name: index for index, name in enumerate(replay.seats)}
    flags = {"Run_It_Twice": len(replay.boards) > 1, "Fast": hand.fast_fold}
    data: dict[str, Any] = {
        "spec_version": "1.4.7",
        "site_name": outgoing.site,
        "network_name": outgoing.site,
        "internal_version": f"floorcall {__version__}",
        "tournament": bool(outgoing.tournament),
        "game_number": outgoing.number,
        "start_date_utc": outgoing.time.strftime(_TIME),
        "table_name": outgoing.table,
        "game_type": _GAMES[hand.variant],
        "bet_limit": {"bet_type": _LIMITS[hand.limit], "bet_cap": exact(hand.cap or 0)},
        "table_size": hand.table_size or 10,
        "currency": hand.unit if hand.unit in CURRENCY_OF_SIGN.values() else "XPM",
        "dealer_seat": outgoing.button,
        "small_blind_amount": exact(context.bring_in or context.small_blind or 0),
        "big_blind_amount": exact(context.big_blind or 0),
        "ante_amount": exact(context.ante or 0),
        "flags": [flag for flag, is_set in flags.items() if is_set],
        "players": list(_players(outgoing, ids)),
        "rounds": _rounds(outgoing, ids),
        "pots": list(_pots(outgoing, ids)),
    }
    if outgoing.tournament_facts:
        data["tournament_info"] = _tournament(outgoing, outgoing.tournament_facts)
    if len(heroes := _with_down_cards(outgoing)) == 1:
        data["hero_player_id"] = ids[heroes.pop()]
    return to_json({"ohh": data}) + "\n\n"


def _with_down_cards(outgoing: OutgoingHand) -> set[str]:
    """Those of whom the log gives a card that was dealt face down."""
    deals = (step for step in outgoing.replay.holdings if step.event.kind == "dealt" and outgoing.private_cards)
    return {step.event.player for step in deals if step.event.player and step.event.cards != step.up}


def _tournament(outgoing: OutgoingHand, facts: TournamentFacts) -> dict[str, Any]:
    """A buy-in reads like "$10+$1 USD", with a bounty between the two."""
    buy_in = outgoing.replay.hand.buy_in
    parts = [Decimal(part.replace(",", "")) for part in _AMOUNT.findall(buy_in)] or [exact(0)]
    return {
        "tournament_number": outgoing.tournament,
        "name": f"Tournament {outgoing.tournament}",
        "start_date_utc": (facts.start or outgoing.time).strftime(_TIME),
        "currency": next((code for sign, code in CURRENCY_OF_SIGN.items() if sign in buy_in or code in buy_in), "XPM"),
        "buyin_amount": parts[0],
        "fee_amount": sum(parts[1:][-1:]),
        "bounty_fee_amount": sum(parts[1:-1]),
        "initial_stack": exact(facts.initial_stack),
        "type": "MTT" if facts.tables > 1 else "STT",
        "flags": [],
        "speed": {"type": "Normal", "round_time": facts.level_seconds},
    }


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
            elif step.event.kind != "bring_in":
                yield wager(step, _POSTS[step.event.kind], step.paid)

    variant = outgoing.replay.played_as
    first = "Preflop" if variant.has_blinds else variant.streets[0].name.title()
    rounds: list[dict[str, Any]] = [{"street": first, "actions": list(posts())}]
    dealt_to = ids if variant.face_up else outgoing.dealt()
    for move in moves(outgoing):
        actions = rounds[-1]["actions"]
        if isinstance(move, Deal):
            if move.player in dealt_to:
                actions.append(action(move.player, "Dealt Cards", cards=move.cards))
        elif isinstance(move, Discard):
            actions.append(action(move.player, "Discard" if move.cards else "Stand Pat", cards=move.cards))
        elif isinstance(move, WagerStep):
            actions.append(wager(move, _POSTS.get(move.verb) or move.verb.capitalize(), move.paid))
        elif isinstance(move, BoardStep):
            rounds.append({"street": move.event.kind.capitalize(), "cards": move.event.cards, "actions": []})
        else:
            rounds.append({"street": variant.street(move.street).name.title(), "actions": []})
    live, shown = outgoing.replay.betting.live, outgoing.settlement.shown
    if len(live) > 1:
        gave_up = [p.name for p in live if p.name not in shown and p.name not in outgoing.settlement.collected]
        tabled = [action(name, "Shows Cards", cards=cards) for name, cards in shown.items()]
        rounds.append({"street": "Showdown", "actions": tabled + [action(name, "Mucks Cards") for name in gave_up]})
    return [{"id": index, **each} for index, each in enumerate(rounds)]
