"""One stored hand, line by line, with the pot and the stacks after each line."""

from typing import Any

from auditor.engine.betting import STREET_NAMES
from auditor.publish.replaying import gains, replay_of
from auditor.publish.replaying import hands_in as hands_in
from auditor.publish.replaying import replay_from as replay_from
from auditor.publish.replaying import rules_of as rules_of
from auditor.replay.playing import Replay
from auditor.report import read_findings
from auditor.store.database import Database, Row
from parser.events import Payment
from parser.money import exact


def hand_story(database: Database, row: Row) -> dict[str, Any]:
    """Amounts are in the log's own unit."""
    replay = replay_of(database, row)
    key = row["hand"]
    seats = database.rows("SELECT * FROM seats WHERE hand = $hand ORDER BY seat", hand=key)
    shares = database.rows("SELECT * FROM pots WHERE hand = $hand ORDER BY pot, run, half", hand=key)
    (file,) = database.column("SELECT name FROM sources WHERE source = $source", source=row["source"])
    return {
        "hand": row["number"] or None, "hand_key": key, "game": row["game"], "file": file, "line": row["line"],
        "variant": row["variant"], "betting_limit": row["betting_limit"], "title": replay.hand.game,
        "unit": row["unit"], "verdict": row["verdict"], "button": row["button"],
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
            pot += moved * {"returned": -1, "collect": -1, "pot_added": bool(replay.added)}.get(event.kind, 0)
        elif event.line in deals:
            street = STREET_NAMES.index(event.kind)
        for name, gain in gains(event).items():
            if name in stacks:
                stacks[name] += gain
        steps[event.line] = {
            "line": event.line, "text": texts[event.line].strip(), "kind": event.kind, "street": STREET_NAMES[street],
            "player": event.player or None, "amount": _exact(moved), "pot": exact(pot),
            "stacks": {name: exact(stack) for name, stack in stacks.items()},
        }  # fmt: skip
    return list(steps.values())
