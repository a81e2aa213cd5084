"""Updates a database that another release wrote: migrates what people put in, and audits its logs again."""

import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path

from auditor.errors import FloorcallError
from auditor.intake.importing import Progress, importing
from auditor.league.declared import roster_beside
from auditor.league.people import Member
from auditor.league.stated.stored import store_stated
from auditor.store import migrations, sources
from auditor.store.database import as_it_is, reading, writing
from auditor.store.former_audit import FormerAudit
from auditor.version import __version__
from parser.errors import UnreadableError
from parser.results.reading import read_claims
from parser.sites import split
from parser.text import printable

_ONE_AT_A_TIME = threading.Lock()  # each of the dashboard's visitors has a thread


def upgrade(database: Path, progress: Progress | None = None) -> None:
    """Until the last transaction, the database is only read."""
    try:
        with _ONE_AT_A_TIME, tempfile.TemporaryDirectory(prefix="floorcall-") as folder:
            draft = Path(folder, "draft.duckdb")
            if not (copied := migrations.keep_copy(database, draft)):
                return
            snapshot, kept = copied
            _tell(f"Updating {database} for floorcall {__version__}. A copy of it as it was is kept in {kept}.")
            with as_it_is(draft, write=True) as opened:
                migrations.migrate(opened)
                former = FormerAudit(opened)
                migrations.empty_derived_tables(opened)
            _read_claims_again(draft)
            _audit_logs_again(draft, former, roster_beside(database), progress or _in_tenths())
            if migrations.adopt(database, draft, snapshot):
                _tell("Updated. Results that were posted stand.")
    except OSError as error:
        cause = f"the database could not be updated: {error.strerror}."
        raise FloorcallError(cause, file=database, advice="It is as it was.") from None


def _read_claims_again(draft: Path) -> None:
    with writing(draft) as opened:
        for claim in opened.rows("SELECT source, name, imported_at, text FROM claims"):
            try:
                claims = read_claims(claim["text"])
            except UnreadableError as error:
                raise _no_longer_read(claim["name"], error) from None
            store_stated(opened, claim["source"], claim["name"], claim["text"], claims)
            sources.set_imported_at(opened, claim["source"], claim["imported_at"])


def _audit_logs_again(draft: Path, former: FormerAudit, roster: Sequence[Member], progress: Progress) -> None:
    with importing(draft, former, jobs=None, progress=progress, roster=roster) as run:
        with reading(draft) as opened:
            for source, name, text in sources.all_texts(opened):
                run.workers.expect(len(text))
                try:
                    run.queue(source, name, text, split(text), precedence=former.precedence.get(source, 0))
                except UnreadableError as error:
                    raise _no_longer_read(name, error) from None
        run.finish()


def _no_longer_read(name: str, error: UnreadableError) -> FloorcallError:
    return FloorcallError(
        f"this release cannot read this stored file: {error.reason}.",
        file=name,
        line=error.line,
        advice="The database is as it was. `floorcall backup`, then `floorcall restore`, leaves this file out.",
    )


def _in_tenths() -> Progress:
    told = 0

    def progress(done: int, total: int) -> None:
        nonlocal told
        if (tenths := 10 * done // total) > told:
            told = tenths
            _tell(f"  {done:,} of {total:,} hands audited again")

    return progress


def _tell(message: str) -> None:
    print(printable(message), file=sys.stderr, flush=True)
