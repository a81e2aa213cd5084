"""What a reader should know about a result beside its figures."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum
from pathlib import PureWindowsPath

from auditor.checks.findings import listed
from auditor.league.people import Person
from auditor.league.results.stays import HandRef
from parser.money import format_money

_MOST_NAMES = 8


class NoteKind(Enum):
    """Each with its wording. A number in braces stands for one of the note's amounts."""

    KIND_GUESSED = "The log does not say that this is a tournament; it is taken for one by how it was played."
    NOT_AUDITED = "Not audited: this result is as {file} states it, with no log behind it."
    LEDGER_IN_CENTS = "The organiser states that the ledger is in cents, so 100 in it counts as 1.00."
    SHEET_OF_THIS_GAME = (
        "{file} was entered as a night of its own. It has this game's night and players, so it is checked against "
        "the log, and not counted beside it."
    )
    LEDGER_AGREES = "The ledger {file} agrees with the hands for every player."
    LEDGER_ANSWERS = "Buy-ins and cash-outs are as the ledger {file} states them, as the log lacks some of the game."

    ONE_TABLE = "This log shows one table, and the tournament may have had more."
    BEGINS_LATE = "The log begins after the start, so anyone who was out before it is not listed."
    QUIT = "{names} left with {0} chips after {hand}, and counts as out from then."
    STACK_TAKEN_OVER = (
        "{people[0].name} sat down with the {0} that {people[1].name} had just left with, so the places before then "
        "are open."
    )
    FROM_UNSEEN_TABLE = "{names} came from a table whose log is not here. Knock-outs there are not counted."
    TO_UNSEEN_TABLE = "{names} left with chips, and no log here shows where to."
    TABLE_LEFT = (
        "The log leaves the table where it last shows {names}, and goes on at another. They had chips then, and it "
        "does not show how long they lasted."
    )
    GONE_AFTER_GAP = "{names} had chips before hands that are missing from the log, which does not show them again."
    STILL_IN = "The log stops at {hand} with {stacks} still in."
    ASK_FOR_LOGS = "Whoever lasted longest at a table has its log, which may fill the open places. Ask them for it."
    NAMES_HIDDEN = (
        "{setting} shows codes in place of the other players' names, and their logs cannot be added to this one. "
        "For a result with names, enter the standings in the tournament's lobby as a night of its own, and leave "
        "this game out of the season."
    )
    STILL_PLAYING = "The game is still going, as far as its log shows. Still in after {hand}: {stacks}."
    OUT_IN_MISSING_HANDS = "{names} went out in hands that are missing from the log."
    FIELD_STATED = "The field of {counts[0]} is as the organiser states it."
    PLAYERS_STATED = "The buy-ins of {names} are as the organiser states them."
    UNNAMED_PLAYERS = (
        "Nobody has named {counts[0]} of the players. Each owes one buy-in, for the organiser to collect, and scores "
        "no points."
    )
    BUY_INS_UNCOUNTED = "The chips show at least {counts[0]} buy-ins, and only {counts[1]} are counted."
    FIELD_SET_ASIDE = "The logs show the whole field, so the players that the organiser stated are set aside."
    PLACES_SET_ASIDE = "The places that the organiser stated for {names} are set aside: the record shows otherwise."

    PLAYED_IN_MISSING_HANDS = "The nets include hands that the log lacks: {changes}."
    ADDED_AS_STATED = "Chips added or taken off where the log does not show it are as the organiser states: {changes}."
    CHANGED_AFTER_FAULT = (
        "After a hand that broke a rule, the stacks are not what that hand paid: {changes}. The nets and payments "
        "follow the hand as it is logged, and the difference is shown as unlogged. A ruling on the hand can move it."
    )
    TOP_UPS_INFERRED = "The buy-ins include {0} in top-ups. The log has them only as stacks that grew."
    CENTS_ON = (
        "The room switched cents on at {hand}, which made 100 chips into 1.00. "
        "Amounts from before then are counted in the same way."
    )
    CENTS_OFF = (
        "The room switched cents off at {hand}, which made 1.00 into 100 chips. "
        "Amounts from before then are counted in the same way."
    )
    CENTS_ON_AND_OFF = (
        "The room switched cents on and off, for the last time at {hand}. 1.00 with cents is 100 chips without them, "
        "and all amounts are counted as the room ended, with cents {setting}."
    )
    RAKE = "The site took {0} in rake. It is given back {setting}."
    PAID_OUT_LESS = "Beside the rake, the hands paid out {0} less than went in. That is shared equally."
    PAID_OUT_MORE = "Beside the rake, the hands paid out {0} more than went in. That is shared equally."
    NO_CHIP_VALUE = "No chip value has been declared, so the payments are in the log's own chips."

    EXPENSE = "{people[0].name} paid {0} for {setting}, which {counts[0]} players share in the payments."
    EXPENSE_NOT_SHARED = 'An expense of {0} is left out: it names "{setting}", which fits no one player of this game.'
    EXPENSE_IN_CHIPS = "An expense of {0} is left out until a chip value is declared."
    ROUNDED = "The payments are rounded to the nearest {0} that keeps them adding up."
    BANKER_UNKNOWN = 'The banker "{setting}" fits no one player, so players pay each other.'

    FIELD_UNKNOWN = "The prizes cannot be worked out until everyone who played is known."
    WINNER_TAKES_ALL = "No payouts have been declared, so the winner takes the whole pool."
    PRIZES_UNCHECKED = "The prizes are as the results file states them. With no buy-in given, they are not checked."
    UNSETTLED = "{cause} No prizes or payments can be given until that is put right."
    PAYOUTS_MISS_POOL = "The payouts add up to {0}, but the pool is {1}."
    TOO_MANY_PAYOUTS = "The payouts are for {counts[0]} places, but only {counts[1]} played."
    CHOP_MISSES_PRIZES = "The chop adds up to {0}, but the top {counts[0]} places pay {1}."
    NOT_IN_CHOP = "{names} finished in the top {counts[0]}, and is not in the chop."
    PLACES_MISS_PRIZES = "The places leave a paid place empty, or fill one twice."
    CHOP_LAPSED = "The chop no longer counts, since it included {names}. The places pay, unless a new one is declared."

    DISQUALIFIED = "Disqualified: {names}. That means last place, with no points or knock-outs."
    DISQUALIFIED_FROM_CASH = "Disqualified: {names}. That means no points. Only a ruling moves what was won or lost."
    WHY_DISQUALIFIED = "Why {names} was disqualified: {reason}"
    FORFEITED = "The {0} that {names} would have had in prizes and bounties is shared equally among the others."
    NAMESAKES = "{counts[0]} players are called {names}, and are counted as different people."

    LEFT_OUT = "This game scores no points: it has been left out."
    FINAL = "This game scores no points: it is a final."
    SMALL_FIELD = "This game scores no points: it had fewer than {counts[0]} players."
    FORMULA_LACKS_VALUE = '{names} has no points yet: the formula needs "{setting}", which is not known.'
    FORMULA_FAILS = "{names} has no points: for this result the formula divides by zero, or has no answer."


# What the organiser can do about a note, and how to do that in a terminal.
_REMEDIES = {
    NoteKind.SHEET_OF_THIS_GAME: ("If it was another game, part the two.", "Run: floorcall declare GAME --apart"),
    NoteKind.STACK_TAKEN_OVER: (
        "If they are one person, say so.",
        'Run: floorcall people merge "{people[1].key}" "{people[0].key}"',
    ),
    NoteKind.NAMES_HIDDEN: ("", "Run: floorcall claim SHEET --live DAY, and floorcall declare GAME --leave-out"),
    NoteKind.UNNAMED_PLAYERS: (
        "Name them if you can.",
        "Run: floorcall declare GAME --player NAME --place NAME=PLACE",
    ),
    NoteKind.BUY_INS_UNCOUNTED: (
        "If someone bought in again, say so.",
        "Run: floorcall declare GAME --player NAME=BUY-INS",
    ),
    NoteKind.BANKER_UNKNOWN: ("Choose the banker again.", "Check `floorcall people`."),
    NoteKind.TOO_MANY_PAYOUTS: ("Payouts by field size would fit any game.", ""),
    NoteKind.NAMESAKES: ("If any of them are one person, say so.", "`floorcall people` shows how."),
}


@dataclass(frozen=True)
class Note:
    """`str()` words it for any reader, and names no folder."""

    kind: NoteKind
    people: Sequence[Person] = ()
    amounts: Sequence[int] = ()
    unit: str = ""  # of the amounts
    counts: Sequence[int] = ()
    hand: HandRef | None = None
    file: str = ""
    setting: str = ""  # a value or a variable of the league's settings
    reason: str = ""  # in the organiser's own words
    cause: "Note | None" = None

    @property
    def advice(self) -> str:
        """For the organiser, in any front end."""
        return self.cause.advice if self.cause else _REMEDIES.get(self.kind, ("", ""))[0]

    @property
    def for_terminal(self) -> str:
        command = _REMEDIES.get(self.kind, ("", ""))[1].format(people=self.people)
        return " ".join(filter(None, (str(self), self.advice, command)))

    def __str__(self) -> str:
        money = [format_money(amount, self.unit) for amount in self.amounts]
        stacks = [f"{person.name} ({stack})" for person, stack in zip(self.people, money, strict=False)]
        changes = [
            f"{person.name} {'+' if amount > 0 else ''}{size}"
            for person, amount, size in zip(self.people, self.amounts, money, strict=False)
        ]
        worded = {
            "names": some_of(list(dict.fromkeys(person.name for person in self.people))),
            "stacks": listed(stacks),
            "changes": some_of(changes),
            "file": PureWindowsPath(self.file).name,
        }
        return self.kind.value.format(*money, **vars(self) | worded)


def while_playing(notes: Sequence[Note]) -> list[Note]:
    """The same notes, for a log that is still growing."""
    return [
        replace(note, kind=NoteKind.STILL_PLAYING) if note.kind == NoteKind.STILL_IN else note
        for note in notes
        if note.kind != NoteKind.ASK_FOR_LOGS
    ]


def some_of(players: Sequence[str]) -> str:
    """A list that stays short."""
    if len(players) > _MOST_NAMES:
        players = [*players[: _MOST_NAMES - 1], f"{len(players) - _MOST_NAMES + 1} others"]
    return listed(players)
