"""How long each page of the dashboard takes to answer, with 100,000 simulated hands stored.

python -m tools.benchmarks.pages [FOLDER]

Given a folder, it keeps the league there and uses it again. A page is timed on the server, from the request to its last
element: first after the league has changed, when nothing is remembered, and then again.
"""

import logging
import os
import sys
import tempfile
import time
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from pathlib import Path

from streamlit.testing.v1 import AppTest

from auditor.intake.importing import audit
from auditor.league.league_file import league_path, write_league
from auditor.league.opening import change_league, open_league
from auditor.league.season.actions import post
from dashboard.widgets import TITLES
from tools.simulation import REGULARS, CashGame, Level, log_text, play

_YEARS = range(2021, 2026)
_NIGHTS_A_YEAR, _HANDS_A_NIGHT, _NIGHTS_PLAYED = 50, 400, 5
_ROUNDS = 3


def _build(database: Path) -> None:
    seasons = "".join(
        f'[[seasons]]\nname = "{year}"\nstarts = {year}-01-01\nends = {year}-12-31\ncash_points = "max(0, cash / 10)"\n'
        for year in _YEARS
    )
    write_league(database, f'time_zone = "UTC"\n{seasons}')
    start = datetime(2020, 1, 7, 12, tzinfo=UTC)
    plan = CashGame(
        site="pokerstars",
        seed=0,
        players=REGULARS[:6],
        start=start,
        stack=100_00,
        chip=1,
        level=Level(50, 100),
        hands=_HANDS_A_NIGHT,
    )
    texts = [log_text(play(replace(plan, seed=seed))) for seed in range(_NIGHTS_PLAYED)]
    days = [start.replace(year=year) + timedelta(weeks=week) for year in _YEARS for week in range(_NIGHTS_A_YEAR)]
    logs = database.with_name("logs")
    logs.mkdir(exist_ok=True)
    for index, day in enumerate(days):
        text = texts[index % len(texts)].replace("Hand #250", f"Hand #{300 + index}")
        text = text.replace(f"{start:%Y/%m/%d}", f"{day:%Y/%m/%d}").replace(plan.table, f"Table {index}")
        (logs / f"{index}.txt").write_text(text, "utf-8")
    audit(logs, db=database, jobs=None)
    with change_league(database) as league:
        post(league, list(league.games))


def _script(name: str) -> None:
    from importlib import import_module

    import streamlit as st

    from dashboard.widgets import TITLES, register

    pages = {each: st.Page(lambda: None, title=title, url_path=each) for each, title in TITLES.items()}
    register(pages)
    st.navigation(list(pages.values()))
    import_module(f"dashboard.screens.{name}").show()


def _answer(name: str) -> tuple[float, float]:
    page = AppTest.from_function(_script, args=(name,), default_timeout=120)
    started, cpu = time.perf_counter(), time.process_time()
    page.run()
    if page.exception:
        raise RuntimeError(page.exception[0].message)
    return time.perf_counter() - started, time.process_time() - cpu


def _time_page(database: Path, name: str) -> str:
    opening, first, again = _answer(name), [], []
    for _ in range(_ROUNDS):
        league_path(database).touch()
        first.append(_answer(name))
        again.append(_answer(name))
    figures = (opening, sorted(first)[_ROUNDS // 2], sorted(again)[_ROUNDS // 2])
    return "".join(f"{seconds:8.2f} ({cpu:5.2f})" for seconds, cpu in figures)


def main() -> None:
    logging.disable(logging.WARNING)  # the test client warns on every run that it has no browser
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(sys.argv[1] if sys.argv[1:] else scratch, "league.duckdb")
        if not database.exists():
            _build(database)
        os.environ["FLOORCALL_DB"] = str(database)
        with open_league() as league:
            print(
                f"{len(league.logged_games)} nights, {league.database.column('SELECT count(*) FROM hands')[0]:,} hands"
            )
        print(f"{'seconds (CPU)':14}{'after start-up':>16}{'after a change':>16}{'again':>16}")
        for name, title in TITLES.items():
            print(f"{title:14}{_time_page(database, name)}", flush=True)


if __name__ == "__main__":
    main()
