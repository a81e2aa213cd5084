"""The replayer's steps. Each names only what it changes: of the seats (by their index), the boards and the pots."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import NamedTuple, NotRequired, TypedDict

from auditor.engine.showdown import Share
from auditor.replay.held import CardsAtTable
from auditor.replay.moments import Moment, moments
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import BoardStep, HoldingStep, PaymentStep, RoundStep, Step, WagerStep
from auditor.views.narration import RECORDER, beginning, completes, narrate, street_of
from auditor.views.replayer_awards import awards
from auditor.views.replayer_chances import race_in
from auditor.views.replayer_result import pot_title
from parser.events import Cards, Draw, Holding, Payment, Post
from parser.memo import Memo
from parser.money import format_money

# How a seat is drawn. The keys are stack, bet, cards, did, drew, won, out and unseen.
Look = dict[str, str | int]
_LASTS_ONE_ROUND = ("check", "call", "bet", "raise", "bring-in", "complete")
_WINNINGS = ("collect", "cash_out", "insurance_received")


class DrawnPot(NamedTuple):
    title: str
    amount: str
    eligible: list[int]  # seats


class Chances(NamedTuple):
    pot: str
    shares: list[tuple[int, str]]  # a seat, and the percentage that it can expect


class DrawnStep(TypedDict):
    """A dict, since a key that is absent means no change."""

    say: str
    lines: tuple[int, int]  # the first and the last, among the hand's lines
    actor: NotRequired[int]
    seats: NotRequired[dict[int, Look]]
    boards: NotRequired[list[str]]
    pots: NotRequired[list[DrawnPot]]
    chances: NotRequired[list[Chances]]  # the main pot first
    winning: NotRequired[list[str]]  # the cards that win what this step pays; like `actor`, it lasts one step


@dataclass
class Drawing:
    steps: list[DrawnStep]
    streets: dict[str, int]  # the step at which each begins
    first_award: int  # a step


def draw(
    replay: Replay, settlement: Settlement | None, shares: Sequence[Share], place: Mapping[int, int], *, private: bool
) -> Drawing:
    """`place` gives each line's index among the hand's lines. Only with `private` are unshown cards drawn."""
    hand = replay.hand
    first, *middle, last = moments(replay, settlement)
    canvas = _Canvas(replay, settlement, shares, first, private)
    steps, streets, first_award = canvas.steps, {"Start": 0}, 0
    heading = [place.get(event.line, 0) for event in hand.events if event.kind in ("header", "table", "seat")]
    canvas.add_step(first, f"{len(first.stacks)} players are dealt in", (0, max(heading, default=0)))
    previous_kind = ""
    for event, moment in zip(hand.events, middle, strict=True):
        if not moment.step and event.kind != "unknown":
            continue
        words = canvas.follow(moment) or narrate(replay, event, moment.step)
        if not words or event.line not in place:
            continue
        at = place[event.line]
        if isinstance(moment.step, BoardStep):
            streets.setdefault(event.kind.capitalize(), len(steps))
        elif isinstance(moment.step, RoundStep) and (street := street_of(replay, moment.step)):
            streets.setdefault(street.name.capitalize(), len(steps))
        if event.kind == previous_kind == "ante":
            canvas.extend_step(moment, "The antes are posted", at)
        elif event.kind == "dealt" and replay.played_as.face_up:  # a street of stud is one step
            if previous_kind in ("dealt", "next_round"):
                canvas.extend_step(moment, steps[-1]["say"], at)
            elif len(streets) == 1:
                streets[replay.played_as.streets[0].name.capitalize()] = len(steps)
                canvas.add_step(moment, beginning(replay.played_as.streets[0]), (at, at))
            else:
                canvas.add_step(moment, words, (at, at), event.player)
        else:
            canvas.add_step(moment, words, (at, at), event.player)
        previous_kind = event.kind
        if moment.paying and not first_award:
            first_award = len(steps) - 1
    end = max(len(place) - 1, 0)
    closing = "The log stops here" if hand.end is None else "The hand is over"
    canvas.follow(last)
    canvas.add_step(last, closing, (min(steps[-1]["lines"][1] + 1, end), end))
    if winning := [card for step in steps for card in step.get("winning", ())]:
        steps[-1]["winning"] = list(dict.fromkeys(winning))
    if settlement and settlement.withheld and not settlement.missing:  # the winner had cashed out
        steps[-1]["pots"] = canvas.left_on_table(settlement, {"Kept by the site": settlement.withheld})
    streets["Result"] = len(steps) - 1
    return Drawing(steps, streets, first_award or len(steps) - 1)


@lru_cache(maxsize=8)
def _amounts(unit: str) -> Memo[int, str]:
    """Nearly every step draws a stack and a bet."""
    return Memo(partial(format_money, unit=unit), 20_000)


class _Canvas:
    """Remembers what has been drawn, so that a step holds only the difference."""

    def __init__(
        self, replay: Replay, settlement: Settlement | None, shares: Sequence[Share], first: Moment, private: bool
    ) -> None:
        self.replay, self.private, self.money = replay, private, _amounts(replay.hand.unit).__getitem__
        self.steps: list[DrawnStep] = []
        self._drawn = first
        self._index = {name: index for index, name in enumerate(first.stacks)}
        self._looks: dict[str, Look] = {name: {} for name in first.stacks}
        self._changes: dict[int, Look] = defaultdict(dict)
        self._won: dict[str, int] = defaultdict(int)
        self._shown: dict[str, dict[str, None]] = defaultdict(dict)
        self._held = CardsAtTable(replay) if replay.played_as.hands_change else None
        self._settlement = settlement
        self._awards = awards(settlement, shares) if settlement else iter(())
        self._unpaid: list[int] | None = None  # in each pot, after an award that is yet to be drawn
        self._winning: list[str] = []
        self._race = race_in(settlement) if settlement and shares else None
        self._is_racing = False
        self._raced_on: tuple[Cards, ...] | None = None  # the boards for which chances are drawn

    def add_step(self, moment: Moment, words: str, lines: tuple[int, int], actor: str = "") -> None:
        step: DrawnStep = {"say": words, "lines": lines}
        if actor in self._index:
            step["actor"] = self._index[actor]
        self.steps.append(step)
        self._draw(step, moment)

    def extend_step(self, moment: Moment, words: str, last_line: int) -> None:
        step = self.steps[-1]
        step["say"] = words
        step["lines"] = (step["lines"][0], last_line)
        step.pop("actor", None)
        for index, look in step.get("seats", {}).items():
            self._changes[index] = look | self._changes[index]
        self._draw(step, moment)

    def _draw(self, step: DrawnStep, moment: Moment) -> None:
        drawn, money, index = self._drawn, self.money, self._index
        if moment.stacks is not drawn.stacks:
            for name, stack in moment.stacks.items():
                if stack != drawn.stacks[name]:
                    self._changes[index[name]]["stack"] = money(stack)
        if moment.bets is not drawn.bets:
            for name in drawn.bets | moment.bets:
                if (bet := moment.bets.get(name)) != drawn.bets.get(name):
                    self._changes[index[name]]["bet"] = money(bet) if bet else ""
        if self._changes:
            step["seats"] = self._changes
            self._changes = defaultdict(dict)
        if moment.boards != drawn.boards:
            step["boards"] = [" ".join(board) for board in moment.boards]
        if self._settlement and self._unpaid is not None:
            unpaid = {pot_title(number, len(self._unpaid)): amount for number, amount in enumerate(self._unpaid)}
            step["pots"] = self.left_on_table(self._settlement, unpaid)
            self._unpaid = None
        elif moment.pots != drawn.pots and not (self._settlement and drawn.paying):
            step["pots"] = [
                DrawnPot(pot_title(number, len(moment.pots)), money(pot.amount), [index[name] for name in pot.eligible])
                for number, pot in enumerate(moment.pots)
            ]
        if self._winning:
            step["winning"], self._winning = self._winning, []
        if self._is_racing:
            self._draw_chances(step, moment)
        self._drawn = moment

    def left_on_table(self, settlement: Settlement, amounts: Mapping[str, int]) -> list[DrawnPot]:
        """What has been paid has gone to its winner. The rake stays in sight, so that the figures add up."""
        named = [*amounts.items(), ("Rake", settlement.rake)]
        return [DrawnPot(title, self.money(amount), []) for title, amount in named if amount > 0]

    def _draw_chances(self, step: DrawnStep, moment: Moment) -> None:
        if self._race and (moment.paying or moment.boards != self._raced_on):
            pots = [] if moment.paying else self._race.chances(moment.boards)
            step["chances"] = [
                Chances(pot_title(number, len(pots)), [(self._index[name], share) for name, share in shares.items()])
                for number, shares in enumerate(pots)
                if len(shares) > 1
            ]
            self._raced_on, self._is_racing = moment.boards, bool(pots)

    def _set(self, name: str, key: str, value: str | int) -> None:
        look = self._looks.get(name)
        if look is not None and look.get(key, "") != value:
            look[key] = self._changes[self._index[name]][key] = value

    def follow(self, moment: Moment) -> str:
        """Changes how the seats look. Returns the step's words where they say more than its event does."""
        if moment.bets_gathered:
            for name, look in self._looks.items():
                if look.get("did") in _LASTS_ONE_ROUND:
                    self._set(name, "did", "")
        if self._held and moment.step:
            self._change_cards(self._held, moment.step)
        match step := moment.step:
            case WagerStep():
                self._wager(step)
            case PaymentStep(Payment() as payment):
                return self._pay(payment, step)
            case HoldingStep(holding) if self._held:
                if self.private and holding.kind == "dealt" and holding.cards:
                    return f"{holding.player or RECORDER} is dealt {' '.join(holding.cards)}"
            case HoldingStep(holding) if holding.kind == "show":
                self._show(holding.player, holding.cards)
            case HoldingStep(holding) if self.private:
                return self._peek(holding)
        return ""

    def _change_cards(self, table: CardsAtTable, step: Step) -> None:
        """In stud and draw, where a seat's cards include those that lie face down."""
        event = step.event
        table.follow(step)
        if event.kind == "muck" and event.player in table.of:
            for outcome in self.replay.outcomes:
                if outcome.player == event.player:
                    table.of[event.player].learn(outcome.cards)
        if isinstance(event, Draw):
            self._set(event.player, "drew", f"drew {event.count}" if event.count else "pat")
        for name, held in table.of.items():
            if isinstance(step, RoundStep) or (event.kind, event.player) == ("fold", name):
                self._set(name, "drew", "")
            if isinstance(step, RoundStep) or (name == event.player and not isinstance(event, Post)):
                self._set(name, "cards", " ".join(table.in_order(name, private=self.private)))
                self._set(name, "unseen", 1 if self.private and not held.is_public else "")

    def _wager(self, step: WagerStep) -> None:
        event = step.event
        if step.is_all_in:
            self._set(event.player, "did", "all-in")
        elif event.kind == "bring_in":
            self._set(event.player, "did", "bring-in")
        elif not isinstance(event, Post):
            self._set(event.player, "did", "complete" if completes(self.replay, step) else event.kind)
        if event.kind == "fold":
            self._set(event.player, "out", 1)
            self._show(event.player, event.cards)
        if self._race and step is self._race.begins:
            # The table saw these hands now, though a log may list them only after the river.
            self._is_racing = True
            for name, cards in self._race.holes.items():
                self._show(name, cards)

    def _pay(self, payment: Payment, step: PaymentStep) -> str:
        name = payment.player
        if payment.kind == "returned":
            self._set(name, "did", "")
        elif payment.kind in _WINNINGS:
            self._won[name] += payment.amount
            self._set(name, "won", f"+{self.money(self._won[name])}")
        if payment.kind == "collect" and (award := next(self._awards, None)):
            self._unpaid, self._winning = award.left, award.cards
            return f"{narrate(self.replay, payment, step)} {award.words}"
        return ""

    def _show(self, name: str, cards: Sequence[str]) -> None:
        if not cards or name not in self._looks or self._held:
            return
        self._shown[name] |= dict.fromkeys(cards)
        drawn = str(self._looks[name].get("cards", "")).split()
        if not set(self._shown[name]) < set(drawn):  # the organiser keeps sight of a hand that is shown in part
            self._set(name, "cards", " ".join(self._shown[name]))
            self._set(name, "unseen", "")

    def _peek(self, holding: Holding) -> str:
        """Draws cards that only the organiser may see."""
        name, cards, words = holding.player, holding.cards, ""
        if holding.kind == "dealt" and cards:
            name = name or self._whoever_shows(cards)
            words = f"{name or RECORDER} is dealt {' '.join(cards)}"
        elif holding.kind == "muck" and not self._shown[name]:
            cards = next((each.cards for each in self.replay.outcomes if each.player == name and each.cards), cards)
        else:
            return ""
        if cards and not self._shown[name]:
            self._set(name, "cards", " ".join(cards))
            self._set(name, "unseen", 1)
        return words

    def _whoever_shows(self, cards: Sequence[str]) -> str:
        """PokerNow does not say whose the recorder's cards are."""
        holdings = (step.event for step in self.replay.holdings)
        return next((each.player for each in holdings if each.player and set(each.cards) & set(cards)), "")
