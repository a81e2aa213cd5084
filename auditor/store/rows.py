"""Turns audited games into the rows of schema.sql. A row names its columns, which `arrow_table` checks."""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from functools import partial
from itertools import chain

from auditor.checks.findings import Finding, verdict
from auditor.checks.game.changes import StackChange
from auditor.checks.game.played import PlayedHand
from auditor.checks.hand.judging import Judged
from auditor.pipeline import AuditedGame, AuditedHand, audit_game
from auditor.replay.declared import NOTHING_DECLARED, Declared
from auditor.replay.game import Copy, Game
from auditor.replay.held import final_cards
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.spots import NO_PLAY, ActionRow, Play, plays
from auditor.rules.model import Rules
from auditor.store.hand_texts import HANDS_PER_BLOCK, pack_hands
from auditor.store.schema import DERIVED, Batch, NewRow, arrow_table, seats_table
from auditor.store.stays import stay_rows
from parser.events import RoomEvent
from parser.hands import Hand
from parser.money import hundredths

_LINES_QUOTED = 3
_LONGEST_QUOTE = 400
_LARGEST_INTEGER = 2**31 - 1


def audit_games(games: Iterable[tuple[Game, Rules | None]], declared: Declared = NOTHING_DECLARED) -> Batch:
    """Audits each game under its house's rules, if it has any, and returns the rows of them all."""
    rows = _Rows()
    for game, house in games:
        rows.add_game(audit_game(game, house, declared, partial(rows.add_hand, game.first.key)))
    return {
        table: seats_table(each, rows.plays) if table == "seats" else arrow_table(table, each)
        for table, each in rows.of_table.items()
    }


class _Rows:
    def __init__(self) -> None:
        self.of_table: dict[str, list[NewRow]] = {table: [] for table in DERIVED}
        self.plays: list[Play] = []  # one for each row of `seats`
        self._awaiting_verdict: dict[str, dict[str, object]] = {}

    def add_hand(self, game: str, table_number: int, audited: AuditedHand) -> None:
        replay, settlement, findings = audited.judged
        key = replay.hand.raw.key
        hand = self._awaiting_verdict[key] = _hand_row(game, table_number, audited)
        actions = _action_rows(game, replay)
        self.of_table["actions"] += actions
        self.of_table["seats"] += _seat_rows(game, audited.judged)
        played = plays(replay, actions) if hand["replayed"] else {}
        self.plays += [played.get(name, NO_PLAY) for name in replay.seats]
        if settlement and hand["replayed"] and not any(finding.code == "pot.cards-hidden" for finding in findings):
            self.of_table["pots"] += _pot_rows(game, key, settlement)

    def add_game(self, audited: AuditedGame) -> None:
        game = audited.game.first.key
        hands = list(chain.from_iterable(audited.tables))
        if len(audited.tables) > 1:
            hands.sort(key=lambda hand: hand.time)
        copies = {each[0].raw.key: each for each in audited.game.hands()}
        sources = sorted({copy.source for each in copies.values() for copy in each})

        self.of_table["games"].append(_game_row(audited, hands))
        self.of_table["game_sources"] += [{"game": game, "source": source} for source in sources]
        self.of_table["hand_texts"] += _hand_text_rows(game, hands)
        self.of_table["stack_changes"] += _stack_change_rows(game, audited.changes)
        for table in audited.tables:
            self.of_table["stays"] += stay_rows(game, table)
        for ordinal, hand in enumerate(hands, 1):
            key = hand.raw.key
            findings = audited.findings.get(key, ())
            row = self._awaiting_verdict.pop(key)
            row.update(ordinal=ordinal, after_gap=hand.after_gap, verdict=verdict(findings) if findings else "clean")
            row["former_keys"] = sorted({copy.former_key for copy in copies[key] if copy.former_key}) or None
            self.of_table["hands"].append(row)
            for step, finding in enumerate(findings):
                self.of_table["findings"].append(_finding_row(game, step, finding, copies[key]))
            if any(hand.room):
                self.of_table["room_events"] += _room_event_rows(game, hand)


def _game_row(audited: AuditedGame, hands: Sequence[PlayedHand]) -> NewRow:
    opener, raw = audited.opener, audited.opener.raw
    return {
        "game": audited.game.first.key,
        "site": raw.site,
        "title": f"Tournament {raw.tournament}" if raw.tournament else raw.table,
        "kind": "tournament" if opener.is_tournament else "cash",
        "kind_guessed": audited.kind_guessed,
        "unit": opener.unit,
        "tournament": raw.tournament,
        "buy_in": opener.buy_in,
        "started_at": hands[0].raw.time,
        "ended_at": hands[-1].raw.time,
        "profile": audited.rules.name,
        "rules": audited.rules.model_dump_json(),
        "declared": audited.declared.stamp,
    }


def _stack_change_rows(game: str, changes: Sequence[StackChange]) -> Iterator[NewRow]:
    for step, change in enumerate(changes):
        yield {
            "game": game,
            "step": step,
            "player_id": change.who,
            "player": change.player,
            "cause": change.cause,
            "before": change.before,
            "after": change.after,
            "hand": change.hand.raw.key,
            "line": change.line,
            "kind": change.event and change.event.kind,
            "since": change.since and change.since.raw.key,
        }


def _hand_row(game: str, table_number: int, audited: AuditedHand) -> dict[str, object]:
    """All but the columns that wait for the checks between hands."""
    replay, settlement, _ = audited.judged
    hand, context, raw = replay.hand, replay.context, replay.hand.raw
    small_blind_seat, big_blind_seat = replay.blinds if replay.blinds and replay.variant else (None, None)
    counted = settlement is not None and "cancelled" not in replay.kinds
    return {
        "game": game,
        "hand": raw.key,
        "number": raw.number,
        "table_number": table_number,
        "source": audited.source,
        "line": hand.line,
        "started_at": raw.time,
        "ended_at": _ended_at(hand),
        "variant": hand.variant,
        "betting_limit": hand.limit,
        "unit": hand.unit,
        "level": hand.level,
        "small_blind": context.small_blind,
        "big_blind": context.big_blind,
        "ante": context.ante,
        "button": _if_it_fits(context.button),
        "small_blind_seat": _if_it_fits(small_blind_seat),
        "big_blind_seat": _if_it_fits(big_blind_seat),
        "board": " | ".join(map(" ".join, replay.boards)),
        "pot": settlement and settlement.paid_in,
        "rake": settlement and settlement.rake,
        "counted": counted,
        "replayed": counted and replay.variant is not None and not replay.unknown,
    }


def _ended_at(hand: Hand) -> datetime | None:
    raw = hand.raw
    if not (raw.line_times and hand.end):
        return raw.time
    return raw.line_times[raw.line_numbers.index(hand.events[hand.end - 1].line)] or raw.time


def _hand_text_rows(game: str, hands: Sequence[PlayedHand]) -> Iterator[NewRow]:
    for start in range(0, len(hands), HANDS_PER_BLOCK):
        block = [hand.raw for hand in hands[start : start + HANDS_PER_BLOCK]]
        yield {
            "game": game,
            "first_ordinal": start + 1,
            "last_ordinal": start + len(block),
            "packed_hands": pack_hands(block),
        }


def _action_rows(game: str, replay: Replay) -> list[ActionRow]:
    key = replay.hand.raw.key
    sitting_out = [name for name, seat in replay.seats.items() if seat.sitting_out]
    rows: list[ActionRow] = []
    for index, step in enumerate(replay.wagers):
        action, options, paid = step.event, step.options, step.paid
        kind = action.kind
        to_call = None
        if options and not (kind == "fold" and action.player in sitting_out):
            to_call = options.call - step.to + paid
            if kind in ("bet", "raise") and step.to <= options.bet:
                kind = "call"
            if kind == "call" and not paid:
                kind = "check"
        rows.append(
            {
                "game": game,
                "hand": key,
                "step": index,
                "line": action.line,
                "street": step.street,
                "player": action.player,
                "kind": kind,
                "paid": paid,
                "all_in": step.stack <= 0 < paid,
                "to_call": to_call,
                "can_raise": options is not None and not options.bar,
            }
        )
    return rows


def _seat_rows(game: str, judged: Judged) -> list[NewRow]:
    replay, settlement, _ = judged
    key, players = replay.hand.raw.key, replay.players
    cards, shown = _hole_cards(replay)
    nets, won = (settlement.nets, settlement.collected) if settlement else ({}, {})
    return [
        {
            "game": game,
            "hand": key,
            "seat": _if_it_fits(seat.position),
            "player": name,
            "player_id": seat.player_id or name,
            "stack": seat.stack,
            "net": nets.get(name),
            "won": won.get(name, 0),
            "folded": name in players and players[name].folded,
            "cards": " ".join(cards[name]) if name in cards else None,
            "shown": name in shown,
        }
        for name, seat in replay.seats.items()
    ]


def _hole_cards(replay: Replay) -> tuple[Mapping[str, Sequence[str]], set[str]]:
    """The most that the log tells of each player's cards, and who showed all of those."""
    if replay.played_as.hands_change:
        return final_cards(replay)
    cards = {event.player: event.cards for event in replay.outcomes if event.cards}
    shown = set()
    for step in replay.holdings:
        event = step.event
        if event.kind != "discard" and len(event.cards) > len(cards.get(event.player, ())):
            cards[event.player] = event.cards
        if event.kind == "show" and set(event.cards) == set(cards[event.player]):
            shown.add(event.player)
    return cards, shown


def _pot_rows(game: str, hand: str, settlement: Settlement) -> list[NewRow]:
    return [
        {
            "game": game,
            "hand": hand,
            "pot": share.pot,
            "run": share.run,
            "half": share.half,
            "eligible": settlement.pots[share.pot].eligible,
            "player": share.player,
            "amount": share.amount,
            "winning_hand": share.hand,
        }
        for share in settlement.shares() or ()
    ]


def _room_event_rows(game: str, hand: PlayedHand) -> Iterator[NewRow]:
    events = [(moment, event) for moment, part in hand.room._asdict().items() for event in part]
    for step, (moment, event) in enumerate(events):
        yield {
            "game": game,
            "hand": hand.raw.key,
            "step": step,
            "moment": moment,
            "source": hand.source,
            "line": event.line,
            "happened_at": event.time or hand.raw.time,
            "kind": event.kind,
            "player": event.player,
            "player_id": event.identity,
            "other": event.other,
            "amount": event.amount,
            "before": event.before,
            "prize": event.prize,
            "place": _if_it_fits(event.place),
            "detail": _detail(event),
        }


def _detail(event: RoomEvent) -> str:
    """Whichever of its rarer fields this kind of event has."""
    founder = "founder" if event.founder else ""
    return event.text or event.blind or event.old_id or event.sharers or founder or str(event.minutes or "")


def _if_it_fits(number: int | None) -> int | None:
    return number if number is None or number <= _LARGEST_INTEGER else None


def _finding_row(game: str, step: int, finding: Finding, copies: Sequence[Copy]) -> NewRow:
    other = finding.other
    quoted = _lines_up_to(copies, finding.source, finding.line)
    other_quoted = _lines_up_to(copies, other.source, other.line) if other else []
    return {
        "game": game,
        "hand": finding.hand_key,
        "step": step,
        "code": finding.code,
        "severity": finding.severity,
        "profile": finding.profile,
        "source": finding.source,
        "line": finding.line,
        "player": finding.player,
        "expected": None if finding.expected is None else hundredths(finding.expected),
        "actual": None if finding.actual is None else hundredths(finding.actual),
        "message": finding.message,
        "citation": finding.citation,
        "quoted_lines": [line for line, _ in quoted],
        "quoted_texts": [text for _, text in quoted],
        "other_source": other and other.source,
        "other_line": other and other.line,
        "other_text": other_quoted[-1][1] if other_quoted else None,
        "debts": json.dumps(finding.debts),
        "cards": finding.cards,
    }


def _lines_up_to(copies: Sequence[Copy], source: str, line: int) -> list[tuple[int, str]]:
    """The line, after those that come just before it in play."""
    for raw in [copy.raw for copy in copies if copy.source == source]:
        quoted: list[tuple[int, str]] = []
        for number, text in raw.lines():
            if text.strip():
                quoted.append((number, text.strip()[:_LONGEST_QUOTE]))
            if number == line:
                return quoted[-_LINES_QUOTED:]
    return []
