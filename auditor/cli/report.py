"""The night's report, as a page and as text."""

from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Db, Format, RulesOption, TextOrJson, Zone
from auditor.cli.output import complain, progress_bar, say
from auditor.errors import FloorcallError


def report(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="PATH", help="Log files, folders or zips, to audit first.")
    ] = None,
    game: Annotated[
        str | None,
        typer.Option(metavar="GAME", help=f"{GAME_HELP} Default: those in the logs given, or else the latest night."),
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Where to write the page. Default: report-DAY.html.")
    ] = None,
    rules: RulesOption = None,
    format: Format = TextOrJson.text,
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Write the night's report, as a page and for a group chat.

    Exits with 0 if nothing is wrong, 1 if a rule was broken, and 2 if a file could not be read.
    """
    from auditor.cli.report_text import say_skipped, say_unread
    from auditor.export.serializing import to_json
    from auditor.html.night import night_html
    from auditor.html.pages import check_page_name, write_page
    from auditor.league.opening import open_league, time_zone
    from auditor.service.links import links
    from auditor.service.settings import read_settings
    from auditor.store.database import database_path
    from auditor.verdict import PUT_FILES_RIGHT
    from auditor.views.night import latest_night, night_report
    from auditor.views.night_text import night_text

    time_zone(zone)  # a mistake in the options should not wait for the audit
    if out:
        check_page_name(out)
    if rules and not paths:
        raise FloorcallError("--rules applies to an audit, so name the logs too.")
    shared = links(read_settings(database_path(db)))
    games, unread = None, []
    if paths:
        from auditor.intake.importing import import_paths

        with progress_bar() as progress:
            audited = import_paths(paths, database_path(db), rules=rules, jobs=None, progress=progress)
        games, unread = audited.games, audited.unread
        say_skipped([each for each in audited.skipped if each.may_be_log or not each.file.endswith(".html")], err=True)
        say_unread(unread)
        if not games:
            if format == "json":
                say(to_json(audited.as_json()))
            raise typer.Exit(2)
    with open_league(db, zone) as league:
        if game:
            keys = league.find(game)
        elif games:
            keys = league.holding(games)
        else:
            keys = latest_night(league)
        night = night_report(league, keys, unread)
    out = out or Path(night.file_name)
    write_page(out, night_html(night))
    say(to_json(night.as_json() | {"page": str(out)}) if format == "json" else night_text(night, shared))
    if night.left_out:
        complain(f"\n{PUT_FILES_RIGHT}")
    complain(f"\nThe full report is in {out}")  # apart from the text, which can then be piped to the clipboard
    raise typer.Exit(2 if unread else int(night.verdict.state == "violating"))
