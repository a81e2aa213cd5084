"""How long each page of the dashboard takes to answer, with 100,000 simulated hands stored.

python -m tools.benchmarks.pages [FOLDER [ROUNDS]]

Given a folder, it keeps the league there and uses it again. A page is timed on the server, from its start to its last
element: after a change to the roster, when nothing is remembered; after a change to the present season; after a change
to one game; and then again. That last change is timed too. On a busy computer, go by the CPU time.
"""

import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import cycle
from pathlib import Path
from statistics import median_low
from typing import NamedTuple
from urllib.parse import parse_qsl

from streamlit.testing.v1 import AppTest

from auditor.intake.importing import audit
from auditor.league.actions import declare
from auditor.league.league_file import edited, league_path, write_league
from auditor.league.opening import change_league, open_league
from auditor.league.season.actions import post
from dashboard.widgets import TITLES
from dashboard.writing.acts import Act, carry_out
from tools.simulation import REGULARS, CashGame, Level, log_text, play

_YEARS = range(2021, 2026)
_NIGHTS_A_YEAR, _HANDS_A_NIGHT, _NIGHTS_PLAYED = 50, 400, 5
_ROUNDS = 3
_LEAST_FIELDS = cycle((3, 4))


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
    """Times itself, since the test client takes a fifth of a second to start."""
    from importlib import import_module
    from time import perf_counter, process_time

    import streamlit as st

    from dashboard import writing
    from dashboard.widgets import TITLES, register

    started, cpu = perf_counter(), process_time()
    pages = {each: st.Page(lambda: None, title=title, url_path=each) for each, title in TITLES.items()}
    register(pages)
    st.navigation(list(pages.values()))
    with writing.page():
        import_module(f"dashboard.screens.{name}").show()
    st.session_state["taken"] = process_time() - cpu, perf_counter() - started


def _addresses(player: str) -> list[str]:
    parts = {
        "night": ["step=logs", "step=questions", "step=share", "step=payments", "step=details", "night=all"],
        "league": ["tab=points-by-game"],
        "players": [f"player={player}", f"player={player}&tab=results", f"player={player}&tab=statistics"],
        "fair_play": ["tab=pairs-of-players"],
        "settings": ["tab=seasons", "tab=rules", "tab=players", "tab=files", "tab=history"],
    }
    return [f"{name}?{query}".rstrip("?") for name in TITLES for query in ("", *parts.get(name, ()))]


class _Time(NamedTuple):
    cpu: float
    seconds: float

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} ({self.cpu:5.2f})"


def _timed(work: Callable[[], object]) -> _Time:
    started, cpu = time.perf_counter(), time.process_time()
    work()
    return _Time(time.process_time() - cpu, time.perf_counter() - started)


def _answer(address: str) -> _Time:
    name, _, query = address.partition("?")
    page = AppTest.from_function(_script, args=(name,), default_timeout=120)
    page.query_params.update(parse_qsl(query))
    page.run()
    if page.exception:
        raise RuntimeError(page.exception[0].message)
    return _Time(*page.session_state["taken"])


def _change() -> None:
    """Gives the latest game another title, in the way that a page writes."""
    title = f"Game {time.time_ns()}"
    carry_out(Act(lambda league: declare(league, [league.find_one(None)], title=title)))


def _edit_league(database: Path, key: tuple[str | int, ...], value: object) -> None:
    write_league(database, edited(league_path(database).read_text("utf-8"), {key: value}))


def _time_page(database: Path, address: str, rounds: int) -> str:
    changes: list[Callable[[], None]] = [
        lambda: _edit_league(database, ("players",), [{"name": f"Newcomer {time.time_ns()}"}]),
        lambda: _edit_league(database, ("seasons", len(_YEARS) - 1, "least_field"), next(_LEAST_FIELDS)),
        _change,
        lambda: None,
    ]
    columns: list[list[_Time]] = [[] for _ in changes]
    for _ in range(rounds):
        for change, times in zip(changes, columns, strict=True):
            change()
            times.append(_answer(address))
    return "".join(str(median_low(times)) for times in columns)


def main() -> None:
    logging.disable(logging.WARNING)  # the test client warns on every run that it has no browser
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(sys.argv[1] if sys.argv[1:] else scratch, "league.duckdb")
        if not database.exists():
            _build(database)
        os.environ["FLOORCALL_DB"] = str(database)
        with open_league() as league:
            hands = league.database.column("SELECT count(*) FROM hands")[0]
            print(f"{len(league.logged_games)} nights, {hands:,} hands")
            addresses = _addresses(league.people.everyone()[0].key)
        rounds = int(sys.argv[2]) if sys.argv[2:] else _ROUNDS
        width = max(map(len, addresses))
        print(f"{'seconds (CPU)':{width}}{'new roster':>16}{'new season':>16}{'one game':>16}{'again':>16}")
        print(f"{'after start-up':{width}}{_answer(addresses[0])}")
        for address in addresses:
            print(f"{address:{width}}{_time_page(database, address, rounds)}", flush=True)
        print(f"{'the change itself':{width}}{median_low(_timed(_change) for _ in range(_ROUNDS))}")


if __name__ == "__main__":
    main()
