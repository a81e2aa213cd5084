"""Each reader's speed, from a file's bytes to its events.

python -m tools.benchmarks.readers FOLDER...

Each folder holds one format, and is read in a process of its own, so that no cache is warm. Its first hand is read
beforehand, since building a grammar or a schema would outweigh a small folder.
"""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

from auditor.startup import collect_seldom
from parser import UnreadableError, read_hands


def _time(folder: Path) -> None:
    collect_seldom()  # as the command does
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    for path in files:
        with suppress(UnreadableError):  # a summary, perhaps
            next(read_hands(path))
            break
    hands, started = 0, time.process_time()
    for path in files:
        with suppress(UnreadableError):
            hands += sum(1 for _ in read_hands(path))
    seconds, size = time.process_time() - started, sum(path.stat().st_size for path in files)
    print(
        f"{folder.name:16}{hands:7} hands {hands / seconds:7.0f} hands/s "
        f"{size / hands:7.0f} bytes a hand {size / seconds / 2**20:5.1f} MB/s"
    )


if __name__ == "__main__":
    if len(sys.argv) == 2:
        _time(Path(sys.argv[1]))
    for folder in sys.argv[1:] if len(sys.argv) > 2 else ():
        subprocess.run([sys.executable, "-m", __spec__.name, folder], check=True)
