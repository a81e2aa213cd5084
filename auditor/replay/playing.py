"""Plays a hand as the log tells it, and keeps what the engine said at each step. It applies; it never judges."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, Literal, NamedTuple

from auditor.engine.betting import Betting, Player
from auditor.engine.seating import Blinds, blinds_due, clockwise
from auditor.engine.variants import HOLDEM, VARIANTS, Variant
from auditor.replay.context import Context
from auditor.replay.openings import Opening, face_up, opening
from auditor.replay.steps import (
    BoardStep,
    DrawStep,
    HoldingStep,
    PaymentStep,
    RoundStep,
    Step,
    Turn,
    WagerStep,
    gains_from,
)
from auditor.rules.model import Rules
from parser.events import (
    Action,
    Board,
    Cards,
    Draw,
    Event,
    Holding,
    Mark,
    Outcome,
    Payment,
    Post,
    Seat,
    Table,
    Total,
    Unknown,
)
from parser.hands import Hand

# Where the button and the blinds disagree, which of them sets the order of play.
_Reading = Literal["log", "button", "blinds"]


class CutShort(NamedTuple):
    """A round that ended while players had yet to act."""

    line: int
    street: int
    players: tuple[str, ...]


@dataclass(slots=True, eq=False)
class Replay:
    """A hand as it was played: the set-up, the steps, and the state in which they left the table."""

    hand: Hand
    context: Context
    rules: Rules
    variant: Variant | None  # None for a game that cannot be judged, whose chips are followed all the same
    played_as: Variant  # whose streets the replay followed
    kinds: set[str]  # of its events
    seats: dict[str, Seat]  # of those dealt in
    names: dict[int, str]  # by seat, from the button's left
    players: dict[str, Player]  # in that order
    button: int
    blinds: Blinds | None
    has_button_blind: bool  # which `blinds` gives as a big blind with no small one
    big_blind_antes: bool  # for the whole table
    betting: Betting

    steps: list[Step] = field(default_factory=list)
    # The same steps again by type, since most checks read only one.
    wagers: list[WagerStep] = field(default_factory=list)
    deals: list[BoardStep] = field(default_factory=list)
    holdings: list[HoldingStep] = field(default_factory=list)
    rounds: list[RoundStep] = field(default_factory=list)
    draws: list[DrawStep] = field(default_factory=list)
    openings: list[Opening] = field(default_factory=list)  # of the rounds that up-cards open
    opened_at: int | None = None  # how many wagers were posts before play began
    boards: list[Cards] = field(default_factory=lambda: [()])
    added: int = 0  # to the pot, by the site
    side_gains: list[dict[str, int]] = field(default_factory=list)  # of each payment outside the pot

    # What the log states about the result.
    payments: list[Payment] = field(default_factory=list)
    outcomes: list[Outcome] = field(default_factory=list)
    total: Total | None = None
    boards_repeated: list[Board] = field(default_factory=list)  # by the summary, or before cards never dealt

    # What could not be played as written.
    cut_short: list[CutShort] = field(default_factory=list)
    strangers: list[Event] = field(default_factory=list)  # lines by someone who was not dealt in
    unknown: list[Unknown] = field(default_factory=list)
    turn_faults: int = 0  # actions out of turn, and rounds cut short
    passed_over: set[str] = field(default_factory=set)  # missed a turn in which they may have put in chips or folded
    contradicts_itself: bool = False  # by giving two different totals or buttons

    @property
    def has_stray_chips(self) -> bool:
        """Whether somebody who had no turn to come put in chips, or gave up a hand."""
        return bool(self.strangers) or any(
            step.turn and step.event.kind != "check" and (step.turn != "early" or step.event.player in self.passed_over)
            for step in self.wagers
        )

    @property
    def ran_out(self) -> bool:
        """Whether cards were dealt after an all-in had ended the betting, with no choice left to any player."""
        return any(deal.betting_over for deal in self.deals) or any(
            step.betting_over and not self.played_as.street(step.street).draw for step in self.rounds
        )

    @property
    def final_holdings(self) -> list[HoldingStep]:
        """The lines that give a player's cards, but for those from before their last change of cards."""
        if not self.draws:
            return self.holdings
        final: list[HoldingStep] = []
        for step in self.steps:
            if type(step) is HoldingStep:
                final.append(step)
            elif type(step) is DrawStep and step.event.count:
                final = [each for each in final if each.event.player != step.event.player]
        return final

    def at_seat(self, seat: int | None) -> Player | None:
        return self.players[self.names[seat]] if seat is not None and seat in self.names else None


def play(hand: Hand, context: Context, rules: Rules) -> Replay:
    """Replays a hand. If the blinds are in the wrong seats, it follows whichever order the play itself followed."""
    replay = _Playing(_set_up(hand, context, rules, "log")).run()
    if replay.turn_faults and replay.blinds and replay.variant and not replay.has_button_blind:
        due = blinds_due(list(replay.names), replay.button, dead_small_blind=replay.blinds.small is None)
        if replay.blinds != due:
            by_button = _Playing(_set_up(hand, context, rules, "button")).run()
            by_blinds = _Playing(_set_up(hand, context, rules, "blinds")).run()
            return min(replay, by_button, by_blinds, key=lambda each: each.turn_faults)
    return replay


def _set_up(hand: Hand, context: Context, rules: Rules, reading: _Reading) -> Replay:
    """The table before the first post."""
    variant = VARIANTS.get(hand.variant or "")
    if variant and variant.has_bring_in and "river" in hand.kinds:
        variant = variant.with_community_card
    elif variant and variant.order_of_hands and rules.trips_beat_straights:
        variant = variant.with_trips_over_straights
    played_as = variant or HOLDEM
    seats = {seat.player: seat for seat in hand.seats if seat.player not in context.absent}
    at = {seat.position: seat for seat in seats.values()}
    first_to_post = {post.kind: seats[post.player].position for post in reversed(hand.posts) if post.player in seats}
    small, big = first_to_post.get("small_blind"), first_to_post.get("big_blind")
    button = context.button
    if button is None or reading == "blinds":
        first = small or big or first_to_post.get("bomb") or 1
        button = small if small and len(at) == 2 else first_to_post.get("button_blind", first - 1)

    cap = hand.cap or 0
    names: dict[int, str] = {}
    players: dict[str, Player] = {}
    for position in clockwise(at, button):
        name, stack = at[position].player, at[position].stack
        names[position] = name
        players[name] = Player(name, position, cap if 0 < cap < stack else stack)

    blinds = None
    has_button_blind = played_as.has_button_blind and small is None and big is None
    if played_as.has_blinds and len(players) > 1 and "bomb" not in first_to_post:
        if has_button_blind:
            big = list(names)[-1]
        elif small is None or big is None or reading == "button":
            due = blinds_due(list(at), button, dead_small_blind="dead_small_blind" in hand.kinds)
            if small is None and due.small and _antes_everything(hand, at[due.small]):
                small = due.small  # posts nothing, and is the blind all the same
            if big is None or reading == "button":
                big = due.big
        blinds = Blinds(small, big)
    antes = [post for post in hand.posts if post.kind == "ante"]
    stakes = (context.small_blind or 0, context.big_blind or 0)
    return Replay(
        hand=hand,
        context=context,
        rules=rules,
        variant=variant,
        played_as=played_as,
        kinds=hand.kinds,
        seats=seats,
        names=names,
        players=players,
        button=button,
        blinds=blinds,
        has_button_blind=has_button_blind,
        big_blind_antes=len(antes) == 1 and blinds is not None and antes[0].player == names[blinds.big],
        betting=Betting(
            list(players.values()), hand.limit, stakes, rules, tournament=hand.is_tournament, variant=played_as
        ),
    )


def _antes_everything(hand: Hand, seat: Seat) -> bool:
    return any(post.kind == "ante" and post.player == seat.player and post.amount >= seat.stack for post in hand.posts)


class _Playing:
    """Applies each event to a replay that has been set up."""

    __slots__ = ("_index", "_is_unopened", "_run", "_skipped", "betting", "hand", "replay")

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.hand = replay.hand
        self.betting = replay.betting
        self._index = 0  # of the event in hand
        self._is_unopened = False  # nobody has yet acted in a round that up-cards open
        self._run = 1  # the board that the showdown has come to
        self._skipped: list[Player] = []  # who may yet take the turn that they missed

    def run(self) -> Replay:
        for index, event in enumerate(self.hand.events):
            self._index = index
            if type(event) is Action:
                self._act(event)
            elif handler := _HANDLERS.get(type(event)):
                handler(self, event)
        return self.replay

    def _post(self, event: Post) -> None:
        player = self.replay.players.get(event.player)
        if player is None:
            self.replay.strangers.append(event)
            return
        betting = self.betting
        if event.kind == "bring_in" and betting.variant.has_bring_in:
            self._bring_in(event, player)
            return
        stack, ante, dead = player.stack, player.ante, player.dead
        if event.kind == "ante":
            betting.post_ante(player, event.amount, dead=self.replay.big_blind_antes)
        elif event.kind == "missed_small_blind":
            betting.post_ante(player, event.amount, dead=True)
        elif event.kind == "both_blinds":
            live = min(event.amount, betting.big_blind)
            betting.post_ante(player, event.amount - live, dead=True)
            betting.put_in(player, player.bet + live)
        else:
            betting.put_in(player, player.bet + event.amount if event.to is None else event.to)
        step = WagerStep(event, betting.street, stack - player.stack, player.bet, player.stack)
        step.ante, step.dead = player.ante - ante, player.dead - dead
        self.replay.steps.append(step)
        self.replay.wagers.append(step)

    def _bring_in(self, event: Post, player: Player) -> None:
        """The one post that is also a turn."""
        replay, betting = self.replay, self.betting
        if replay.opened_at is None:
            self._open()
        if self._is_unopened:
            self._note_opener(event, player)
        turn: Turn = ""
        skipped: tuple[str, ...] = ()
        if not betting.bet and betting.waiting[:1] != [player]:
            turn, skipped = self._out_of_turn(player)
            replay.turn_faults += bool(turn)
        stack = player.stack
        to = player.bet + event.amount if event.to is None else event.to
        betting.bring_in(player, to, replay.context.bring_in or 0)
        step = WagerStep(event, betting.street, stack - player.stack, player.bet, player.stack, None, turn, skipped)
        replay.steps.append(step)
        replay.wagers.append(step)

    def _note_opener(self, event: Post | Action, player: Player) -> None:
        """The round goes on from whoever opened it, so that the rest of it is judged in full."""
        if player in self.betting.waiting:
            self.replay.openings.append(opening(self.betting, event))
            self.betting.open_with(player)
            self._is_unopened = False

    def _start_round(self, street: int | None) -> None:
        self.betting.next_round(street)
        self._is_unopened = self.betting.variant.has_bring_in

    def _open(self) -> None:
        replay = self.replay
        replay.opened_at = len(replay.wagers)
        if replay.blinds:
            straddlers = [replay.players[step.event.player] for step in replay.wagers if step.event.kind == "straddle"]
            self.betting.open(replay.at_seat(replay.blinds.small), replay.at_seat(replay.blinds.big), straddlers)
        elif not replay.played_as.has_blinds:
            self._start_round(0)

    def _act(self, event: Action) -> None:
        if self.replay.opened_at is None:
            self._open()
        player = self.replay.players.get(event.player)
        if player is None:
            self.replay.strangers.append(event)
            return
        if self._is_unopened:
            self._note_opener(event, player)
        betting = self.betting
        turn: Turn = ""
        skipped: tuple[str, ...] = ()
        if not (betting.waiting and betting.waiting[0] is player and len(betting.live) > 1):
            turn, skipped = self._out_of_turn(player)
            self.replay.turn_faults += bool(turn)
        options = betting.options(player)
        stack = player.stack
        if event.kind == "fold":
            betting.fold(player)
        else:
            to = player.bet + event.amount if event.to is None else event.to
            betting.act(player, to, raises=event.kind in ("bet", "raise"))
        step = WagerStep(event, betting.street, stack - player.stack, player.bet, player.stack, options, turn, skipped)
        self.replay.steps.append(step)
        self.replay.wagers.append(step)

    def _out_of_turn(self, player: Player) -> tuple[Turn, tuple[str, ...]]:
        waiting = self.betting.waiting
        if player.folded:
            return "folded", ()
        if player.stack <= 0:
            return "all-in", ()
        if player in self._skipped and player not in waiting:
            self._skipped.remove(player)
            return "", ()
        if player not in waiting or len(self.betting.live) < 2:
            return "again", ()
        passed = waiting[: waiting.index(player)]
        return "early", self._pass_over(passed)

    def _pass_over(self, players: list[Player]) -> tuple[str, ...]:
        """Lets play go on without them. One who owes chips and is never heard from again is taken to have folded."""
        rest = self.hand.events[self._index :]
        later = {event.player for event in rest if type(event) in (Action, Draw, Holding, Payment)}
        for player in players:
            self.betting.waiting.remove(player)
            if player.name not in later and player.bet < self.betting.bet and len(self.betting.live) > 1:
                self.betting.fold(player)
                self.replay.passed_over.add(player.name)
            else:
                self._skipped.append(player)
        return tuple(player.name for player in players)

    def _close_round(self, line: int) -> None:
        if self.replay.opened_at is None:
            self._open()
        betting = self.betting
        if not (betting.waiting or self._skipped):
            return
        if self._skipped:
            self.replay.passed_over.update(player.name for player in self._skipped)
        if betting.to_act():
            self.replay.cut_short.append(CutShort(line, betting.street, self._pass_over(betting.waiting.copy())))
            self.replay.turn_faults += 1
        if self._skipped:
            self.replay.passed_over.update(p.name for p in self._skipped if p.bet < betting.bet and not p.folded)
        betting.waiting = []
        self._skipped = []

    def _deal(self, event: Board) -> None:
        replay, betting = self.replay, self.betting
        street = betting.variant.board_streets.get(event.kind)
        if street is None:
            replay.boards_repeated.append(event)
            return
        boards, run = replay.boards, event.run
        cards_before = betting.variant.board_before[street]
        if run == 1:
            self._close_round(event.line)
        elif run > len(boards):
            run = len(boards) + 1
            boards.append(boards[0][:cards_before])
        before = boards[run - 1]
        step = BoardStep(event, street, before, len(betting.live), betting.is_over(), self._is_paid())
        replay.steps.append(step)
        replay.deals.append(step)
        boards[run - 1] = (before if len(before) == cards_before else event.earlier) + event.cards
        if run == 1:
            self._start_round(street if replay.variant else None)

    def _is_paid(self) -> bool:
        payments = self.replay.payments
        return bool(payments) and any(payment.kind == "collect" for payment in payments)

    def _hold(self, event: Holding) -> None:
        if event.player and event.player not in self.replay.players:
            self.replay.strangers.append(event)
        else:
            boards = self.replay.boards
            board = boards[min(self._run, len(boards)) - 1]
            step = HoldingStep(event, self.betting.street, board, self._is_late())
            if self.betting.variant.face_up and event.kind == "dealt" and event.player:
                player = self.replay.players[event.player]
                step.up = face_up(event, player, self.betting.variant, step.street)
                self.betting.turn_up(player, step.up)
            elif self.betting.variant.draws and event.kind == "dealt" and event.player:
                player = self.replay.players[event.player]
                step.held = player.held = tuple(dict.fromkeys((event.earlier or player.held) + event.cards))
            self.replay.steps.append(step)
            self.replay.holdings.append(step)

    def _draw(self, event: Draw) -> None:
        player = self.replay.players.get(event.player)
        if player is None:
            self.replay.strangers.append(event)
            return
        # If the line does not say which cards went, none is known to have stayed.
        kept = tuple(card for card in player.held if card not in event.cards) if len(event.cards) == event.count else ()
        player.held = event.kept or kept
        step = DrawStep(event, self.betting.street, player.held)
        self.replay.steps.append(step)
        self.replay.draws.append(step)

    def _pay(self, event: Payment) -> None:
        if event.kind == "pot_added":
            added = 0 if self.hand.is_tournament else event.amount  # a tournament's chips come only from players
            self.replay.added += added
            self.betting.pot += added
            self.replay.steps.append(PaymentStep(event, self.betting.street, {}, added))
            return
        step = PaymentStep(event, self.betting.street, gains_from(event))
        if event.kind in ("returned", "collect"):
            self._close_round(event.line)
            step.to_pot = -event.amount
        else:
            self.replay.side_gains.append(step.gains)
        self.replay.steps.append(step)
        if event.player not in self.replay.players:
            self.replay.strangers.append(event)
        self.replay.payments.append(event)

    def _mark(self, event: Mark) -> None:
        if event.kind in ("showdown", "summary", "ended", "next_round") and "cancelled" not in self.replay.kinds:
            self._close_round(event.line)
            self._run = event.run
        if event.kind == "next_round":
            betting = self.betting
            step = RoundStep(event, betting.street + 1, len(betting.live), betting.is_over(), self._is_paid())
            self._start_round(step.street)
            self.replay.steps.append(step)
            self.replay.rounds.append(step)

    def _keep_outcome(self, event: Outcome) -> None:
        self.replay.outcomes.append(event)
        if event.side_received != event.side_paid:
            gains = {event.player: event.side_received - event.side_paid}
            self.replay.steps.append(PaymentStep(event, self.betting.street, gains))
            self.replay.side_gains.append(gains)

    def _keep_total(self, event: Total) -> None:
        if self.replay.total and event != replace(self.replay.total, line=event.line):
            self.replay.contradicts_itself = True
        self.replay.total = event

    def _check_table(self, event: Table) -> None:
        if event.button != self.hand.button:
            self.replay.contradicts_itself = True

    def _keep_unknown(self, event: Unknown) -> None:
        if not self._is_late() and not any(e.kind == "header" for e in self.hand.events[self._index :]):
            self.replay.unknown.append(event)

    def _is_late(self) -> bool:
        return self.hand.end is not None and self._index >= self.hand.end


_HANDLERS: dict[type[Event], Callable[[_Playing, Any], None]] = {
    Post: _Playing._post,
    Board: _Playing._deal,
    Holding: _Playing._hold,
    Draw: _Playing._draw,
    Payment: _Playing._pay,
    Outcome: _Playing._keep_outcome,
    Mark: _Playing._mark,
    Table: _Playing._check_table,
    Total: _Playing._keep_total,
    Unknown: _Playing._keep_unknown,
}
