"""`floorcall audit` on many hands: one core against two, as a folder and as one file, and ten times as many.

python -m benchmarks.scale FOLDER_OF_POKERSTARS_LOGS [cores] [file] [million]
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmarks.logs import copies, write_copies
from benchmarks.measure import FLOORCALL, Run, run

_HANDS = 100_000


def _audit(title: str, logs: Path, database: Path, cores: int) -> Run:
    done = run(FLOORCALL, "audit", logs, "--jobs", str(cores), "--format", "json", "--db", database, cores=cores)
    hands = json.loads(done.output)["hands"]
    print(
        f"{title:28}{hands:9} hands {done.seconds:7.1f} s {done.peak_megabytes:5} MB in the largest process", flush=True
    )
    return done


def _both(title: str, logs: Path, scratch: Path) -> Run:
    one, two = (_audit(f"{title}, --jobs {n}", logs, scratch / f"{title}-{n}.duckdb", n) for n in (1, 2))
    print(
        f"  {one.seconds / two.seconds:.2f} times as fast, "
        f"output {'identical' if one.output == two.output else 'DIFFERS'}"
    )
    return two


def main(logs: Path, parts: list[str]) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        if "file" in parts:
            with (single := scratch / "all.txt").open("w", encoding="utf-8") as file:
                file.writelines(copies(logs, _HANDS))
            _both("one file", single, scratch)
        if "cores" in parts or "million" in parts:
            tenth = _both("folder", write_copies(logs, _HANDS, scratch / "tenth"), scratch)
        if "million" in parts:
            large = scratch / "million.duckdb"
            million = _audit("a million", write_copies(logs, 10 * _HANDS, scratch / "million"), large, 2)
            print(f"  {million.seconds / tenth.seconds:.1f} times as long")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:] or ["cores", "file", "million"])
