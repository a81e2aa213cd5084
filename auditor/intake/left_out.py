"""Remembers which files an audit could not read, so that a later verdict from the database alone still says so."""

from collections import defaultdict
from collections.abc import Mapping
from pathlib import Path, PurePath

from auditor.league.journal import LeftOut, LeftOutFile
from auditor.league.league import League
from auditor.league.left_out import NOTHING_LEFT_OUT, files_left_out, record_left_out
from auditor.report import Report
from auditor.store.database import Database, writing


def remember_left_out(path: Path, report: Report, names: Mapping[str, str], *, searched: bool) -> None:
    """An audit replaces what is known of its games, but one of named files cannot vouch for a folder or a zip."""
    with writing(path) as database:
        league = League(database)
        recorded = files_left_out(league)
        read = {*names.values(), *report.claims}
        found = _files_by_game(database, report, names)
        audited = set(report.games)
        wanted = {}
        for game in sorted(audited | recorded.keys()):
            before = recorded.get(game, NOTHING_LEFT_OUT)
            replaced = game in audited and (searched or not before.searched)
            ignored = {each.file for each in before.files if each.ignored}
            files = {each.file: each for each in before.files if not (replaced or each.file in read)}
            files |= {each.file: each.model_copy(update={"ignored": each.file in ignored}) for each in found[game]}
            wanted[game] = LeftOut(
                games=(game,), files=tuple(files.values()), searched=searched if replaced else before.searched
            )
        record_left_out(league, wanted)


def _files_by_game(database: Database, report: Report, names: Mapping[str, str]) -> dict[str, list[LeftOutFile]]:
    """A file counts against the games of the nearest folder that has any, so that other nights keep their verdicts."""
    games_under: dict[PurePath, set[str]] = defaultdict(set)
    for row in database.rows(
        "SELECT game, source FROM game_sources WHERE source IN (SELECT unnest($sources::VARCHAR[]))",
        sources=list(names),
    ):
        for folder in PurePath(names[row["source"]]).parents:
            games_under[folder].add(row["game"])
    files: dict[str, list[LeftOutFile]] = defaultdict(list)
    for each in report.left_out:
        near = (games_under[folder] for folder in PurePath(each.file).parents if folder in games_under)
        for game in next(near, report.games):
            files[game].append(LeftOutFile(file=each.file, line=each.line, reason=each.reason, skipped=each.skipped))
    return files
