"""Plays a hand as the log tells it, and keeps what the engine said at each step. It applies; it never judges."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Literal, NamedTuple

from auditor.engine.betting import FLOP, RIVER, TURN, Betting, Player
from auditor.engine.seating import Blinds, blinds_due, clockwise
from auditor.engine.variants import VARIANTS
from auditor.replay.context import Context
from auditor.replay.steps import BoardStep, HoldingStep, PaymentStep, RoundStep, Step, Turn, WagerStep, gains_from
from auditor.rules.model import Rules
from parser.events import Action, Board, Event, Holding, Mark, Outcome, Payment, Post, Table, Total, Unknown
from parser.hands import Hand

CARDS_BEFORE = {"flop": 0, "turn": 3, "river": 4}
STREET_OF = {"flop": FLOP, "turn": TURN, "river": RIVER}


class CutShort(NamedTuple):
    line: int
    street: int
    players: tuple[str, ...]  # who had yet to act


class Replay:
    # With this many attributes, Python would otherwise give each replay a dict of its own, which is slower.
    __slots__ = (
        "_index", "_run", "_skipped", "added", "betting", "big_blind_antes", "blinds", "boards", "boards_repeated",
        "button", "context", "contradicts_itself", "cut_short", "deals", "hand", "holdings", "kinds", "names",
        "opened_at", "outcomes", "passed_over", "payments", "players", "posts", "rules", "seats", "steps", "strangers",
        "total", "turn_faults", "unknown", "variant", "wagers",
    )  # fmt: skip

    def __init__(
        self, hand: Hand, context: Context, rules: Rules, reading: Literal["log", "button", "blinds"] = "log"
    ) -> None:
        """Where the button and the blinds disagree, `reading` says which of them sets the order of play."""
        self.hand, self.context, self.rules = hand, context, rules
        self.variant = VARIANTS.get(hand.variant or "")
        self.seats = {seat.player: seat for seat in hand.seats if seat.player not in context.absent}
        self.posts, self.kinds = hand.posts, hand.kinds
        self._take_seats(reading)

        self.steps: list[Step] = []
        # The same steps again by type, since a check reads only one.
        self.wagers: list[WagerStep] = []
        self.deals: list[BoardStep] = []
        self.holdings: list[HoldingStep] = []

        self.boards: list[tuple[str, ...]] = [()]
        self.boards_repeated: list[Board] = []  # by the summary, or before cards that were never dealt
        self.payments: list[Payment] = []
        self.added = 0  # to the pot, by the site
        self.outcomes: list[Outcome] = []
        self.total: Total | None = None
        self.cut_short: list[CutShort] = []
        self.strangers: list[Event] = []  # lines by someone who was not dealt in
        self.unknown: list[Unknown] = []
        self.turn_faults = 0  # actions out of turn, and rounds cut short
        self.passed_over: set[str] = set()  # never took a turn in which they may have put in chips or folded
        self.contradicts_itself = False  # by giving two different totals or buttons
        self.opened_at: int | None = None  # how many wagers were posts before play began
        self._skipped: list[Player] = []
        self._run = 1

        handlers = self._HANDLERS
        for self._index, event in enumerate(hand.events):
            if type(event) is Action:
                self._act(event)
            elif type(event) is Outcome:
                self.outcomes.append(event)
                if event.side_received != event.side_paid:
                    gains = {event.player: event.side_received - event.side_paid}
                    self.steps.append(PaymentStep(event, self.betting.street, gains))
            elif handler := handlers.get(type(event)):
                handler(self, event)

    def _take_seats(self, reading: str) -> None:
        hand, context = self.hand, self.context
        at = {seat.position: seat for seat in self.seats.values()}
        poster = {
            post.kind: self.seats[post.player].position for post in reversed(self.posts) if post.player in self.seats
        }
        small, big = poster.get("small_blind"), poster.get("big_blind")
        button = context.button
        if button is None or reading == "blinds":
            first = small or big or poster.get("bomb") or 1
            button = small if small and len(at) == 2 else first - 1
        self.button = button

        cap = hand.cap or 0
        self.players: dict[str, Player] = {}
        self.names: dict[int, str] = {}  # by seat
        for position in clockwise(at, button):
            name = self.names[position] = at[position].player
            stack = at[position].stack
            self.players[name] = Player(name, position, cap if 0 < cap < stack else stack)
        order = list(self.players.values())
        self.blinds: Blinds | None = None
        if len(order) > 1 and "bomb" not in poster:
            if small is None or big is None or reading == "button":
                due = blinds_due(list(at), button, dead_small_blind="dead_small_blind" in self.kinds)
                if small is None and due.small and self._antes_everything(at[due.small].player):
                    small = due.small  # posts nothing, and is the blind all the same
                big = due.big if big is None or reading == "button" else big
            self.blinds = Blinds(small, big)
        antes = [post for post in self.posts if post.kind == "ante"]
        self.big_blind_antes = (
            len(antes) == 1 and self.blinds is not None and antes[0].player == at[self.blinds.big].player
        )
        stakes = (context.small_blind or 0, context.big_blind or 0)
        self.betting = Betting(order, hand.limit, stakes, self.rules, tournament=hand.is_tournament)

    def _antes_everything(self, name: str) -> bool:
        return any(p.kind == "ante" and p.player == name and p.amount >= self.seats[name].stack for p in self.posts)

    def at_seat(self, seat: int | None) -> Player | None:
        return self.players[self.names[seat]] if seat is not None and seat in self.names else None

    @property
    def has_stray_chips(self) -> bool:
        """Whether somebody who had no turn to come put in chips, or gave up a hand."""
        return bool(self.strangers) or any(
            step.turn and step.event.kind != "check" and (step.turn != "early" or step.event.player in self.passed_over)
            for step in self.wagers
        )

    def _post(self, event: Post) -> None:
        player = self.players.get(event.player)
        if player is None:
            self.strangers.append(event)
            return
        betting = self.betting
        stack, ante, dead = player.stack, player.ante, player.dead
        if event.kind == "ante":
            betting.post_ante(player, event.amount, dead=self.big_blind_antes)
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
        self.steps.append(step)
        self.wagers.append(step)

    def _open(self) -> None:
        self.opened_at = len(self.wagers)
        if self.blinds:
            straddlers = [self.players[step.event.player] for step in self.wagers if step.event.kind == "straddle"]
            self.betting.open(self.at_seat(self.blinds.small), self.at_seat(self.blinds.big), straddlers)

    def _act(self, event: Action) -> None:
        if self.opened_at is None:
            self._open()
        player = self.players.get(event.player)
        if player is None:
            self.strangers.append(event)
            return
        betting = self.betting
        turn: Turn = ""
        skipped: tuple[str, ...] = ()
        if not (betting.waiting and betting.waiting[0] is player and len(betting.live) > 1):
            turn, skipped = self._out_of_turn(player, event)
            self.turn_faults += bool(turn)
        options, stack, kind = betting.options(player), player.stack, event.kind
        if kind == "fold":
            betting.fold(player)
        else:
            to = player.bet + event.amount if event.to is None else event.to
            betting.act(player, to, raises=kind in ("bet", "raise"))
        step = WagerStep(event, betting.street, stack - player.stack, player.bet, player.stack, options, turn, skipped)
        self.steps.append(step)
        self.wagers.append(step)

    def _out_of_turn(self, player: Player, event: Action) -> tuple[Turn, tuple[str, ...]]:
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
        later = {event.player for event in self.hand.events[self._index :] if type(event) in (Action, Holding, Payment)}
        for player in players:
            self.betting.waiting.remove(player)
            if player.name not in later and player.bet < self.betting.bet and len(self.betting.live) > 1:
                self.betting.fold(player)
                self.passed_over.add(player.name)
            else:
                self._skipped.append(player)
        return tuple(player.name for player in players)

    def _close_round(self, line: int) -> None:
        if self.opened_at is None:
            self._open()
        betting = self.betting
        if not (betting.waiting or self._skipped):
            return
        if self._skipped:
            self.passed_over.update(player.name for player in self._skipped)
        if betting.to_act():
            self.cut_short.append(CutShort(line, betting.street, self._pass_over(betting.waiting.copy())))
            self.turn_faults += 1
        if self._skipped:
            self.passed_over.update(p.name for p in self._skipped if p.bet < betting.bet and not p.folded)
        betting.waiting, self._skipped = [], []

    def _deal(self, event: Board) -> None:
        if event.kind not in CARDS_BEFORE:
            self.boards_repeated.append(event)
            return
        cards_before, run = CARDS_BEFORE[event.kind], event.run
        if run == 1:
            self._close_round(event.line)
        elif run > len(self.boards):
            run = len(self.boards) + 1
            self.boards.append(self.boards[0][:cards_before])
        before = self.boards[run - 1]
        after_award = bool(self.payments) and any(payment.kind == "collect" for payment in self.payments)
        step = BoardStep(
            event, STREET_OF[event.kind], before, len(self.betting.live), self.betting.is_over(), after_award
        )
        self.steps.append(step)
        self.deals.append(step)
        self.boards[run - 1] = (before if len(before) == cards_before else event.earlier) + event.cards
        if run == 1:
            self.betting.next_round(STREET_OF[event.kind] if self.variant else None)

    def _hold(self, event: Holding) -> None:
        if event.player and event.player not in self.players:
            self.strangers.append(event)
        else:
            board = self.boards[self._run - 1] if self._run < len(self.boards) else self.boards[-1]
            step = HoldingStep(event, self.betting.street, board, self._is_late())
            self.steps.append(step)
            self.holdings.append(step)

    def _pay(self, event: Payment) -> None:
        if event.kind == "pot_added":
            added = 0 if self.hand.is_tournament else event.amount  # a tournament's chips come from its players alone
            self.added += added
            self.betting.pot += added
            self.steps.append(PaymentStep(event, self.betting.street, {}, added))
            return
        to_pot = 0
        if event.kind in ("returned", "collect"):
            self._close_round(event.line)
            to_pot = -event.amount
        self.steps.append(PaymentStep(event, self.betting.street, gains_from(event), to_pot))
        if event.player not in self.players:
            self.strangers.append(event)
        self.payments.append(event)

    def _mark(self, event: Mark) -> None:
        if event.kind in ("showdown", "summary", "ended", "next_round") and "cancelled" not in self.kinds:
            self._close_round(event.line)
            self._run = event.run
        if event.kind == "next_round":
            self.betting.next_round()
            self.steps.append(RoundStep(event, self.betting.street))

    def _keep_total(self, event: Total) -> None:
        if self.total and event != replace(self.total, line=event.line):
            self.contradicts_itself = True
        self.total = event

    def _check_table(self, event: Table) -> None:
        if event.button != self.hand.button:
            self.contradicts_itself = True

    def _keep_unknown(self, event: Unknown) -> None:
        if not self._is_late() and not any(e.kind == "header" for e in self.hand.events[self._index :]):
            self.unknown.append(event)

    def _is_late(self) -> bool:
        return self.hand.end is not None and self._index >= self.hand.end

    _HANDLERS: ClassVar[dict[type[Event], Callable[[Any, Any], None]]] = {
        Post: _post, Board: _deal, Holding: _hold, Payment: _pay, Mark: _mark,
        Table: _check_table, Total: _keep_total, Unknown: _keep_unknown,
    }  # fmt: skip


def play(hand: Hand, context: Context, rules: Rules) -> Replay:
    """If the blinds are in the wrong seats, the replay follows whichever order the play itself followed."""
    replay = Replay(hand, context, rules)
    if replay.turn_faults and replay.blinds and replay.variant:
        seats = [player.seat for player in replay.players.values()]
        if replay.blinds != blinds_due(seats, replay.button, dead_small_blind=replay.blinds.small is None):
            others = (Replay(hand, context, rules, "button"), Replay(hand, context, rules, "blinds"))
            return min(replay, *others, key=lambda each: each.turn_faults)
    return replay
