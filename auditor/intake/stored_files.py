"""Taking stored files out of the database and putting them back, which is also how an import is undone."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from auditor.intake.reauditing import StoredLog, audit_again, audit_logs
from auditor.league.stated.stored import store_stated
from auditor.store import sources
from auditor.store.database import Database, reading, writing
from parser.results.reading import read_claims


class Kept(NamedTuple):
    """All that is needed to store a file again as it was."""

    source: str
    name: str
    text: str
    imported_at: datetime
    is_log: bool
    chosen_rules: str | None  # as JSON, if they were named for its audit


def chosen_rules(database: Database) -> dict[str, str | None]:
    """For every stored file, the rules that were named for its audit, if any were."""
    rows = database.rows(
        """SELECT source, min(rules) FILTER (starts_with(audited_under, $chosen)) AS rules
           FROM sources JOIN game_sources USING (source) JOIN games USING (game) GROUP BY source
           UNION ALL SELECT source, NULL FROM claims""",
        chosen=sources.CHOSEN,
    )
    return {row["source"]: row["rules"] for row in rows}


def copies_of(database: Database, wanted: Collection[str]) -> list[Kept]:
    rules = chosen_rules(database)
    stated = {row["source"]: row["text"] for row in database.rows("SELECT source, text FROM claims")}
    copies = []
    for file in sources.stored_files(database):
        if (source := file["source"]) in wanted:
            is_log = source not in stated
            text = sources.name_and_text(database, source)[1] if is_log else stated[source]
            copies.append(Kept(source, file["name"], text, file["imported_at"], is_log, rules[source]))
    return copies


def take_out(database: Path, wanted: Collection[str]) -> list[Kept]:
    """What was decided about their games stays in the journal, and holds again if they are put back."""
    with writing(database) as opened:
        copies = copies_of(opened, wanted)
        games_go_on = opened.column(
            """SELECT game FROM game_sources GROUP BY game
               HAVING count(DISTINCT list_contains($wanted::VARCHAR[], source)) > 1""",
            wanted=list(wanted),
        )
        if not games_go_on:  # so nothing needs auditing again
            for each in copies:
                sources.remove(opened, each.source)
            return copies
    for each in copies:
        with reading(database) as opened:  # taking one file out can rename the games of the next
            games = opened.column("SELECT game FROM game_sources WHERE source = $source", source=each.source)
        audit_again(database, games, without=each.source)
    return copies


def put_back(database: Path, files: Sequence[Kept]) -> None:
    audit_logs(database, _logs(files))
    with writing(database) as opened:
        for each in files:
            if not each.is_log:
                store_stated(opened, each.source, each.name, each.text, read_claims(each.text))
            sources.set_imported_at(opened, each.source, each.imported_at)


def _logs(files: Iterable[Kept]) -> list[StoredLog]:
    return [StoredLog(each.source, each.name, each.text, each.chosen_rules) for each in files if each.is_log]
