"""Replays a stored hand from the text of its log."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from auditor.checks.findings import Quote
from auditor.replay.context import Context
from auditor.replay.playing import Replay, play
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Database, Row
from auditor.store.hand_texts import raw_hand, raw_hands
from auditor.store.sources import name_and_text
from parser.hands import RawHand
from parser.sites import read, split

LONGEST_STORY = 2_000  # lines


def rules_of(database: Database, game: str) -> Rules:
    return stored_rules(database.column("SELECT rules FROM games WHERE game = $game", game=game)[0])


def replay_of(database: Database, row: Row) -> Replay:
    """Replays a row of `hands`, with the stakes and the rules that its audit used."""
    dealt = database.column("SELECT player FROM seats WHERE hand = $hand", hand=row["hand"])
    return _replay(raw_hand(database, row["hand"]), row, dealt, rules_of(database, row["game"]))


def game_replays(database: Database, game: str, only: Collection[str] | None = None) -> Iterator[tuple[Row, Replay]]:
    """Each hand of a logged game in playing order: its row of `hands`, with the name of its `file`, and its replay.

    `only` narrows them to those with these keys.
    """
    rows = database.rows(
        """SELECT hands.*, name AS file, dealt FROM hands JOIN sources USING (source)
           LEFT JOIN (SELECT hand, list(player) AS dealt FROM seats WHERE game = $game GROUP BY hand) USING (hand)
           WHERE game = $game ORDER BY ordinal""",
        game=game,
    )
    rules = rules_of(database, game)
    raws = raw_hands(database, game)
    for row in rows:
        if only is None or row["hand"] in only:
            yield row, _replay(raws[row["hand"]], row, row["dealt"] or (), rules)


def copies_of(database: Database, row: Row, source: str) -> Iterator[Replay]:
    """Replays each copy of a hand that one file holds. Only the counted copy is stored apart, so the file is split."""
    for raw in _by_key(name_and_text(database, source)[1]).get(row["hand"], ()):
        yield _replay(raw, row, None, rules_of(database, row["game"]))


@lru_cache(maxsize=2)
def _by_key(text: str) -> dict[str, list[RawHand]]:
    hands = defaultdict(list)
    for raw in split(text):
        hands[raw.key].append(raw)
    return hands


def _replay(raw: RawHand, row: Row, dealt: Collection[str] | None, rules: Rules) -> Replay:
    hand = read(raw)
    hand.unit = row["unit"]
    hand.events = hand.events[:LONGEST_STORY]
    context = Context(
        small_blind=row["small_blind"],
        big_blind=row["big_blind"],
        ante=row["ante"],
        button=row["button"],
        absent=hand.absent if dealt is None else {seat.player for seat in hand.seats}.difference(dealt),
    )
    return play(hand, context, rules)


def is_own_line(raw: RawHand, quote: Quote) -> bool:
    """A finding can quote another copy of the log, whose lines are numbered differently."""
    return any(number == quote.line and text.strip().startswith(quote.text) for number, text in raw.lines())
