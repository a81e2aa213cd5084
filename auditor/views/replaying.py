"""Replays a stored hand from the text of its log."""

from collections.abc import Collection

from auditor.replay.context import Context
from auditor.replay.playing import Replay, play
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Database, Row
from auditor.store.sources import name_and_text
from parser.hands import RawHand
from parser.sites import cut, read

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


def raw_of(hands: dict[tuple[str, int], RawHand], row: Row) -> RawHand:
    """The text of a row of `hands`. It may start above the hand's first line, with a heading or a remark."""
    return next(hands[at] for line in range(row["line"], 0, -1) if (at := (row["hand"], line)) in hands)


def rules_of(database: Database, game: str) -> Rules:
    return stored_rules(database.column("SELECT rules FROM games WHERE game = $game", game=game)[0])


def replay_of(database: Database, row: Row) -> Replay:
    """Replays a row of `hands` from its source, with the stakes and the rules that its audit used."""
    dealt = database.column("SELECT player FROM seats WHERE hand = $hand", hand=row["hand"])
    raw = raw_of(hands_in(database, row["source"]), row)
    return replay_from(raw, row, dealt, rules_of(database, row["game"]))


def replay_from(raw: RawHand, row: Row, dealt: Collection[str], rules: Rules) -> Replay:
    hand = read(raw)
    hand.unit, hand.events = row["unit"], hand.events[:LONGEST_STORY]
    absent = {seat.player for seat in hand.seats}.difference(dealt)
    return play(hand, Context(row["small_blind"], row["big_blind"], row["ante"], row["button"], absent), rules)
