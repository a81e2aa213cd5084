"""Each hand as it was split from its file, so that showing one does not split the file again."""

from collections.abc import Collection, Sequence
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


def raw_hands(database: Database, game: str, ordinals: Collection[int] | None = None) -> dict[str, RawHand]:
    """A game's, by key, in playing order. With `ordinals`, only the blocks that hold those hands are unpacked."""
    blocks = database.rows("FROM hand_texts WHERE game = $game ORDER BY first_ordinal", game=game)
    if ordinals is not None:
        blocks = [row for row in blocks if any(row["first_ordinal"] <= n <= row["last_ordinal"] for n in ordinals)]
    return _by_key([row["packed_hands"] for row in blocks])


def pack_hands(raws: list[RawHand]) -> bytes:
    return pack(to_json(raws))


def _by_key(blocks: Sequence[bytes]) -> dict[str, RawHand]:
    return {raw.key: raw for block in blocks for raw in _reader().validate_json(unpack(block))}


@cache
def _reader() -> TypeAdapter[list[RawHand]]:
    return TypeAdapter(list[RawHand])
