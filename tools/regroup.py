"""Cuts logs into files in several ways, audits each way, and lists the results that differ from the whole log's.

python -m tools.regroup LOG... [--seed 1] [--sample 10] [--hands 60]
"""

import argparse
import csv
import io
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from pathlib import Path
from random import Random

from auditor import audit
from auditor.league import actions
from auditor.league.opening import change_league, open_league
from parser.pokernow.rows import END, START
from parser.sites import split
from parser.text import decode

Results = Counter[tuple[object, ...]]
FEWEST_HANDS = 8
_STORED = {
    "game": "SELECT game, kind, started_at, ended_at FROM games",
    "hand": "SELECT game, hand, table_number, ordinal, verdict FROM hands",
    "net": "SELECT hand, player_id, net FROM seats",
    # A line between two hands goes with the later one if a file begins there, so a finding is known by its text.
    "finding": "SELECT code, severity, player, expected, actual, quoted_texts[-1] FROM findings",
}


class Log:
    """The first hands of a PokerNow or PokerStars-style log, as rows in playing order."""

    def __init__(self, text: str, most_hands: int | None = None) -> None:
        self.is_csv = text.startswith("entry,")
        if self.is_csv:
            self.rows = [_csv_row(cells) for cells in csv.reader(io.StringIO(text))][:0:-1]
            starts = [index for index, row in enumerate(self.rows) if START.match(row.lstrip('"'))]
        else:
            self.rows = [f"{line}\n" for line in text.split("\n")]
            starts = [raw.line - 1 for raw in split(text)]
        if most_hands and len(starts) > most_hands:
            del self.rows[starts[most_hands] :]
        self.starts = starts[:most_hands]

    def text(self, first: int = 0, end: int | None = None) -> str:
        rows = self.rows[first:end]
        return "".join(["entry,at,order\n", *reversed(rows)] if self.is_csv else rows)

    def row_before(self, hand: int, random: Random) -> int:
        """Any of the places between this hand and the one before."""
        first = start = self.starts[hand]
        while self.is_csv and first > self.starts[hand - 1] and not END.match(self.rows[first - 1].lstrip('"')):
            first -= 1
        return random.randint(first, start) if first > self.starts[hand - 1] else start

    def row_within(self, hand: int, random: Random) -> int:
        return random.randrange(self.starts[hand], self.starts[hand + 1])

    def overlapping(self, random: Random) -> list[str]:
        """Three files that begin and end at any row. Each shares a whole hand with the next."""
        one, other = sorted(random.sample(range(1, len(self.starts) - 2), 2))
        return [
            self.text(0, self.row_within(one + 1, random)),
            self.text(self.row_within(one - 1, random), self.row_within(other + 1, random)),
            self.text(self.row_within(other - 1, random)),
        ]

    def disjoint(self, random: Random) -> list[str]:
        cuts = [self.row_before(hand, random) for hand in sorted(random.sample(range(1, len(self.starts)), 2))]
        return [self.text(first, end) for first, end in pairwise([0, *cuts, len(self.rows)])]

    def pasted(self, random: Random) -> str:
        """One file, with its header row repeated at any two rows."""
        cuts = sorted(random.sample(range(1, len(self.rows)), 2))
        parts = [self.text(first, end) for first, end in pairwise([0, *cuts, len(self.rows)])]
        return "".join(reversed(parts) if self.is_csv else parts)


def _csv_row(cells: list[str]) -> str:
    row = io.StringIO()
    csv.writer(row, lineterminator="\n").writerow(cells)
    return row.getvalue()


def results(database: Path) -> Results:
    """All but where things stand in the files."""
    with open_league(database) as league:
        found: Results = Counter(
            (name, *row.values()) for name, query in _STORED.items() for row in league.database.rows(query)
        )
        for result in league.results():
            found.update(("result", each.person.key, each.place, each.net) for each in result.players)
            found.update(("finding on a result", each.code, each.player) for each in result.findings)
    return found


def _imported(texts: Sequence[str], folder: Path, random: Random) -> Path:
    """Under any names, in any order, in two imports."""
    folder.mkdir()
    paths = [folder / f"{name}.log" for name in random.sample(range(1000), len(texts))]
    for path, text in zip(paths, texts, strict=True):
        path.write_text(text, "utf-8", newline="")
    random.shuffle(paths)
    database = folder / "league.duckdb"
    for some in filter(None, (paths[:1], paths[1:])):
        audit(some, db=database)
    return database


def _joined(database: Path) -> Path:
    with change_league(database) as league:
        actions.declare(league, list(league.games))
    return database


def differences(log: Log, folder: Path, random: Random) -> Iterator[tuple[str, Results, Results]]:
    """For each way of cutting the log: its name, the results that it lost, and those that it gained."""
    whole = results(_imported([log.text()], folder / "whole", random))
    ways: dict[str, Callable[[Path], Path]] = {
        "overlapping": lambda place: _imported(log.overlapping(random), place, random)
    }
    if log.is_csv:
        ways["joined"] = lambda place: _joined(_imported(log.disjoint(random), place, random))
        ways["pasted"] = lambda place: _imported([log.pasted(random)], place, random)
    else:  # the table's name joins them
        ways["disjoint"] = lambda place: _imported(log.disjoint(random), place, random)
    for name, arranged in ways.items():
        found = results(arranged(folder / name))
        yield name, whole - found, found - whole


def main(arguments: Sequence[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("logs", nargs="+", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sample", type=int, help="how many of the logs to take; default: all")
    parser.add_argument("--hands", type=int, help="how many of each log's hands to take; default: all")
    options = parser.parse_args(arguments)
    paths = sorted(options.logs)
    counts: Counter[str] = Counter()
    for path in Random(options.seed).sample(paths, min(options.sample or len(paths), len(paths))):
        log = Log(decode(path.read_bytes()), options.hands)
        if len(log.starts) < FEWEST_HANDS:
            counts["logs too short"] += 1
            continue
        counts.update(logs=1, hands=len(log.starts))
        with tempfile.TemporaryDirectory() as scratch:
            for way, lost, gained in differences(log, Path(scratch), Random(f"{options.seed} {path.name}")):
                counts["different" if lost or gained else "the same"] += 1
                for sign, rows in (("-", lost), ("+", gained)):
                    for row in rows:
                        print(f"{path.name}, {way}: {sign}", *row)
    print(", ".join(f"{number} {what}" for what, number in counts.items()))
    return 1 if counts["different"] else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
