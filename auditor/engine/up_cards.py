"""Openers that go by the players' face-up cards: who brings it in, and whose board acts first."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from auditor.engine.ranking import ACE_LOW, RANKS, SUITS, Cards, pattern

if TYPE_CHECKING:
    from auditor.engine.betting import Betting


def card_order(card: str, order: str = RANKS) -> tuple[int, int]:
    """By rank, and then by suit."""
    return order.index(card[0]), SUITS.index(card[1])


def lowest_card(betting: "Betting") -> int:
    boards = _boards(betting)
    return min(boards, key=lambda index: card_order(boards[index][0]), default=0)


def highest_card(betting: "Betting") -> int:
    """With the ace as the lowest."""
    boards = _boards(betting)
    return max(boards, key=lambda index: card_order(boards[index][0], ACE_LOW), default=0)


def highest_board(betting: "Betting") -> int:
    return _best_board(betting, max, RANKS)


def lowest_board(betting: "Betting") -> int:
    return _best_board(betting, min, ACE_LOW)


def _boards(betting: "Betting") -> dict[int, Cards]:
    return {index: player.up for index, player in enumerate(betting.players) if player.up and not player.folded}


def _best_board(betting: "Betting", best_of: Callable[..., object], order: str) -> int:
    boards = _boards(betting)
    patterns = {index: pattern(board, order) for index, board in boards.items()}
    best = best_of(patterns.values(), default=None)
    return next((index for index in boards if patterns[index] == best), 0)
