"""What the checks say of every example: the line, the player, the amounts and the words.

After a deliberate change, run `PYTHONPATH=tests python -m support.pinned`, and read the difference in pinned.txt.
"""

from functools import cache, partial
from pathlib import Path

from support import cases, game_cases, games
from support.edges import EDGES
from support.hands import findings_in_each_hand

from parser.money import exact

_FILE = Path(__file__).with_name("pinned.txt")


def _in_hands(log, rules, settings):
    return [finding for hand in findings_in_each_hand(log, rules, **settings or {}) for finding in hand]


EXAMPLES = {
    **{code: partial(_in_hands, case.faulty, "tda", case.settings) for code, case in cases.CASES.items()},
    **{name: partial(_in_hands, edge.log, edge.rules, edge.settings) for name, edge in EDGES.items() if edge.codes},
    **{
        f"{case.code}: {case.story}": partial(games.findings, case.fault, case.rules, **case.settings)
        for case in game_cases.CASES
    },
}


def _amount(value):
    """Findings between hands come as stored, in hundredths."""
    return exact(value) if isinstance(value, int) else value


def said_of(name):
    lines = []
    for finding in EXAMPLES[name]():
        fields = {"line": finding.line, "player": finding.player}
        fields |= {"expected": _amount(finding.expected), "actual": _amount(finding.actual)}
        given = ", ".join(f"{field} {value}" for field, value in fields.items() if value is not None)
        lines += [f"{finding.severity}[{finding.code}] {given}", f"    {finding.message}"]
    return lines


@cache
def pinned():
    blocks = [block.splitlines() for block in _FILE.read_text("utf-8").split("\n\n")]
    return {name: lines for name, *lines in blocks}


if __name__ == "__main__":
    _FILE.write_text("\n\n".join("\n".join([name, *said_of(name)]) for name in EXAMPLES) + "\n", "utf-8")
