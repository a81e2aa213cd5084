"""Each hand as it was split from its file, so that showing one does not split the file again."""

from collections.abc import Sequence
from functools import cache

from pydantic import TypeAdapter
from pydantic_core import to_json

from auditor.store.database import Database
from auditor.store.packing import pack, unpack
from parser.hands import RawHand

HANDS_PER_BLOCK = 64  # one hand alone would hardly compress


def raw_hand(database: Database, hand: str) -> RawHand:
    """The copy that was counted of the hand with this key."""
    blocks = database.column(
        """SELECT packed_hands FROM hand_texts JOIN hands USING (game)
           WHERE hand = $hand AND ordinal BETWEEN first_ordinal AND last_ordinal""",
        hand=hand,
    )
    return _by_key(blocks)[hand]


def raw_hands(database: Database, game: str) -> dict[str, RawHand]:
    """All of a game's, by key, in playing order."""
    query = "SELECT packed_hands FROM hand_texts WHERE game = $game ORDER BY first_ordinal"
    return _by_key(database.column(query, game=game))


def pack_hands(raws: list[RawHand]) -> bytes:
    return pack(to_json(raws))


def _by_key(blocks: Sequence[bytes]) -> dict[str, RawHand]:
    return {raw.key: raw for block in blocks for raw in _reader().validate_json(unpack(block))}


@cache
def _reader() -> TypeAdapter[list[RawHand]]:
    return TypeAdapter(list[RawHand])
