from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.games import nothing_yet
from auditor.cli.options import Db, TableFormat, TextJsonOrCsv
from auditor.cli.output import complain, say, say_rows


def files(format: TableFormat = TextJsonOrCsv.text, db: Db = None) -> None:
    """List the stored files."""
    from auditor.store.database import database_path, reading
    from auditor.store.games import local
    from auditor.store.sources import stored_files

    with reading(database_path(db)) as database:
        rows = [row | {"file": row["name"], "sha256": row["source"]} for row in stored_files(database)]
    for row in rows if format == "text" else ():
        row.update(sha256=row["sha256"][:12], imported_at=f"{local(row['imported_at']):%Y-%m-%d %H:%M:%S}")
    say_rows(
        format,
        "files",
        {"sha256": "SHA-256", "imported_at": "Imported", "file": "File", "games": ""},
        rows,
        nothing_yet(db),
    )


def remove(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A stored file's name, or the start of its SHA-256.")],
    db: Db = None,
) -> None:
    """Take a wrongly imported file out of the database. Rulings on its hands are kept, in case it comes back."""
    from auditor.intake.reauditing import audit_again
    from auditor.store.database import database_path, reading
    from auditor.store.sources import find_file

    with reading(database_path(db)) as database:
        found = find_file(database, file)
    audit_again(database_path(db), found["games"], without=found["source"])
    say(f"Removed {found['name']}.")


def backup(file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip to write.")], db: Db = None) -> None:
    """Save every log, ruling and setting in a zip. It holds plain files, which outlive any version of the database."""
    from auditor.intake.backups import write_backup
    from auditor.store.database import database_path

    for notice in write_backup(database_path(db), file):
        complain(notice)
    say(f"Wrote {file}.")


def restore(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A zip written by `floorcall backup`.")], db: Db = None
) -> None:
    """Make a new database from a backup. An existing one is never overwritten."""
    from auditor.intake.backups import restore_backup
    from auditor.store.database import database_path

    for notice in restore_backup(file, database_path(db)):
        complain(notice)
    say(f"Restored {database_path(db)}.")
