"""Turns judged hands into the rows of schema.sql."""

import json
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from functools import partial
from typing import Any

from auditor.checks.findings import Finding, verdict
from auditor.pipeline import AuditedGame, AuditedHand, audit_game
from auditor.replay.game import Game
from auditor.replay.spots import NO_PLAY, plays
from auditor.rules.model import Rules
from auditor.store.hand_texts import HANDS_PER_BLOCK, pack_hands
from auditor.store.schema import DERIVED, Batch, arrow_table
from auditor.store.stays import stay_rows
from parser.events import RoomEvent
from parser.hands import Hand, RawHand
from parser.money import hundredths

_LINES_QUOTED = 3
_LONGEST_QUOTE = 400
_LARGEST_INTEGER = 2**31 - 1


def audit_games(games: Iterable[tuple[Game, Rules | None]], kinds: Mapping[str, str] | None = None) -> Batch:
    """Audits each game under its house's rules, if it has any, and returns the rows of them all."""
    rows = Rows()
    for game, house in games:
        rows.add_game(audit_game(game, house, kinds or {}, partial(rows.add_hand, game.first.key)))
    return rows.to_arrow()


class Rows:
    def __init__(self) -> None:
        self._rows: dict[str, list[tuple[Any, ...]]] = {table: [] for table in DERIVED}
        self._awaiting_verdict: dict[str, tuple[Any, ...]] = {}

    def to_arrow(self) -> Batch:
        return {table: arrow_table(table, rows) for table, rows in self._rows.items()}

    def add_hand(self, game: str, table_number: int, audited: AuditedHand) -> None:
        source, judged = audited.source, audited.judged
        replay, settlement, findings = judged
        hand, context, raw = replay.hand, replay.context, replay.hand.raw
        key = raw.key
        small, big = replay.blinds if replay.blinds and replay.variant else (None, None)
        counted = settlement is not None and "cancelled" not in replay.kinds
        replayed = counted and replay.variant is not None and not replay.unknown
        self._awaiting_verdict[key] = (
            game, key, raw.number, table_number, source, hand.line, raw.time, _ended_at(hand), hand.variant, hand.limit,
            hand.unit, hand.level, context.small_blind, context.big_blind, context.ante,
            _small(context.button), _small(small), _small(big),
            " | ".join(map(" ".join, replay.boards)), settlement and settlement.paid_in, settlement and settlement.rake,
            counted, replayed,
        )  # fmt: skip

        cards = {event.player: event.cards for event in replay.outcomes if event.cards}
        shown = set()
        for event in [step.event for step in replay.holdings]:
            if event.kind != "discard" and len(event.cards) > len(cards.get(event.player, ())):
                cards[event.player] = event.cards
            if event.kind == "show" and set(event.cards) == set(cards[event.player]):
                shown.add(event.player)
        nets, won = (settlement.nets, settlement.collected) if settlement else ({}, {})
        players = replay.players
        away = [name for name, seat in replay.seats.items() if seat.sitting_out]
        actions = self._rows["actions"]
        first_action = len(actions)
        for index, step in enumerate(replay.wagers):
            action, options = step.event, step.options
            kind, to_call = action.kind, None
            if options and not (away and kind == "fold" and action.player in away):
                to_call = options.call - step.to + step.paid
                if kind in ("bet", "raise") and step.to <= options.bet:
                    kind = "call"
                if kind == "call" and not step.paid:
                    kind = "check"
            actions.append((
                game, key, index, action.line, step.street, action.player, kind, step.paid,
                step.stack <= 0 < step.paid, to_call, options is not None and not options.bar,
            ))  # fmt: skip

        played = plays(replay, actions[first_action:]) if replayed else {}
        seats = self._rows["seats"]
        for name, seat in replay.seats.items():
            seats.append((
                game, key, _small(seat.position), name, seat.player_id or name, seat.stack, nets.get(name),
                won.get(name, 0), name in players and players[name].folded,
                " ".join(cards[name]) if name in cards else None, name in shown, *played.get(name, NO_PLAY),
            ))  # fmt: skip

        if settlement and replayed and not (findings and any(each.code == "pot.cards-hidden" for each in findings)):
            self._rows["pots"] += [
                (game, key, s.pot, s.run, s.half, settlement.pots[s.pot].eligible, s.player, s.amount, s.hand)
                for s in settlement.shares() or ()
            ]

    def add_game(self, facts: AuditedGame) -> None:
        game, opener, raw = facts.game.first.key, facts.opener, facts.opener.raw
        tables, findings = facts.tables, facts.findings
        copies = {each[0].raw.key: each for each in facts.game.hands()}
        hands = tables[0] if len(tables) == 1 else sorted((h for table in tables for h in table), key=lambda h: h.time)
        title = f"Tournament {raw.tournament}" if raw.tournament else raw.table
        self._rows["games"].append((
            game, raw.site, title, "tournament" if opener.is_tournament else "cash", facts.kind_guessed, opener.unit,
            raw.tournament, opener.buy_in, hands[0].raw.time, hands[-1].raw.time, facts.rules.name,
            facts.rules.model_dump_json(),
        ))  # fmt: skip
        self._rows["game_sources"] += [(game, s) for s in sorted({s for each in copies.values() for s, _ in each})]
        self._rows["stays"] += [(game, *stay) for table in tables for stay in stay_rows(table)]
        for start in range(0, len(hands), HANDS_PER_BLOCK):
            block = [hand.raw for hand in hands[start : start + HANDS_PER_BLOCK]]
            self._rows["hand_texts"].append((game, start + 1, start + len(block), pack_hands(block)))
        for ordinal, hand in enumerate(hands, 1):
            key = hand.raw.key
            found = findings.get(key, ())
            self._rows["hands"].append(
                (*self._awaiting_verdict.pop(key), ordinal, hand.after_gap, verdict(found) if found else "clean")
            )
            for step, finding in enumerate(found):
                self._rows["findings"].append(_finding_row(game, step, finding, copies[key]))
            if any(hand.room):
                moments = [(moment, event) for moment, part in hand.room._asdict().items() for event in part]
                self._rows["room_events"] += [
                    (game, key, step, moment, hand.source, e.line, e.time or hand.raw.time, e.kind, e.player,
                     e.identity, e.other, e.amount, e.before, e.prize, _small(e.place), _detail(e))
                    for step, (moment, e) in enumerate(moments)
                ]  # fmt: skip


def _ended_at(hand: Hand) -> datetime | None:
    raw = hand.raw
    if not (raw.line_times and hand.end):
        return raw.time
    return raw.line_times[raw.line_numbers.index(hand.events[hand.end - 1].line)] or raw.time


def _detail(event: RoomEvent) -> str:
    """Whichever of its rarer fields this kind of event has."""
    founder = "founder" if event.founder else ""
    return event.text or event.blind or event.old_id or event.sharers or founder or str(event.minutes or "")


def _small(number: int | None) -> int | None:
    return number if number is None or number <= _LARGEST_INTEGER else None


def _finding_row(game: str, step: int, f: Finding, copies: Sequence[tuple[str, RawHand]]) -> tuple[Any, ...]:
    quoted = _lines_up_to(copies, f.source, f.line)
    other = _lines_up_to(copies, f.other.source, f.other.line) if f.other else []
    expected, actual = (None if amount is None else hundredths(amount) for amount in (f.expected, f.actual))
    return (
        game, f.hand_key, step, f.code, f.severity, f.profile, f.source, f.line, f.player, expected, actual, f.message,
        [line for line, _ in quoted], [text for _, text in quoted],
        f.other and f.other.source, f.other and f.other.line, other[-1][1] if other else None,
        json.dumps(f.debts), f.cards,
    )  # fmt: skip


def _lines_up_to(copies: Sequence[tuple[str, RawHand]], source: str, line: int) -> list[tuple[int, str]]:
    """The line, after those that come just before it in play."""
    for copy_source, raw in copies:
        quoted: list[tuple[int, str]] = []
        for number, text in raw.lines() if copy_source == source else ():
            if text.strip():
                quoted.append((number, text.strip()[:_LONGEST_QUOTE]))
            if number == line:
                return quoted[-_LINES_QUOTED:]
    return []
