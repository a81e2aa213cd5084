"""The sites' words for a poker hand, such as "two pair, Aces and Sixes" or "Full House, 5's over A's"."""

import re
from functools import lru_cache
from typing import NamedTuple

# Each is looked for in turn, so "straight flush" stands before "straight" and "flush".
_CATEGORIES = (
    "royal flush",
    "straight flush",
    "four of a kind",
    "full house",
    "flush",
    "straight",
    "three of a kind",
    "two pair",
    "pair",
    "high",
)
BADUGI_SIZES = ("1-card", "2-card", "3-card", "badugi")
SUIT_WORDS = {"s": "spades", "h": "hearts", "d": "diamonds", "c": "clubs"}
RANK_WORDS = dict(
    zip(
        "23456789TJQKA",
        ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace"),
        strict=True,
    )
)
_RANK_OF_WORD = {word: rank for rank, word in RANK_WORDS.items()} | {"deuce": "2", "trey": "3", "10": "T"}
_RANK = re.compile(rf"\b({'|'.join(_RANK_OF_WORD)}|[2-9tjqka](?='s|[shdc]? high|,| and |$))(?:'s|e?s|[hdc])?\b")

# GGPoker's and Winamax's wordings, and the usual words for each.
_REWORDINGS = (
    (re.compile(r"^pair of (\w+) and pair of "), r"two pair, \1 and "),
    (re.compile(r"^(three|four) (?=\w+s$)"), r"\1 of a kind, "),
    (re.compile(r"^(\w+) full over "), r"full house, \1 over "),
    (re.compile(r"\bfull of "), "full house, "),
    (re.compile(r"\btrips of "), "three of a kind, "),
    (re.compile(r"\bquads of "), "four of a kind, "),
)


class HandName(NamedTuple):
    category: str  # "" where only a low hand is named
    ranks: str  # those that the words give, most telling first
    low: str  # the low hand's ranks, highest first, as far as the words give them
    low_category: str = ""  # if the words give one: a pair or worse in lowball, or one of `BADUGI_SIZES`


@lru_cache(maxsize=5_000)
def read_hand_name(text: str) -> HandName:
    words = text.lower().replace("’", "'").replace("–", "-")  # as a word processor leaves them
    size, _, cards = words.partition(": ")
    if size in BADUGI_SIZES:
        return HandName("", "", _ranks(cards), size)
    for wording, usual in _REWORDINGS:
        words = wording.sub(usual, words)
    high, _, low = words.partition("lo: " if "lo: " in words else "low hand with ")
    low_category, low_ranks = _category_and_ranks(low)
    return HandName(*_category_and_ranks(high), low_ranks, low_category)


def _category_and_ranks(words: str) -> tuple[str, str]:
    words = words.partition(" - ")[0].strip("; ")
    category = next((name for name in _CATEGORIES if name in words), "")
    ranks = _ranks(words if category == "high" else words.replace(category, "", 1))
    if category == "royal flush":
        return "straight flush", "A"
    if "straight" in category:
        # "Six to Ten" or "Ten to Six"; beside a five, or short deck's nine, the ace is low.
        ends = ranks.replace("A", "") if set(ranks) in ({"A", "5"}, {"A", "9"}) else ranks
        ranks = max(ends, key=list(RANK_WORDS).index, default="")
    return "high card" if category == "high" else category, ranks


def _ranks(words: str) -> str:
    return "".join(_RANK_OF_WORD.get(word, word.upper()) for word in _RANK.findall(words))
