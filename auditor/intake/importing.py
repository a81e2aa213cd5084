"""Audits files into the database. The slow work is done with the database closed, and each game is written whole."""

import hashlib
import os
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from auditor import __version__
from auditor.errors import FloorcallError
from auditor.intake.auditing import audit_games
from auditor.intake.claims import ClaimFile, add_claims
from auditor.intake.files import File, find_files
from auditor.intake.games import Game, gather, links
from auditor.intake.season_rules import SeasonRules
from auditor.intake.workers import in_order
from auditor.league.journal import Declaration, Journal
from auditor.partition import Partition
from auditor.report import Refusal, Report, read_report
from auditor.rules.loading import fingerprint, load_rules, stored_rules
from auditor.rules.model import Rules
from auditor.store import sources
from auditor.store.database import Database, database_path, reading, writing
from auditor.store.rows import Batch
from parser.claims.reading import read_claims
from parser.decoding import UnreadableError, decode
from parser.formats import cut, is_log
from parser.hands import RawHand

Progress = Callable[[int, int], None]  # hands done, and hands in all
_CHOSEN = "chosen:"  # marks rules that were named for an audit, rather than taken from the season or the site
_HANDS_PER_TASK = 500
_HANDS_PER_WRITE = 20_000
_HANDS_KEPT_IN_MEMORY = 30_000  # the files after these wait on disk, and are cut again in their turn
_HANDS_WORTH_A_POOL = 6_000


def audit(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    *,
    db: str | os.PathLike[str] | None = None,
    rules: Rules | str | Path | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    """Audits files, folders and zips, stores the results, and reports on their hands.

    With no `rules`, each log is judged by its own site's. `jobs=None` uses every core if there is enough work.
    """
    database = database_path(db)
    given = [os.fspath(path) for path in ([paths] if isinstance(paths, str | os.PathLike) else paths)]
    house = rules if rules is None or isinstance(rules, Rules) else load_rules(rules)
    report = audit_files(find_files(given, database), database, house, jobs, progress)
    if not (report.hands or report.claims or report.unread):
        report.unread.extend(Refusal(path, "no poker log was found here") for path in given)
    return report


def audit_files(
    files: Iterable[File | Refusal],
    database: Path,
    house: Rules | None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    try:
        with tempfile.TemporaryDirectory(prefix="floorcall-") as spool:
            run = _Import(database, house, Path(spool), progress)
            for file in files:
                run.take(file)
            run.finish(jobs)
    except OSError as error:
        raise FloorcallError(f"The audit could not use its temporary folder: {error.strerror}") from None
    with reading(database) as opened:
        report = read_report(opened, run.names, run.refusals)
    add_claims(database, run.claims, report)
    return report


def stamp(house: Rules | None, seasons: SeasonRules) -> str:
    """What a source was audited under. With the same stamp, it need not be audited again."""
    return f"{__version__} {_CHOSEN + fingerprint(house) if house else seasons.fingerprint}"


def out_of_date(database: Path) -> list[str]:
    """The games audited by an earlier release, or under season rules that have changed since."""
    current = stamp(None, SeasonRules.of_league(database))
    with reading(database) as opened:
        return opened.column(
            """SELECT DISTINCT game FROM game_sources JOIN sources USING (source)
               WHERE audited_under <> $current AND NOT starts_with(audited_under, $chosen)""",
            current=current, chosen=f"{__version__} {_CHOSEN}",
        )  # fmt: skip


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
        yield StoredLog(row["source"], name, text, row["rules"] if _CHOSEN in row["audited_under"] else None)


def audit_logs(database: Path, logs: Iterable[StoredLog], *, without: str | None = None, jobs: int | None = 1) -> None:
    with tempfile.TemporaryDirectory(prefix="floorcall-") as spool:
        runs: dict[str | None, _Import] = {}
        for source, name, text, rules in logs:
            if rules not in runs:
                runs[rules] = _Import(database, stored_rules(rules) if rules else None, Path(spool), None, without)
            runs[rules].names[source] = name
            runs[rules].queue(source, text)
        for run in runs.values():
            run.finish(jobs)
    if without and not runs:
        with writing(database) as opened:
            sources.remove(opened, without)


class _Waiting(NamedTuple):
    links: Any
    hands: int
    content: tuple[str, list[RawHand]] | Path


class _Import:
    def __init__(
        self, database: Path, house: Rules | None, spool: Path, progress: Progress | None, without: str | None = None
    ) -> None:
        self.without = without  # a source to remove, in the transaction that rebuilds its games
        self.database, self.spool, self.progress = database, spool, progress
        seasons = SeasonRules.of_league(database)
        self.house = house or seasons
        self.stamp = stamp(house, seasons)
        with reading(database) as opened:
            self.stored = sources.audited_under(opened)
            declarations = Journal(opened).of(Declaration)
        self.kinds = {game: entry.kind for entry in declarations if entry.kind for game in entry.games}
        self.claims: list[ClaimFile] = []
        self.names: dict[str, str] = {}  # of each source given
        self.refusals: list[Refusal] = []
        self.waiting: dict[str, _Waiting] = {}
        self.total = 0

    def take(self, file: File | Refusal) -> None:
        if isinstance(file, Refusal):
            self.refusals.append(file)
            return
        source = hashlib.sha256(file.data).hexdigest()
        if source not in self.names and self.stored.get(source) != self.stamp:
            try:
                text = decode(file.data)
                if not is_log(text) and (claims := read_claims(text)):
                    self.claims.append(ClaimFile(source, file.name, text, claims, file.named))
                    return
                self.queue(source, text)
            except UnreadableError as error:
                self.refusals.append(Refusal(file.name, error.reason, error.line, error.foreign and not file.named))
                return
        self.names.setdefault(source, file.name)

    def queue(self, source: str, text: str) -> None:
        raws = cut(text)
        self.total += len(raws)
        content: tuple[str, list[RawHand]] | Path = (text, raws)
        if self.total > _HANDS_KEPT_IN_MEMORY and self.waiting:
            (content := self.spool / source).write_bytes(text.encode())
        self.waiting[source] = _Waiting(sources.link_array(links(raws)), len(raws), content)

    def finish(self, jobs: int | None) -> None:
        with reading(self.database) as opened:  # findings are to quote the files given, not another copy of them
            for source in sources.overshadowed(opened, list(self.names.keys() - self.waiting.keys()), list(self.names)):
                self.queue(source, sources.name_and_text(opened, source)[1])
        jobs = jobs or (os.cpu_count() or 1 if self.total > _HANDS_WORTH_A_POOL else 1)
        while self.waiting:  # again only if another import stored part of the same game meanwhile
            with reading(self.database) as opened:
                groups = self._groups(opened, list(self.waiting))
            audited: dict[str, sources.Audited] = {}
            batches: list[Batch] = []
            done = unwritten = 0
            for (finished, hands), batch in in_order(audit_games, self._tasks(groups), jobs):
                audited |= finished or {}
                batches.append(batch)
                done, unwritten = done + hands, unwritten + hands
                if self.progress:
                    self.progress(min(done, self.total), self.total)
                if finished and unwritten >= _HANDS_PER_WRITE:
                    self._write(audited, batches)
                    audited, batches, unwritten = {}, [], 0
            if audited:
                self._write(audited, batches)

    def _groups(self, opened: Database, given: Sequence[str]) -> list[list[str]]:
        """The given sources, each with all others that share a game with it. The given ones come first."""
        partition: Partition[str] = Partition()
        pairs = sources.related(opened, {source: self.waiting[source].links for source in given})
        for one, other in pairs:
            partition.join(one, other)
        pairs = [pair for pair in pairs if pair[1] != self.without]
        # The longest of the files just given is the one that findings quote.
        first = sorted(given, key=lambda source: -self.waiting[source].hands)
        everyone = dict.fromkeys([*first, *self.names, *sorted(source for _, source in pairs)])
        position = {source: index for index, source in enumerate(given)}
        groups = [group for group in partition.sets(everyone) if group[0] in position]
        return sorted(groups, key=lambda group: position[group[0]])

    def _tasks(
        self, groups: list[list[str]]
    ) -> Iterator[tuple[tuple[dict[str, sources.Audited], int], tuple[Any, ...]]]:
        """Batches of games, labelled with their size and, if the batch ends a group, the sources that it completes."""
        games: list[Game] = []
        finished: dict[str, sources.Audited] = {}
        hands = 0
        for group in groups:
            loaded = {source: self._load(source) for source in group}
            pending = gather({source: raws for source, (_, raws) in loaded.items()})
            for game in pending:
                games.append(game)
                hands += sum(map(len, game))
                if hands >= _HANDS_PER_TASK and game is not pending[-1]:
                    yield ({}, hands), (games, self.house, self.kinds)
                    games, hands = [], 0
            finished |= {source: audited for source, (audited, _) in loaded.items()}
            if hands >= _HANDS_PER_TASK or group is groups[-1]:
                yield (finished, hands), (games, self.house, self.kinds)
                games, finished, hands = [], {}, 0

    def _load(self, source: str) -> tuple[sources.Audited, list[RawHand]]:
        if waiting := self.waiting.get(source):
            if isinstance(waiting.content, Path):
                raws = cut(text := waiting.content.read_bytes().decode())
            else:
                text, raws = waiting.content
            return sources.Audited(self.names[source], text, waiting.links), raws
        with reading(self.database) as opened:
            name, text = sources.name_and_text(opened, source)
        raws = cut(text)
        return sources.Audited(name, text, sources.link_array(links(raws))), raws

    def _write(self, audited: dict[str, sources.Audited], batches: list[Batch]) -> None:
        given = [source for source in audited if source in self.waiting]
        with writing(self.database) as opened:
            stored = sources.audited_under(opened)
            if stored.keys() - self.stored.keys() and not all(
                s in audited for group in self._groups(opened, given) for s in group
            ):
                return
            if self.without:
                sources.remove(opened, self.without)
            sources.replace(opened, audited, batches, self.stamp)
        self.stored |= dict.fromkeys(audited, self.stamp)
        for source in given:
            del self.waiting[source]
