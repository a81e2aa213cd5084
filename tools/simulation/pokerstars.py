"""Writes a night as a PokerStars Home Game history."""

from collections.abc import Iterator
from random import Random
from zoneinfo import ZoneInfo

from auditor.engine.ranking import RANKS, Cards, High
from parser.money import WHOLE, format_money
from tools.simulation.plans import CashGame, Tournament
from tools.simulation.records import BOARD_SIZES, Move, Night, Notice, Seat, SimulatedHand
from tools.simulation.table import SEATS

_EASTERN = ZoneInfo("America/New_York")
_STREETS = ("", "Flop", "Turn", "River")
_NAMES = ("Deuce", "Three", "Four", "Five", "Six", "Seven", "Eight", "Nine", "Ten", "Jack", "Queen", "King", "Ace")
_MOVES = {
    "ante": "posts the ante {paid}",
    "small blind": "posts small blind {paid}",
    "big blind": "posts big blind {paid}",
    "fold": "folds",
    "check": "checks",
    "call": "calls {paid}",
    "bet": "bets {paid}",
    "raise": "raises {over} to {to}",
}
_HANDS = {
    "high card": "high card {first}",
    "pair": "a pair of {firsts}",
    "two pair": "two pair, {firsts} and {seconds}",
    "three of a kind": "three of a kind, {firsts}",
    "straight": "a straight, {last} to {first}",
    "flush": "a flush, {first} high",
    "full house": "a full house, {firsts} full of {seconds}",
    "four of a kind": "four of a kind, {firsts}",
    "straight flush": "a straight flush, {last} to {first}",
}


def write(night: Night) -> str:
    # The site numbers hands across all its tables, so one table's numbers jump.
    jumps, number = Random(night.plan.seed), night.plan.first_hand_number
    writer, texts = _Writer(night), []
    for hand, notices_ahead in zip(night.hands, [*(hand.before for hand in night.hands[1:]), []], strict=True):
        texts.append("\n".join(writer.lines(hand, number, notices_ahead)) + "\n")
        number += jumps.randrange(2_000, 9_000)
    return "\n\n\n".join(texts)


class _Writer:
    def __init__(self, night: Night) -> None:
        self._plan, self._recorder = night.plan, night.recorder()
        self._unit = "" if night.plan.chip == WHOLE else "USD"

    def lines(self, hand: SimulatedHand, number: int, notices_ahead: list[Notice]) -> Iterator[str]:
        yield from self._heading(hand, number)
        for seat in hand.seats:
            yield f"Seat {seat.number}: {seat.player} ({self._money(seat.stack)} in chips)"
        yield from self._play(hand)
        yield from self._awards(hand)
        yield from _comings_and_goings(hand, notices_ahead)
        yield from self._summary(hand)

    def _money(self, amount: int) -> str:
        return format_money(amount, self._unit, grouped=False)

    def _heading(self, hand: SimulatedHand, number: int) -> Iterator[str]:
        plan = self._plan
        blinds = f"{self._money(hand.level.small_blind)}/{self._money(hand.level.big_blind)}"
        table = f"{SEATS[plan.site]}-max"
        if isinstance(plan, Tournament):
            level = _roman(plan.levels.index(hand.level) + 1)
            entry = f"{format_money(plan.buy_in, 'USD')}+{format_money(plan.fee, 'USD')} USD"
            game = f"Tournament #{plan.number}, {entry} Hold'em No Limit - Level {level} ({blinds})"
            table = f"'{plan.number} 1' {table}"
        else:
            assert isinstance(plan, CashGame)
            game = f" Hold'em No Limit ({blinds}{' USD' if self._unit else ''})"
            table = f"'{plan.table}' {table}{'' if self._unit else ' (Play Money)'}"
        time = hand.start.astimezone(_EASTERN)
        when = f"{time:%Y/%m/%d} {time.hour}:{time:%M:%S} ET"
        yield f"PokerStars Home Game Hand #{number}: {{{plan.club}}} {game} - {when}"
        yield f"Table {table} Seat #{hand.positions.button} is the button"

    def _play(self, hand: SimulatedHand) -> Iterator[str]:
        posts = [move for move in hand.moves if _MOVES[move.kind].startswith("posts")]
        actions = hand.moves[len(posts) :]
        yield from map(self._move, posts)
        yield "*** HOLE CARDS ***"
        yield f"Dealt to {self._recorder} {_cards(hand.holes[self._recorder])}"
        for street in range(BOARD_SIZES.index(len(hand.board)) + 1):
            if street:
                old, new = BOARD_SIZES[street - 1 : street + 1]
                groups = filter(None, (hand.board[:old], hand.board[old:new]))
                yield f"*** {_STREETS[street].upper()} *** {' '.join(map(_cards, groups))}"
            yield from (self._move(move) for move in actions if move.street == street)
            if street == hand.moves[-1].street and hand.returned[1]:
                yield f"Uncalled bet ({self._money(hand.returned[1])}) returned to {hand.returned[0]}"

    def _move(self, move: Move) -> str:
        words = _MOVES[move.kind].format(
            paid=self._money(move.paid), over=self._money(move.over), to=self._money(move.to)
        )
        return f"{move.player}: {words}{' and is all-in' if move.all_in else ''}"

    def _awards(self, hand: SimulatedHand) -> Iterator[str]:
        """The last side pot comes first, and each hand is shown just before the first pot that it contests."""
        unseen = hand.showdown.copy()
        if unseen:
            yield "*** SHOW DOWN ***"
        for index in reversed(range(len(hand.pots))):
            for player in [player for player in unseen if player in hand.pots[index].eligible]:
                unseen.remove(player)
                if player in hand.mucked:
                    yield f"{player}: mucks hand"
                else:
                    yield f"{player}: shows {_cards(hand.holes[player])} ({_describe(hand.value(player))})"
            for share in hand.shares:
                if share.pot == index:
                    yield f"{share.player} collected {self._money(share.amount)} from {_pot_name(index, hand)}"
        if not hand.showdown:
            yield f"{hand.shares[0].player}: doesn't show hand"

    def _summary(self, hand: SimulatedHand) -> Iterator[str]:
        yield "*** SUMMARY ***"
        parts = [f" {_pot_name(at, hand).capitalize()} {self._money(pot.amount)}." for at, pot in enumerate(hand.pots)]
        total = self._money(sum(pot.amount for pot in hand.pots))
        yield f"Total pot {total}{''.join(parts) if len(parts) > 1 else ''} | Rake {self._money(0)}"
        if hand.board:
            yield f"Board {_cards(hand.board)}"
        # Only the first post of each blind is the real one.
        blinds = {move.kind: move.player for move in reversed(hand.moves)}
        for seat in hand.seats:
            roles = ["button"] if seat.number == hand.positions.button else []
            roles += [kind for kind in ("small blind", "big blind") if blinds.get(kind) == seat.player]
            labels = "".join(f" ({role})" for role in roles)
            yield f"Seat {seat.number}: {seat.player}{labels} {self._outcome(hand, seat)}"

    def _outcome(self, hand: SimulatedHand, seat: Seat) -> str:
        moves = [move for move in hand.moves if move.player == seat.player]
        won, cards = hand.won(seat.player), _cards(hand.holes[seat.player])
        if moves[-1].kind == "fold":
            if moves[-1].street:
                return f"folded on the {_STREETS[moves[-1].street]}"
            return "folded before Flop" if moves[-1].to else "folded before Flop (didn't bet)"
        if not hand.showdown:
            return f"collected ({self._money(won)})"
        if seat.player in hand.mucked:
            return f"mucked {cards}"
        result = f"won ({self._money(won)})" if won else "lost"
        return f"showed {cards} and {result} with {_describe(hand.value(seat.player))}"


def _comings_and_goings(hand: SimulatedHand, notices_ahead: list[Notice]) -> Iterator[str]:
    """The site logs no buy-in or top-up, so someone who buys in again just stays seated."""
    buyers = {notice.player: notice.seat for notice in notices_ahead if notice.kind == "buys in"}
    for notice in hand.after:
        prize = format_money(notice.amount, "USD")
        if notice.place == 1:
            yield f"{notice.player} wins the tournament and receives {prize} - congratulations!"
        elif notice.place:
            place = {2: "2nd", 3: "3rd"}.get(notice.place, f"{notice.place}th")
            received = f" and received {prize}." if notice.amount else ""
            yield f"{notice.player} finished the tournament in {place} place{received}"
        elif notice.player not in buyers:
            yield f"{notice.player} leaves the table"
    for player, seat in buyers.items():
        if player not in hand.holes:
            yield f"{player} joins the table at seat #{seat}"


def _cards(cards: Cards) -> str:
    return f"[{' '.join(cards)}]"


def _pot_name(index: int, hand: SimulatedHand) -> str:
    if len(hand.pots) == 1:
        return "pot"
    if index == 0:
        return "main pot"
    return "side pot" if len(hand.pots) == 2 else f"side pot-{index}"


def _describe(value: High) -> str:
    if value.strength == 1:
        return "a Royal Flush"
    names = [_NAMES[RANKS.index(rank)] for rank in value.ranks]
    firsts, seconds = (name + ("es" if name == "Six" else "s") for name in names[:2])
    return _HANDS[value.category].format(first=names[0], last=names[-1], firsts=firsts, seconds=seconds)


def _roman(number: int) -> str:
    return "X" * (number // 10) + ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[number % 10]
