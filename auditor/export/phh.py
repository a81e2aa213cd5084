"""Poker Hand History: one TOML table for each hand."""

import json
from collections.abc import Iterator
from typing import Any

from auditor.export.moves import Deal, Discard, Move, moves
from auditor.export.outgoing import CannotHoldError, OutgoingHand
from auditor.replay.playing import Replay
from auditor.replay.steps import BoardStep, WagerStep
from parser.money import CURRENCY_OF_SIGN, exact
from parser.phh.schema import GAMES

_VARIANTS = {game: code for code, game in GAMES.items()}
_POSTS = ("ante", "small_blind", "big_blind", "button_blind", "straddle", "bring_in")


def write(outgoing: OutgoingHand) -> str:
    """The table's body. The caller gives it its heading."""
    replay, hand, context = outgoing.replay, outgoing.replay.hand, outgoing.replay.context
    if (variant := _VARIANTS.get((hand.variant or "", hand.limit))) is None:
        raise CannotHoldError(f"{hand.limit} {replay.variant.title if replay.variant else hand.game}")
    if len(replay.boards) > 1 or "bomb" in replay.kinds:
        raise CannotHoldError("a second board or a bomb pot")
    if hand.cap:
        raise CannotHoldError("a cap on the betting")
    if any(step.event.kind not in _POSTS for step in outgoing.posts()):
        raise CannotHoldError("a missed blind, or a newcomer's")
    if replay.added or outgoing.settlement.withheld:
        raise CannotHoldError("a pot that the site added to or bought")
    players, big = list(replay.players.values()), context.big_blind or 0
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
        **_forced_bets(outgoing, [player.seat for player in order]),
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


def _forced_bets(outgoing: OutgoingHand, seats: list[int]) -> dict[str, Any]:
    replay, context = outgoing.replay, outgoing.replay.context
    if replay.blinds is None:
        if not context.bring_in:
            raise CannotHoldError("a stud hand whose log does not show the size of the bring-in")
        return {"bring_in": exact(context.bring_in)}
    stakes = {replay.blinds.small: context.small_blind or 0, replay.blinds.big: context.big_blind or 0}
    stakes |= {replay.players[s.event.player].seat: s.to for s in outgoing.posts() if s.event.kind == "straddle"}
    return {"blinds_or_straddles": [exact(stakes.get(seat, 0)) for seat in seats]}


def _toml(value: Any, *, one_to_a_line: bool = False) -> str:
    if isinstance(value, list):
        items = list(map(_toml, value))
        return "[\n" + "".join(f"  {item},\n" for item in items) + "]" if one_to_a_line else f"[{', '.join(items)}]"
    return json.dumps(value, ensure_ascii=False) if isinstance(value, str | bool) else str(value)


def _actions(outgoing: OutgoingHand) -> Iterator[str]:
    replay, shown = outgoing.replay, outgoing.settlement.shown
    who = {name: f"p{index}" for index, name in enumerate(replay.players, 1)}

    def lines(part: list[Move]) -> Iterator[str]:
        for move in part:
            if isinstance(move, Deal):
                yield f"d dh {who[move.player]} {''.join(move.cards)}"
            elif isinstance(move, Discard):
                yield f"{who[move.player]} sd {''.join(move.cards)}".rstrip()
            elif isinstance(move, BoardStep):
                yield f"d db {''.join(move.event.cards)}"
            elif isinstance(move, WagerStep):
                yield f"{who[move.event.player]} {_wager(move, replay)}"

    played = list(moves(outgoing))
    # All-in hands are shown once nobody has a choice left, before the rest of the cards.
    choices = [at for at, move in enumerate(played) if isinstance(move, WagerStep) or replay.played_as.draws]
    run_out = played[max(choices, default=len(who) - 1) + 1 :]
    to_come = [move for move in run_out if isinstance(move, Deal)]
    unseen = {card for deal in to_come for card in deal.cards}
    yield from lines(played[: len(played) - len(run_out)])
    yield from (f"{who[name]} sm {''.join(c for c in cards if c not in unseen)}" for name, cards in shown.items())
    yield from lines(run_out)
    if to_come:
        yield from (f"{who[name]} sm {''.join(cards)}" for name, cards in shown.items())
    at_showdown = replay.betting.live if len(replay.betting.live) > 1 else []
    yield from (f"{who[player.name]} sm" for player in at_showdown if player.name not in shown)


def _wager(step: WagerStep, replay: Replay) -> str:
    """PokerKit refuses two legal raises. They differ from what is written only by chips that nobody could call."""
    options, did, rules = step.options, step.verb, replay.rules
    if options is None:
        return "pb" if step.to == min(replay.context.bring_in or 0, step.to + step.stack) else f"cbr {exact(step.to)}"
    if replay.played_as.street(step.street).open_pair and options.minimum < step.to <= options.maximum:
        raise CannotHoldError("a double bet on an open pair")
    if did not in ("bet", "raise"):
        return "f" if did == "fold" else "cc"
    if options.bar == "no opponent" and options.minimum <= step.to <= options.maximum:
        return "cc"
    trimmed = step.to == options.cover < options.minimum and rules.trimmed_bet != "forbid"
    return f"cbr {exact(options.minimum if trimmed else step.to)}"
