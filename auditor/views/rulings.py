"""Disputes and rulings, with their people named and their times local."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from typing import Any

from auditor.checks.findings import Finding, catalogue
from auditor.league.journal import Ruling
from auditor.league.league import League
from auditor.league.results.model import Result, ordinal
from auditor.league.results.rulings import in_force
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
)


@dataclass(frozen=True, kw_only=True)
class RulingView:
    number: int
    game: str
    game_label: str
    hand: str | None  # the site's number; None for a ruling on a whole game
    hand_key: str
    decision: str
    code: str | None
    made_at: datetime | None
    author: str
    note: str
    player: str | None  # who gets the adjustment
    payer: str | None  # None if all the others pay
    chips: int
    unit: str
    money: int
    currency: str
    points: Decimal
    place: int | None
    withdraws: int | None
    withdrawn: bool
    is_open: bool  # a dispute, on whose hand no later decision stands

    @property
    def summary(self) -> str:
        """To stand beside its finding."""
        return f"{self.decision.capitalize()} by {self.author}: {self.note}"

    @property
    def text(self) -> str:
        subject = f"hand {self.hand}" if self.hand else "the game"
        if self.code:
            subject = f'"{catalogue()[self.code].title}" in {subject}'
        sentences = [
            f"{self.number}. {self.decision.capitalize()}: {subject} ({self.author}, {self.made_at:%Y-%m-%d %H:%M}).",
            self.note if self.note.endswith((".", "?", "!")) else f"{self.note}.",
        ]
        gains = []
        if self.chips:
            gains.append(f"{format_money(self.chips, self.unit)} in chips")
        if self.money:
            gains.append(f"{format_money(self.money, self.currency)} in money")
        if gains:
            sentences.append(f"{self.player} gets {' and '.join(gains)} from {self.payer or 'all the others'}.")
        if self.points:
            sentences.append(f"{self.player} gets {self.points} points.")
        if self.place:
            sentences.append(f"{self.player} is placed {ordinal(self.place)}.")
        if self.withdraws:
            sentences.append(f"Ruling {self.withdraws} is withdrawn.")
        if self.withdrawn:
            sentences.append("Since withdrawn.")
        return " ".join(sentences)

    def as_json(self) -> dict[str, Any]:
        differing = {"ruling": self.number, "from": self.payer, "chips": exact(self.chips), "money": exact(self.money)}
        return {key: differing[key] if key in differing else getattr(self, key) for key in RULING_KEYS}


def ruling_view(league: League, result: Result, ruling: Ruling) -> RulingView:
    (number,) = league.database.column("SELECT any_value(number) FROM hands WHERE hand = $hand", hand=ruling.hand)
    standing = in_force(result.rulings)
    decided = any(
        each.hand == ruling.hand and each.decision != "disputed" and each.number > ruling.number for each in standing
    )
    return RulingView(
        number=ruling.number,
        game=result.game,
        game_label=result.label,
        hand=number,
        hand_key=ruling.hand,
        decision=ruling.decision,
        code=ruling.code or None,
        made_at=ruling.made_at and local(ruling.made_at, league.zone),
        author=ruling.author,
        note=ruling.note,
        player=league.people[ruling.account].name if ruling.account else None,
        payer=league.people[ruling.payer].name if ruling.payer else None,
        chips=ruling.chips,
        unit=result.unit,
        money=ruling.money,
        currency=result.currency,
        points=ruling.points,
        place=ruling.place,
        withdraws=ruling.withdraws,
        withdrawn=ruling not in standing,
        is_open=ruling.decision == "disputed" and ruling in standing and not decided,
    )


def game_rulings(league: League, result: Result) -> list[RulingView]:
    return [ruling_view(league, result, ruling) for ruling in result.rulings]


def decision_on(league: League, result: Result, finding: Finding) -> RulingView | None:
    """The latest ruling that stands on this finding."""
    about = (finding.hand_key, finding.code, finding.player or "")
    for ruling in reversed(in_force(result.rulings)):
        if (ruling.hand, ruling.code, ruling.finding_player) == about:
            return ruling_view(league, result, ruling)
    return None


def hand_rulings(league: League, hand_row: Row) -> list[RulingView]:
    (key,) = league.holding([hand_row["game"]])
    rulings = [ruling for ruling in league.games[key].rulings if ruling.hand == hand_row["hand"]]
    results = league.results([key], check=False) if rulings else []
    return [ruling_view(league, result, ruling) for result in results for ruling in rulings]


def disputes_and_rulings(league: League) -> list[RulingView]:
    """Newest first."""
    results = league.results([key for key, game in league.games.items() if game.rulings], check=False)
    rulings = [ruling for result in results for ruling in game_rulings(league, result)]
    return sorted(rulings, key=lambda ruling: -ruling.number)
