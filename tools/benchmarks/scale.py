"""`floorcall audit` on many hands: one core against two, as a folder and as one file, and ten times as many.

python -m tools.benchmarks.scale FOLDER_OF_POKERSTARS_LOGS [cores] [file] [million]
"""

import json
import sys
import tempfile
from pathlib import Path

from tools.benchmarks import night
from tools.benchmarks.logs import copies, write_copies
from tools.benchmarks.measure import FLOORCALL, Run, median, run, say

_HANDS = 100_000
_ROUNDS = 3


def _audit(logs: Path, database: Path, cores: int) -> Run:
    database.unlink(missing_ok=True)
    return run(FLOORCALL, "audit", logs, "--jobs", str(cores), "--format", "json", "--db", database, cores=cores)


def _say(title: str, runs: list[Run]) -> Run:
    say(f"{json.loads(runs[0].output)['hands']} hands, {title}", runs)
    return median(runs)


def _compare_cores(title: str, logs: Path, database: Path) -> Run:
    """In turns, so that a machine that slows down slows both."""
    rounds = [[_audit(logs, database, cores) for cores in (1, 2)] for _ in range(_ROUNDS)]
    one, two = (_say(f"{title}, {cores} core", [each[cores - 1] for each in rounds]) for cores in (1, 2))
    same = len({each.output for pair in rounds for each in pair}) == 1
    print(f"  {one.seconds / two.seconds:.2f} times as fast, output {'identical' if same else 'DIFFERS'}")
    return two


def main(logs: Path, parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        database = scratch / "large.duckdb"
        if "file" in parts:
            with (single := scratch / "all.txt").open("w", encoding="utf-8") as file:
                file.writelines(copies(logs, _HANDS))
            _compare_cores("one file", single, database)
        if "cores" in parts or "million" in parts:
            tenth = _compare_cores("folder", write_copies(logs, _HANDS, scratch / "tenth"), database)
        if "million" in parts:
            million = _say("folder, 2 core", [_audit(write_copies(logs, 10 * _HANDS, scratch / "all"), database, 2)])
            print(f"  {million.seconds / tenth.seconds:.1f} times as long")
            night.main(database)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["cores", "file", "million"])
