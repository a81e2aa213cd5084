"""Openers that go by the players' face-up cards: who brings it in, and whose board acts first."""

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
    return _best_board(betting, RANKS, is_high=True)


def lowest_board(betting: "Betting") -> int:
    return _best_board(betting, ACE_LOW, is_high=False)


def _boards(betting: "Betting") -> dict[int, Cards]:
    counts_all_ins = betting.rules.all_in_opener == "the next to the left"
    return {
        index: player.up
        for index, player in enumerate(betting.players)
        if player.up and not player.folded and (counts_all_ins or player.stack > 0)
    }


def _best_board(betting: "Betting", order: str, *, is_high: bool) -> int:
    boards = _boards(betting)
    if not boards:
        return 0
    patterns = {index: pattern(board, order) for index, board in boards.items()}
    best = max(patterns.values()) if is_high else min(patterns.values())
    tied = [index for index in boards if patterns[index] == best]
    if betting.rules.equal_boards == "the first seat":
        return tied[0]
    return max(tied, key=lambda index: max(card_order(card, order) for card in boards[index]))
