"""Poker Hand History: one TOML table for each hand."""

import json
from collections.abc import Iterator
from typing import Any

from auditor.export.script import CannotHoldError, Script, verb
from auditor.replay.steps import WagerStep
from auditor.rules.model import Rules
from parser.money import CURRENCY_OF_SIGN, exact

_VARIANTS = {
    ("no-limit", "holdem"): "NT", ("fixed-limit", "holdem"): "FT", ("pot-limit", "omaha"): "PO",
    ("fixed-limit", "omaha-hilo"): "FO/8",
}  # fmt: skip
_BLINDS = ("small_blind", "big_blind", "straddle")


def write(script: Script) -> str:
    """The table's body. The caller gives it its heading."""
    replay, hand, context = script.replay, script.replay.hand, script.replay.context
    if (variant := _VARIANTS.get((hand.limit, hand.variant or ""))) is None:
        raise CannotHoldError(f"{hand.limit} {replay.variant.title if replay.variant else hand.game}")
    if len(replay.boards) > 1 or replay.blinds is None:
        raise CannotHoldError("a second board or a bomb pot")
    if hand.cap:
        raise CannotHoldError("a cap on the betting")
    if any(step.event.kind not in ("ante", *_BLINDS) for step in script.posts()):
        raise CannotHoldError("a missed blind, or a newcomer's")
    if replay.added or script.settlement.withheld:
        raise CannotHoldError("a pot that the site added to or bought")
    players, big = list(replay.players.values()), context.big_blind or 0
    stakes = {replay.blinds.small: context.small_blind or 0, replay.blinds.big: big}
    stakes |= {replay.players[s.event.player].seat: s.to for s in script.posts() if s.event.kind == "straddle"}
    order = players[::-1] if len(players) == 2 else players  # heads-up, the format reverses its forced bets
    antes = {step.event.player: step.paid for step in script.posts() if step.event.kind == "ante"}
    # The format takes antes before blinds, so the table's ante is written as paid: it may be what the blind left over.
    if antes and not replay.big_blind_antes:
        antes = dict.fromkeys(replay.players, context.ante or max(antes.values()))
    stacks = [replay.seats[player.name].stack for player in players]
    settlement, time = script.settlement, script.time
    ends = [replay.seats[name].stack + net for name, net in script.pot_nets().items()]
    sizes = {"small_bet": big, "big_bet": 2 * big} if hand.limit == "fixed-limit" else {"min_bet": big}
    fields: dict[str, Any] = {
        "variant": variant,
        "ante_trimming_status": not replay.big_blind_antes,
        "antes": [exact(antes.get(player.name, 0)) for player in order],
        "blinds_or_straddles": [exact(stakes.get(player.seat, 0)) for player in order],
        **{name: exact(size) for name, size in sizes.items()},
        "starting_stacks": list(map(exact, stacks)),
        "actions": list(_actions(script)),
        "players": [script.names[player.name] for player in players],
        "seats": [player.seat for player in players],
        "venue": script.site,
        "table": script.table,
        "hand": int(script.number),
        **({"event": f"Tournament {script.tournament}", "_tournament": script.tournament} if script.tournament else {}),
        **({"currency": hand.unit} if hand.unit in CURRENCY_OF_SIGN.values() else {}),
        "year": time.year, "month": time.month, "day": time.day, "time": time.time().replace(microsecond=0),
        "time_zone": "UTC",
        "winnings": [exact(settlement.collected.get(player.name, 0)) for player in players],
        "finishing_stacks": list(map(exact, ends)),
        "_rake": exact(settlement.rake),
    }  # fmt: skip
    return (
        "".join(f"{name} = {_toml(value, one_to_a_line=name == 'actions')}\n" for name, value in fields.items()) + "\n"
    )


def _toml(value: Any, *, one_to_a_line: bool = False) -> str:
    if isinstance(value, list):
        items = list(map(_toml, value))
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]" if one_to_a_line else f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def _actions(script: Script) -> Iterator[str]:
    replay, shown = script.replay, script.settlement.shown
    assert replay.variant
    who = {name: f"p{index}" for index, name in enumerate(replay.players, 1)}
    known = shown | script.dealt()
    yield from (f"d dh {who[name]} {''.join(known.get(name, ('??',) * replay.variant.dealt))}" for name in who)
    play = script.play()
    betting = max((index + 1 for index, move in enumerate(play) if isinstance(move, WagerStep)), default=0)
    showdown = len(replay.betting.live) > 1
    for index, move in enumerate([*play, None]):
        if index == betting and showdown:  # all-in hands are shown before the rest of the board
            yield from (f"{who[name]} sm {''.join(cards)}" for name, cards in shown.items())
        if isinstance(move, WagerStep):
            yield f"{who[move.event.player]} {_wager(move, replay.rules)}"
        elif move:
            yield f"d db {''.join(move.cards)}"
    yield from (f"{who[player.name]} sm" for player in replay.betting.live if showdown and player.name not in shown)


def _wager(step: WagerStep, rules: Rules) -> str:
    """PokerKit refuses two legal raises. They differ from what is written only by chips that nobody could call."""
    options, did = step.options, verb(step)
    assert options
    if did not in ("bet", "raise"):
        return "f" if did == "fold" else "cc"
    if options.bar == "no opponent" and options.minimum <= step.to <= options.maximum:
        return "cc"
    trimmed = step.to == options.cover < options.minimum and rules.trimmed_bet != "forbid"
    return f"cbr {exact(options.minimum if trimmed else step.to)}"
