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
    worth = (2 * count * small + large) // (2 * large)  # a half rounds up
    prizes = min(worth, len(best))
    cards = [f"{player} ({card})" for player, card in best.items()]
    chip = f"one chip of {format_money(large)}"
    if not prizes:
        headline = "Nobody wins a chip."
    else:
        headline = (
            f"floorcall dealt the cards: {', '.join(cards[:prizes])} {'wins' if prizes == 1 else 'each win'} {chip}."
        )
    detail = [_change(count * small, worth, large)]
    if prizes and cards[prizes:]:
        detail.append(f"The others' best cards: {', '.join(cards[prizes:])}.")
    if prizes:
        deal = ", ".join(f"{player} gets {odd}" for player, odd in odd_chips.items() if odd)
        winners = "The highest card wins" if prizes == 1 else f"The {prizes} players with the highest cards each win"
        detail.append(f"To deal real cards instead: {deal}. {winners} a chip, and suits rank ♠ ♥ ♦ ♣.")
    detail.append(f"Anyone left with no chips at all gets {chip}.")
    return Advice(headline, detail, rule)


def _change(total: int, chips: int, large: int) -> str:
    how = "makes" if chips * large == total else "rounds up to" if chips * large > total else "rounds down to"
    change = f"{chips} {'chip' if chips == 1 else 'chips'} of {format_money(large)}"
    return f"The odd chips all leave play. They come to {format_money(total)}, which {how} {change}."
