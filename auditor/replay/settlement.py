"""The end of a hand: the chips as the log moved them, beside the pots and shares that the rules give."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import chain

from auditor.engine.pots import Pot, build_pots, rake_shares, uncalled
from auditor.engine.ranking import Cards
from auditor.engine.showdown import Share, Showdown
from auditor.replay.playing import Replay
from parser.events import Holding, Outcome


def by_player(amounts: Iterable[tuple[str, int]]) -> dict[str, int]:
    totals: dict[str, int] = {}
    for player, amount in amounts:
        totals[player] = totals.get(player, 0) + amount
    return totals


class Settlement:
    """Who was paid what, and who was owed what. It needs a replay with at least two players."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self._shares: list[Share] | None = None
        players = replay.betting.players
        self.fees = sum(replay.total.fees) if replay.total else 0
        self.rake = self.fees + (replay.total.rake if replay.total else 0)  # all that the site took from the pot
        self.uncalled = uncalled(players)
        self.returned: dict[str, int] = {}
        self.collected: dict[str, int] = {}
        self.cashed_out: dict[str, int] = {}
        paid = {"returned": self.returned, "collect": self.collected, "cash_out": self.cashed_out}
        for payment in replay.payments:
            if (totals := paid.get(payment.kind)) is not None:
                totals[payment.player] = totals.get(payment.player, 0) + payment.amount
        if not self.returned and self.uncalled[1] and (self.is_early_log or replay.rules.log.omits_uncalled_bets):
            self.returned = dict([self.uncalled])
        if replay.rules.log.restates_loosely:
            self._allow_for_gross_awards()
        if len(self.returned) == 1 and self.returned.get(self.uncalled[0]) != self.uncalled[1]:
            self._allow_for_unmatched_ante()
        self.pots = build_pots(players, self.uncalled, replay.added)
        self.after_rake = self._after_rake()
        self.shown, self.mucked = self._hands()
        # What a player who had cashed out would have won stays with the site.
        self.withheld = sum([sum(outcome.won) for outcome in replay.outcomes if outcome.unpaid])
        self.paid_in = replay.betting.pot - sum(self.returned.values())
        self.missing = self.paid_in - sum(self.collected.values()) - self.rake - self.withheld
        self.nets = self._nets()

    @property
    def is_early_log(self) -> bool:
        until, time = self.replay.rules.log.early_until, self.replay.hand.raw.time
        return until is not None and time is not None and time.date() < until

    def returned_without_a_line(self) -> dict[str, int]:
        """An uncalled bet that went back though no line returns it, and no award has it inside."""
        if "returned" in self.replay.kinds:
            return {}
        written = by_player((each.player, each.amount) for each in self.replay.payments if each.kind == "collect")
        return {
            name: amount - written.get(name, 0) + self.collected.get(name, 0) for name, amount in self.returned.items()
        }

    def _allow_for_unmatched_ante(self) -> None:
        """An ante that nobody could match may come back with the uncalled bet, or as a side pot."""
        second, top = sorted(self.replay.betting.players, key=lambda player: player.wagered + player.ante)[-2:]
        excess = top.wagered + top.ante - second.wagered - second.ante
        if self.returned.get(top.name) == excess:
            self.uncalled = (top.name, excess)

    def _allow_for_gross_awards(self) -> None:
        """An award may be written with the uncalled bet still in it, or before the rake comes off."""
        owner, excess = self.uncalled
        pot = self.replay.betting.pot
        paid = sum(self.collected.values())
        unreturned = "returned" not in self.replay.kinds and self.collected.get(owner, 0) >= excess > 0
        if paid + sum(self.returned.values()) == pot:
            self.rake = 0
        elif unreturned and paid + self.rake == pot:
            self.collected[owner] -= excess

    def _after_rake(self) -> list[int]:
        """Each pot less its rake. The summary's own figures stand if they are a fair spread of the rake."""
        if len(self.pots) == 1:
            return [self.pots[0].amount - self.rake]
        replay, chip = self.replay, self.replay.hand.chip
        shares = rake_shares(self.pots, self.rake, chip)
        stated = replay.total.pots if replay.total else ()
        if len(stated) == len(self.pots):
            taken = [pot.amount - amount for pot, amount in zip(self.pots, stated, strict=True)]
            percent = replay.rules.most_rake_percent
            # Under a cap the main pot pays more than its proportion, but never more than the rate.
            if sum(taken) == self.rake and all(
                0 <= part <= pot.amount * percent / 100 + 2 * chip and sum(taken[:upto]) >= sum(shares[:upto]) - chip
                for upto, (pot, part) in enumerate(zip(self.pots, taken, strict=True), 1)
            ):
                shares = taken
        return [pot.amount - share for pot, share in zip(self.pots, shares, strict=True)]

    def _hands(self) -> tuple[dict[str, Cards], set[str]]:
        """The hands tabled in full before the hand ended, and the players who said that they gave theirs up."""
        replay = self.replay
        if len(replay.betting.live) < 2 or replay.variant is None:
            return {}, set()
        seen: dict[str, dict[str, None]] = defaultdict(dict)
        for step in replay.final_holdings:
            if step.event.kind == "show" and not step.late:
                seen[step.event.player].update(dict.fromkeys(step.event.cards))
        for player, cards in seen.items() if replay.variant.face_up else ():
            if player and len(cards) < replay.variant.shown:  # the up-cards are on the table already
                cards.update(dict.fromkeys(replay.players[player].up))
        shown = {player: tuple(cards) for player, cards in seen.items() if len(cards) == replay.variant.shown}
        mucked = {step.event.player for step in replay.holdings if step.event.kind == "muck"}
        return shown, (mucked | {outcome.player for outcome in replay.outcomes if outcome.mucked}) - shown.keys()

    def _nets(self) -> dict[str, int]:
        replay = self.replay
        if "cancelled" in replay.kinds:
            return dict.fromkeys(replay.players, 0)
        nets = {name: -player.wagered - player.ante - player.dead for name, player in replay.players.items()}
        # Returns and awards count as settled, since a log may leave out a return or merge it with an award.
        for paid in (self.returned, self.collected, *replay.side_gains):
            for player, amount in paid.items():
                if player in nets:
                    nets[player] += amount
        return nets

    def untabled(self) -> dict[str, Holding | Outcome]:
        """The live hands that were not tabled, but that some line gives in full: a deal, a late show or the summary."""
        replay = self.replay
        hidden = {player.name for player in replay.betting.live} - self.shown.keys()
        known: dict[str, Holding | Outcome] = {}
        claims: list[Holding | Outcome] = [
            replace(step.event, cards=step.held) if step.held else step.event
            for step in replay.final_holdings
            if step.event.kind != "discard"
        ]
        for claim in claims + replay.outcomes if hidden else ():
            if claim.player in hidden and claim.cards:
                earlier = known[claim.player].cards if claim.player in known else ()
                if len(claim.cards) < replay.played_as.shown:  # a player may show one card at a time
                    known[claim.player] = replace(claim, cards=tuple(dict.fromkeys(earlier + claim.cards)))
                else:
                    known[claim.player] = claim
        return {player: claim for player, claim in known.items() if len(claim.cards) == replay.played_as.shown}

    def hidden_winners(self) -> list[str]:
        """Those who took, or may be owed, a contested pot with cards that the log does not give."""
        hidden: list[str] = []
        for pot in self.pots if len(self.replay.betting.live) > 1 else ():
            claimants = [player for player in pot.eligible if player not in self.mucked]
            unshown = [player for player in claimants if player not in self.shown]
            if len(claimants) > 1:
                paid = [
                    player for player in unshown if player in self.collected and not self._claims_anothers_cards(player)
                ]
                hidden += paid or (unshown if unshown == claimants else [])
        return list(dict.fromkeys(hidden))

    def _claims_anothers_cards(self, player: str) -> bool:
        claimed = {card for payment in self.replay.payments if payment.player == player for card in payment.cards}
        return any(card in claimed for hole in self.shown.values() for card in hole)

    def shares(self, chip: int | None = None, shown: dict[str, Cards] | None = None) -> list[Share] | None:
        """Who is owed what from each pot; None if the cards that would decide it are missing or impossible."""
        if chip or shown is not None:
            return self._share_out(chip, self.shown if shown is None else shown)
        self._shares = self._shares or self._share_out(None, self.shown)
        return self._shares

    def _share_out(self, chip: int | None, shown: dict[str, Cards]) -> list[Share] | None:
        if len(self.pots) == 1 and len(self.pots[0].eligible) == 1:  # as most hands end
            return [Share(self.pots[0].eligible[0], self.after_rake[0], 0)]
        replay, rules = self.replay, self.replay.rules
        chip = chip or rules.smallest_chip or replay.hand.chip
        by_suit = replay.played_as.has_bring_in and rules.stud_odd_chip == "the highest card"
        showdown = Showdown(replay.played_as, replay.boards, chip, rules.odd_chips == "one each", by_suit)
        pots = self.pots
        if self.rake:
            pots = [Pot(amount, pot.eligible) for pot, amount in zip(pots, self.after_rake, strict=True)]
        mucked = [name for name in self._order_of_mucking() if name not in shown] if self.mucked else []
        awards = showdown.award_pots(pots, shown, mucked)
        return list(chain(*awards)) if all(awards) else None

    def _order_of_mucking(self) -> list[str]:
        """A summary does not give the order, so whoever was paid is taken to have held out longest."""
        mucked = [name for name in self.replay.players if name in self.mucked]
        paid = [name for name in reversed(mucked) if name in self.collected]
        return [name for name in mucked if name not in paid] + paid
