"""What the organiser's rulings do to a result."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from typing import Literal

from auditor.league.journal import Ruling
from auditor.league.people import People, Person
from auditor.league.results.debts import PotShare
from auditor.league.results.model import Payment, PlayerResult, Result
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
        self._all_transfers = [(ruling, each) for ruling in in_force(rulings) for each in ruling.transfers]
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

    def move_chips(self, raked_pots: Mapping[tuple[str, Person], PotShare]) -> None:
        """A pot's rake counts as paid by whoever has the pot, so it goes along with any part that changes hands."""
        pots = dict(raked_pots)
        for ruling, payer, payee, amount in self._transfers("chips"):
            payer.net = (payer.net or 0) - amount
            payee.net = (payee.net or 0) + amount
            won, rake = pots.get((ruling.hand, payer.person), (0, 0))
            if won and not ruling.whole_game:
                moved = min(amount, won)
                share = rake * moved // won
                pots[ruling.hand, payer.person] = PotShare(won - moved, rake - share)
                payer.rake_paid -= share
                payee.rake_paid += share

    def move_money(self) -> None:
        for _, payer, payee, amount in self._transfers("money"):
            for player, change in ((payer, -amount), (payee, amount)):
                if player.balance is not None:
                    player.balance += change
                if self._result.kind == "tournament" and player.net is not None:
                    player.net += change

    def add_points(self) -> None:
        for ruling, player in self._rulings:
            if ruling.points:
                player.points = (player.points or Decimal(0)) + ruling.points
                player.ruled_points += ruling.points

    def _transfers(self, what: Literal["chips", "money"]) -> Iterator[tuple[Ruling, PlayerResult, PlayerResult, int]]:
        """Each with who pays, who is paid, and a positive amount. The result keeps a list of them."""
        for ruling, transfer in self._all_transfers:
            amount = getattr(transfer, what)
            player = self._result.player(self._people[transfer.account])
            named = self._result.player(self._people[transfer.payer]) if transfer.payer else None
            others = [named] if named else [other for other in self._result.players if other is not player]
            if not (player and amount and others):
                continue
            for other, change in zip(others, share_equally(-amount, len(others)), strict=True):
                if change:
                    payer, payee = (other, player) if change < 0 else (player, other)
                    self._result.ruled_payments.append(Payment(payer.person, payee.person, abs(change)))
                    yield ruling, payer, payee, abs(change)
