"""An answer's parts, in words and as data."""

import re
from dataclasses import dataclass, field
from itertools import dropwhile
from typing import Any, Literal, NamedTuple

from auditor.engine.pots import Pot
from auditor.engine.showdown import Share
from auditor.engine.variants import HOLDEM, Variant
from auditor.live.asking import QuestionBack
from auditor.live.moments import Moment
from auditor.live.passing_on import Words
from auditor.live.rulings import HouseRule, Ruling
from parser.money import exact, format_money

# In words, since a pot's number would run into its amount.
_ORDINALS = ("First", "Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


class Choice(NamedTuple):
    action: str
    minimum: int = 0  # totals for the round
    maximum: int = 0  # 0 where it is the whole of a stack that was not typed

    def __str__(self) -> str:
        if not self.minimum:
            return self.action
        verb = "raise to" if self.action == "raise" else self.action
        if not self.maximum:
            return f"{verb} at least {format_money(self.minimum)}"
        if self.maximum > self.minimum:
            return f"{verb} between {format_money(self.minimum)} and {format_money(self.maximum)}"
        return f"{verb} {format_money(self.minimum)}"


@dataclass
class Answer:
    rulings: list[Ruling]
    play: list[tuple[int, str]]
    stacks: dict[str, int]
    status: Literal["to act", "to deal", "to show", "floor decides", "void", "finished", "asks", "ruled"] = "finished"
    headline: str = ""  # the answer in one sentence
    question: QuestionBack | None = None
    notes: list[str] = field(default_factory=list)  # how the lines were taken
    basis: list[HouseRule] = field(default_factory=list)  # of a raise that was asked about, or of the side pots
    unplayed_from: int | None = None  # the first line that was not played in full
    why_void: str = ""

    # For the replayer.
    moments: list[Moment] = field(default_factory=list)
    variant: Variant = HOLDEM
    button: str = ""  # empty with no seats

    # While a player is to act.
    to_act: str | None = None  # None if no seats say which of `waiting` is next
    waiting: list[str] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)
    must_raise: bool = False
    already_in: int = 0  # towards the call
    why_no_raise: str = ""
    why_reopened: str = ""  # where no one raise was a full one

    # Once a round is over.
    street_due: str = ""  # empty if no line says how far the hand has come
    betting_over: bool = False
    missing_hands: list[str] = field(default_factory=list)  # by player
    missing_streets: list[str] = field(default_factory=list)  # dealt, but their cards were not typed
    pots: list[Pot] = field(default_factory=list)
    shares: list[Share] = field(default_factory=list)
    returned: dict[str, int] = field(default_factory=dict)
    hands: dict[str, str] = field(default_factory=dict)

    @property
    def winnings(self) -> dict[str, int]:
        won = dict.fromkeys([*self.stacks, *(share.player for share in self.shares)], 0)
        for share in self.shares:
            won[share.player] += share.amount
        return {name: amount for name, amount in won.items() if amount}

    @property
    def summary(self) -> str:
        said = self._where_play_stands()
        if self.unplayed_from and any(each.line == self.unplayed_from for each in self.rulings):
            said.append("Nothing after that was played.")
        elif self.unplayed_from:
            said.append(f"Nothing from line {self.unplayed_from} on was played.")
        return " ".join(said)

    @property
    def detail(self) -> list[str]:
        """What follows the headline, apart from the rulings and the question."""
        summary = [] if self.summary in ("", self.headline) else [self.summary]
        return [*summary, *self.pot_lines(), *self.notes]

    @property
    def has_replay(self) -> bool:
        """An incident that is told alone has no table to draw."""
        return bool(self.moments) and self.status != "ruled"

    @property
    def words(self) -> Words:
        """All of the answer. What the headline has said is not said again."""
        paragraphs = (*(each.message for each in self.rulings), *self.detail)
        detail = tuple(filter(None, map(self.beyond_headline, paragraphs)))
        cited = (*(each.cited for each in self.rulings), *(each.cited for each in self.basis))
        return Words(headline=self.headline, detail=detail, cited=cited)

    def beyond_headline(self, paragraph: str) -> str:
        def is_said(sentence: str) -> bool:
            return sentence.removesuffix(".").casefold() in self.headline.casefold()

        return " ".join(dropwhile(is_said, sentences(paragraph)))

    def _where_play_stands(self) -> list[str]:
        match self.status:
            case "asks":
                return [self.headline]
            case "ruled":
                return []
            case "to act" if not self.to_act:
                return [f"{listed(self.waiting, 'and')} are still to act."]
            case "to deal" if not self.street_due:
                return ["The betting is over." if self.betting_over else "Everyone named has acted in this round."]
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
        choices = listed([str(choice) for choice in self.choices], "or")
        said = [f"{self.to_act} is to act, and {'must' if self.must_raise else 'may'} {choices}."]
        if self.already_in:
            said.append(f"{self.to_act} already has {format_money(self.already_in)} of that in.")
        if self.why_no_raise:
            said.append(f"There can be no raise: {self.why_no_raise}.")
        if self.why_reopened:
            said.append(f"The betting is reopened: {self.why_reopened}.")
        return said

    def pot_lines(self) -> list[str]:
        lines = [
            f"{name} takes back {format_money(amount)} that nobody called." for name, amount in self.returned.items()
        ]
        first_title = "Main pot" if len(self.pots) > 1 else "Pot"
        for index, pot in enumerate(self.pots):
            title = f"{_ORDINALS[index - 1]} side pot" if index else first_title
            if not pot.amount:
                continue
            wins = "; ".join(_win_in_words(share) for share in self.shares if share.pot == index)
            lines.append(f"{title}, {format_money(pot.amount)} ({', '.join(pot.eligible)}): {wins or 'undecided'}.")
        return lines

    def as_data(self) -> dict[str, Any]:
        return {
            "status": self.status,
            "headline": self.headline,
            "summary": self.summary,
            "notes": self.notes,
            "question": self.question
            and {"text": self.question.text, "replies": [reply._asdict() for reply in self.question.replies]},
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


def sentences(text: str) -> list[str]:
    return re.split(r"(?<=\.) (?=\w)", text)


def listed(items: list[str], joint: str) -> str:
    *others, last = items
    return f"{', '.join(others)} {joint} {last}" if others else last


def _win_in_words(share: Share) -> str:
    wins = f"{share.player} wins {format_money(share.amount)}"
    return f"{wins} with {share.hand}" if share.hand else wins
