"""Visitors browse the dashboard while its watcher imports a game, and the organiser writes.

python -m tools.benchmarks.visitors [--seconds 120] [--visitors 20] [--league FOLDER]

Each visitor opens a page and reads it for 2 to 8 seconds. A hand ends about every 5 seconds, which is several times a
real table's pace. One more tab stays on the night's page, and a hand's delay runs from its last line being written to
that tab's verdict counting it. The status is 1 after any error or lost write.
"""

import argparse
import asyncio
import os
import random
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from statistics import median
from urllib.parse import quote

from auditor.intake.importing import audit
from auditor.intake.watching.choosing import confirm, distinct_tables
from auditor.intake.watching.folders import survey
from auditor.league.league_file import write_league
from auditor.league.opening import open_league
from auditor.password import set_password
from auditor.service.settings import change_settings
from tools.benchmarks.measure import FLOORCALL
from tools.benchmarks.tab import Tab
from tools.simulation import REGULARS, CashGame, Level, log_text, play

_TONIGHT = datetime(2030, 6, 6, 19, tzinfo=UTC)
_TONIGHTS_NUMBERS = 990 * 10**9
_EARLIER_NIGHTS, _HANDS_A_NIGHT, _HANDS_SO_FAR = 12, 300, 100
_READING, _A_HAND, _BETWEEN_WRITES = (2, 8), (4, 6), (8, 12)  # seconds
_LAST_VERDICT_WAIT = 60
_PASSWORD = "correct horse"
_COUNTED = re.compile(r"All ([\d,]+) hands")


def _night(weeks_ago: int, hands: int) -> str:
    plan = CashGame(
        site="pokerstars",
        seed=weeks_ago,
        players=REGULARS[:6],
        start=_TONIGHT - timedelta(weeks=weeks_ago),
        stack=100_00,
        chip=1,
        level=Level(50, 100),
        hands=hands,
        first_hand_number=_TONIGHTS_NUMBERS - weeks_ago * 10**9,
    )
    return log_text(play(plan))


def _simulate_league(database: Path) -> None:
    season = 'name = "2030"\nstarts = 2030-01-01\nends = 2030-12-31\ncash_points = "max(0, cash / 10)"\n'
    write_league(database, f'time_zone = "UTC"\n[[seasons]]\n{season}')
    logs = database.with_name("logs")
    logs.mkdir()
    for week in range(1, _EARLIER_NIGHTS + 1):
        (logs / f"{week}.txt").write_text(_night(week, _HANDS_A_NIGHT), "utf-8")
    audit(logs, db=database, jobs=None)


@contextmanager
def _serving(database: Path) -> Iterator[int]:
    """Yields the port."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    started, before = time.monotonic(), os.times()
    with subprocess.Popen([FLOORCALL, "dashboard", "--db", database, "--port", str(port)]) as server:
        try:
            while not _answers(port):
                if server.poll() is not None:
                    sys.exit("The dashboard stopped.")
                time.sleep(0.1)
            yield port
        finally:
            server.terminate()
    after = os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    print(f"The server ran for {time.monotonic() - started:.0f} s, and took {cpu:.0f} s of CPU time")


def _answers(port: int) -> bool:
    with socket.socket() as knock:
        return knock.connect_ex(("127.0.0.1", port)) == 0


class _Evening:
    def __init__(self, database: Path, seconds: int) -> None:
        self._database = database
        self._seconds = seconds
        self._over_at = float("inf")
        self._log = database.with_name("watched") / "table.txt"
        text = _night(0, _HANDS_SO_FAR + seconds // min(_A_HAND) + 1)
        self._hands = re.split(r"(?m)^(?=PokerStars )", text)[1:]
        self._written = _HANDS_SO_FAR
        self._counted = 0
        self._ended_at: dict[int, float] = {}
        self._notes: list[str] = []
        self.errors: list[str] = []
        self.times: dict[str, list[float]] = defaultdict(list)
        self.delays: list[float] = []

    def prepare(self) -> None:
        with open_league(self._database) as league:
            self._old_hands = league.database.column("SELECT hand FROM hands ORDER BY hand")
            self._players = [person.key for person in league.people.everyone()]
        self._log.parent.mkdir()
        self._log.write_text("".join(self._hands[:_HANDS_SO_FAR]), "utf-8")
        folders = [str(self._log.parent)]
        confirm(self._database, distinct_tables(survey(folders, self._database))[0])
        change_settings(self._database, watched_folders=folders)
        set_password(self._database, _PASSWORD)
        print(f"{len(self._old_hands):,} hands stored, and {_HANDS_SO_FAR} played so far tonight", flush=True)

    async def run(self, port: int, visitors: int) -> None:
        rail = await Tab.open(port, self.errors, self._see)
        async with asyncio.timeout(_LAST_VERDICT_WAIT * 3):
            while self._counted < _HANDS_SO_FAR:
                await rail.go_to("?step=verdict")
                await rail.stay(1)
        self._over_at = time.monotonic() + self._seconds
        everyone = [self._deal(), self._follow(rail), self._organise(port)]
        everyone += [self._browse(port, random.Random(seed)) for seed in range(visitors)]
        ends = await asyncio.gather(*everyone, return_exceptions=True)
        self.errors += [repr(end) for end in ends if end]

    def _is_on(self) -> bool:
        return time.monotonic() < self._over_at

    async def _deal(self) -> None:
        chance = random.Random("dealer")
        for hand in self._hands[_HANDS_SO_FAR:]:
            await asyncio.sleep(chance.uniform(*_A_HAND))
            if not self._is_on():
                return
            with self._log.open("a", encoding="utf-8") as log:
                log.write(hand)
            self._written += 1
            self._ended_at[self._written] = time.monotonic()

    async def _follow(self, rail: Tab) -> None:
        while self._is_on() or (self._ended_at and time.monotonic() < self._over_at + _LAST_VERDICT_WAIT):
            await rail.stay(10)
        await rail.close()
        self.errors += [f"the night's page never counted hand {number}" for number in self._ended_at]

    def _see(self, text: str) -> None:
        if found := _COUNTED.search(text):
            self._counted = int(found[1].replace(",", ""))
            for number in [number for number in self._ended_at if number <= self._counted]:
                self.delays.append(time.monotonic() - self._ended_at.pop(number))

    async def _browse(self, port: int, chance: random.Random) -> None:
        await asyncio.sleep(chance.uniform(0, max(_READING)))
        tab = await Tab.open(port, self.errors)
        while self._is_on():
            pages = {
                "Night": "",
                "Money": "money",
                "League": "league",
                "Players": "players",
                "A player": f"players?player={quote(chance.choice(self._players))}",
                "A hand": f"hand?hand={quote(chance.choice(self._old_hands))}",
                "Disputes": "disputes",
                "Fair play": "fair-play",
            }
            title = chance.choice(list(pages))
            self.times[title].append(await tab.go_to(pages[title]))
            await tab.stay(chance.uniform(*_READING))
        await tab.close()

    async def _organise(self, port: int) -> None:
        chance = random.Random("organiser")
        tab = await Tab.open(port, self.errors)
        await tab.go_to("settings")
        await tab.submit("Sign in", {"The organiser's password": _PASSWORD})
        while self._is_on():
            await tab.go_to(f"hand?hand={quote(chance.choice(self._old_hands))}")
            await tab.stay(chance.uniform(*_BETWEEN_WRITES))
            self._notes.append(f"Objection {len(self._notes)}.")
            seconds = await tab.submit("Open the dispute", {"Who objects, and to what": self._notes[-1]})
            self.times["Opening a dispute"].append(seconds)
        await tab.close()

    def lost_writes(self) -> int:
        """Read from the database once the server has stopped. One that is stored twice counts too."""
        with open_league(self._database) as league:
            (hands,) = league.database.column("SELECT count(*) FROM hands")
            entries = league.database.column("SELECT body FROM journal")
        lost: int = abs(len(self._old_hands) + self._written - hands)
        lost += sum(sum(note in entry for entry in entries) != 1 for note in self._notes)
        print(f"{self._written - _HANDS_SO_FAR} hands and {len(self._notes)} disputes written, {lost} lost")
        return lost


def _say(title: str, seconds: Sequence[float]) -> None:
    if in_order := sorted(seconds):
        slow = in_order[int(len(in_order) * 0.95)]
        print(f"{title:28}{len(in_order):6}{median(in_order):8.2f}{slow:8.2f}{in_order[-1]:8.2f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--seconds", type=int, default=120)
    parser.add_argument("--visitors", type=int, default=20)
    parser.add_argument("--league", type=Path, help="a folder with a league.duckdb to copy; default: simulated")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "league.duckdb")
        if given.league:
            for file in (given.league / database.name, *given.league.glob("*.toml")):
                shutil.copy(file, scratch)
        else:
            _simulate_league(database)
        evening = _Evening(database, given.seconds)
        evening.prepare()
        with _serving(database) as port:
            asyncio.run(evening.run(port, given.visitors))
        lost = evening.lost_writes()
    print(f"{'seconds':28}{'count':>6}{'median':>8}{'95%':>8}{'most':>8}")
    for title, seconds in sorted(evening.times.items()):
        _say(title, seconds)
    _say("all of these", [each for seconds in evening.times.values() for each in seconds])
    _say("a hand's end to its verdict", evening.delays)
    print(f"{len(evening.errors)} errors", *dict.fromkeys(evening.errors), sep="\n")
    sys.exit(bool(lost or evening.errors))


if __name__ == "__main__":
    main()
