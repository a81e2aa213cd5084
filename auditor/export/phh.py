"""Poker Hand History: one TOML table for each hand."""

import json
from collections.abc import Iterator
from typing import Any

from auditor.export.outgoing import CannotHoldError, OutgoingHand
from auditor.replay.steps import BoardStep, WagerStep
from auditor.rules.model import Rules
from parser.money import CURRENCY_OF_SIGN, exact

_VARIANTS = {
    ("no-limit", "holdem"): "NT",
    ("fixed-limit", "holdem"): "FT",
    ("pot-limit", "omaha"): "PO",
    ("fixed-limit", "omaha-hilo"): "FO/8",
}
_BLINDS = ("small_blind", "big_blind", "straddle")


def write(outgoing: OutgoingHand) -> str:
    """The table's body. The caller gives it its heading."""
    replay, hand, context = outgoing.replay, outgoing.replay.hand, outgoing.replay.context
    if (variant := _VARIANTS.get((hand.limit, hand.variant or ""))) is None:
        raise CannotHoldError(f"{hand.limit} {replay.variant.title if replay.variant else hand.game}")
    if len(replay.boards) > 1 or replay.blinds is None:
        raise CannotHoldError("a second board or a bomb pot")
    if hand.cap:
        raise CannotHoldError("a cap on the betting")
    if any(step.event.kind not in ("ante", *_BLINDS) for step in outgoing.posts()):
        raise CannotHoldError("a missed blind, or a newcomer's")
    if replay.added or outgoing.settlement.withheld:
        raise CannotHoldError("a pot that the site added to or bought")
    players, big = list(replay.players.values()), context.big_blind or 0
    stakes = {replay.blinds.small: context.small_blind or 0, replay.blinds.big: big}
    stakes |= {replay.players[s.event.player].seat: s.to for s in outgoing.posts() if s.event.kind == "straddle"}
    order = players[::-1] if len(players) == 2 else players  # heads-up, the format reverses its forced bets
    antes = {step.event.player: step.paid for step in outgoing.posts() if step.event.kind == "ante"}
    # The format takes antes before blinds, so the table's ante is written as paid: it may be what the blind left over.
    if antes and not replay.big_blind_antes:
        antes = dict.fromkeys(replay.players, context.ante or max(antes.values()))
    stacks = [replay.seats[player.name].stack for player in players]
    settlement, time = outgoing.settlement, outgoing.time
    ends = [replay.seats[name].stack + net for name, net in outgoing.pot_nets().items()]
    sizes = {"small_bet": big, "big_bet": 2 * big} if hand.limit == "fixed-limit" else {"min_bet": big}
    fields: dict[str, Any] = {
        "variant": variant,
        "ante_trimming_status": not replay.big_blind_antes,
        "antes": [exact(antes.get(player.name, 0)) for player in order],
        "blinds_or_straddles": [exact(stakes.get(player.seat, 0)) for player in order],
        **{name: exact(size) for name, size in sizes.items()},
        "starting_stacks": list(map(exact, stacks)),
        "actions": list(_actions(outgoing)),
        "players": [outgoing.names[player.name] for player in players],
        "seats": [player.seat for player in players],
        "venue": outgoing.site,
        "table": outgoing.table,
        "hand": int(outgoing.number),
        **(
            {"event": f"Tournament {outgoing.tournament}", "_tournament": outgoing.tournament}
            if outgoing.tournament
            else {}
        ),
        **({"currency": hand.unit} if hand.unit in CURRENCY_OF_SIGN.values() else {}),
        "year": time.year,
        "month": time.month,
        "day": time.day,
        "time": time.time().replace(microsecond=0),
        "time_zone": "UTC",
        "winnings": [exact(settlement.collected.get(player.name, 0)) for player in players],
        "finishing_stacks": list(map(exact, ends)),
        "_rake": exact(settlement.rake),
    }
    return (
        "".join(f"{name} = {_toml(value, one_to_a_line=name == 'actions')}\n" for name, value in fields.items()) + "\n"
    )


def _toml(value: Any, *, one_to_a_line: bool = False) -> str:
    if isinstance(value, list):
        items = list(map(_toml, value))
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]" if one_to_a_line else f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def _actions(outgoing: OutgoingHand) -> Iterator[str]:
    replay, shown = outgoing.replay, outgoing.settlement.shown
    assert replay.variant
    who = {name: f"p{index}" for index, name in enumerate(replay.players, 1)}
    known = shown | outgoing.dealt()
    yield from (f"d dh {who[name]} {''.join(known.get(name, ('??',) * replay.variant.dealt))}" for name in who)

    def line(step: WagerStep | BoardStep) -> str:
        if isinstance(step, BoardStep):
            return f"d db {''.join(step.event.cards)}"
        return f"{who[step.event.player]} {_wager(step, replay.rules)}"

    betting, run_out = outgoing.play()
    at_showdown = replay.betting.live if len(replay.betting.live) > 1 else []
    yield from map(line, betting)
    # All-in hands are shown before the rest of the board.
    yield from (f"{who[name]} sm {''.join(cards)}" for name, cards in shown.items())
    yield from map(line, run_out)
    yield from (f"{who[player.name]} sm" for player in at_showdown if player.name not in shown)


def _wager(step: WagerStep, rules: Rules) -> str:
    """PokerKit refuses two legal raises. They differ from what is written only by chips that nobody could call."""
    options, did = step.options, step.verb
    assert options
    if did not in ("bet", "raise"):
        return "f" if did == "fold" else "cc"
    if options.bar == "no opponent" and options.minimum <= step.to <= options.maximum:
        return "cc"
    trimmed = step.to == options.cover < options.minimum and rules.trimmed_bet != "forbid"
    return f"cbr {exact(options.minimum if trimmed else step.to)}"
