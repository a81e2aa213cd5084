"""A hand that is written down in the notation as it is tapped."""

from collections.abc import Callable, Collection, Sequence

from auditor.live.answer import Answer, MistypedHandError, judge
from dashboard.live.brief import in_brief
from dashboard.live.notation import NAME_SPACE, amount_word, card_word, name_word
from dashboard.live.ruling import draw_ruling, reply_to
from dashboard.live.taps import LEVELS, SEATS, Taps
from parser.money import WHOLE

ROUNDS = ("Before the flop", "On the flop", "On the turn", "On the river")
STREETS = {"Flop": 3, "Turn": 1, "River": 1}
_GAMES = ("Pot limit hold'em", "Limit hold'em", "Pot limit Omaha", "Limit Omaha", "No limit Pineapple")
ANOTHER_GAME = "Another game"
_USUAL_HALF_BLINDS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 15, 16, 18, 20, 24, 25, 30, 40, 50)
_USUAL_STACKS = (100, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 2500, 3000, 4000, 5000, 8000, 10000)
_NOBODY_LEFT = "Everyone has acted, so this round is over. Take back any tap that was wrong."
_WAGERS = {"Bets": "bets", "Raises": "raises to", "All-in": "goes all-in for"}


class TappedHand:
    def __init__(self, taps: Taps) -> None:
        self.taps = taps
        self.lines: list[str] = []
        taps.story = self.lines
        self.game = ""  # empty for no limit hold'em
        self.big_blind = 0
        self.words: dict[str, str] = {}  # each player's name in the notation
        self.cards: list[str] = []
        self.out: set[str] = set()  # folded or all-in
        self.is_past_first_round = False
        self.bet = 0  # the largest of this round
        self.acted: list[str] = []  # in this round
        self.answered: set[str] = set()  # who has acted on the largest bet

    def word(self, name: str) -> str:
        if name not in self.words:
            word = name_word(name)
            is_taken = word.casefold() in (each.casefold() for each in self.words.values())
            self.words[name] = f"{word}{NAME_SPACE}{len(self.words) + 1}" if is_taken else word
        return self.words[name]

    def add(self, name: str, did: str) -> None:
        self.lines.append(f"{self.word(name)} {did}")

    def seat(self, names: Sequence[str]) -> None:
        self.lines.append(f"Seats {', '.join(map(self.word, names))}")

    def ask_game(self) -> None:
        self.game = self.taps.choose("Which game?", _GAMES)
        self.lines.append(f"Game {self.game}")

    def ask_stakes(self) -> None:
        if not self.game:
            level = self.taps.choose("No limit hold'em: what are the blinds?", [*LEVELS, ANOTHER_GAME], columns=3)
            if level == ANOTHER_GAME:
                self.ask_game()
        small, self.big_blind = self.taps.blinds() if self.game else self.taps.blinds_of(level)
        self.lines.append(f"Blinds {amount_word(small)}/{amount_word(self.big_blind)}")

    def ask_amount(self, prompt: str, above: int = 0) -> int:
        usual = [halves * self.big_blind // 2 for halves in _USUAL_HALF_BLINDS if halves * self.big_blind % 2 == 0]
        if not self.big_blind:
            usual = [stack * WHOLE for stack in _USUAL_STACKS]
        return self.taps.amount(prompt, [amount for amount in usual if amount > above])

    def ask_cards(self, prompt: str, count: int) -> str:
        cards = self.taps.cards(prompt, count, without=self.cards)
        self.cards += cards
        return " ".join(map(card_word, cards))

    def ask_who(self, also: Sequence[str] = ()) -> str:
        """Of those who can act now, or else one of `also`."""
        prompt = "Who acted next?" if self.acted else "Who acted first in this round?"
        return self.ask_name(prompt, without=self.out | self.answered, also=also)

    def ask_name(self, prompt: str, *, without: Collection[str], also: Sequence[str] = ()) -> str:
        """Nobody new can join a full table, or a hand whose first round is over."""
        if len(self.words) < len(SEATS) and not self.is_past_first_round:
            return self.taps.name(prompt, without=without, also=also)
        labels = [*also, *(name for name in self.words if name not in without)]
        return self.taps.choose(prompt if labels else _NOBODY_LEFT, labels, columns=3, marked=also)

    def ask_action(self, name: str, also: Sequence[str] = (), prompt: str = "", without: Collection[str] = ()) -> str:
        """Writes down what the player did, unless it is one of `also`. Returns the label that was tapped."""
        actions = ["Calls", "Raises", "All-in", "Folds"]
        if not self.bet:
            actions = ["Checks", "Bets", *actions]  # a call or a raise is of the big blind
        if ROUNDS[0] in self.lines and not self.is_past_first_round:
            without = [*without, "Bets"]
        actions = [action for action in actions if action not in without]
        action = self.taps.choose(prompt or f"What did {name} do?", [*actions, *also], marked=also)
        if action not in also:
            self._act(name, action)
        return action

    def _act(self, name: str, action: str) -> None:
        did = action.lower()
        if action in _WAGERS:
            prompt = f"{name} {_WAGERS[action]} how much? Count any blind or bet that {name} already had out."
            amount = self.ask_amount(prompt, self.bet if action == "Raises" else 0)
            did = f"{_WAGERS[action]} {amount_word(amount)}"
            if amount > self.bet:
                self.bet, self.answered = amount, set()
        self.add(name, did)
        self.acted.append(name)
        self.answered.add(name)
        if action in ("Folds", "All-in"):
            self.out.add(name)

    def deal(self, street: str) -> None:
        self.lines.append(street)
        self.is_past_first_round = True
        self.bet, self.acted, self.answered = 0, [], set()

    @property
    def text(self) -> str:
        return "\n".join(self.lines)

    def judge(self) -> Answer:
        """Asks for whatever else the engine needs, and keeps the replies. Who is next is left to the question."""
        while (answer := judge(self.text, self.taps.rules, "The hand")).question and answer.status != "to act":
            if answer.status == "floor decides":
                draw_ruling(self.taps, self.text, answer, in_brief(last_ruling(answer)))
            self.lines.append(reply_to(self.taps, answer.question))
        return answer

    def can_act(self, name: str) -> bool:
        """In turn or not. Whoever can act can fold."""
        try:
            answer = judge(f"{self.text}\n{self.word(name)} folds", self.taps.rules, "The hand")
        except MistypedHandError:
            return False
        is_dead = any(each.code == "dead-hand" and each.line > len(self.lines) for each in answer.rulings)
        return not is_dead and not answer.unplayed_from

    def rule(self, wanted: Callable[[Answer], Sequence[str]]) -> Answer:
        """Draws the part of the answer that is `wanted`."""
        answer = self.judge()
        draw_ruling(self.taps, self.text, answer, in_brief(wanted(answer)))
        return answer


def messages(answer: Answer, since: int = 0) -> list[str]:
    return [each.message for each in answer.rulings[since:]]


def last_ruling(answer: Answer) -> list[str]:
    """For a hand whose betting was not asked for, and so of whose play nothing can be said."""
    return messages(answer, -1) or [answer.headline]
