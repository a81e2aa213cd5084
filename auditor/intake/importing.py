"""Audits files into the database. The slow work is done with the database closed, and each game is written whole."""

import hashlib
import os
import pickle
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any, NamedTuple

from auditor.errors import FloorcallError
from auditor.gathering.games import gather, links
from auditor.intake.claims import ClaimFile, add_claims, with_verdict
from auditor.intake.files import File, find_files
from auditor.intake.house_rules import HouseRules, house_rules
from auditor.intake.left_out import remember_left_out
from auditor.intake.possible_logs import not_a_log
from auditor.intake.workers import Workers
from auditor.league.declared import bring_into_line, out_of_line, read_declared, roster_beside
from auditor.league.journal import Journal, LeftOut
from auditor.league.people import Member
from auditor.partition import Partition
from auditor.replay.declared import NOTHING_DECLARED
from auditor.replay.game import Game
from auditor.report import Refusal, Report, read_report
from auditor.rules.loading import load_rules
from auditor.rules.model import Rules
from auditor.store import sources
from auditor.store.database import Database, database_path, reading, writing
from auditor.store.packing import pack
from auditor.store.rows import audit_games
from auditor.store.schema import Batch
from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.sites import is_log, split
from parser.text import decode

Progress = Callable[[int, int], None]  # hands done, and hands in all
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
    report = import_paths(given, database, rules=rules, jobs=jobs, progress=progress)
    return with_verdict(database, report)


def import_paths(
    given: Sequence[str],
    database: Path,
    *,
    rules: Rules | str | Path | None,
    jobs: int | None,
    progress: Progress | None,
) -> Report:
    """`audit` without the findings on games' results, for a caller that goes on to work out the results itself."""
    house = rules if rules is None or isinstance(rules, Rules) else load_rules(rules)
    report = _import_files(find_files(given, database), database, house, jobs, progress)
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
    return with_verdict(database, _import_files(files, database, house, jobs, progress))


def _import_files(
    files: Iterable[File | Refusal], database: Path, house: Rules | None, jobs: int | None, progress: Progress | None
) -> Report:
    with importing(database, house_rules(database, house), jobs=jobs, progress=progress) as run:
        run.take(files)
        run.finish()
    with reading(database) as opened:
        report = read_report(opened, run.names, run.refusals)
        left_out_before = Journal(opened).of(LeftOut)
    add_claims(database, run.claims, report)
    if report.games and (report.left_out or left_out_before):
        remember_left_out(database, report, run.names, searched=run.searched)
    return report


@contextmanager
def importing(
    database: Path,
    rules: HouseRules,
    *,
    jobs: int | None,
    progress: Progress | None = None,
    without: str | None = None,
    roster: Sequence[Member] | None = None,
) -> Iterator["Import"]:
    """`without` is a source to remove, in the transaction that rebuilds its games.

    `roster` is for a draft, which has no league file beside it.
    """
    roster = roster_beside(database) if roster is None else roster
    try:
        with tempfile.TemporaryFile() as spool, Workers(audit_games, jobs) as workers:
            yield Import(database, rules, roster, spool=spool, workers=workers, progress=progress, without=without)
    except OSError as error:
        raise FloorcallError(f"The audit could not use its temporary folder: {error.strerror}") from None


class _Waiting(NamedTuple):
    links: Any
    precedence: float  # of copies that are equally complete, the one with the highest is counted and quoted
    content: tuple[bytes, list[RawHand]] | int  # the packed text and its hands, or their place in the spool


class _Label(NamedTuple):
    """What this process remembers of a task."""

    finished: dict[str, sources.Audited]  # the sources whose last games are in it
    hands: int


def _with_new_keys(logs: dict[str, sources.Audited], games: list[Game]) -> dict[str, sources.Audited]:
    """A log also links to the keys that better copies have given its hands."""
    new_keys: dict[str, list[str]] = defaultdict(list)
    for copy in (copy for game in games for hand in game.hands() for copy in hand if copy.former_key):
        new_keys[copy.source].append(copy.raw.key)
    for source, keys in new_keys.items():
        logs[source] = logs[source]._replace(links=sources.link_array([*logs[source].links.to_pylist(), *keys]))
    return logs


class Import:
    def __init__(
        self,
        database: Path,
        rules: HouseRules,
        roster: Sequence[Member],
        *,
        spool: IO[bytes],
        workers: Workers[Batch],
        progress: Progress | None,
        without: str | None,
    ) -> None:
        self.database = database
        self.rules = rules
        self.roster = roster
        self.spool = spool
        self.workers = workers
        self.progress = progress
        self.without = without
        self.stored: dict[str, str] = {}  # each source's stamp
        self.declared = NOTHING_DECLARED
        if database.exists():
            with reading(database) as opened:
                self.stored = sources.audited_under(opened)
                self.declared = read_declared(opened, roster)
        self.claims: list[ClaimFile] = []
        self.names: dict[str, str] = {}  # of each source given
        self.refusals: list[Refusal] = []
        self.searched = False  # a folder or a zip
        self.waiting: dict[str, _Waiting] = {}
        self.total_hands = 0
        self.characters = 0

    def take(self, files: Iterable[File | Refusal]) -> None:
        for file in files:
            if isinstance(file, Refusal):
                self.refusals.append(file)
                continue
            self.searched |= not file.named
            source = hashlib.sha256(file.data).hexdigest()
            if source in self.names or self.stored.get(source) == self.rules.stamp_of(source):
                self.names.setdefault(source, file.name)
                continue
            try:
                self._read(source, file)
            except UnreadableError as error:
                if error.foreign:
                    self.refusals.append(not_a_log(file.name, file.data, error.reason, named=file.named))
                else:
                    self.refusals.append(Refusal(file.name, error.reason, error.line))

    def _read(self, source: str, file: File) -> None:
        self.workers.expect(len(file.data))
        text = decode(file.data)
        try:
            raws = split(text)
        except UnreadableError:
            from parser.results.reading import read_claims  # slow to import, and most nights have only logs

            if is_log(text) or not (claims := read_claims(text)):
                raise
            self.claims.append(ClaimFile(source, file.name, text, claims, file.named))
        else:
            self.queue(source, file.name, text, raws)

    def queue(self, source: str, name: str, text: str, raws: list[RawHand], precedence: float | None = None) -> None:
        """Unless it is given a `precedence`, a longer log comes before a shorter."""
        self.names[source] = name
        self.total_hands += len(raws)
        self.characters += len(text)
        content: tuple[bytes, list[RawHand]] | int = (pack(text.encode()), raws)
        if self.characters > _CHARACTERS_KEPT_IN_MEMORY and self.waiting:
            place = self.spool.seek(0, os.SEEK_END)
            pickle.dump(content, self.spool)
            content = place
        precedence = len(raws) if precedence is None else precedence
        self.waiting[source] = _Waiting(sources.link_array(links(raws)), precedence, content)

    def finish(self) -> None:
        self._queue_overshadowed()
        while self.waiting:  # again only if another import stored part of the same game meanwhile
            groups = [list(self.waiting)]
            if len(self.waiting) > 1 or self.database.exists():  # a first log has no relatives to look for
                with reading(self.database) as opened:
                    groups = self._groups(opened, list(self.waiting))
            audited: dict[str, sources.Audited] = {}
            batches: list[Batch] = []
            done = unwritten = 0
            for (finished, hands), batch in self.workers.in_order(self._tasks(groups)):
                audited |= finished
                batches.append(sources.shrunk(batch) if unwritten > _HANDS_PER_WRITE else batch)
                done += hands
                unwritten += hands
                if self.progress:
                    self.progress(min(done, self.total_hands), self.total_hands)
                if finished and unwritten >= _HANDS_PER_WRITE and groups[-1][0] not in finished:
                    self._write(audited, batches)
                    audited, batches = {}, []
                    unwritten = 0
            self.workers.stop()  # the last write may be the largest, and can use their memory
            if audited:
                self._write(audited, batches)
        if self.stored and (self.roster or self.declared != NOTHING_DECLARED):
            self._bring_into_line()

    def _bring_into_line(self) -> None:
        """Which accounts a name on the roster stands for is known only once the logs are stored."""
        with reading(self.database) as opened:
            if not out_of_line(opened, read_declared(opened, self.roster)):
                return
        with writing(self.database) as opened:
            bring_into_line(opened, self.roster)

    def _queue_overshadowed(self) -> None:
        """Findings are to quote the files given, not another copy of them."""
        if unchanged := list(self.names.keys() - self.waiting.keys()):
            with reading(self.database) as opened:
                for source in sources.overshadowed(opened, unchanged, list(self.names)):
                    _, text = sources.name_and_text(opened, source)
                    self.queue(source, self.names[source], text, split(text))

    def _groups(self, opened: Database, given: Sequence[str]) -> list[list[str]]:
        """The given sources, each with all others that share a game with it. The given ones come first."""
        partition: Partition[str] = Partition()
        pairs = sources.related(
            opened, {source: self.waiting[source].links for source in given}, self.declared.joined_keys
        )
        for one, other in pairs:
            partition.join(one, other)
        pairs = [pair for pair in pairs if pair[1] != self.without]
        first = sorted(given, key=lambda source: -self.waiting[source].precedence)
        everyone = dict.fromkeys([*first, *self.names, *sorted(source for _, source in pairs)])
        position = {source: index for index, source in enumerate(given)}
        groups = [group for group in partition.sets(everyone) if group[0] in position]
        return sorted(groups, key=lambda group: position[group[0]])

    def _tasks(self, groups: list[list[str]]) -> Iterator[tuple[_Label, tuple[Any, ...]]]:
        """The arguments for `audit_games`, a few hundred hands at a time."""
        games: list[tuple[Game, Rules | None]] = []
        finished: dict[str, sources.Audited] = {}
        hands = 0
        for group in groups:
            loaded = {source: self._load(source) for source in group}
            pending = gather({source: raws for source, (_, raws) in loaded.items()}, self.declared)
            for game in pending:
                games.append((game, self.rules.house_of(game)))
                hands += sum(map(len, game.tables))
                if hands >= _HANDS_PER_TASK and game is not pending[-1]:
                    yield _Label({}, hands), (games, self.declared)
                    games, hands = [], 0
            finished |= _with_new_keys({source: audited for source, (audited, _) in loaded.items()}, pending)
            if hands >= _HANDS_PER_TASK or group is groups[-1]:
                yield _Label(finished, hands), (games, self.declared)
                games, finished, hands = [], {}, 0

    def _load(self, source: str) -> tuple[sources.Audited, list[RawHand]]:
        stamp = self.rules.stamp_of(source)
        if waiting := self.waiting.get(source):
            if isinstance(waiting.content, int):
                self.spool.seek(waiting.content)
                packed, raws = pickle.load(self.spool)
            else:
                packed, raws = waiting.content
            return sources.Audited(self.names[source], packed, waiting.links, stamp), raws
        with reading(self.database) as opened:
            name, text = sources.name_and_text(opened, source)
        raws = split(text)
        return sources.Audited(name, pack(text.encode()), sources.link_array(links(raws)), stamp), raws

    def _write(self, audited: dict[str, sources.Audited], batches: list[Batch]) -> None:
        given = [source for source in audited if source in self.waiting]
        with writing(self.database) as opened:
            others_imported = sources.audited_under(opened).keys() - self.stored.keys()
            if others_imported and any(set(group) - audited.keys() for group in self._groups(opened, given)):
                return
            if self.without:
                sources.remove(opened, self.without)
            sources.replace(opened, audited, batches)
        self.stored |= {source: each.stamp for source, each in audited.items()}
        for source in given:
            del self.waiting[source]
