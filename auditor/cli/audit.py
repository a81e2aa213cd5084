from typing import Annotated

import typer

from auditor.cli.options import Db, Everything, Format, RulesOption, TextOrJson
from auditor.cli.output import progress_bar, say


def audit(
    paths: Annotated[list[str], typer.Argument(metavar="PATH", help="Log files, folders or zips.")],
    rules: RulesOption = None,
    format: Format = TextOrJson.text,
    everything: Everything = False,
    jobs: Annotated[
        int | None,
        typer.Option(min=1, max=61, metavar="N", help="Processes. Default: up to 4 for a large audit."),
    ] = None,
    db: Db = None,
) -> None:
    """Check every hand in the logs, and store the results.

    Exits with 0 if nothing is wrong, 1 if a rule was broken, and 2 if a file could not be read.
    """
    from auditor.cli.report_text import say_report, say_skipped, say_unread
    from auditor.export.serializing import to_json
    from auditor.intake.importing import audit as audit_paths

    with progress_bar() as progress:
        report = audit_paths(paths, db=db, rules=rules, jobs=jobs, progress=progress)
    if format == "json":
        say(to_json(report.as_json()))
    elif report.hands or report.claims:
        say_report(report, everything=everything)
    else:
        say_skipped(report.skipped, everything=everything, err=True)
    say_unread(report.unread)
    raise typer.Exit(report.exit_status)
