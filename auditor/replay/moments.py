"""The whole table after each event of a replay. An audit never needs it, so it is worked out only on request."""

from dataclasses import dataclass

from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, uncalled
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import BoardStep, HoldingStep, PaymentStep, RoundStep, Step, WagerStep
from parser.events import Cards


@dataclass(slots=True)
class Moment:
    """The table after one event. Moments share their dicts and lists, so these must not be changed."""

    step: Step | None  # None where nothing changed at the table
    stacks: dict[str, int]  # in the order of the seats
    bets: dict[str, int]  # still in front of the players
    pot: int  # with those bets, and less what has been paid out
    pots: list[Pot]  # without those bets, the main pot first; none is empty
    boards: tuple[Cards, ...]  # as the log last gave them
    bets_gathered: bool  # whether this step swept the round's bets into the pots
    paying: bool  # whether the awards have begun


def moments(replay: Replay, settlement: Settlement | None) -> list[Moment]:
    """One moment before the first event, one after each event, and one when all is paid."""
    table = _TableState(replay, settlement)
    found = [table.moment(None)]
    steps = iter(replay.steps)
    step = next(steps, None)
    for event in replay.hand.events:
        if step is not None and step.event is event:
            table.apply(step)
            found.append(table.moment(step))
            step = next(steps, None)
        else:
            found.append(table.moment(None) if found[-1].step else found[-1])
    if settlement:
        table.start_paying()
    return [*found, table.moment(None)]


def _without_bet(player: Player) -> Player:
    return Player(
        player.name,
        player.seat,
        stack=player.stack + player.bet,
        wagered=player.wagered - player.bet,
        ante=player.ante,
        dead=player.dead,
        folded=player.folded,
    )


class _TableState:
    """Adds up the chips that the steps moved. What a moment shares is replaced when it changes, never altered."""

    def __init__(self, replay: Replay, settlement: Settlement | None) -> None:
        self.replay, self.settlement = replay, settlement
        seats = sorted(replay.seats.values(), key=lambda seat: seat.position)
        self.stacks = {seat.player: seat.stack for seat in seats}
        self.players = {
            name: Player(name, player.seat, min(self.stacks[name], replay.hand.cap or self.stacks[name]))
            for name, player in replay.players.items()
        }
        self.boards: tuple[Cards, ...] = ()
        self.bets: dict[str, int] = {}
        self.pots: list[Pot] = []
        self.pot = self.added = 0
        self.paying = self.bets_gathered = False

    def moment(self, step: Step | None) -> Moment:
        gathered, self.bets_gathered = self.bets_gathered, False
        # Not by keyword, which takes twice as long: the static site makes one for each step of a season.
        return Moment(step, self.stacks, self.bets, self.pot, self.pots, self.boards, gathered, self.paying)

    def apply(self, step: Step) -> None:
        match step:
            case WagerStep():
                self._wager(step)
            case BoardStep():
                self._deal(step)
            case PaymentStep():
                self._pay(step)
            case RoundStep():
                self._gather_bets()
            case HoldingStep(event) if event.kind in ("show", "muck") and not self.paying:
                if event.player in self.players and not self.players[event.player].folded:
                    self._gather_bets()

    def start_paying(self) -> None:
        if self.paying and not self.bets:
            return
        if not self.paying and self.settlement:
            returned = self.settlement.returned_without_a_line()
            self._add_to_stacks(returned)
            self.pot -= sum(returned.values())
        self.paying = True
        self._gather_bets()

    def _build_pots(self) -> None:
        self.pots = [pot for pot in self._all_pots() if pot.amount]

    def _all_pots(self) -> list[Pot]:
        if self.paying and self.settlement:
            return self.settlement.pots
        gathered = [_without_bet(player) if player.bet else player for player in self.players.values()]
        return build_pots(gathered, ("", 0), self.added) if gathered else []

    def _gather_bets(self) -> None:
        """A bet that nobody called stays in front of its owner until the awards."""
        self.bets_gathered = True
        if not (self.bets or self.paying):
            return
        owner, excess = uncalled(list(self.players.values())) if len(self.players) > 1 else ("", 0)
        for name, player in self.players.items():
            player.bet = min(player.bet, excess) if name == owner and not self.paying else 0
        self.bets = {name: player.bet for name, player in self.players.items() if player.bet > 0}
        self._build_pots()

    def _wager(self, step: WagerStep) -> None:
        player = self.players[step.event.player]
        live = step.paid - step.ante - step.dead
        player.ante += step.ante
        player.dead += step.dead
        player.bet += live
        player.wagered += live
        player.stack = step.stack
        player.folded |= step.event.kind == "fold"
        if step.paid:
            self.stacks = self.stacks | {player.name: self.stacks[player.name] - step.paid}
            self.pot += step.paid
        if live and player.bet > 0:
            self.bets = self.bets | {player.name: player.bet}
        # A bet joins the pots only when its round is over, but a fold changes who can win them.
        if player.folded and len(self.pots) == 1 and not step.paid:
            ((amount, eligible),) = self.pots
            self.pots = [Pot(amount, tuple([name for name in eligible if name != player.name]))]
        elif step.ante or step.dead or (player.folded and self.pots):
            self._build_pots()

    def _deal(self, step: BoardStep) -> None:
        self._gather_bets()
        event = step.event
        earlier = event.earlier or (step.before if self.replay.played_as.board_before[step.street] else ())
        index = min(event.run - 1, len(self.boards))
        self.boards = (*self.boards[:index], earlier + event.cards, *self.boards[index + 1 :])

    def _pay(self, step: PaymentStep) -> None:
        kind = step.event.kind
        if kind == "collect":
            self.start_paying()
        elif kind == "pot_added":
            self.added += step.to_pot
            self._build_pots()
        elif kind == "returned" and (player := self.players.get(step.event.player)):
            amount = -step.to_pot
            player.wagered -= amount
            player.stack += amount
            player.bet = max(player.bet - amount, 0)
            if not self.bets:  # it comes back out of the pots
                self._build_pots()
            self._gather_bets()
        self.pot += step.to_pot
        self._add_to_stacks(step.gains)

    def _add_to_stacks(self, gains: dict[str, int]) -> None:
        self.stacks = self.stacks.copy()
        for name, gain in gains.items():
            if name in self.stacks:
                self.stacks[name] += gain
