"""`floorcall audit` into a new database beside PokerKit reading and replaying the same hands, each on one core.

    python -m tools.benchmarks.against_pokerkit FOLDER_OF_POKERSTARS_LOGS [ROUNDS]

Only the no-limit hold'em hands that PokerKit can read and replay are timed, so its failures count for neither.
"""

import io
import json
import sys
import tempfile
import warnings
from contextlib import redirect_stderr
from pathlib import Path

from tools.benchmarks.measure import FLOORCALL, median, run, say

_ROUNDS = 3
_AUDITS_A_ROUND = 3


def replay_in_pokerkit(text: str) -> int:
    from pokerkit import HandHistory

    warnings.simplefilter("ignore")
    # Its reader replays each hand to the end, so nothing more is asked of it.
    return sum(1 for _ in HandHistory.from_pokerstars(text, error_status=True))


def _usable(text: str) -> bool:
    try:
        with redirect_stderr(io.StringIO()):
            return replay_in_pokerkit(text + "\n\n\n") == 1
    except Exception:
        return False


def _select(logs: Path, into: Path) -> None:
    from parser import read_hands

    for path in sorted(logs.iterdir()):
        hands = [hand.raw.text for hand in read_hands(path) if (hand.variant, hand.limit) == ("holdem", "no-limit")]
        if usable := list(filter(_usable, hands)):
            (into / path.name).write_text("\n\n\n".join(usable) + "\n\n\n", "utf-8")


def main(logs: Path, rounds: int) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        hands = Path(scratch, "hands")
        hands.mkdir()
        _select(logs, hands)
        replay = (sys.executable, "-m", __spec__.name, "--pokerkit", hands)
        audit = (FLOORCALL, "audit", hands, "--jobs", "1", "--format", "json", "--db")
        theirs, ours = [], []
        for turn in range(rounds):  # in turns, so that a machine that slows down slows both
            theirs.append(run(*replay, cores=1))
            ours += [run(*audit, f"{scratch}/{turn}-{each}.duckdb", cores=1) for each in range(_AUDITS_A_ROUND)]
    say(f"PokerKit, {int(theirs[0].output)} hands", theirs)
    say(f"floorcall, {json.loads(ours[0].output)['hands']} hands", ours)
    print(f"{median(theirs).seconds / median(ours).seconds:.1f} times as fast")


if __name__ == "__main__":
    if sys.argv[1] == "--pokerkit":
        print(sum(replay_in_pokerkit(path.read_text("utf-8")) for path in Path(sys.argv[2]).iterdir()))
    else:
        main(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else _ROUNDS)
