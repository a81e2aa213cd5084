"""Cards as a message names them."""

from collections.abc import Iterable

from parser.hand_names import RANK_WORDS, SUIT_WORDS


def card_name(card: str) -> str:
    """In words, since "6s" alone reads as a pair of sixes."""
    rank, suit = card[:-1], card[-1:]
    return f"{RANK_WORDS[rank]} of {SUIT_WORDS[suit]}" if rank in RANK_WORDS and suit in SUIT_WORDS else card


def cards_text(cards: Iterable[str]) -> str:
    """Several are written as in a log."""
    named = list(cards)
    return f"the {card_name(named[0])}" if len(named) == 1 else " ".join(named)
