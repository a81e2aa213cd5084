"""Drawing tables, seats and the first button."""

from collections.abc import Collection
from math import ceil
from random import Random

from auditor.live.procedures.advice import Advice
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules

BY_HAND = (
    "floorcall drew this at random. To use real cards instead, mix one for each of these seats, and deal them out."
)


def shuffled(players: Collection[str], chance: Random) -> list[str]:
    """Sorted first, so that naming them in another order cannot change a draw."""
    return chance.sample(sorted(players), len(players))


def draw_tables(players: Collection[str], seats: int, seed: str) -> list[list[str]]:
    """As few tables as will do, and as even as can be. Each is listed from its button."""
    order = shuffled(players, Random(seed))
    count = ceil(len(order) / seats)
    return [order[first::count] for first in range(count)]


def seat_draw(players: Collection[str], seats: int, seed: str, rules: Rules, code: str = "seat-draw") -> Advice:
    """`code` names the rule that calls for the draw."""
    tables = draw_tables(players, seats, seed)
    rule = house_rule(rules, code)
    lists = [", ".join(table) for table in tables]
    choice = ", and picks a chair" if rule.book == "ppt" else ""
    if len(tables) == 1:
        headline = f"{tables[0][0]} has seat 1 and the button{choice}."
        return Advice(headline, [f"Clockwise from seat 1: {lists[0]}.", BY_HAND], rule)
    detail = [f"Table {number}, clockwise from seat 1: {seated}." for number, seated in enumerate(lists, 1)]
    return Advice(f"There are {len(tables)} tables. At each, seat 1 has the button{choice}.", [*detail, BY_HAND], rule)
