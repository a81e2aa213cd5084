"""Racing off the chips that are too few to change for a larger one."""

from collections.abc import Mapping
from itertools import islice, product
from math import lcm
from random import Random

from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules
from parser.money import format_money

DECK = [rank + suit for rank, suit in product([*"AKQJ", "10", *"98765432"], "♠♥♦♣")]  # highest first


def most_odd_chips(small: int, large: int) -> int:
    """Any more can be changed at their value."""
    return lcm(small, large) // small - 1


def deal_race(odd_chips: Mapping[str, int], seed: str) -> dict[str, str]:
    """Each racing player's best card, the highest first."""
    deck = iter(Random(seed).sample(DECK, len(DECK)))
    best = {player: min(islice(deck, count), key=DECK.index) for player, count in odd_chips.items() if count}
    return dict(sorted(best.items(), key=lambda each: DECK.index(each[1])))


def chip_race(odd_chips: Mapping[str, int], small: int, large: int, seed: str, rules: Rules) -> Advice:
    """`odd_chips` counts each player's, in the order of the seats."""
    rule = house_rule(rules, "chip-race")
    count = sum(odd_chips.values())
    if count > len(DECK):
        return Advice(f"One deck cannot cover {count} odd chips. Race to a smaller chip first.", [], rule)
    best = deal_race(odd_chips, seed)
    prizes = min((2 * count * small + large) // (2 * large), len(best))  # a half rounds up
    cards = [f"{player} ({card})" for player, card in best.items()]
    chip = f"one chip of {format_money(large)}"
    if not prizes:
        headline = "Nobody wins a chip."
    else:
        headline = f"{', '.join(cards[:prizes])} {'wins' if prizes == 1 else 'each win'} {chip}."
    detail = [f"The odd chips come to {format_money(count * small)}, and all leave play."]
    if prizes and cards[prizes:]:
        detail.append(f"The others' best cards: {', '.join(cards[prizes:])}.")
    detail.append(f"Anyone left with no chips at all gets {chip}.")
    return Advice(headline, detail, rule)
