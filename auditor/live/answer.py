"""The answer to a typed hand: the rulings, then who acts next or who wins each pot."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, uncalled
from auditor.engine.ranking import best_five, high_hand
from auditor.engine.showdown import Share, Showdown, claimants
from auditor.errors import FloorcallError
from auditor.live.dealing import betting_is_over, street_due
from auditor.live.playing import LiveHand
from auditor.live.rulings import Ruling
from auditor.live.table import LiveTable
from auditor.rules.model import Rules
from parser.live import LONGEST_LINE, TypingError, read_live
from parser.money import exact, format_money

_WHY_NO_RAISE = {
    "has checked": "checking gave up that right",
    "no chips": "a call takes every chip",
    "no opponent": "nobody has chips to call one",
    "not reopened": "a short all-in does not reopen the betting",
    "capped": "the betting is capped",
}


class MistypedHandError(FloorcallError):
    """A typing mistake. `pointer` is its line, with a caret under the place."""

    def __init__(self, error: TypingError, file: str, text: str) -> None:
        super().__init__(error.cause, file=file, line=error.at.line)
        typed = text.split("\n")[error.at.line - 1][: LONGEST_LINE + 1].replace("\t", " ")
        self.pointer = f"  {typed}\n  {'^'.rjust(error.at.column)}"

    @property
    def message(self) -> str:
        return f"{super().message}\n{self.pointer}"


class Choice(NamedTuple):
    action: str
    minimum: int = 0  # totals for the round
    maximum: int = 0

    def __str__(self) -> str:
        if not self.minimum:
            return self.action
        verb = "raise to" if self.action == "raise" else self.action
        if self.maximum > self.minimum:
            return f"{verb} between {format_money(self.minimum)} and {format_money(self.maximum)}"
        return f"{verb} {format_money(self.minimum)}"


@dataclass
class Answer:
    rulings: list[Ruling]
    play: list[tuple[int, str]]
    stacks: dict[str, int]
    status: Literal["to act", "to deal", "to show", "floor decides", "void", "finished"] = "finished"
    unplayed_from: int | None = None  # the first line that was not played
    why_void: str = ""

    # While a player is to act.
    to_act: str | None = None
    choices: list[Choice] = field(default_factory=list)
    must_raise: bool = False
    already_in: int = 0  # towards the call
    raise_barred: str = ""  # a key of _WHY_NO_RAISE

    # Once a round is over.
    street_due: str = ""
    betting_over: bool = False
    missing_hands: list[str] = field(default_factory=list)  # by player
    missing_streets: list[str] = field(default_factory=list)  # dealt, but their cards were not typed
    pots: list[Pot] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    returned: dict[str, int] = field(default_factory=dict)
    hands: dict[str, str] = field(default_factory=dict)

    @property
    def winnings(self) -> dict[str, int]:
        won = dict.fromkeys(self.stacks, 0)
        for share in self.shares:
            won[share.player] += share.amount
        return {name: amount for name, amount in won.items() if amount}

    @property
    def summary(self) -> str:
        sentences = self._where_play_stands()
        if self.unplayed_from:
            sentences.append(f"Nothing from line {self.unplayed_from} on was played.")
        return " ".join(sentences)

    def _where_play_stands(self) -> list[str]:
        match self.status:
            case "void":
                return [self.why_void]
            case "floor decides":
                return [f"Play waits for the floor, on line {self.rulings[-1].line}."]
            case "to act":
                return self._turn_in_words()
            case "to deal":
                deal = f"The dealer is to deal the {self.street_due}."
                return [deal, "The betting is over."] if self.betting_over else [deal]
            case "to show":
                wanted = [f"{name}'s cards" for name in self.missing_hands]
                wanted += [f"the cards of the {street}" for street in self.missing_streets]
                return [f"The betting is over. To name the winners, add {', '.join(wanted)}."]
            case "finished":
                return [f"{name} wins {format_money(amount)}." for name, amount in self.winnings.items()]

    def _turn_in_words(self) -> list[str]:
        *others, last = map(str, self.choices)
        choices = f"{', '.join(others)} or {last}" if others else last
        sentences = [f"{self.to_act} is to act, and {'must' if self.must_raise else 'may'} {choices}."]
        if self.already_in:
            sentences.append(f"{self.to_act} already has {format_money(self.already_in)} of that in.")
        if self.raise_barred:
            sentences.append(f"There can be no raise: {_WHY_NO_RAISE[self.raise_barred]}.")
        return sentences

    def pot_lines(self) -> list[str]:
        lines = [
            f"{name} takes back {format_money(amount)} that nobody called." for name, amount in self.returned.items()
        ]
        first_title = "Main pot" if len(self.pots) > 1 else "Pot"
        for index, pot in enumerate(self.pots):
            title = f"Side pot {index}" if index else first_title
            wins = "; ".join(_win_in_words(share) for share in self.shares if share.pot == index)
            lines.append(f"{title}, {format_money(pot.amount)} ({', '.join(pot.eligible)}): {wins or 'undecided'}.")
        return lines

    def as_data(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "summary": self.summary,
            "rulings": [each._asdict() for each in self.rulings],
            "play": [{"line": line, "action": action} for line, action in self.play],
            "to_act": self.to_act,
            "choices": [
                {"action": c.action, "least": exact(c.minimum), "most": exact(c.maximum)} for c in self.choices
            ],
            "returned": {name: exact(amount) for name, amount in self.returned.items()},
            "pots": [
                {
                    "amount": exact(pot.amount),
                    "eligible": pot.eligible,
                    "winners": [
                        {"player": s.player, "amount": exact(s.amount), "winning_hand": s.hand}
                        for s in self.shares
                        if s.pot == index
                    ],
                }
                for index, pot in enumerate(self.pots)
            ],
            "hands": self.hands,
            "stacks": {name: exact(amount) for name, amount in self.stacks.items()},
        }


def _win_in_words(share: Share) -> str:
    wins = f"{share.player} wins {format_money(share.amount)}"
    return f"{wins} with {share.hand}" if share.hand else wins


def judge(text: str, rules: Rules, file: str) -> Answer:
    """Plays a typed hand under the house's rules. Raises `MistypedHandError` for a typing mistake."""
    try:
        hand = LiveHand(read_live(text), rules)
    except TypingError as error:
        raise MistypedHandError(error, file, text) from None
    table = hand.table
    behind = {player.name: player.stack for player in hand.betting.players}
    answer = Answer(table.rulings, table.play, stacks={name: behind[name] for name in table.starting})
    if hand.unplayed:
        answer.unplayed_from = hand.unplayed[0].start.line
    player = hand.betting.to_act()
    if table.void:
        answer.status = "void"
        answer.why_void = table.void
        answer.stacks = table.starting
    elif table.question:
        answer.status = "floor decides"
    elif player and street_due(table) != hand.betting.street:
        _offer(answer, table, player)
    else:
        _settle(answer, table)
    return answer


def _offer(answer: Answer, table: LiveTable, player: Player) -> None:
    options = table.betting.options(player)
    faces_bet = options.call > player.bet
    answer.status = "to act"
    answer.to_act = player.name
    answer.must_raise = player is table.must_raise
    answer.already_in = player.bet if faces_bet else 0
    answer.raise_barred = "has checked" if player in table.may_not_raise else options.bar
    if not answer.must_raise:
        call = Choice("call", options.call, options.call)
        answer.choices += [Choice("fold"), call] if faces_bet else [Choice("check")]
    if not answer.raise_barred:
        answer.choices.append(Choice("raise" if options.bet else "bet", options.minimum, options.maximum))


def _settle(answer: Answer, table: LiveTable) -> None:
    players, variant = table.betting.players, table.variant
    owner, excess = uncalled(players)
    answer.pots = build_pots(players, (owner, excess))
    answer.returned = {owner: excess} if excess else {}
    answer.betting_over = betting_is_over(table)
    board = tuple(card for _, cards in sorted(table.board.items()) for card in cards)
    showdown = Showdown(variant, [board], table.chip, table.rules.odd_chips == "one each")
    awards = showdown.award_pots(answer.pots, table.hands if answer.betting_over else {}, table.mucked, wait=True)
    answer.shares = [share for shares in awards for share in shares]
    for name, amount in (*answer.winnings.items(), *answer.returned.items()):
        answer.stacks[name] += amount
    if len(board) == variant.full_board:
        for player in table.betting.live:
            if hole := table.hands.get(player.name):
                five = " ".join(best_five(hole, board, variant))
                answer.hands[player.name] = f"{' '.join(hole)}: {high_hand(hole, board, variant)} ({five})"

    undecided = [pot for pot, shares in zip(answer.pots, awards, strict=True) if pot.amount and not shares]
    if not undecided:
        answer.status = "finished"
    elif due := street_due(table):
        answer.status = "to deal"
        answer.street_due = table.street_name(due)
    else:
        answer.status = "to show"
        contenders = {name for pot in undecided for name in claimants(pot, table.mucked)}
        answer.missing_hands = [name for name in table.starting if name in contenders and name not in table.hands]
        answer.missing_streets = [table.street_name(street) for street, cards in table.board.items() if not cards]
