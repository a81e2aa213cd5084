"""Cuts legal logs at any row, and lists the cuts that accuse somebody.

python -m tools.cut_logs FOLDER... [--cuts 40] [--rows 120] [--seed 1]

Only the rows next to a cut are audited, so each piece tries one cut at its start and another at its end.
"""

import argparse
import csv
import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from auditor.checks.findings import Finding
from auditor.gathering.games import gather
from auditor.pipeline import audit_game
from auditor.replay.declared import NOTHING_DECLARED
from parser.errors import UnreadableError
from parser.pokernow.rows import find_header
from parser.sites import site_of, split
from tools.count_habits import logs_in


class Log(NamedTuple):
    header: str  # a CSV's, which every piece keeps
    rows: list[str]

    @classmethod
    def of(cls, text: str) -> "Log":
        lines = text.splitlines(keepends=True)
        if not find_header(text):
            return cls("", lines)
        reader = csv.reader(lines)
        ends = [reader.line_num for _ in reader]  # a row can hold line breaks
        header, *rows = ("".join(lines[start:end]) for start, end in zip([0, *ends], ends, strict=False))
        return cls(header, rows)

    def starts(self, size: int) -> range:
        """Of the pieces that between them begin and end at every row."""
        return range(1 - size, len(self.rows))

    def piece(self, start: int, size: int) -> str:
        return self.header + "".join(self.rows[max(start, 0) : start + size])


def accusations(text: str) -> Iterator[Finding]:
    try:
        hands = split(text)
    except UnreadableError:  # no hand is left
        return
    for game in gather({"piece": hands}):
        for findings in audit_game(game, None, NOTHING_DECLARED, lambda *_: None).findings.values():
            yield from (finding for finding in findings if finding.severity == "violation")


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("folders", nargs="+", type=Path)
    options.add_argument("--cuts", type=int, default=40, help="the most pieces to take from one log")
    options.add_argument("--rows", type=int, default=120, help="in each piece")
    options.add_argument("--seed", type=int, default=1)
    arguments = options.parse_args()
    logs = pieces = accusing = 0
    for path, text, hands in logs_in(arguments.folders):
        if not site_of(hands[0]).is_line_format:
            continue
        log = Log.of(text)
        starts = log.starts(arguments.rows)
        logs += 1
        for start in random.Random(f"{arguments.seed} {path.name}").sample(starts, min(arguments.cuts, len(starts))):
            found = list(accusations(log.piece(start, arguments.rows)))
            pieces += 1
            accusing += bool(found)
            for finding in found:
                print(f"{path}, from row {start}: {finding.code}: {finding.message}")
    print(f"{accusing} of {pieces} pieces of {logs} logs accuse somebody.")
    sys.exit(bool(accusing))


if __name__ == "__main__":
    main()
