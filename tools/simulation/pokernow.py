"""Writes a night as a PokerNow CSV log."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from random import Random
from string import ascii_letters, ascii_lowercase, digits

from auditor.engine.ranking import Cards, High, best_five
from auditor.engine.variants import HOLDEM
from parser.money import WHOLE
from tools.simulation.plans import Level, Tournament
from tools.simulation.records import BOARD_SIZES, Night, Notice, SimulatedHand

Row = tuple[datetime, str]
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SUITS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}
_MOVES = {
    "ante": "posts an ante of {paid}",
    "small blind": "posts a small blind of {paid}",
    "big blind": "posts a big blind of {paid}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {to}",
    "bet": "bets {to}",
    "raise": "raises to {to}",
}
_HANDS = {
    "high card": "{0} High",
    "pair": "Pair, {0}'s",
    "two pair": "Two Pair, {0}'s & {1}'s",
    "three of a kind": "Three of a Kind, {0}'s",
    "straight": "Straight, {0} High",
    "flush": "Flush, {0} High",
    "full house": "Full House, {0}'s over {1}'s",
    "four of a kind": "Four of a Kind, {0}'s",
    "straight flush": "Straight Flush, {0} High",
}


def write(night: Night) -> str:
    lines, order = [], 0
    for time, entry in _Writer(night).rows():
        order = max(order + 1, (time - _EPOCH) // timedelta(milliseconds=1) * 100)
        quoted = entry.replace('"', '""')
        lines.append(f'"{quoted}",{time.isoformat(timespec="milliseconds").replace("+00:00", "Z")},{order}\n')
    return "entry,at,order\n" + "".join(reversed(lines))


class _Writer:
    def __init__(self, night: Night) -> None:
        self._plan, self._hands, self._recorder = night.plan, night.hands, night.recorder()
        self._hand_ids = Random(f"{night.plan.seed} {night.plan.start.isoformat()}")
        # An id follows from the name alone, so a player keeps it from night to night.
        self._tags = {
            name: f'"{name} @ {"".join(Random(name).choices(ascii_letters + digits, k=10))}"'
            for name, _ in night.plan.players
        }

    def rows(self) -> Iterator[Row]:
        """Oldest first."""
        level = Level(10 * self._plan.chip, 20 * self._plan.chip)  # a new room's blinds
        since = self._hands[0].start - timedelta(minutes=4)
        for number, hand in enumerate(self._hands, 1):
            changes = zip(("small blind", "big blind", "ante"), level, hand.level, strict=True)
            entries = [
                f"The game's {stake} was changed from {self._money(old)} to {self._money(new)}."
                for stake, old, new in changes
                if old != new
            ]
            entries += [entry for notice in hand.before for entry in self._requests(notice)]
            for count, entry in enumerate(entries, 1):
                yield since + (hand.start - since) * count / (len(entries) + 1), entry
            yield from ((hand.start, entry) for entry in self._opening(hand, number))
            yield from self._play(hand)
            yield from ((hand.end, entry) for entry in self._ending(hand, number))
            level, since = hand.level, hand.end

    def _money(self, amount: int) -> str:
        whole, cents = divmod(amount, WHOLE)
        return str(whole) if self._plan.chip == WHOLE else f"{whole}.{cents:02}"

    def _requests(self, notice: Notice) -> Iterator[str]:
        player, stack = self._tags[notice.player], self._money(notice.stack)
        if notice.kind == "buys in" and isinstance(self._plan, Tournament):
            yield f"The player {player} is in the tournament with a stack of {stack}."
        elif notice.kind == "buys in":
            yield f"The player {player} requested a seat."
            yield f"The admin approved the player {player} participation with a stack of {stack}."
        elif notice.kind == "tops up":
            added, old = self._money(notice.amount), self._money(notice.stack - notice.amount)
            yield (
                f"WARNING: the admin queued the stack change for the player {player} "
                f"adding {added} chips in the next hand."
            )
            yield f"The admin updated the player {player} stack from {old} to {stack}."

    def _opening(self, hand: SimulatedHand, number: int) -> Iterator[str]:
        at = {seat.number: self._tags[seat.player] for seat in hand.seats}
        button = f"dealer: {at[hand.positions.button]}" if hand.positions.button in at else "dead button"
        hand_id = "".join(self._hand_ids.choices(ascii_lowercase + digits, k=12))
        start = [f"-- starting hand #{number} (id: {hand_id})  No Limit Texas Hold'em ({button}) --"]
        joined = [
            f"The player {self._tags[notice.player]} joined the game with a stack of {self._money(notice.stack)}."
            for notice in hand.before
            if notice.kind == "dealt in"
        ]
        yield from start + joined if number == 1 else joined + start
        stacks = (f"#{seat.number} {at[seat.number]} ({self._money(seat.stack)})" for seat in hand.seats)
        yield f"Player stacks: {' | '.join(stacks)}"
        yield f"Your hand is {_cards(hand.holes[self._recorder])}"

    def _play(self, hand: SimulatedHand) -> Iterator[Row]:
        time = hand.start
        for street in range(BOARD_SIZES.index(len(hand.board)) + 1):
            if street:
                time += timedelta(seconds=1)
                old, new = BOARD_SIZES[street - 1 : street + 1]
                name = ("Flop", "Turn", "River")[street - 1]
                yield time, f"{name}: {_cards(hand.board[:old])} [{_cards(hand.board[old:new])}]"
            for move in hand.moves:
                if move.street == street:
                    time = move.time
                    if move.kind == "big blind" and all(seat.number != hand.positions.small for seat in hand.seats):
                        yield time, "Dead Small Blind"
                    words = _MOVES[move.kind].format(paid=self._money(move.paid), to=self._money(move.to))
                    if move.all_in:
                        words += " and go all in " if words.startswith("posts") else " and go all in"
                    yield time, f"{self._tags[move.player]} {words}"
            if street == hand.moves[-1].street:
                if hand.returned[1]:
                    yield (
                        time,
                        f"Uncalled bet of {self._money(hand.returned[1])} returned to {self._tags[hand.returned[0]]}",
                    )
                for player in hand.showdown:
                    if player not in hand.mucked:
                        yield time, f"{self._tags[player]} shows a {_cards(hand.holes[player])}."

    def _ending(self, hand: SimulatedHand, number: int) -> Iterator[str]:
        for share in hand.shares:
            entry = f"{self._tags[share.player]} collected {self._money(share.amount)} from pot"
            if hand.showdown:
                five = best_five(hand.holes[share.player], hand.board, HOLDEM)[::-1]
                entry += f" with {_describe(hand.value(share.player))} (combination: {_cards(five)})"
            yield entry
        yield f"-- ending hand #{number} --"
        for notice in hand.after:
            if notice.place != 1:
                stack = self._money(notice.stack)
                yield f"The player {self._tags[notice.player]} quits the game with a stack of {stack}."


def _rank(rank: str) -> str:
    return rank.replace("T", "10")


def _cards(cards: Cards) -> str:
    return ", ".join(_rank(card[0]) + _SUITS[card[1]] for card in cards)


def _describe(value: High) -> str:
    return "Royal Flush" if value.strength == 1 else _HANDS[value.category].format(*map(_rank, value.ranks))
