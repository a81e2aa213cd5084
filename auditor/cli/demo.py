import shlex
import sys
from contextlib import chdir, suppress
from importlib.resources import as_file, files
from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.output import say


def demo(
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Default: a database of its own, apart from yours.")
    ] = None,
) -> None:
    """Audit the sample logs: a clean night, and one with faults."""
    from auditor.cli.report_text import say_report
    from auditor.intake.importing import audit
    from auditor.store.database import data_folder, database_path

    database = database_path(db or data_folder() / "demo.duckdb").absolute()
    if db is None:  # another release's samples would be taken for altered copies of these
        with suppress(OSError):
            database.unlink()
    with as_file(files("samples")) as samples, chdir(samples):  # so that findings name the files briefly
        for night, title in (("clean", "A clean night"), ("faulty", "\nA night with faults")):
            say(f"{title}, from invented logs\n", "blue")
            say_report(audit(night, db=database))
    quote = (lambda text: f'"{text}"') if sys.platform == "win32" else shlex.quote
    say(f"\nTo see this in the dashboard:\n  {quote(sys.argv[0])} dashboard --db {quote(str(database))}")
