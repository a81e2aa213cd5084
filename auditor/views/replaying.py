"""Replays a stored hand from the text of its log."""

from collections.abc import Collection, Iterator

from auditor.checks.findings import Quote
from auditor.replay.context import Context
from auditor.replay.playing import Replay, play
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Database, Row
from auditor.store.sources import name_and_text
from parser.hands import RawHand
from parser.sites import read, split

LONGEST_STORY = 2_000  # lines
_SOURCES_KEPT = 4
_recent: dict[str, dict[tuple[str, int], RawHand]] = {}


def hands_in(database: Database, source: str) -> dict[tuple[str, int], RawHand]:
    """By key and line. A source's name is the hash of its content, so what is remembered cannot go stale."""
    if source not in _recent:
        hands = {(raw.key, raw.line): raw for raw in split(name_and_text(database, source)[1])}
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
    """Replays a row of `hands`, with the stakes and the rules that its audit used."""
    dealt = database.column("SELECT player FROM seats WHERE hand = $hand", hand=row["hand"])
    raw = raw_of(hands_in(database, row["source"]), row)
    return _replay(raw, row, dealt, rules_of(database, row["game"]))


def game_replays(database: Database, game: str) -> Iterator[tuple[Row, Replay]]:
    """Each hand of a logged game in playing order: its row of `hands`, with the name of its `file`, and its replay."""
    rows = database.rows(
        """SELECT hands.*, name AS file, dealt FROM hands JOIN sources USING (source)
           LEFT JOIN (SELECT hand, list(player) AS dealt FROM seats WHERE game = $game GROUP BY hand) USING (hand)
           WHERE game = $game ORDER BY ordinal""",
        game=game,
    )
    rules = rules_of(database, game)
    sources = {source: hands_in(database, source) for source in {row["source"] for row in rows}}
    for row in rows:
        yield row, _replay(raw_of(sources[row["source"]], row), row, row["dealt"] or (), rules)


def _replay(raw: RawHand, row: Row, dealt: Collection[str], rules: Rules) -> Replay:
    hand = read(raw)
    hand.unit = row["unit"]
    hand.events = hand.events[:LONGEST_STORY]
    context = Context(
        small_blind=row["small_blind"],
        big_blind=row["big_blind"],
        ante=row["ante"],
        button=row["button"],
        absent={seat.player for seat in hand.seats}.difference(dealt),
    )
    return play(hand, context, rules)


def is_own_line(raw: RawHand, quote: Quote) -> bool:
    """A finding can quote another copy of the log, whose lines are numbered differently."""
    return any(number == quote.line and text.strip().startswith(quote.text) for number, text in raw.lines())
