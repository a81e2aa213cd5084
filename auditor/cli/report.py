from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import GAME_HELP, Db, RulesOption, Zone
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
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Write the night's report, as a page and for a group chat.

    Exits with 0 if nothing is wrong, 1 if a rule was broken, and 2 if a file could not be read.
    """
    from auditor.cli.report_text import say_skipped
    from auditor.html.night import night_html
    from auditor.html.pages import check_page_name, write_page
    from auditor.league.opening import open_league, time_zone
    from auditor.views.night import latest_night, night_data
    from auditor.views.night_text import night_text

    time_zone(zone)  # a mistake in the options should not wait for the audit
    if out:
        check_page_name(out)
    if rules and not paths:
        raise FloorcallError("--rules applies to an audit, so name the logs too.")
    games, unread = None, []
    if paths:
        from auditor.intake.importing import audit

        with progress_bar() as progress:
            audited = audit(paths, db=db, rules=rules, jobs=None, progress=progress)
        games, unread = audited.games, audited.unread
        say_skipped([each for each in audited.skipped if not each.file.endswith(".html")], err=True)
        for each in unread:
            complain(f"{each.file}{f':{each.line}' if each.line > 1 else ''}: {each.reason}")
        if not games:
            raise typer.Exit(2)
    with open_league(db, zone) as league:
        keys = league.find(game) if game else league.holding(games) if games else latest_night(league)
        data = night_data(league, keys, unread)
    out = out or Path(f"report-{data['day'] or 'undated'}.html")
    write_page(out, night_html(data))
    say(night_text(data))
    complain(f"\nThe full report is in {out}")  # apart from the text, which can then be piped to the clipboard
    raise typer.Exit(2 if unread else int(data["verdict"]["state"] == "violating"))
