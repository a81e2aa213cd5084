"""A replayed hand on its way out, with what other formats must say and a log may not: a number, a table, a button."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from auditor.engine.showdown import Share
from auditor.export.tournament import TournamentFacts
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import BoardStep, WagerStep
from auditor.views.replayer_result import due_to
from parser.events import Cards, Payment

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class CannotHoldError(Exception):
    """Names what a format has no way to say."""


class PaidPot(NamedTuple):
    amount: int  # with its rake
    rake: int  # and fees
    awards: list[Share]


@dataclass(kw_only=True)
class OutgoingHand:
    replay: Replay
    settlement: Settlement
    names: Mapping[str, str]  # as they are to be written
    site: str  # its name chooses the rules when the export is audited
    table: str
    tournament: str
    tournament_facts: TournamentFacts | None
    level: str
    private_cards: bool
    next_stacks: Mapping[str, int]  # at this table's next hand, if that follows with no gap

    @property
    def time(self) -> datetime:
        return self.replay.hand.raw.time or _LONG_AGO

    @property
    def number(self) -> str:
        """Digits alone, and the same in every export, since trackers know a hand by its number."""
        raw = self.replay.hand.raw
        if raw.key == f"ps-{raw.number}":
            return raw.number
        return f"{int(max(self.time, _LONG_AGO).timestamp())}{digits(raw.key, 6)}"

    @property
    def button(self) -> int:
        return self.replay.button or max(10, *(seat.position + 1 for seat in self.replay.seats.values()))

    def pot_nets(self) -> dict[str, int]:
        """What each player won or lost, leaving aside what moved outside the pot."""
        returned, collected = self.settlement.returned, self.settlement.collected
        return {
            name: returned.get(name, 0) + collected.get(name, 0) - player.wagered - player.ante - player.dead
            for name, player in self.replay.players.items()
        }

    def cash_outs(self) -> list[Payment]:
        return [payment for payment in self.replay.payments if payment.kind == "cash_out"]

    def play(self) -> tuple[list[WagerStep | BoardStep], list[BoardStep]]:
        """The actions and deals up to the last action, and the deals after it."""
        betting: list[WagerStep | BoardStep] = []
        deals: list[BoardStep] = []
        for step in self.replay.steps:
            if isinstance(step, BoardStep):
                deals.append(step)
            elif isinstance(step, WagerStep) and step.options:
                betting += [*deals, step]
                deals = []
        return betting, deals

    def posts(self) -> list[WagerStep]:
        return [step for step in self.replay.wagers if step.options is None]

    def dealt(self) -> dict[str, Cards]:
        held = (shown.event for shown in self.replay.holdings)
        return {e.player: e.cards for e in held if self.private_cards and e.kind == "dealt" and e.player and e.cards}

    def pots(self) -> list[PaidPot]:
        """Pot by pot where the log paid what the rules give, and otherwise just as it paid.

        The award of a player who cashed out is among them, though it stayed with the site.
        """
        settlement = self.settlement
        shares = settlement.shares() or []
        if not shares or due_to(settlement, shares) != settlement.collected:
            awards = [Share(player, amount, 0) for player, amount in settlement.collected.items()]
            return [PaidPot(settlement.paid_in, settlement.rake, awards)]
        return [
            PaidPot(pot.amount, pot.amount - net, [share for share in shares if share.pot == index])
            for index, (pot, net) in enumerate(zip(settlement.pots, settlement.after_rake, strict=True))
        ]


def digits(text: str, count: int) -> str:
    return str(int(hashlib.sha256(text.encode()).hexdigest(), 16))[-count:]
