"""`floorcall report`, from a folder of 500 simulated hands and a new database to the finished page.

python -m benchmarks.night
"""

import tempfile
from datetime import UTC, datetime
from pathlib import Path

from benchmarks.measure import FLOORCALL, Run, run
from tools.simulation import REGULARS, CashGame, Level, Scene, log_text, play

_HANDS_PER_SITE = 250
_ROUNDS = 5


def _write_logs(folder: Path) -> None:
    for seed, (site, name) in enumerate((("pokerstars", "table.txt"), ("pokernow", "room.csv"))):
        plan = CashGame(
            site=site,  # type: ignore[arg-type]
            seed=seed, players=REGULARS[:6], start=datetime(2026, 3, 5, 20, tzinfo=UTC), stack=100_00, chip=1,
            level=Level(50, 100), hands=_HANDS_PER_SITE, scenes={7: Scene.SMALL_RAISE, 40: Scene.KICKER_OVERLOOKED},
        )  # fmt: skip
        (folder / name).write_text(log_text(play(plan)), "utf-8")


def _say(name: str, runs: list[Run]) -> None:
    runs = sorted(runs)
    median = runs[len(runs) // 2]
    print(
        f"{name:8}median {median.seconds:.2f} s ({runs[0].seconds:.2f} to {runs[-1].seconds:.2f})  "
        f"CPU {median.cpu_seconds:.2f} s  {median.peak_megabytes} MB"
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        (logs := Path(scratch, "logs")).mkdir()
        _write_logs(logs)
        report = (FLOORCALL, "report", logs, "--out", f"{scratch}/night.html", "--db")
        reports = [run(*report, f"{scratch}/{attempt}.duckdb") for attempt in range(_ROUNDS)]
    print(reports[0].output.partition("\n")[0])
    _say("report", reports)
    _say("--help", [run(FLOORCALL, "--help") for _ in range(_ROUNDS)])


if __name__ == "__main__":
    main()
