"""What the organiser's rulings do to a result."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal

from auditor.league.journal import Ruling
from auditor.league.people import People
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.payments import share_equally


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    withdrawn = {ruling.withdraws for ruling in rulings}
    return [ruling for ruling in rulings if ruling.number not in withdrawn]


def keep_unadjusted(result: Result, without_rulings: Result) -> None:
    for before in without_rulings.players:
        if player := result.player(before.person):
            for name in ("place", "net", "prize", "points", "balance"):
                if getattr(before, name) != getattr(player, name):
                    player.unadjusted[name] = getattr(before, name)


class Adjustments:
    """Each is applied at its own stage of the calculation, so that prizes and points follow a changed place."""

    def __init__(self, result: Result, rulings: Sequence[Ruling], people: People) -> None:
        self._result = result
        self._people = people
        self._rulings = [
            (ruling, player)
            for ruling in in_force(rulings)
            if ruling.account and (player := result.player(people[ruling.account]))
        ]

    def move_places(self) -> None:
        """The players between the old place and the new one close up."""
        for ruling, player in self._rulings:
            if ruling.place is None:
                continue
            for other in self._result.players:
                if player.place and other.place and other is not player:
                    if other.place > player.place:
                        other.place -= 1
                    if other.place >= ruling.place:
                        other.place += 1
            player.place = ruling.place
            player.place_from = "ruling"

    def move_chips(self) -> None:
        for player, amount in self._transfers("chips"):
            player.net = (player.net or 0) + amount

    def move_money(self) -> None:
        for player, amount in self._transfers("money"):
            if player.balance is not None:
                player.balance += amount
            if self._result.kind == "tournament" and player.net is not None:
                player.net += amount

    def add_points(self) -> None:
        for ruling, player in self._rulings:
            if ruling.points:
                player.points = (player.points or Decimal(0)) + ruling.points
                player.ruled_points += ruling.points

    def _transfers(self, what: Literal["chips", "money"]) -> Iterator[tuple[PlayerResult, int]]:
        for ruling, player in self._rulings:
            amount = getattr(ruling, what)
            payer = self._result.player(self._people[ruling.payer]) if ruling.payer else None
            payers = [payer] if payer else [other for other in self._result.players if other is not player]
            if amount and payers:
                yield player, amount
                yield from zip(payers, share_equally(-amount, len(payers)), strict=True)
