"""A replayed hand in the terms that every export needs."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import NamedTuple

from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement, by_player
from auditor.replay.steps import WagerStep
from parser.events import Board, Payment

Cards = tuple[str, ...]
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)


class CannotHoldError(Exception):
    """Names what a format has no way to say."""


class PaidPot(NamedTuple):
    amount: int  # with its rake
    rake: int  # and fees
    awards: list[tuple[str, int, int]]  # player, amount, run


@dataclass
class Script:
    replay: Replay
    settlement: Settlement
    names: Mapping[str, str]  # as they are to be written
    site: str  # its name chooses the rules when the export is audited
    table: str
    tournament: str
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

    def play(self) -> list[WagerStep | Board]:
        """The actions and the deals, in order."""
        replay = self.replay
        position = {id(event): index for index, event in enumerate(replay.hand.events)}
        moves: list[WagerStep | Board] = [
            *(step for step in replay.wagers if step.options),
            *(d.event for d in replay.deals),
        ]
        return sorted(moves, key=lambda move: position[id(move.event if isinstance(move, WagerStep) else move)])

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
        due = by_player((s.player, s.amount) for s in shares if s.player not in settlement.cashed_out)
        if not shares or due != settlement.collected:
            awards = [(player, amount, 1) for player, amount in settlement.collected.items()]
            return [PaidPot(settlement.paid_in, settlement.rake, awards)]
        return [
            PaidPot(pot.amount, pot.amount - net, [(s.player, s.amount, s.run) for s in shares if s.pot == index])
            for index, (pot, net) in enumerate(zip(settlement.pots, settlement.after_rake, strict=True))
        ]


def verb(step: WagerStep) -> str:
    """What the chips did, however the site worded it."""
    assert step.options
    if step.event.kind == "fold":
        return "fold"
    if step.to > step.options.bet:
        return "raise" if step.options.bet else "bet"
    return "call" if step.paid else "check"


def digits(text: str, count: int) -> str:
    return str(int(hashlib.sha256(text.encode()).hexdigest(), 16))[-count:]
