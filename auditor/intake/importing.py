"""Audits files into the database. The slow work is done with the database closed, and each game is written whole."""

import hashlib
import os
import pickle
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from auditor import __version__
from auditor.errors import FloorcallError
from auditor.intake.claims import ClaimFile, add_claims
from auditor.intake.files import File, find_files
from auditor.intake.games import Game, gather, links
from auditor.intake.season_rules import SeasonRules
from auditor.intake.workers import Workers
from auditor.league.journal import Declaration, Journal
from auditor.partition import Partition
from auditor.pipeline import audit_games
from auditor.report import Refusal, Report, read_report
from auditor.rules.loading import fingerprint, load_rules
from auditor.rules.model import Rules
from auditor.store import sources
from auditor.store.database import Database, database_path, reading, writing
from auditor.store.rows import Batch
from parser.hands import RawHand
from parser.results.reading import read_claims
from parser.sites import cut, is_log
from parser.text import UnreadableError, decode

Progress = Callable[[int, int], None]  # hands done, and hands in all
CHOSEN = "chosen:"  # marks rules that were named for an audit, rather than taken from the season or the site
_HANDS_PER_TASK = 500
_HANDS_PER_WRITE = 20_000
_CHARACTERS_KEPT_IN_MEMORY = 25_000_000  # the files after these wait on disk


def audit(
    paths: Iterable[str | os.PathLike[str]] | str | os.PathLike[str],
    *,
    db: str | os.PathLike[str] | None = None,
    rules: Rules | str | Path | None = None,
    jobs: int | None = 1,
    progress: Progress | None = None,
) -> Report:
    """Audits files, folders and zips, stores the results, and reports on their hands.

    With no `rules`, each log is judged by its own site's. `jobs=None` uses up to four cores if there is enough work.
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
    with importing(database, house, jobs, progress) as run:
        run.take(files)
        run.finish()
    with reading(database) as opened:
        report = read_report(opened, run.names, run.refusals)
    add_claims(database, run.claims, report)
    return report


def stamp(house: Rules | None, seasons: SeasonRules) -> str:
    """What a source was audited under. With the same stamp, it need not be audited again."""
    return f"{__version__} {CHOSEN + fingerprint(house) if house else seasons.fingerprint}"


@contextmanager
def importing(
    database: Path, house: Rules | None, jobs: int | None, progress: Progress | None = None, without: str | None = None
) -> Iterator["Import"]:
    try:
        with tempfile.TemporaryFile() as spool, Workers(audit_games, jobs) as workers:
            yield Import(database, house, spool, workers, progress, without)
    except OSError as error:
        raise FloorcallError(f"The audit could not use its temporary folder: {error.strerror}") from None


class _Waiting(NamedTuple):
    links: Any
    hands: int
    content: tuple[bytes, list[RawHand]] | int  # the packed text and its hands, or their place in the spool


class Import:
    def __init__(
        self, database: Path, house: Rules | None, spool: IO[bytes], workers: Workers[Batch], progress: Progress | None,
        without: str | None,
    ) -> None:  # fmt: skip
        self.without = without  # a source to remove, in the transaction that rebuilds its games
        self.database, self.spool, self.workers, self.progress = database, spool, workers, progress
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
        self.total = self.characters = 0  # hands, and text

    def take(self, files: Iterable[File | Refusal]) -> None:
        for file in files:
            if isinstance(file, Refusal):
                self.refusals.append(file)
                continue
            source = hashlib.sha256(file.data).hexdigest()
            try:
                if source in self.names or self.stored.get(source) == self.stamp or self._read(source, file):
                    self.names.setdefault(source, file.name)
            except UnreadableError as error:
                self.refusals.append(Refusal(file.name, error.reason, error.line, error.foreign and not file.named))

    def _read(self, source: str, file: File) -> bool:
        """Whether it is a log, and not a stated result."""
        self.workers.expect(len(file.data))
        text = decode(file.data)
        try:
            raws = cut(text)
        except UnreadableError:
            if is_log(text) or not (claims := read_claims(text)):
                raise
            self.claims.append(ClaimFile(source, file.name, text, claims, file.named))
            return False
        self.queue(source, text, raws)
        return True

    def queue(self, source: str, text: str, raws: list[RawHand]) -> None:
        self.total += len(raws)
        self.characters += len(text)
        content: tuple[bytes, list[RawHand]] | int = (sources.pack(text), raws)
        if self.characters > _CHARACTERS_KEPT_IN_MEMORY and self.waiting:
            place = self.spool.seek(0, os.SEEK_END)
            pickle.dump(content, self.spool)
            content = place
        self.waiting[source] = _Waiting(sources.link_array(links(raws)), len(raws), content)

    def finish(self) -> None:
        with reading(self.database) as opened:  # findings are to quote the files given, not another copy of them
            for source in sources.overshadowed(opened, list(self.names.keys() - self.waiting.keys()), list(self.names)):
                _, text = sources.name_and_text(opened, source)
                self.queue(source, text, cut(text))
        while self.waiting:  # again only if another import stored part of the same game meanwhile
            with reading(self.database) as opened:
                groups = self._groups(opened, list(self.waiting))
            audited: dict[str, sources.Audited] = {}
            batches: list[Batch] = []
            done = unwritten = 0
            for (finished, hands), batch in self.workers.in_order(self._tasks(groups)):
                audited |= finished
                batches.append(sources.shrunk(batch) if unwritten > _HANDS_PER_WRITE else batch)
                done, unwritten = done + hands, unwritten + hands
                if self.progress:
                    self.progress(min(done, self.total), self.total)
                if finished and unwritten >= _HANDS_PER_WRITE and groups[-1][0] not in finished:
                    self._write(audited, batches)
                    audited, batches, unwritten = {}, [], 0
            self.workers.stop()  # the last write may be the largest, and can use their memory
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
            if isinstance(waiting.content, int):
                self.spool.seek(waiting.content)
                packed, raws = pickle.load(self.spool)
            else:
                packed, raws = waiting.content
            return sources.Audited(self.names[source], packed, waiting.links), raws
        with reading(self.database) as opened:
            name, text = sources.name_and_text(opened, source)
        raws = cut(text)
        return sources.Audited(name, sources.pack(text), sources.link_array(links(raws))), raws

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
