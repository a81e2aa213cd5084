"""A game's result. Amounts are in hundredths, and None means unknown or not applicable."""

from dataclasses import dataclass, field, replace
from datetime import date, datetime
from decimal import Decimal
from fractions import Fraction
from typing import Any, Literal, NamedTuple

from auditor.checks.findings import Finding, Quote
from auditor.league.account import Account
from auditor.league.games import game_label
from auditor.league.journal import Kind, Posted, Ruling
from auditor.league.people import Person
from auditor.league.results.changes import Change
from auditor.league.results.debts import HandDebt
from auditor.league.results.notes import Note
from auditor.league.results.question import ALL_FIGURES, Figures, Question, QuestionKind
from auditor.league.results.stays import HandRef
from auditor.league.terms import NO_TERMS, Terms
from parser.money import CURRENCY_OF_SIGN

PlaceSource = Literal["hands", "site", "organiser", "ruling"]
FUND = Person(Account("fund"), "Season fund")
RESULTS = "results"  # stands as the profile of a finding about a result, which is the same under every house


class Trace(NamedTuple):
    """One step in how a figure came about."""

    what: str
    amount: int | None
    hand: HandRef


class Payment(NamedTuple):
    payer: Person
    payee: Person
    amount: int


class Correction(NamedTuple):
    made_at: datetime | None
    author: str
    note: str
    changes: list[Change]


@dataclass
class PlayerResult:
    person: Person
    hands: int = 0
    net: int | None = None  # a cash game's in its own unit; a tournament's in money
    balance: int | None = None  # money that they are owed, or owe if it is negative
    extras: int = 0  # the part of that which comes from shared expenses and rounding
    points: Decimal | None = None
    ruled_points: Decimal = Decimal(0)  # the part of those that rulings gave
    guest: bool = False
    stated: bool = False  # that they played, or how often they bought in, is the organiser's word
    disqualified: bool = False
    trace: list[Trace] = field(default_factory=list)
    unadjusted: dict[str, Any] = field(default_factory=dict)  # the figures that rulings changed, as they were

    place: int | None = None
    place_from: PlaceSource | None = None
    deciding_hand: HandRef | None = None
    entries: int | None = None
    rebuys: int = 0
    add_ons: int = 0
    knockouts: Fraction = Fraction(0)
    last_knockout: HandRef | None = None
    knocked_out: int = 0  # how many of their entries another player ended
    cost: int | None = None
    prize: int | None = None
    bounties: int = 0

    bought_in: int | None = None
    inferred: int = 0  # the part of that which the log shows only as a larger stack
    cashed_out: int | None = None
    stack: int = 0  # the part of that which was still on the table when the log ended
    unlogged: int = 0  # what the stack gained or lost beyond what a faulty hand is logged to have paid
    rake_paid: int = 0
    rake_back: int = 0

    @property
    def buy_ins(self) -> int:
        return (self.entries or 1) + self.rebuys

    @property
    def last_traced_hand(self) -> HandRef | None:
        return self.trace[-1].hand if self.trace else None


@dataclass
class Result:
    game: str
    logged_keys: list[str]  # of the logged games that make it up; none for a result that was only stated
    kind: Kind
    title: str
    started_at: datetime | None  # in the organiser's zone
    day: date | None  # a night that crosses midnight is one night
    unit: str = ""  # of the chips
    currency: str = ""  # of prizes and payments
    venue: str = ""
    event: str = ""
    left_out: bool = False
    terms: Terms = NO_TERMS
    stakes_stated: bool = False  # by the organiser or the season, even if as none
    chop: dict[Person, int] = field(default_factory=dict)
    whole_field: bool = True  # everyone who played is listed
    played_out: bool = True  # the logs hold the end of the game
    field_size: int = 0
    paid_places: int | None = None
    prizes_by_place: list[int] = field(default_factory=list)  # by the declared terms, before any chop
    players: list[PlayerResult] = field(default_factory=list)
    rake: int = 0
    added_in_doubt: dict[Person, int] = field(default_factory=dict)  # in the gaps that the stacks do not settle
    by_ledger: bool = False  # a ledger gave the sums that the log left in doubt
    fund: int = 0
    payments: list[Payment] | None = None
    ruled_payments: list[Payment] = field(default_factory=list)  # what rulings move, which the balances include
    unruled_debts: list[HandDebt] = field(default_factory=list)  # which they do not
    banker: Person | None = None
    handles: dict[Person, str] = field(default_factory=dict)  # where to pay people; shown only beside money
    first_order: list[Account] = field(default_factory=list)  # of the players, before they are sorted
    unsettled: Note | None = None  # why the declared terms do not fit
    notes: list[Note] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)  # of the result; the hands' own are in the database
    rulings: list[Ruling] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)  # those that are still open

    season: str = ""
    scores: bool = False
    posted_at: datetime | None = None
    corrections: list[Correction] = field(default_factory=list)
    pending: list[Change] = field(default_factory=list)  # how the posted figures would change, if that were accepted
    if_accepted: Posted | None = None

    @property
    def entries(self) -> int:
        """The field, and its re-entries."""
        return self.field_size + sum((player.entries or 1) - 1 for player in self.players)

    @property
    def is_final(self) -> bool:
        return self.event.endswith("final")

    @property
    def in_chips(self) -> bool:
        """Whether it is a cash game whose balances are no money, since its chips were given no value."""
        return self.kind == "cash" and self.terms.chip_value is None and self.unit not in CURRENCY_OF_SIGN.values()

    @property
    def audited(self) -> bool:
        return bool(self.logged_keys)

    @property
    def complete(self) -> bool:
        unchecked = {finding.code for finding in self.findings if finding.entry.unchecked}
        if self.by_ledger:  # the hands cannot confirm it, which the verdict says, but no figure is missing
            unchecked.discard("stacks.ledger-unchecked")
        if not self.whole_field or unchecked:
            return False
        return self.kind == "cash" or all(player.place for player in self.players)

    @property
    def provisional_figures(self) -> list[Figures]:
        """Those that hang on an open question."""
        return [figures for figures in ALL_FIGURES if any(figures in each.hangs for each in self.questions)]

    @property
    def provisional(self) -> bool:
        return bool(self.provisional_figures)

    @property
    def may_go_on(self) -> bool:
        """Whether more hands may arrive from a watched folder."""
        return any(question.kind == QuestionKind.OVER for question in self.questions)

    @property
    def label(self) -> str:
        return game_label(self.day, self.title)

    @property
    def parties(self) -> set[Person]:
        """Whoever played, pays or is paid."""
        payments = self.payments or ()
        return {each.person for each in self.players} | {who for each in payments for who in (each.payer, each.payee)}

    def player(self, person: Person) -> PlayerResult | None:
        return next((player for player in self.players if player.person == person), None)

    def add_finding(
        self,
        code: str,
        at: Quote,
        message: str,
        player: Person | None = None,
        hand: HandRef | None = None,
        *,
        expected: int | None = None,
        actual: int | None = None,
    ) -> None:
        finding = Finding.of(code, at.line, message, player.name if player else None, expected, actual)
        quotes = (at,) if at.text else ()
        finding = replace(finding, file=at.file, quotes=quotes, profile=RESULTS, game=self.game, hand_key=self.game)
        if hand:
            finding = replace(finding, hand=hand.number or None, hand_key=hand.key)
        self.findings.append(finding)


def ordinal(place: int) -> str:
    if place % 100 in (11, 12, 13):
        return f"{place}th"
    return str(place) + {1: "st", 2: "nd", 3: "rd"}.get(place % 10, "th")
