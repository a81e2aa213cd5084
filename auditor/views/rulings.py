"""Disputes and rulings, with their people named and their times local."""

from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal
from typing import Any, NamedTuple

from auditor.checks.findings import Finding, catalogue
from auditor.league.journal import Ruling
from auditor.league.league import League
from auditor.league.people import Person
from auditor.league.results.model import Result, ordinal
from auditor.league.results.rulings import closed_by, decisions, in_force, left_in_place, open_disputes
from auditor.league.results.subjects import subject_of, subjects_of
from auditor.store.database import Row
from auditor.store.games import local
from parser.money import exact, format_money

RULING_KEYS = (
    "ruling",
    "game",
    "hand",
    "hand_key",
    "decision",
    "code",
    "made_at",
    "author",
    "note",
    "player",
    "from",
    "chips",
    "money",
    "points",
    "place",
    "withdrawn",
    "text",
    "open",
    "withdraws",
    "closes",
    "more_debts",
)
_STILL_ADJUSTED = "The adjustment of an earlier ruling there still stands."


class DebtView(NamedTuple):
    player: str
    payer: str
    chips: int


@dataclass(frozen=True, kw_only=True)
class RulingView:
    number: int
    game: str
    game_label: str
    day: date | None  # of its night
    hand: str | None  # the site's number; None for a ruling on a whole game
    hand_key: str
    step: int | None
    whole_game: bool
    decision: str
    code: str | None
    made_at: datetime | None
    author: str
    note: str
    player: str | None  # who gets the adjustment
    payer: str | None  # None if all the others pay
    people: tuple[Person, ...]  # whom its adjustment names
    chips: int
    more_debts: tuple[DebtView, ...]  # told only along with `chips`
    unit: str
    money: int
    currency: str
    points: Decimal
    place: int | None
    withdraws: int | None
    withdraws_words: str  # that entry, for a reader who sees no numbers
    withdrawn: bool
    closes: tuple[int, ...]
    answers: str  # the note of the dispute that it answers
    is_open: bool  # a dispute that no standing decision answers
    leaves_adjustment: bool  # a dismissal, in spite of which an earlier ruling there changes the result

    @property
    def summary(self) -> str:
        """To stand beside its finding."""
        summary = f"{self.decision.capitalize()} by {self.author}: {self.note}"
        return f"{_sentence(summary)} {_STILL_ADJUSTED}" if self.leaves_adjustment else summary

    @property
    def text(self) -> str:
        return self._text(f"This withdraws {self.withdraws_words}.")

    @property
    def numbered_text(self) -> str:
        """For a list from which the organiser picks one by its number."""
        return f"{self.number}. {self._text(f'Ruling {self.withdraws} is withdrawn.')}"

    @property
    def effects(self) -> list[str]:
        sentences = []
        gains = []
        if self.chips:
            gains.append(f"{format_money(self.chips, self.unit)} in chips")
        if self.money:
            gains.append(f"{format_money(self.money, self.currency)} in money")
        if gains:
            sentences.append(f"{self.player} gets {' and '.join(gains)} from {self.payer or 'all the others'}.")
        for debt in self.more_debts if self.chips else ():
            sentences.append(f"{debt.player} gets {format_money(debt.chips, self.unit)} in chips from {debt.payer}.")
        if self.points:
            sentences.append(f"{self.player} gets {self.points} points.")
        if self.place:
            sentences.append(f"{self.player} is placed {ordinal(self.place)}.")
        return sentences

    @property
    def place_words(self) -> str:
        if self.whole_game:
            return "the game"
        return f"hand {self.hand}" if self.hand else "the hand"

    @property
    def subject(self) -> str:
        if self.code:
            return f'"{catalogue()[self.code].title}" in {self.place_words}'
        if self.answers:
            return f'the dispute "{self.answers}" on {self.place_words}'
        return f"an entry on {self.place_words}" if self.decision == "withdrawn" else self.place_words

    def outcome(self, withdrawing: str) -> list[str]:
        """Its effects, and what becomes of earlier rulings."""
        sentences = self.effects
        if self.withdraws:
            sentences.append(withdrawing)
        if self.leaves_adjustment:
            sentences.append(_STILL_ADJUSTED)
        return sentences

    def _text(self, withdrawing: str) -> str:
        sentences = [
            f"{self.decision.capitalize()}: {self.subject} ({self.author}, {self.made_at:%Y-%m-%d %H:%M}).",
            _sentence(self.note),
            *self.outcome(withdrawing),
        ]
        if self.withdrawn:
            sentences.append("Since withdrawn.")
        if self.is_open:
            sentences.append("No ruling yet.")
        return " ".join(sentences)

    def as_json(self) -> dict[str, Any]:
        differing = {
            "ruling": self.number,
            "from": self.payer,
            "chips": exact(self.chips),
            "money": exact(self.money),
            "open": self.is_open,
            "closes": list(self.closes),
            "more_debts": [
                {"player": debt.player, "from": debt.payer, "chips": exact(debt.chips)} for debt in self.more_debts
            ],
        }
        return {key: differing[key] if key in differing else getattr(self, key) for key in RULING_KEYS}


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?", "!")) else f"{text}."


def _in_words(ruling: Ruling) -> str:
    return f'the {"dispute" if ruling.decision == "disputed" else "ruling"} "{ruling.note}"'


def ruling_view(league: League, result: Result, ruling: Ruling) -> RulingView:
    (number,) = league.database.column("SELECT any_value(number) FROM hands WHERE hand = $hand", hand=ruling.hand)
    people = league.people
    stands = ruling in in_force(result.rulings)
    closed = [] if ruling.decision == "disputed" else closed_by(ruling, result.rulings)
    named = [ruling.account, *(key for debt in ruling.transfers for key in (debt.account, debt.payer))]
    return RulingView(
        number=ruling.number,
        game=result.game,
        game_label=result.label,
        day=result.day,
        hand=None if ruling.whole_game else number,
        hand_key=ruling.hand,
        step=ruling.step,
        whole_game=ruling.whole_game,
        decision=ruling.decision,
        code=ruling.code or None,
        made_at=ruling.made_at and local(ruling.made_at, league.zone),
        author=ruling.author,
        note=ruling.note,
        player=people[ruling.account].name if ruling.account else None,
        payer=people[ruling.payer].name if ruling.payer else None,
        people=tuple(dict.fromkeys(people[key] for key in named if key)),
        chips=ruling.chips,
        more_debts=tuple(
            DebtView(people[debt.account].name, people[debt.payer].name, debt.chips) for debt in ruling.more_debts
        ),
        unit=result.unit,
        money=ruling.money,
        currency=result.currency,
        points=ruling.points,
        place=ruling.place,
        withdraws=ruling.withdraws,
        withdraws_words=next(
            (_in_words(each) for each in result.rulings if each.number == ruling.withdraws), "another"
        ),
        withdrawn=not stands and ruling.decision != "withdrawn",
        closes=tuple(dispute.number for dispute in closed),
        answers=closed[-1].note if ruling.closes and closed else "",
        is_open=ruling in open_disputes(result.rulings),
        leaves_adjustment=stands and ruling.decision == "dismissed" and bool(left_in_place(ruling, result.rulings)),
    )


def game_rulings(league: League, result: Result) -> list[RulingView]:
    return [ruling_view(league, result, ruling) for ruling in result.rulings]


def decision_on(league: League, result: Result, finding: Finding) -> RulingView | None:
    """The latest ruling that stands on this finding."""
    for ruling in reversed(decisions(result.rulings)):
        if (ruling.hand, ruling.code) == (finding.hand_key, finding.code):
            subject = subject_of(ruling, subjects_of(league.database, league.people, result, ruling.hand))
            if subject and subject.player == (finding.player or ""):
                return ruling_view(league, result, ruling)
    return None


def hand_rulings(league: League, hand_row: Row) -> list[RulingView]:
    (key,) = league.holding([hand_row["game"]])
    rulings = [
        ruling for ruling in league.games[key].rulings if ruling.hand == hand_row["hand"] and not ruling.whole_game
    ]
    results = league.results([key], check=False) if rulings else []
    return [ruling_view(league, result, ruling) for result in results for ruling in rulings]


def disputes_and_rulings(league: League) -> list[RulingView]:
    """Newest first."""
    results = league.results([key for key, game in league.games.items() if game.rulings], check=False)
    rulings = [ruling for result in results for ruling in game_rulings(league, result)]
    return sorted(rulings, key=lambda ruling: -ruling.number)
