"""A season's cash games as a leaderboard in money."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from auditor.league.people import Person
from auditor.league.results.model import Result


class Winnings(NamedTuple):
    rank: int
    person: Person
    net: int
    games: list[tuple[Result, int]]  # each with what was won in it, oldest first


def winnings_by_currency(results: Sequence[Result]) -> dict[str, list[Winnings]]:
    games: dict[str, dict[Person, list[tuple[Result, int]]]] = defaultdict(lambda: defaultdict(list))
    for result in results:
        if result.kind == "cash" and not result.in_chips:
            for player in result.players:
                if player.balance is not None:
                    games[result.currency][player.person].append((result, player.balance - player.extras))
    return {currency: _ranked(played) for currency, played in games.items()}


def _ranked(games: dict[Person, list[tuple[Result, int]]]) -> list[Winnings]:
    """Equal sums share a rank."""
    nets = {person: sum(won for _, won in own) for person, own in games.items()}
    order = sorted(nets, key=lambda person: (-nets[person], person.name))
    ranks: dict[int, int] = {}
    return [
        Winnings(ranks.setdefault(nets[person], position), person, nets[person], games[person])
        for position, person in enumerate(order, 1)
    ]
