"""888poker spells cards in the player's language."""

import re
from functools import lru_cache

_LIST = re.compile(r"\[ ((?:\w{2,7}, ){0,5}\w{2,7}) \](?=[ \t]*$)", re.MULTILINE)
_CARD = re.compile(r"(10|Kn|[2-9TJQKA])(\D+)")
_RANKS = {"10": "T", "Kn": "J"}
_SUITS = {"Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
# In Spanish, c is for corazones. Only a spade or a club in the same hand tells that from the English c.
_SPANISH_SUITS = {"t": "c", "c": "h", "p": "s"}
_SPANISH_CARD = re.compile(r"[pt](?<=[0-9TJQKA].)(?:, \w{2,3})* \]")


def in_english(hand: str) -> str:
    """The hand with each card as in "Td". A spelling that is not known stays, so its line is not understood."""
    is_spanish = bool(_SPANISH_CARD.search(hand))
    return _LIST.sub(lambda found: f"[ {', '.join([_card(each, is_spanish) for each in found[1].split(', ')])} ]", hand)


@lru_cache(maxsize=1_000)
def _card(spelt: str, is_spanish: bool) -> str:
    found = _CARD.fullmatch(spelt)
    if not found:
        return spelt
    rank, suit = found.groups()
    suits = _SPANISH_SUITS if is_spanish else _SUITS
    return _RANKS.get(rank, rank) + suits.get(suit, suit)
