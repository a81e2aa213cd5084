"""What the organiser has declared and decided. No entry is ever changed: a later one overrides it.

Entries name games and hands by hand keys, and people by accounts, since those outlive every new audit.
"""

from datetime import UTC, date, datetime
from decimal import Decimal
from functools import cache
from typing import Annotated, Any, Literal, TypeVar

from pydantic import Field, TypeAdapter

from auditor.league.terms import NO_TERMS, Terms
from auditor.live.passing_on import Case, Words
from auditor.settings_file import Settings
from auditor.store.database import Database
from auditor.store.games import hands_by_key

Kind = Literal["tournament", "cash"]
Event = Literal["", "second chance", "monthly final", "venue final", "quarterly final", "yearly final"]
UNNAMED = "the organiser"  # signs an entry if the league file names nobody


class Entry(Settings):
    number: int = 0
    made_at: datetime | None = None  # UTC
    author: str = ""
    note: str = ""


class Merge(Entry):
    type: Literal["merge"] = "merge"
    accounts: tuple[str, ...]
    name: str = ""


class Split(Entry):
    type: Literal["split"] = "split"
    account: str


class Declaration(Entry):
    """What a game is, which logs make it up, and whatever else the logs cannot say."""

    type: Literal["declaration"] = "declaration"
    games: tuple[str, ...]
    apart: bool = False  # undoes an earlier joining of these games to others
    kind: Kind | None = None
    title: str | None = None
    venue: str | None = None
    event: Event | None = None
    left_out: bool | None = None  # of the season
    terms: Terms = NO_TERMS
    in_cents: bool | None = None  # of a ledger with no log
    field_size: int | None = None  # 0 takes it back, as it does a place or an entrant
    entrants: dict[str, int] = Field(default_factory=dict)  # how many times each bought in
    places: dict[str, int] = Field(default_factory=dict)
    chop: dict[str, int] | None = None
    added: dict[str, int] = Field(default_factory=dict)  # chips, where the log does not show it; negative if taken off
    disqualified: dict[str, bool] = Field(default_factory=dict)  # by account; False undoes it


class AttachedSheet(Entry):
    """Ties the organiser's results file to a game or, with a `day`, makes a game of it that has no log."""

    type: Literal["claimed"] = "claimed"
    source: str
    game: str
    accounts: dict[str, str]  # by the name in the file
    day: date | None = None


class Transfer(Settings):
    """Chips and money go to `account` from `payer`, or else equally from all the others."""

    account: str
    payer: str = ""
    chips: int = 0
    money: int = 0


class ClaimedLedger(Entry):
    """Makes a game of a PokerNow ledger, until its log comes."""

    type: Literal["ledger"] = "ledger"
    source: str
    game: str
    names: dict[str, str]  # by account


class Ruling(Entry):
    """A dispute, a decision or a withdrawal. Its adjustment is for `account`, and is paid as a `Transfer` is."""

    type: Literal["ruling"] = "ruling"
    decision: Literal["disputed", "upheld", "dismissed", "withdrawn"]
    hand: str  # or the game's key
    whole_game: bool = False  # a game's key is also that of its first hand
    step: int | None = None  # of the hand's replay, at which a player disputed it
    code: str = ""
    finding_player: str = ""
    account: str = ""
    payer: str = ""
    chips: int = 0
    money: int = 0
    points: Decimal = Decimal(0)
    place: int | None = None
    withdraws: int | None = None  # the number of an earlier ruling, whose adjustment then lapses
    more_debts: tuple[Transfer, ...] = ()  # if it pays a finding that has several
    closes: tuple[int, ...] | None = None  # disputes; None in release 0.1, where it closed all those on its hand

    @property
    def transfers(self) -> list[Transfer]:
        if not (self.chips or self.money):
            return []
        return [Transfer(account=self.account, payer=self.payer, chips=self.chips, money=self.money), *self.more_debts]

    @property
    def adjusts(self) -> bool:
        return bool(self.chips or self.money or self.points) or self.place is not None


class Penalty(Settings):
    """A warning or worse, given at the table."""

    player: str  # a name, since a newcomer has no account yet
    offence: str
    penalty: str


class KeptRuling(Entry):
    """An answer given at the table, in the words of that time. It changes no result."""

    type: Literal["kept"] = "kept"
    night: date
    words: Words
    case: Case | None = None  # if it is about a hand
    penalty: Penalty | None = None


StoredPayments = tuple[tuple[str, str, int], ...]  # each the account that pays, the one that is paid, and the amount


class PostedLine(Settings):
    account: str
    player: str
    place: int | None
    points: Decimal | None
    net: int | None
    prize: int | None
    balance: int | None
    knockouts: str  # a fraction
    extras: int = 0


class Posted(Entry):
    """A result as it was announced. A later entry for the same game is a correction."""

    type: Literal["posted"] = "posted"
    game: str
    lines: tuple[PostedLine, ...]
    fund: int
    currency: str
    season: str
    venue: str
    event: str
    scores: bool
    buy_in: int = 0
    chip_value: Decimal | None = None
    banker: str = ""
    payments: StoredPayments | None = None  # None if they were not known, and in the postings of release 0.1

    @property
    def is_for_money(self) -> bool:
        return bool(self.buy_in or self.chip_value)


class Paid(Entry):
    type: Literal["paid"] = "paid"
    season: str = ""
    day: date  # any day of that season, by which it is found if it is renamed
    payer: str
    payee: str
    amount: int
    currency: str
    game: str = ""  # whose list it is from, if the game was marked as settled
    left: StoredPayments | None = None  # the rest of the season's list, if this was on it


class Unpaid(Entry):
    """Undoes a payment that was recorded by mistake."""

    type: Literal["unpaid"] = "unpaid"
    payment: int  # its number


class Closed(Entry):
    """A question that is not to be asked again: the game's figures stand as they are."""

    type: Literal["closed"] = "closed"
    game: str
    question: str  # its key
    not_one: tuple[tuple[str, ...], ...] = ()  # each a set of accounts that was suggested as one person


class LeftOutFile(Settings):
    file: str
    line: int
    reason: str
    skipped: bool  # it only may be a log
    ignored: bool = False  # the organiser says that it holds no missing hands


class LeftOut(Entry):
    """All the files that were given with these games' logs, and were not read."""

    type: Literal["left out"] = "left out"
    games: tuple[str, ...]
    files: tuple[LeftOutFile, ...] = ()
    searched: bool = False  # the logs were met in a folder or zip


class Answered(Entry):
    """Accepts or declines what a player sent. Its note is for the sender."""

    type: Literal["answered"] = "answered"
    item: str
    accepted: bool
    dispute: int | None = None  # the number of the one that it opened
    added: bool = False  # it stored a log that the league did not have


class EditedFile(Settings):
    before: str | None  # None if there was no such file
    after: str | None


class Undoable(Entry):
    """One act of the organiser's, with all that it takes to undo it. Its note says what it did."""

    type: Literal["undoable"] = "undoable"
    entries: tuple[int, ...] = ()  # the numbers of those that it added
    files: dict[Literal["league", "rules"], EditedFile] = Field(default_factory=dict)


class Recorded(Entry):
    """An act that the general undo cannot reverse, kept for the history alone. Its note says what it did."""

    type: Literal["recorded"] = "recorded"


class Undone(Entry):
    """Voids earlier entries: the league is read as if they had never been made."""

    type: Literal["undone"] = "undone"
    entries: tuple[int, ...]


AnyEntry = (
    Merge | Split | Declaration | AttachedSheet | ClaimedLedger | Closed | Ruling | Posted | Paid | Unpaid | LeftOut
)
Wanted = TypeVar("Wanted", bound=Entry)


@cache
def _adapter() -> TypeAdapter[Any]:
    return TypeAdapter(
        Annotated[AnyEntry | KeptRuling | Answered | Undoable | Recorded | Undone, Field(discriminator="type")]
    )


class Journal:
    def __init__(self, database: Database) -> None:
        stored: list[Entry] = []
        for row in database.rows("SELECT entry AS number, made_at, author, body FROM journal ORDER BY entry"):
            body = row.pop("body")
            stored.append(_adapter().validate_json(body).model_copy(update=row))
        void: set[int] = set()
        for entry in reversed(stored):  # a voiding can itself be voided
            if isinstance(entry, Undone) and entry.number not in void:
                void.update(entry.entries)
        standing = [entry for entry in stored if entry.number not in void]
        self.entries = [entry for entry in standing if not isinstance(entry, Undoable | Recorded | Undone)]
        self.undoable = [entry for entry in standing if isinstance(entry, Undoable)]
        self.history = [entry for entry in standing if isinstance(entry, Undoable | Recorded)]
        self._follow_new_keys(database)

    def _follow_new_keys(self, database: Database) -> None:
        """A ruling stays with its hand when a better copy gives the hand another key."""
        hands = hands_by_key(database, [ruling.hand for ruling in self.of(Ruling)])
        for index, entry in enumerate(self.entries):
            if isinstance(entry, Ruling) and entry.hand in hands:
                self.entries[index] = entry.model_copy(update={"hand": hands[entry.hand]["hand"]})

    def of(self, kind: type[Wanted]) -> list[Wanted]:
        return [entry for entry in self.entries if isinstance(entry, kind)]


def next_number(database: Database) -> int:
    return int(database.column("SELECT coalesce(max(entry), 0) + 1 FROM journal")[0])


def append_entry(database: Database, entry: AnyEntry | KeptRuling | Answered | Undoable | Recorded | Undone) -> int:
    """Adds the entry, and returns its number."""
    number = next_number(database)
    given = entry.model_copy(update={"type": entry.type})  # so that it counts as set, and is written
    body = given.model_dump_json(exclude_unset=True, exclude={"number", "made_at", "author"})
    now = datetime.now(UTC).replace(tzinfo=None)
    database.insert("journal", [{"entry": number, "made_at": now, "author": entry.author or UNNAMED, "body": body}])
    return number
