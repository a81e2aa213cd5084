"""An import from the dashboard: what it added, what it could not place, and how to take it back."""

from collections.abc import Iterable
from datetime import date
from pathlib import Path
from typing import Literal, NamedTuple

from auditor.intake.files import File, unpack
from auditor.intake.importing import Progress, audit_files
from auditor.intake.stored_files import chosen_rules, copies_of, put_back, take_out
from auditor.league.league import League
from auditor.league.opening import open_league
from auditor.league.undoing import void
from auditor.report import Refusal
from auditor.rules.model import Rules
from auditor.store.database import reading, writing
from parser.errors import UnreadableError
from parser.results.reading import read_claims
from parser.text import decode


class AddedGame(NamedTuple):
    day: date | None
    posted: bool


class Unplaced(NamedTuple):
    """A ledger or a sheet that was understood, but fits no one stored game."""

    file: File
    kind: Literal["ledger", "results"]
    reason: str


class Added(NamedTuple):
    hands: int  # that were not stored before
    games: list[AddedGame]  # oldest first
    new_sources: list[str]
    former_rules: dict[str, str | None]  # of the files that were stored already, and are now judged by other rules
    entries: list[int]  # that it put in the journal
    unplaced: list[Unplaced]
    unread: list[Refusal]  # that may hold hands
    skipped: list[Refusal]

    @property
    def changed_anything(self) -> bool:
        return bool(self.new_sources or self.former_rules or self.entries)


def add_files(database: Path, given: Iterable[File], rules: Rules | None, progress: Progress | None = None) -> Added:
    with open_league(database) as league:
        rules_before = chosen_rules(league.database)
        last_entry = max((entry.number for entry in league.journal.entries), default=0)
        (hands_before,) = league.database.column("SELECT count(*) FROM hands")
    files = [part for file in given for part in unpack(file)]
    report = audit_files(files, database, rules, 1, progress)
    unplaced = _unplaced([each for each in files if isinstance(each, File)], report.unread + report.skipped)
    understood = {each.file.name for each in unplaced}
    with open_league(database) as league:
        rules_now = chosen_rules(league.database)
        games = [league.games[key] for key in league.holding(report.games)]
        return Added(
            hands=league.database.column("SELECT count(*) FROM hands")[0] - hands_before,
            games=[AddedGame(each.day, bool(each.postings)) for each in games],
            new_sources=[source for source in rules_now if source not in rules_before],
            former_rules={source: was for source, was in rules_before.items() if rules_now.get(source, was) != was},
            entries=[entry.number for entry in league.journal.entries if entry.number > last_entry],
            unplaced=unplaced,
            unread=[each for each in report.left_out if each.file not in understood],
            skipped=[each for each in report.skipped if not each.may_be_log and each.file not in understood],
        )


def _unplaced(files: list[File], refusals: list[Refusal]) -> list[Unplaced]:
    reasons = {each.file: each.reason for each in refusals}
    unplaced = []
    for file in (each for each in files if each.name in reasons):
        try:
            claims = read_claims(decode(file.data))
        except UnreadableError:
            continue
        if claims and (kind := claims[0].kind) != "summary":
            unplaced.append(Unplaced(file, kind, reasons[file.name]))
    return unplaced


def take_back(database: Path, added: Added) -> None:
    """Its files go, and those that were stored already get their former rules."""
    if added.entries:
        with writing(database) as opened:
            void(League(opened), added.entries)
    take_out(database, added.new_sources)
    with reading(database) as opened:
        copies = copies_of(opened, added.former_rules)
    if copies:
        put_back(database, [each._replace(chosen_rules=added.former_rules[each.source]) for each in copies])
