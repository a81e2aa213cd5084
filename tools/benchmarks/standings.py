"""Standings for 5 seasons of 50 simulated tournaments each, on both sites, every night posted.

python -m tools.benchmarks.standings [FOLDER]

Given a folder, it keeps the league there and uses it again.
"""

import sys
import tempfile
import time
from datetime import UTC, datetime, timedelta
from pathlib import Path

from auditor.intake.importing import audit
from auditor.league.league_file import write_league
from auditor.league.opening import change_league, open_league
from auditor.league.season.actions import post
from auditor.startup import keep_pandas_out
from auditor.views.season import season_standings
from tools.benchmarks.measure import FLOORCALL, Run, run, say
from tools.simulation import REGULARS, Tournament, log_text, play

_POINTS = {
    2021: '"badger"',
    2022: '"ppt"',
    2023: "[10, 7, 5, 3, 2, 1]",
    2024: '"round(10 * sqrt(players / place)) + knockouts"',
    2025: '"badger"',
}
_NIGHTS = 50
_ROUNDS = 7


def _build(database: Path) -> None:
    roster = "".join(f'[[players]]\nname = "{each.name}"\n' for each in REGULARS)
    seasons = "".join(
        f'[[seasons]]\nname = "{year}"\nstarts = {year}-01-01\nends = {year}-12-31\npoints = {points}\n'
        "best = 40\nbuy_in = 20\nfund = 2\npayout_percent = [50, 30, 20]\n"
        for year, points in _POINTS.items()
    )
    write_league(database, f'time_zone = "UTC"\n{roster}{seasons}')
    logs = database.with_name("logs")
    logs.mkdir(exist_ok=True)
    for year in _POINTS:
        for week in range(_NIGHTS):
            seed = 100 * year + week
            plan = Tournament(
                site="pokernow" if week % 2 else "pokerstars",
                seed=seed,
                players=REGULARS,
                stack=1500_00,
                start=datetime(year, 1, 7, 20, tzinfo=UTC) + timedelta(weeks=week),
                number=seed,
                first_hand_number=10**7 * seed,
            )
            (logs / f"{seed}.txt").write_text(log_text(play(plan)), "utf-8")
    audit(logs, db=database)
    with change_league(database) as league:
        post(league, list(league.games))


def _all_seasons(database: Path) -> Run:
    started, cpu = time.perf_counter(), time.process_time()
    with open_league(database) as league:
        tables = [season_standings(league, season, league.season_results(season)) for season in league.settings.seasons]
    games = sum(table.games for table in tables)
    if notes := [note for table in tables for note in table.notes]:
        sys.exit(f"Not every night was worked out in full: {notes[0].text()}")
    return Run(time.perf_counter() - started, time.process_time() - cpu, 0, f"{games} nights")


def main() -> None:
    keep_pandas_out()
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(sys.argv[1] if sys.argv[1:] else scratch, "league.duckdb")
        if not database.exists():
            _build(database)
        runs = [_all_seasons(database) for _ in range(_ROUNDS)]
        with open_league(database) as league:
            print(f"{runs[0].output}, {league.database.column('SELECT count(*) FROM hands')[0]:,} hands")
        say("all five seasons, in process", runs)
        say("floorcall standings", [run(FLOORCALL, "standings", "--db", database) for _ in range(_ROUNDS)])


if __name__ == "__main__":
    main()
