"""What the organiser's rulings do to a result."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from auditor.league.journal import Ruling
from auditor.league.people import People
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.payments import apportion


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    withdrawn = {ruling.withdraws for ruling in rulings}
    return [ruling for ruling in rulings if ruling.number not in withdrawn]


class Adjustments:
    """Each is applied at its own stage of working out a result, so that prizes and points follow a changed place."""

    def __init__(self, result: Result, rulings: Sequence[Ruling], people: People) -> None:
        self.result = result
        self._rulings = [
            (ruling, player, result.player(people[ruling.payer]) if ruling.payer else None)
            for ruling in in_force(rulings)
            if ruling.account and (player := result.player(people[ruling.account]))
        ]

    def places(self) -> None:
        """The players between the old place and the new one close up."""
        for ruling, player, _ in self._rulings:
            if (new := ruling.place) is None:
                continue
            old = player.place
            for other in self.result.players if old else ():
                if old and other.place and other is not player:
                    other.place -= other.place > old
                    other.place += other.place >= new
            player.place, player.place_from = new, "ruling"

    def chips(self) -> None:
        """Tournament chips are worth nothing once the places are settled, so there this is only a record."""
        if self.result.kind == "cash":
            for player, amount in self._transfers("chips"):
                player.net = (player.net or 0) + amount

    def money(self) -> None:
        for player, amount in self._transfers("money"):
            if player.balance is not None:
                player.balance += amount
            if self.result.kind == "tournament" and player.net is not None:
                player.net += amount

    def points(self) -> None:
        for ruling, player, _ in self._rulings:
            if ruling.points:
                player.points = (player.points or Decimal(0)) + ruling.points

    def _transfers(self, what: str) -> Iterator[tuple[PlayerResult, int]]:
        for ruling, player, payer in self._rulings:
            payers = [payer] if payer else [other for other in self.result.players if other is not player]
            if (amount := getattr(ruling, what)) and payers:
                yield player, amount
                yield from zip(payers, apportion(-amount, [1] * len(payers)), strict=True)
