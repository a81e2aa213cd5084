"""The first run of `floorcall site` on a folder of logs, alone or beside another installation's.

python -m tools.benchmarks.site LOGS [OTHER_FLOORCALL]

Each audits the logs into a database of its own. Then both write the site at the same moment, so that they share
whatever else the computer is doing, each into an empty folder and with no equities remembered.
"""

import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tools.benchmarks.measure import FLOORCALL, Run, run, say


def _write_site(command: str, database: Path) -> Run:
    return run(command, "site", database.with_suffix(".site"), "--db", database)


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    logs, commands = sys.argv[1], [FLOORCALL, *sys.argv[2:]]
    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor() as threads:
        databases = [Path(scratch, f"{index}.duckdb") for index in range(len(commands))]
        for command, database in zip(commands, databases, strict=True):
            run(command, "audit", logs, "--db", database)
        runs = list(threads.map(_write_site, commands, databases))
    for title, each in zip(("this floorcall", "the other"), runs, strict=False):
        say(title, [each])
    if len(runs) == 2:
        print(f"The other takes {runs[1].cpu_seconds / runs[0].cpu_seconds:.1f} times the CPU time.")


if __name__ == "__main__":
    main()
