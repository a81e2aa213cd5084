"""One stored hand, step by step, with the pot and the stacks after each step."""

from typing import Any

from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.report import read_findings
from auditor.store.database import Database, Row
from auditor.views.replayer_steps import Table
from auditor.views.replaying import replay_of
from parser.events import Board, Holding, Payment
from parser.money import exact

_FACE_UP = ("flop", "turn", "river", "show")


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
        "steps": _steps(replay, Settlement(replay) if row["counted"] else None),
        "pots": [
            {name: share[name] for name in ("pot", "run", "half", "eligible", "player", "winning_hand")}
            | {"amount": exact(share["amount"])}
            for share in shares
        ],
        "findings": [finding.as_json() for finding in read_findings(database, "hand = $hand", hand=key)],
    }  # fmt: skip


def _exact(amount: int | None) -> Any:
    return None if amount is None else exact(amount)


def _steps(replay: Replay, settlement: Settlement | None) -> list[dict[str, Any]]:
    """A step quotes its line. Where lines are pieces of JSON or TOML, which say little alone, it is put in words."""
    texts = dict(replay.hand.raw.lines())
    paid = {id(step.event): step.paid for step in replay.wagers}
    quoted = len({step.event.line for step in replay.wagers if step.event.player in texts[step.event.line]}) == len(
        paid
    )
    street = replay.played_as.streets[0].name
    steps: list[dict[str, Any]] = []
    for event, words, pot, stacks in Table(replay, settlement, {}, private=True).moments:
        if event.kind == "aside" or not (quoted or words):
            continue
        street = event.kind if event.kind in replay.played_as.board_streets else street
        if quoted and steps and steps[-1]["line"] == event.line and not words:  # such as several seats on one line
            continue
        if isinstance(event, Board | Holding) and event.kind in _FACE_UP:
            words += f": {' '.join(event.cards)}"
        moved = event.amount if isinstance(event, Payment) and words else paid.get(id(event))
        steps.append({
            "line": event.line, "text": texts[event.line].strip() if quoted else words, "kind": event.kind,
            "street": street, "player": event.player or None, "amount": _exact(moved), "pot": exact(pot),
            "stacks": {name: exact(stack) for name, stack in stacks.items()},
        })  # fmt: skip
    return steps
