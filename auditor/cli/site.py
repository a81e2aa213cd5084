from pathlib import Path
from typing import Annotated

import typer

from auditor.cli.options import Db, SeasonName, Zone
from auditor.cli.output import progress_bar, say


def site(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="A new or empty folder, or an earlier site.")],
    season: SeasonName = None,
    with_money: Annotated[
        bool, typer.Option("--with-money", help="Publish payments, balances and winnings too.")
    ] = False,
    zone: Zone = None,
    db: Db = None,
) -> None:
    """Write the season as a static site.

    It has standings, nights, players and replays, without the hole cards that were never shown. With no league, it
    holds every game.
    """
    from auditor.html.site import Site
    from auditor.html.site_files import write_site
    from auditor.league.opening import open_league
    from auditor.views.wording import count

    with open_league(db, zone) as league, progress_bar("Writing the site") as progress:
        made = Site(league, season, with_money=with_money)
        write_site(made, folder, progress)
    say(f"Wrote {made.season or 'every game'}: {count(len(made.nights), 'night')}.")
    say(f"Open {folder / 'index.html'}, or put the whole folder on any web host.")
