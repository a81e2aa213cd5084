"""A question is a function that asks for one thing after another, and is run again from its top after every tap.

What has been tapped is handed back in order. The first thing that has not stops the function with `UnansweredError`,
and the page draws its buttons. So to take back a tap is only to drop it from the list.
"""

from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from auditor.rules.model import Rules
from dashboard.live.notation import card_word
from parser.money import WHOLE, exact, format_money, read_amount

Value = TypeVar("Value")
SEATS = tuple(f"Seat {number}" for number in range(1, 11))
DECK = tuple(rank + suit for suit in "shdc" for rank in "AKQJT98765432")
DONE = "That is all"
_NAMES_AT_ONCE = 14
_SOMEONE_ELSE = "Someone else"
_SMALL_BLINDS = (1, 5, 10, 25, 50, 75, 100, 150, 200, 300, 400, 500, 600, 800, 1000, 1500, 2000, 3000, 4000, 5000)
LEVELS = {f"{small}/{2 * small}": small * WHOLE for small in _SMALL_BLINDS} | {"Other": 0}


@dataclass
class UnansweredError(Exception):
    prompt: str
    labels: Sequence[str]
    kind: Literal["buttons", "amount", "card"] = "buttons"
    columns: int = 2
    marked: Collection[str] = ()  # the labels that move on, among those that add one more of a kind


class Taps:
    def __init__(self, tapped: Sequence[str], rules: Rules, players: Callable[[], Sequence[str]] = tuple) -> None:
        """`players` gives the league's names, those who played last first."""
        self.rules = rules
        self.players = players
        self.used: list[str] = []
        self.story: Sequence[str] = ()  # what has been said so far, to show above the buttons
        self._left = list(tapped)

    @property
    def is_latest(self) -> bool:
        """Whether every tap has been used, so that what is drawn now is not out of date."""
        return not self._left

    def _take(self, wanted: UnansweredError, fits: Callable[[str], bool]) -> str:
        if not self._left or not fits(self._left[0]):
            raise wanted
        self.used.append(self._left.pop(0))
        return self.used[-1]

    def choose(self, prompt: str, labels: Iterable[str], *, columns: int = 2, marked: Collection[str] = ()) -> str:
        offered = list(labels)
        wanted = UnansweredError(prompt, offered, columns=columns, marked=[*marked, DONE])
        return self._take(wanted, offered.__contains__)

    def pick(self, prompt: str, options: Mapping[str, Value], *, columns: int = 2) -> Value:
        """The value whose label is tapped."""
        return options[self.choose(prompt, options, columns=columns)]

    def yes(self, prompt: str) -> bool:
        return self.pick(prompt, {"Yes": True, "No": False})

    def number(self, prompt: str, numbers: Iterable[int]) -> int:
        return self.pick(prompt, {str(number): number for number in numbers}, columns=5)

    def name(self, prompt: str, *, without: Collection[str] = (), also: Sequence[str] = ()) -> str:
        """One of the league's players or a seat, or else one of the labels in `also`, which come first."""
        names = [name for name in dict.fromkeys([*self.players(), *SEATS]) if name not in (*without, *also)]
        while True:
            shown, names = names[:_NAMES_AT_ONCE], names[_NAMES_AT_ONCE:]
            labels = [*also, *shown, *([_SOMEONE_ELSE] if names else [])]
            chosen = self.choose(prompt, labels, columns=3, marked=also)
            if chosen != _SOMEONE_ELSE:
                return chosen

    def names(self, prompt: str, *, least: int = 2, most: int = 10) -> list[str]:
        """In the order tapped."""
        chosen: list[str] = []
        while len(chosen) < most:
            name = self.name(so_far(prompt, chosen), without=chosen, also=[DONE] if len(chosen) >= least else [])
            if name == DONE:
                break
            chosen.append(name)
        return chosen

    def several(self, prompt: str, labels: Iterable[str], *, none: str, most: int, columns: int = 2) -> list[str]:
        """`none` is the button for choosing nothing."""
        left = list(labels)
        chosen: list[str] = []
        while len(chosen) < most:
            label = self.choose(so_far(prompt, chosen), [*left, DONE if chosen else none], columns=columns)
            if label not in left:
                break
            left.remove(label)
            chosen.append(label)
        return chosen

    def amount(self, prompt: str, usual: Iterable[int] = ()) -> int:
        """In hundredths, from a keypad. Each of `usual` takes one tap, and only they may be 0."""
        labels = [format_money(each) for each in usual]
        wanted = UnansweredError(prompt, labels, "amount", 4)
        return read_amount(self._take(wanted, lambda tapped: tapped in labels or _is_amount(tapped)))

    def blinds(self) -> tuple[int, int]:
        return self.blinds_of(self.choose("What are the blinds?", LEVELS, columns=3))

    def blinds_of(self, level: str) -> tuple[int, int]:
        if small := LEVELS[level]:
            return small, 2 * small
        small = self.amount("What is the small blind?")
        big = self.amount("What is the big blind?", [small, 2 * small, 3 * small])
        return min(small, big), max(small, big)

    def cards(self, prompt: str, count: int, *, without: Collection[str] = ()) -> list[str]:
        """Such as ["Ah", "Td"]."""
        chosen: list[str] = []
        while len(chosen) < count:
            left = [card for card in DECK if card not in (*without, *chosen)]
            which = f"{prompt} Card {len(chosen) + 1} of {count}." if count > 1 else prompt
            which = so_far(which, [card_word(card) for card in chosen])
            chosen.append(self._take(UnansweredError(which, left, "card", 7), left.__contains__))
        return chosen


def so_far(prompt: str, chosen: Sequence[str]) -> str:
    return f"{prompt} So far: {', '.join(chosen)}." if chosen else prompt


def _is_amount(tapped: str) -> bool:
    try:
        return 0 < exact(read_amount(tapped)) < 10**10
    except ValueError:
        return False
