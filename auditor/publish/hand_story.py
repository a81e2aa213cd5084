"""One stored hand, line by line, with the pot and the stacks after each line."""

from collections.abc import Collection
from typing import Any

from auditor.engine.betting import STREET_NAMES
from auditor.replay.context import Context
from auditor.replay.playing import Replay, play
from auditor.report import read_findings
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Database, Row
from auditor.store.sources import name_and_text
from parser.events import Payment
from parser.formats import cut, read
from parser.hands import RawHand
from parser.money import exact

LONGEST_STORY = 2_000  # lines
_SOURCES_KEPT = 4
_recent: dict[str, dict[tuple[str, int], RawHand]] = {}


def hands_in(database: Database, source: str) -> dict[tuple[str, int], RawHand]:
    """By key and line. A source's name is the hash of its content, so what is remembered cannot go stale."""
    if source not in _recent:
        hands = {(raw.key, raw.line): raw for raw in cut(name_and_text(database, source)[1])}
        if len(_recent) >= _SOURCES_KEPT:
            del _recent[next(iter(_recent))]
        _recent[source] = hands
    return _recent[source]


def rules_of(database: Database, game: str) -> Rules:
    return stored_rules(database.column("SELECT rules FROM games WHERE game = $game", game=game)[0])


def replay_of(database: Database, row: Row) -> Replay:
    """Replays a row of `hands` from its source, with the stakes and the rules that its audit used."""
    dealt = database.column("SELECT player FROM seats WHERE hand = $hand", hand=row["hand"])
    raw = hands_in(database, row["source"])[row["hand"], row["line"]]
    return replay_from(raw, row, dealt, rules_of(database, row["game"]))


def replay_from(raw: RawHand, row: Row, dealt: Collection[str], rules: Rules) -> Replay:
    hand = read(raw)
    hand.unit, hand.events = row["unit"], hand.events[:LONGEST_STORY]
    absent = {seat.player for seat in hand.seats}.difference(dealt)
    return play(hand, Context(row["small_blind"], row["big_blind"], row["ante"], row["button"], absent), rules)


def hand_story(database: Database, row: Row) -> dict[str, Any]:
    """Amounts are in the log's own unit."""
    replay = replay_of(database, row)
    key = row["hand"]
    seats = database.rows("SELECT * FROM seats WHERE hand = $hand ORDER BY seat", hand=key)
    shares = database.rows("SELECT * FROM pots WHERE hand = $hand ORDER BY pot, run, half", hand=key)
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=row["source"])
    return {
        "hand": row["number"] or None, "hand_key": key, "game": row["game"], "file": file, "line": row["line"],
        "variant": replay.hand.game, "unit": row["unit"], "verdict": row["verdict"], "button": row["button"],
        "small_blind": _exact(row["small_blind"]), "big_blind": _exact(row["big_blind"]),
        "players": [
            {name: s[name] for name in ("player", "seat", "cards")}
            | {name: _exact(s[name]) for name in ("stack", "net")}
            for s in seats
        ],
        "steps": _steps(replay),
        "pots": [
            {name: share[name] for name in ("pot", "run", "half", "eligible", "player", "winning_hand")}
            | {"amount": exact(share["amount"])}
            for share in shares
        ],
        "findings": [finding.as_json() for finding in read_findings(database, "hand = $hand", hand=key)],
    }  # fmt: skip


def _exact(amount: int | None) -> Any:
    return None if amount is None else exact(amount)


def _steps(replay: Replay) -> list[dict[str, Any]]:
    texts = dict(replay.hand.raw.lines())
    wagers = {step.event.line: step for step in replay.steps}
    deals = {deal.event.line: deal.event for deal in replay.deals}
    stacks = {name: seat.stack for name, seat in replay.seats.items()}
    pot = street = 0
    steps: dict[int, dict[str, Any]] = {}
    for event in replay.hand.events:
        if event.kind == "aside" or event.line in steps:
            continue
        moved = None
        if event.line in wagers:
            moved = wagers[event.line].paid
            stacks[event.player] -= moved
            pot += moved
        elif isinstance(event, Payment) and event.kind != "bounty_collected":
            moved = event.amount
            if (payee := event.other or event.player) in stacks:
                stacks[payee] += moved
            if event.other and event.player in stacks:
                stacks[event.player] -= moved
            pot -= moved if event.kind in ("returned", "collect") else 0
        elif event.line in deals:
            street = STREET_NAMES.index(event.kind)
        steps[event.line] = {
            "line": event.line, "text": texts[event.line].strip(), "kind": event.kind, "street": STREET_NAMES[street],
            "player": event.player or None, "amount": _exact(moved), "pot": exact(pot),
            "stacks": {name: exact(stack) for name, stack in stacks.items()},
        }  # fmt: skip
    return list(steps.values())
