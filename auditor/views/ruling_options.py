"""What the organiser can rule on in a hand or a game, with the adjustment that the audit suggests."""

from typing import NamedTuple

from auditor.checks.findings import catalogue
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.league.results.subjects import Subject, subjects_of
from auditor.store.database import Row


class RulingOption(NamedTuple):
    """People are given by their keys."""

    label: str
    code: str = ""
    about: str = ""  # the player of the finding
    payee: str = ""
    payer: str = ""
    chips: int = 0


def ruling_options(league: League, hand_row: Row, result: Result) -> list[RulingOption]:
    subjects = subjects_of(league.database, league.people, result, hand_row["hand"])
    return _options(league, subjects) or [RulingOption("The dispute")]


def game_ruling_options(league: League, result: Result) -> list[RulingOption]:
    subjects = subjects_of(league.database, league.people, result, result.game)
    return [*_options(league, [each for each in subjects if each.on_game]), RulingOption("The game as a whole")]


def _options(league: League, subjects: list[Subject]) -> list[RulingOption]:
    """One for each debt of a finding, or else for the finding itself."""
    people = league.people
    options = []
    for subject in subjects:
        if subject.is_note:
            continue
        title = catalogue()[subject.code].title
        label = f"{title} ({subject.player})" if subject.player else title
        option = RulingOption(label, subject.code, about=subject.account)
        options += [
            option._replace(
                label=f"{label}: {people[debt.payer].name} owes {people[debt.account].name}",
                payee=debt.account,
                payer=debt.payer,
                chips=debt.chips,
            )
            for debt in subject.debts
        ] or [option]
    return list(dict.fromkeys(options))
