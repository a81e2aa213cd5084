"""Replays a stored hand from the text of its log."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache

from auditor.checks.findings import Quote
from auditor.replay.context import Context, context_alone
from auditor.replay.playing import Replay, play
from auditor.rules.loading import stored_rules
from auditor.rules.model import Rules
from auditor.store.database import Database, Row
from auditor.store.hand_texts import raw_hand, raw_hands
from auditor.store.sources import name_and_text
from parser.hands import Hand, RawHand
from parser.sites import read, split

LONGEST_STORY = 2_000  # lines
HANDS_AT_A_TIME = 32  # one stage's code stays in the processor's cache while it runs on several hands


def rules_of(database: Database, game: str) -> Rules:
    return stored_rules(database.column("SELECT rules FROM games WHERE game = $game", game=game)[0])


def replay_of(database: Database, row: Row) -> Replay:
    """Replays a row of `hands`, with the stakes and the rules that its audit used."""
    dealt = database.column("SELECT player FROM seats WHERE hand = $hand", hand=row["hand"])
    return _replay(read(raw_hand(database, row["hand"])), row, dealt, rules_of(database, row["game"]))


def game_replays(database: Database, game: str, only: Collection[str] | None = None) -> Iterator[tuple[Row, Replay]]:
    """Each hand of a logged game in playing order: its row of `hands`, with the name of its `file`, and its replay.

    `only` narrows them to those with these keys.
    """
    wanted = "true" if only is None else "hand IN (SELECT unnest($only::JSON::VARCHAR[]))"
    values = {} if only is None else {"only": json.dumps(list(only))}  # a long list is slow to bind
    rows = database.rows(
        f"""SELECT hands.*, name AS file, dealt FROM hands JOIN sources USING (source)
           LEFT JOIN (SELECT hand, list(player) AS dealt FROM seats WHERE game = $game GROUP BY hand) USING (hand)
           WHERE game = $game AND {wanted} ORDER BY ordinal""",
        game=game,
        **values,
    )
    rules = rules_of(database, game)
    raws = raw_hands(database, game, None if only is None else [row["ordinal"] for row in rows])
    for start in range(0, len(rows), HANDS_AT_A_TIME):
        batch = rows[start : start + HANDS_AT_A_TIME]
        hands = [read(raws[row["hand"]]) for row in batch]
        yield from [
            (row, _replay(hand, row, row["dealt"] or (), rules)) for row, hand in zip(batch, hands, strict=True)
        ]


def copies_of(database: Database, row: Row, source: str) -> Iterator[Replay]:
    """Replays each copy of a hand that one file holds. Only the counted copy is stored apart, so the file is split."""
    for raw in _by_key(name_and_text(database, source)[1]).get(row["hand"], ()):
        yield _replay(read(raw), row, None, rules_of(database, row["game"]))


@lru_cache(maxsize=2)
def _by_key(text: str) -> dict[str, list[RawHand]]:
    hands = defaultdict(list)
    for raw in split(text):
        hands[raw.key].append(raw)
    return hands


def _replay(hand: Hand, row: Row, dealt: Collection[str] | None, rules: Rules) -> Replay:
    hand.unit = row["unit"]
    hand.events = hand.events[:LONGEST_STORY]
    context = Context(
        small_blind=row["small_blind"],
        big_blind=row["big_blind"],
        ante=row["ante"],
        button=row["button"],
        absent=hand.absent if dealt is None else {seat.player for seat in hand.seats}.difference(dealt),
    )
    if hand.bring_in or "bring_in" in hand.kinds:  # its size is not stored
        context.bring_in = context_alone(hand).bring_in
    return play(hand, context, rules)


def is_own_line(raw: RawHand, quote: Quote) -> bool:
    """A finding can quote another copy of the log, whose lines are numbered differently."""
    return any(number == quote.line and text.strip().startswith(quote.text) for number, text in raw.lines())
