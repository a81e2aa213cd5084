"""A random hand's stacks, stakes and cards."""

from random import Random
from typing import NamedTuple

from auditor.engine.ranking import CARD_IDS, Cards
from auditor.engine.variants import VARIANTS
from parser.hands import Limit
from tools.compare_engine.games import GAMES, Game

CAP = 4


class Setup(NamedTuple):
    """Players are numbered from the button's left, as in PokerKit."""

    limit: Limit
    variant: str
    stacks: list[int]
    blinds: tuple[int, int]
    straddle: int
    ante: int
    big_blind_ante: int
    holes: list[Cards]  # a draw changes them
    board: Cards
    bring_in: int = 0

    @property
    def game(self) -> Game:
        return GAMES[self.variant]

    @property
    def has_button_blind(self) -> bool:
        return not self.blinds[0] and not self.bring_in

    def least_bet(self, street: int) -> int:
        return self.blinds[1] * (2 if self.limit == "fixed-limit" and street >= self.game.big_bets_from else 1)

    @property
    def cap(self) -> int | None:
        return CAP if self.limit == "fixed-limit" and len(self.stacks) > 2 else None


def random_setup(random: Random, limit: Limit, variant: str) -> Setup:
    count = random.randint(2, GAMES[variant].seats)
    small, big = random.choice([(1, 2), (2, 5), (5, 10), (25, 50), (10, 10)])
    depths = random.choice([(2, 5), (2, 6, 15), (3, 10, 40, 100), (100,)])
    stacks = [random.randint(1, big * random.choice(depths)) for _ in range(count)]
    if random.random() < 0.25:  # a ladder of stacks, so that short all-ins follow one another
        stacks = [2 * big + (seat - 2) % count * big * 2 // 5 for seat in range(count)]
        stacks = [stack if random.random() < 0.75 else 50 * big for stack in stacks]
    ante = big_blind_ante = straddle = 0
    extra = random.random()
    if extra < 0.3:
        ante = random.randint(1, small)
    elif extra < 0.4:  # the blind is paid first; left to itself, PokerKit would take the ante first
        big_blind_ante = max(0, min(big, stacks[count > 2] - big))
    if limit != "fixed-limit" and count > 3 and stacks[2] > 2 * big + ante and random.random() < 0.1:
        straddle = 2 * big
    setup = Setup(
        limit, variant, stacks, (small, big), straddle, ante, big_blind_ante, *random_cards(random, count, variant)
    )
    if VARIANTS[variant].has_bring_in:
        return setup._replace(blinds=(0, big), big_blind_ante=0, bring_in=random.randint(1, big // 2))
    if VARIANTS[variant].has_button_blind and random.random() < 0.7:
        return setup._replace(blinds=(0, big), straddle=0, ante=random.choice((small, big)), big_blind_ante=0)
    return setup


def random_cards(random: Random, count: int, variant: str) -> tuple[list[Cards], Cards]:
    game = VARIANTS[variant]
    dealt, cards = game.dealt, [card for card in CARD_IDS if card[0] in game.deck]
    deck = random.sample(cards, len(cards))
    if random.random() < 0.3 and (count + 3) // 4 * dealt <= len(game.deck):
        # Force ties: up to four players hold the same ranks.
        ranks = random.sample(game.deck, len(game.deck))
        holes = [
            tuple(ranks[player // 4 * dealt + card] + "cdhs"[(player + card) % 4] for card in range(dealt))
            for player in random.sample(range(count), count)
        ]
    else:
        if game.hands_change and random.random() < 0.4:  # low cards first, for close lows, wheels and full houses
            deck.sort(key=lambda card: "A23456789TJQK".index(card[0]) + 4 * random.random())
            deck[: count * dealt] = random.sample(deck[: count * dealt], count * dealt)
        holes = [tuple(deck[player * dealt :][:dealt]) for player in range(count)]
    return holes, tuple(card for card in deck if not any(card in hole for hole in holes))[: game.full_board]
