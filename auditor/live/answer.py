"""The answer to a typed hand: the rulings, then who acts next or who wins each pot."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from auditor.engine.betting import Player
from auditor.engine.pots import Pot, build_pots, uncalled
from auditor.engine.ranking import best_five, high_hand
from auditor.engine.showdown import Share, Showdown
from auditor.errors import FloorcallError
from auditor.live.dealing import betting_is_over, street_due
from auditor.live.playing import Hand
from auditor.live.rulings import Ruling
from auditor.live.table import Table
from auditor.rules.model import Rules
from parser.live import TypingError, read_live
from parser.money import exact, format_money


class Choice(NamedTuple):
    action: str
    least: int = 0  # totals for the round
    most: int = 0

    def __str__(self) -> str:
        amounts = (
            f"between {format_money(self.least)} and {format_money(self.most)}"
            if self.most > self.least
            else format_money(self.least)
        )
        return f"{self.action}{' to' * (self.action == 'raise')} {amounts}" if self.least else self.action


@dataclass
class Answer:
    rulings: list[Ruling]
    play: list[tuple[int, str]]
    status: Literal["to act", "to deal", "to show", "floor decides", "void", "finished"] = "finished"
    summary: str = ""
    to_act: str | None = None
    choices: list[Choice] = field(default_factory=list)
    pots: list[Pot] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    returned: dict[str, int] = field(default_factory=dict)
    hands: dict[str, str] = field(default_factory=dict)
    stacks: dict[str, int] = field(default_factory=dict)

    def pot_lines(self) -> list[str]:
        lines = [
            f"{name} takes back {format_money(amount)} that nobody called." for name, amount in self.returned.items()
        ]
        for index, pot in enumerate(self.pots):
            title = f"Side pot {index}" if index else "Main pot" if self.pots[1:] else "Pot"
            wins = [
                f"{share.player} wins {format_money(share.amount)}" + f" with {share.hand}" * bool(share.hand)
                for share in self.shares
                if share.pot == index
            ]
            lines.append(
                f"{title}, {format_money(pot.amount)} ({', '.join(pot.eligible)}): {'; '.join(wins) or 'undecided'}."
            )
        return lines

    def as_data(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "summary": self.summary,
            "rulings": [each._asdict() for each in self.rulings],
            "play": [{"line": line, "action": action} for line, action in self.play],
            "to_act": self.to_act,
            "choices": [{"action": c.action, "least": exact(c.least), "most": exact(c.most)} for c in self.choices],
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


def judge(text: str, rules: Rules, file: str) -> Answer:
    """Raises `FloorcallError`, with a caret, for a typing mistake."""
    try:
        hand = Hand(read_live(text), rules)
    except TypingError as error:
        raise FloorcallError(error.describe(file, text)) from None
    table, due = hand.table, street_due(hand.table)
    behind = {player.name: player.stack for player in hand.betting.players}
    answer = Answer(table.rulings, table.play, stacks={name: behind[name] for name in table.starting})
    if table.void:
        answer.status, answer.summary, answer.stacks = "void", table.void, table.starting
    elif table.question:
        answer.status, answer.summary = "floor decides", f"Play waits for the floor, on line {table.rulings[-1].line}."
    elif (player := hand.betting.to_act()) and due != hand.betting.street:
        _offer(answer, table, player)
    else:
        _settle(answer, table, due)
    if hand.unplayed:
        answer.summary += f" Nothing from line {hand.unplayed[0].start.line} on was played."
    return answer


def _offer(answer: Answer, table: Table, player: Player) -> None:
    options = table.betting.options(player)
    if player is not table.must_raise:
        facing = options.call > player.bet
        answer.choices += [Choice("fold"), Choice("call", options.call, options.call)] if facing else [Choice("check")]
    bar = "has checked" if player in table.may_not_raise else options.bar
    if not bar:
        answer.choices.append(Choice("raise" if options.bet else "bet", options.minimum, options.maximum))
    why = {
        "": "",
        "has checked": "checking gave up that right",
        "no chips": "a call takes every chip",
        "no opponent": "nobody has chips to call one",
        "not reopened": "a short all-in does not reopen the betting",
        "capped": "the betting is capped",
    }[bar]
    *others, last = map(str, answer.choices)
    answer.status, answer.to_act = "to act", player.name
    verb = "must" if table.must_raise else "may"
    answer.summary = f"{player.name} is to act, and {verb} {', '.join(others)}{' or ' * bool(others)}{last}."
    answer.summary += f" {player.name} already has {format_money(player.bet)} of that in." * bool(
        player.bet and options.call > player.bet
    )
    answer.summary += f" There can be no raise: {why}." * bool(why)


def _settle(answer: Answer, table: Table, due: int | None) -> None:
    players = table.betting.players
    returned = uncalled(players)
    answer.pots = build_pots(players, returned)
    answer.returned = dict([returned]) if returned[1] else {}
    board = tuple(card for _, cards in sorted(table.board.items()) for card in cards)
    showdown = Showdown(table.variant, [board], table.chip, table.rules.odd_chips == "one each")
    over, missing = betting_is_over(table), set[str]()
    for index, pot in enumerate(answer.pots):
        # If all of them muck, the last to do so had already won.
        left = [name for name in pot.eligible if name not in table.mucked]
        left = left or [max(pot.eligible, key=table.mucked.index)]
        missing |= {name for name in left if left[1:] and name not in table.hands}
        if len(left) == 1:
            answer.shares.append(Share(left[0], pot.amount, index))
        elif over and len(board) == 5 and table.hands.keys() >= set(left):
            answer.shares += showdown.award(index, pot.amount, {name: table.hands[name] for name in left})
    if len(board) == 5:
        for player in table.betting.live:
            if hole := table.hands.get(player.name):
                five = " ".join(best_five(hole, board, table.variant))
                answer.hands[player.name] = f"{' '.join(hole)}: {high_hand(hole, board, table.variant)} ({five})"
    won = dict.fromkeys(answer.stacks, 0)
    for share in answer.shares:
        won[share.player] += share.amount
    for name in answer.stacks:
        answer.stacks[name] += won[name] + answer.returned.get(name, 0)
    if sum(won.values()) == sum(pot.amount for pot in answer.pots):
        answer.summary = " ".join(f"{name} wins {format_money(amount)}." for name, amount in won.items() if amount)
    elif due:
        answer.status, answer.summary = "to deal", f"The dealer is to deal the {table.variant.streets[due].name}."
        answer.summary += " The betting is over." * over
    else:
        wanted = [f"{name}'s cards" for name in table.starting if name in missing]
        wanted += [
            f"the cards of the {table.variant.streets[street].name}"
            for street, cards in table.board.items()
            if not cards
        ]
        answer.status, answer.summary = "to show", f"The betting is over. To name the winners, add {', '.join(wanted)}."
