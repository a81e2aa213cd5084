"""The replayer's steps. Each names only what it changes: of the seats (by their index), the boards and the pots."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from auditor.engine.betting import Player
from auditor.engine.pots import build_pots, uncalled
from auditor.replay.playing import Replay
from auditor.replay.settlement import Settlement
from auditor.replay.steps import WagerStep
from auditor.views.replayer_result import pot_title
from parser.events import Board, Event, Holding, Outcome, Payment

Data = dict[str, Any]
_POSTS = {
    "ante": "an ante", "small_blind": "the small blind", "big_blind": "the big blind", "straddle": "a straddle",
    "bomb": "a bomb-pot bet", "bring_in": "the bring-in", "missed_small_blind": "a missed small blind",
    "missed_big_blind": "a missed big blind", "both_blinds": "both blinds",
}  # fmt: skip
_PAYMENTS = {
    "returned": "{amount}, which nobody called, goes back to {player}",
    "collect": "{player} is paid {amount}",
    "cash_out": "{player} cashes out for {amount}",
    "bounty_paid": "{player} pays {other} a bounty of {amount}",
    "insurance_paid": "{player} pays the site {amount} for insurance",
    "insurance_received": "{player} is paid {amount} of insurance by the site",
    "pot_added": "The site adds {amount} to the pot",
}


class Moment(NamedTuple):
    """The chips after one event."""

    event: Event
    words: str  # none for an event that changes nothing on the table
    pot: int  # with the bets that are still in front of the players
    stacks: dict[str, int]


class Table:
    """Follows the chips and cards as the log moves them, and notes each change as a step."""

    def __init__(self, replay: Replay, settlement: Settlement | None, place: Mapping[int, int], private: bool) -> None:
        self.replay, self.settlement, self.private, self.money = replay, settlement, private, replay.hand.money
        self.seats = dict(sorted(replay.seats.items(), key=lambda each: each[1].position))
        self.stacks = {name: seat.stack for name, seat in self.seats.items()}
        cap = replay.hand.cap
        self.players = {
            name: Player(name, player.seat, min(self.stacks[name], cap or self.stacks[name]))
            for name, player in replay.players.items()
        }
        self.looks: dict[str, Data] = {name: {} for name in self.seats}
        self.boards: list[tuple[str, ...]] = []
        self.won: dict[str, int] = defaultdict(int)
        self.shown: dict[str, dict[str, None]] = defaultdict(dict)
        self.pot = self.added = 0  # `added` is the site's part of it
        self.paying = False
        self.steps: list[Data] = []
        self.moments: list[Moment] = []
        self.streets = {"Start": 0}
        self._drawn: Data = {name: {"stack": self.money(stack)} for name, stack in self.stacks.items()}
        self._middle: Data = {}

        events = replay.hand.events
        opening = [place.get(event.line, 0) for event in events if event.kind in ("header", "table", "seat")]
        self._note(f"{len(self.seats)} players are dealt in", 0, max(opening, default=0))
        wagers = {id(step.event): step for step in replay.wagers}
        last, paid_at = None, None
        for event in events:
            words = self._wager(wagers[id(event)]) if id(event) in wagers else self._follow(event)
            self.moments.append(Moment(event, words, self.pot, dict(self.stacks)))
            if words and event.line in place:
                at = place[event.line]
                if event.kind == last == "ante":
                    self._note("The antes are posted", self.steps[-1]["lines"][0], at, merge=True)
                else:
                    self._note(words, at, at, event.player)
                last = event.kind
                paid_at = paid_at or (len(self.steps) - 1 if self.paying else None)
        if settlement:
            self._start_paying()
        end = max(len(place) - 1, 0)
        closing = "The hand is over" if replay.hand.end is not None else "The log stops here"
        self._note(closing, min(self.steps[-1]["lines"][1] + 1, end), end)
        self.streets["Result"] = len(self.steps) - 1
        self.paid_at = paid_at or len(self.steps) - 1

    def _note(self, words: str, first: int, last: int, actor: str = "", *, merge: bool = False) -> None:
        step: Data = (self.steps.pop() if merge else {}) | {"say": words, "lines": [first, last]}
        step.pop("actor", None)
        for index, name in enumerate(self.seats):
            player = self.players.get(name)
            bet = self.money(player.bet) if player and player.bet > 0 else ""
            look = self.looks[name] | {"stack": self.money(self.stacks[name]), "bet": bet}
            if changed := {key: value for key, value in look.items() if value != self._drawn[name].get(key, "")}:
                step.setdefault("seats", {}).setdefault(str(index), {}).update(changed)
            self._drawn[name] = look
            if name == actor:
                step["actor"] = index
        middle = {"boards": [" ".join(board) for board in self.boards], "pots": self._pots()}
        step |= {key: value for key, value in middle.items() if value != self._middle.get(key, [])}
        self._middle = middle
        self.steps.append(step)

    def _pots(self) -> list[list[Any]]:
        """Bets join the pots when their round is over."""
        if self.paying and self.settlement:
            pots = self.settlement.pots
        else:
            gathered = [replace(p, wagered=p.wagered - p.bet, stack=p.stack + p.bet) for p in self.players.values()]
            pots = build_pots(gathered, ("", 0), self.added) if gathered else []
        pots, names = [pot for pot in pots if pot.amount], list(self.seats)
        return [
            [pot_title(index, pots), self.money(pot.amount), [names.index(name) for name in pot.eligible]]
            for index, pot in enumerate(pots)
        ]

    def _wager(self, step: WagerStep) -> str:
        event, money = step.event, self.money
        name, kind, player = event.player, event.kind, self.players[event.player]
        live = {"ante": 0, "missed_small_blind": 0, "both_blinds": step.to}.get(kind, step.paid)
        if kind == "ante" and not self.replay.big_blind_antes:
            player.ante += step.paid
        else:
            player.dead += step.paid - live
        player.bet, player.wagered, player.stack = player.bet + live, player.wagered + live, step.stack
        self.stacks[name] -= step.paid
        self.pot += step.paid
        all_in = step.stack <= 0 < step.paid
        if all_in or kind not in _POSTS:
            self.looks[name]["did"] = "all-in" if all_in else kind
        if kind == "fold":
            player.folded, self.looks[name]["out"] = True, 1
            self._show(name, getattr(event, "cards", ()))
        if kind in _POSTS:
            did = f"posts {_POSTS[kind]} of {money(step.paid)}"
        else:
            amounts = {"call": f" {money(step.paid)}", "bet": f" {money(step.paid)}", "raise": f" to {money(step.to)}"}
            did = f"{kind}s{amounts.get(kind, '')}"
        return f"{name} {did}{' and is all-in' * all_in}"

    def _follow(self, event: Event) -> str:
        if isinstance(event, Board) and event.kind in ("flop", "turn", "river"):
            return self._deal(event)
        if isinstance(event, Holding):
            return self._hold(event)
        if isinstance(event, Payment) and event.kind in _PAYMENTS:
            return self._pay(event)
        if gain := _gains(event).get(event.player):  # only the summary tells of it
            self._move(event)
            return f"{event.player} {'receives' if gain > 0 else 'pays'} {self.money(abs(gain))} outside the pot"
        if event.kind == "next_round":
            self._gather()
            return "The next round begins"
        return "This line is not understood" if event.kind == "unknown" else ""

    def _gather(self) -> None:
        """A bet that nobody called stays in front of its owner."""
        owner, excess = uncalled(list(self.players.values())) if len(self.players) > 1 else ("", 0)
        for name, player in self.players.items():
            player.bet = min(player.bet, excess) if name == owner and not self.paying else 0
            if self.looks[name].get("did") in ("check", "call", "bet", "raise"):
                self.looks[name]["did"] = ""

    def _deal(self, event: Board) -> str:
        self._gather()
        before = next(deal.before for deal in self.replay.deals if deal.event is event)
        run = min(event.run, len(self.boards) + 1)
        self.boards[run - 1 : run] = [(event.earlier or (() if event.kind == "flop" else before)) + event.cards]
        self.streets.setdefault(event.kind.capitalize(), len(self.steps))
        return f"The {event.kind} is dealt{f' on board {run}' if run > 1 else ''}"

    def _show(self, name: str, cards: Sequence[str]) -> None:
        self.shown[name] |= dict.fromkeys(cards)
        if cards and not set(self.shown[name]) < set(self.looks[name].get("cards", "").split()):
            self.looks[name] |= {"cards": " ".join(self.shown[name]), "unseen": ""}

    def _hold(self, event: Holding) -> str:
        name = event.player
        if event.kind == "dealt":
            if not event.cards:
                return ""
            if not self.private:  # still a step, so that a link means the same to everyone
                return f"{name or 'Whoever saved the log'} is dealt cards"
            # PokerNow does not say whose they are, so they are whoever's shows one of them.
            sharing = (
                e.player
                for e in (h.event for h in self.replay.holdings)
                if e.player and set(e.cards) & set(event.cards)
            )
            if (name := name or next(sharing, "")) in self.looks:
                self.looks[name] |= {"cards": " ".join(event.cards), "unseen": 1}
            return f"{name or 'Whoever saved the log'} is dealt {' '.join(event.cards)}"
        if name not in self.looks:
            return ""
        if event.kind == "discard":
            return f"{name} discards"
        if name in self.players and not self.players[name].folded and not self.paying:
            self._gather()
        if event.kind == "show":
            self._show(name, event.cards)
            return f"{name} shows"
        mucked = next((o.cards for o in self.replay.outcomes if o.player == name and o.cards), event.cards)
        if self.private and mucked and not self.shown[name]:
            self.looks[name] |= {"cards": " ".join(mucked), "unseen": 1}
        return f"{name} does not show"

    def _start_paying(self) -> None:
        if not self.paying and self.settlement and "returned" not in self.replay.kinds:
            for name, amount in self.settlement.returned.items():  # early logs give it back without a line
                awarded = sum(p.amount for p in self.replay.payments if (p.kind, p.player) == ("collect", name))
                amount -= awarded - self.settlement.collected.get(name, 0)  # an award may have it inside
                self.stacks[name] += amount
                self.pot -= amount
        self.paying = True
        self._gather()

    def _move(self, event: Event) -> None:
        for name, gain in _gains(event).items():
            if name in self.stacks:
                self.stacks[name] += gain

    def _pay(self, event: Payment) -> str:
        name, amount = event.player, event.amount
        if event.kind == "collect":
            self._start_paying()
        if event.kind == "returned" and (player := self.players.get(name)):
            player.wagered, player.stack = player.wagered - amount, player.stack + amount
            player.bet, self.looks[name]["did"] = max(player.bet - amount, 0), ""
            self._gather()
        if event.kind == "pot_added" and self.replay.added:
            self.added += amount
            self.pot += amount
        if event.kind in ("returned", "collect"):
            self.pot -= amount
        self._move(event)
        if event.kind in ("collect", "cash_out", "insurance_received") and name in self.looks:
            self.won[name] += amount
            self.looks[name]["won"] = f"+{self.money(self.won[name])}"
        return _PAYMENTS[event.kind].format(player=name, other=event.other, amount=self.money(amount))


def _gains(event: Event) -> dict[str, int]:
    """What a line that is no bet adds to each stack, or takes from it."""
    if isinstance(event, Outcome) and event.side_received != event.side_paid:
        return {event.player: event.side_received - event.side_paid}
    if not isinstance(event, Payment) or event.kind in ("bounty_collected", "pot_added"):
        return {}
    if event.kind == "bounty_paid":
        return {event.player: -event.amount, event.other: event.amount}
    return {event.player: -event.amount if event.kind == "insurance_paid" else event.amount}
