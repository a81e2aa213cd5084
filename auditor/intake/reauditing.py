"""Audits again from the logs that the database holds."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from auditor.intake.house_rules import SeasonRules, house_rules
from auditor.intake.importing import Import, Progress, importing
from auditor.league.declared import out_of_line, read_declared, roster_beside
from auditor.rules.loading import fingerprint, site_rules, stored_rules
from auditor.store import sources
from auditor.store.database import Database, Row, reading, writing
from parser.sites import SITES, split


def out_of_date(database: Path) -> list[str]:
    """The games audited under season rules, or with a roster, that have changed since."""
    rules = SeasonRules(database)
    with reading(database) as opened:
        declared = read_declared(opened, roster_beside(database))
        return sorted({*under_other_rules(opened, rules), *out_of_line(opened, declared)})


def under_other_rules(database: Database, seasons: SeasonRules) -> list[str]:
    """The games that follow their season, and were not audited under the rules that `seasons` gives them."""
    rows = database.rows(
        """SELECT DISTINCT game, site, started_at, rules
           FROM games JOIN game_sources USING (game) JOIN sources USING (source)
           WHERE audited_under <> $current AND NOT starts_with(audited_under, $chosen) ORDER BY started_at, game""",
        current=seasons.stamp,
        chosen=sources.CHOSEN,
    )

    def is_as_due(row: Row) -> bool:
        """The stamp stands for every season at once, so most games with an old one need no new audit."""
        due = seasons.house_at(row["started_at"]) or site_rules(SITES[row["site"]].profile)
        return fingerprint(stored_rules(row["rules"])) == fingerprint(due)

    return [row["game"] for row in rows if not is_as_due(row)]


def audit_again(database: Path, games: Sequence[str], *, without: str | None = None) -> None:
    """From the stored logs, under the rules that they were last audited by. The source `without` is removed."""
    with reading(database) as opened:
        logs = [log for log in stored_logs(opened, games) if log.source != without]
    audit_logs(database, logs, without=without)


class StoredLog(NamedTuple):
    source: str
    name: str
    text: str
    chosen_rules: str | None  # as JSON, if they were named for its audit


def stored_logs(database: Database, games: Sequence[str]) -> Iterator[StoredLog]:
    for row in database.rows(
        """SELECT source, name, audited_under, min(rules) AS rules FROM games JOIN game_sources USING (game)
           JOIN sources USING (source) WHERE game IN (SELECT unnest($games::VARCHAR[])) GROUP BY ALL ORDER BY name""",
        games=list(games),
    ):
        name, text = sources.name_and_text(database, row["source"])
        chosen = row["audited_under"].startswith(sources.CHOSEN)
        yield StoredLog(row["source"], name, text, row["rules"] if chosen else None)


def audit_logs(
    database: Path,
    logs: Iterable[StoredLog],
    *,
    without: str | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> None:
    with ExitStack() as stack:
        runs: dict[str | None, Import] = {}
        for source, name, text, rules in logs:
            if rules not in runs:
                house = house_rules(database, stored_rules(rules) if rules else None)
                runs[rules] = stack.enter_context(
                    importing(database, house, jobs=jobs, progress=progress, without=without)
                )
            runs[rules].workers.expect(len(text))
            runs[rules].queue(source, name, text, split(text))
        for rules in sorted(runs, key=lambda rules: rules or ""):  # in a game with logs under both, chosen rules win
            runs[rules].finish()
    if without and not runs:
        with writing(database) as opened:
            sources.remove(opened, without)
