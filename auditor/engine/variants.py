"""The games that the engine can judge. All have blinds, four rounds and five community cards."""

from typing import NamedTuple


class Variant(NamedTuple):
    title: str
    dealt: int
    shown: int  # the hole cards that a player has at showdown
    uses_exactly_two: bool = False
    splits_low: bool = False


VARIANTS = {
    "holdem": Variant("hold'em", 2, 2),
    "pineapple": Variant("Pineapple", 3, 2),
    **{
        f"omaha{number}{suffix}": Variant(f"{size}Omaha{split}", cards, cards, True, bool(suffix))
        for number, size, cards in (("", "", 4), ("5", "five-card ", 5), ("6", "six-card ", 6))
        for suffix, split in (("", ""), ("-hilo", " 8-or-better"))
    },
}
