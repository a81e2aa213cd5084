"""What the organiser's rulings do to a result."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Literal

from auditor.league.journal import Ruling
from auditor.league.people import People
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.payments import share_equally


def in_force(rulings: Sequence[Ruling]) -> list[Ruling]:
    """The disputes and decisions that stand. Only a withdrawal brings back what its target had replaced."""
    undone = {each.withdraws for each in rulings if each.decision == "withdrawn"}
    lapsed = {each.withdraws for each in rulings if each.number not in undone}
    return [each for each in rulings if each.decision != "withdrawn" and each.number not in lapsed]


def decisions(rulings: Sequence[Ruling]) -> list[Ruling]:
    return [each for each in in_force(rulings) if each.decision != "disputed"]


def same_place(earlier: Ruling, later: Ruling) -> bool:
    """Whether two of a game's entries are on one hand, or both on the whole game."""
    if earlier.closes is None:  # release 0.1 did not tell a game from its first hand
        return earlier.hand == later.hand
    return earlier.whole_game == later.whole_game and (earlier.whole_game or earlier.hand == later.hand)


def closed_by(decision: Ruling, rulings: Sequence[Ruling]) -> list[Ruling]:
    earlier = [each for each in rulings if each.decision == "disputed" and each.number < decision.number]
    if decision.closes is None:
        return [each for each in earlier if each.hand == decision.hand]
    return [each for each in earlier if each.number in decision.closes]


def open_disputes(rulings: Sequence[Ruling]) -> list[Ruling]:
    closed = {dispute.number for decision in decisions(rulings) for dispute in closed_by(decision, rulings)}
    return [each for each in in_force(rulings) if each.decision == "disputed" and each.number not in closed]


def left_in_place(ruling: Ruling, rulings: Sequence[Ruling]) -> list[Ruling]:
    """The earlier adjustments on its hand or game that still stand."""
    earlier = (each for each in decisions(rulings) if each.number < ruling.number)
    return [each for each in earlier if each.adjusts and same_place(each, ruling)]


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
        self._all_transfers = [each for ruling in in_force(rulings) for each in ruling.transfers]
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
        for transfer in self._all_transfers:
            amount = getattr(transfer, what)
            player = self._result.player(self._people[transfer.account])
            payer = self._result.player(self._people[transfer.payer]) if transfer.payer else None
            payers = [payer] if payer else [other for other in self._result.players if other is not player]
            if player and amount and payers:
                yield player, amount
                yield from zip(payers, share_equally(-amount, len(payers)), strict=True)
