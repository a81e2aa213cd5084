"""One league night of simulated hands, from the command's start to its exit.

python -m tools.benchmarks.night [DATABASE]

With a database, such as the million hands of `tools.benchmarks.scale`, the nights are also added to it.
"""

import sys
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path

from tools.benchmarks.measure import FLOORCALL, run, say
from tools.simulation import REGULARS, CashGame, Level, Scene, log_text, play

_ROUNDS = 7


def _write_night(folder: Path, week: int, hands: int) -> Path:
    """Half of it on each of two sites, with a few faults."""
    folder.mkdir()
    start = datetime(2026, 3, 5, 20, tzinfo=UTC) + timedelta(weeks=week)
    for index, (site, name) in enumerate((("pokerstars", "table.txt"), ("pokernow", "room.csv"))):
        plan = CashGame(
            site=site,  # type: ignore[arg-type]
            seed=2 * week + index,
            players=REGULARS[:6],
            start=start,
            stack=100_00,
            chip=1,
            level=Level(50, 100),
            hands=hands // 2,
            first_hand_number=(260 + week) * 10**9,
            scenes={7: Scene.SMALL_RAISE, 40: Scene.KICKER_OVERLOOKED},
        )
        (folder / name).write_text(log_text(play(plan)), "utf-8")
    return folder


def main(large: Path | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        nights = [_write_night(Path(scratch, f"week-{week}"), week, 300) for week in range(_ROUNDS)]
        say("audit of 300 hands", [run(FLOORCALL, "audit", night, "--db", f"{night}.duckdb") for night in nights])
        say("  the same again", [run(FLOORCALL, "audit", night, "--db", f"{night}.duckdb") for night in nights])
        if large:
            say(f"  into {large.name}", [run(FLOORCALL, "audit", night, "--db", large) for night in nights])
        logs = _write_night(Path(scratch, "long"), 0, 500)
        report = (FLOORCALL, "report", logs, "--out", f"{scratch}/night.html", "--db")
        say("report of 500 hands", [run(*report, f"{scratch}/{attempt}.duckdb") for attempt in range(_ROUNDS)])
    say("--help", [run(FLOORCALL, "--help") for _ in range(_ROUNDS)])


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else None)
