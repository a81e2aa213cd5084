"""Which tables are the league's: confirming one or its club, and taking that back."""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from auditor.errors import FloorcallError
from auditor.intake.stored_files import take_out
from auditor.intake.watching.folders import Found, survey
from auditor.intake.watching.storing import game_of
from auditor.intake.watching.tables import Rest, Table, tables_in
from auditor.league.stated.stored import read_stated
from auditor.service.settings import TableChoice, change_settings, read_settings
from auditor.store import sources
from auditor.store.database import reading
from auditor.store.games import night_of


def distinct_tables(found: Iterable[Found]) -> list[Table]:
    """Each in its fullest file, the latest first. A log that its confirmation would not cover is listed too."""
    tables: list[Table] = []
    keys: set[str] = set()
    for table in sorted((table for each in found for table in each.tables), key=lambda table: -table.hands):
        if keys.isdisjoint(table.marks):
            tables.append(table)
            keys.add(table.key)
    return sorted(tables, key=lambda table: table.started_at.timestamp() if table.started_at else 0, reverse=True)


def waiting_tables(database: Path) -> list[Table]:
    """Those in the settings' folders, however old, of which the organiser has said neither yes nor no."""
    settings = read_settings(database)
    tables = distinct_tables(survey(settings.watched_folders, database))
    return [table for table in tables if table.choice(settings.table_choices) is None]


def label(table: Table) -> str:
    night = night_of(table.started_at and table.started_at.replace(tzinfo=None), None)
    return ", ".join(str(part) for part in (table.title, table.club, night) if part)


def confirm(database: Path, table: Table, *, whole_club: bool = False) -> str:
    """Returns the key by which to take it back. A club counts from this table on."""
    if not whole_club:
        key, choice = table.key, TableChoice(counts=True, title=label(table))
    elif table.club and table.started_at:
        title = f"Every table of {table.club}, from {night_of(table.started_at.replace(tzinfo=None), None)}"
        key, choice = table.club_key, TableChoice(counts=True, title=title, since=table.started_at)
    else:
        raise FloorcallError(f"{table.title} is in no Home Game club.", command="Leave out --club.")

    def with_it(choices: Mapping[str, TableChoice]) -> dict[str, TableChoice]:
        refusals = [mark for mark in table.marks & choices.keys() if not choices[mark].counts]
        changed = _without(choices, refusals)
        # A club that counts from an earlier night already must not lose the nights between.
        is_covered = key in changed and table.choice({key: changed[key]})
        return changed if is_covered else changed | {key: choice}

    change_settings(database, table_choices=with_it)
    return key


def keep_out(database: Path, *tables: Table) -> None:
    """Even if their club is the league's. Only a table's key is kept, which says nothing of it."""
    marks = [mark for table in tables for mark in table.marks]
    refusals = {table.key: TableChoice(counts=False) for table in tables}
    _withdraw(database, lambda choices: _without(choices, marks) | refusals)


def take_back(database: Path, key: str) -> None:
    if key not in read_settings(database).table_choices:
        raise FloorcallError(f'Nothing is confirmed as "{key}".', command="`floorcall watch --list` gives the keys.")
    _withdraw(database, lambda choices: _without(choices, {key}))


def _without(choices: Mapping[str, TableChoice], keys: Iterable[str]) -> dict[str, TableChoice]:
    unwanted = set(keys)
    return {key: choice for key, choice in choices.items() if key not in unwanted}


def _withdraw(database: Path, change: Callable[[Mapping[str, TableChoice]], dict[str, TableChoice]]) -> None:
    """Removes what was stored under the former choices alone. Files that were added by hand stay."""
    former: dict[str, TableChoice] = {}

    def changed(present: Mapping[str, TableChoice]) -> dict[str, TableChoice]:
        former.update(present)
        return change(present)

    choices = change_settings(database, table_choices=changed).table_choices  # first, or a watcher would store again
    with reading(database) as opened:
        logs = (row for row in sources.stored_files(opened) if row["games"])
        watched = [row["source"] for row in logs if sources.is_watched(row["name"])]
        texts = {source: sources.name_and_text(opened, source)[1] for source in watched}
    withdrawn = [
        source
        for source, text in texts.items()
        if any(log.table.choice(former) and not log.table.choice(choices) for log in tables_in(text, Rest.ABANDONED))
    ]
    remove_with_ledgers(database, withdrawn)


def remove_with_ledgers(database: Path, logs: list[str]) -> None:
    if not logs:
        return
    take_out(database, logs)
    with reading(database) as opened:
        watched = [each for each in read_stated(opened) if sources.is_watched(each.file)]
        orphans = [each.source for each in watched if not game_of(opened, each.claim)]
    if orphans:
        take_out(database, orphans)
