"""Damages real logs at random, and checks that no reader crashes, hangs, or drops a hand in silence.

    python -m tools.fuzz LOG_OR_FOLDER... [--count 100000] [--seed 0] [--reader NAME] [--keep FOLDER]

Each reader gets `count` small files. A case depends only on the logs, the seed and its number.
"""

import argparse
import gc
import re
import signal
import sys
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from random import Random
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.gathering.games import gather, links
from auditor.live.answer import judge
from auditor.rules.loading import load_rules
from auditor.startup import keep_pandas_out
from auditor.store.rows import audit_games
from parser.errors import UnreadableError
from parser.hands import RawHand
from parser.live import TypingError, read_live
from parser.results.reading import read_claims
from parser.sites import is_log, split
from parser.text import decode

_CASES_AT_A_TIME = 25  # making an Arrow batch costs as much as a case
_MOST_SECONDS = 2  # of processor time, for all of those
_LIVE = "live"
_HOUSES = ("tda", "badger", "classic", "home-game", "lvpl", "ppt")
_house = cache(load_rules)
_MOST_ROWS = 12  # of a summary, ledger or results file
_SHOWN = (("seats", "player"), ("findings", "message"), ("games", "title"), ("room_events", "detail"))
_LINE_END = re.compile(rb"\r{1,3}\n|\r|\n")
_CONTROL = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")

_JUNK = [
    *(bytes([byte]) for byte in b"\0\x01\t\n\r\x1b\x7f\x9b\xff \"'\\,;:.-+#@|=>()[]{}$"),
    *(text.encode() for text in ("", "\n\n", ": ", " @ ", "```", "\u202e", "\u2028", "\ufeff", "\xa0", "♠", "İ", "ſ")),
    *(rb"\u001b[2J", rb"\ud800", rb"\n", b"=C2=9B", b"x" * 300, b" " * 300, b"(" * 300, b"[" * 300),
]
_NUMBERS = [
    *(str(number).encode() for number in (0, 1, 2, 3, 11, 99, -1, 2**31, 2**63, 10**9 - 1, 10**13 - 1, 10**40)),
    *(text.encode() for text in ("", "00", "0000", "0001", "9999", "0.01", "0.005", "1,5", "1.500", "1e9", "²", "٣")),
    b"9" * 5_000,
]
_VALUES = [
    *(b"null", b"true", b"false", b"[]", b"{}", b"[[]]", b"[0]", b"[null]", b'{"a": 1}', b"{a = 1}", b"-1", b"0"),
    *(b"nan", b"NaN", b"inf", b"1e999", b"0x" + b"f" * 5_000, b"2025-03-01", b"20:00:00", b"[" * 2_000),
    *(b'""', b'" "', b'"0"', b'"??"', rb'"\u001b]0;x\u0007"', rb'"\udc00"', rb'"a\nb"', b'"' + b"9" * 300 + b'"'),
]
_NUMBER = re.compile(rb"[0-9]+")
_WORD = re.compile(rb"[A-Za-z0-9\x80-\xff]+")
_LINE = re.compile(rb".*\n")
_VALUE = re.compile(rb'(?:(?<=[:=,\[])|(?<=[:=,] ))(?:"[^"\n]*"(?!:)|\[[^\[\]]*\]|\{[^{}]*\}|[\w.]+)')
_MEMBER = re.compile(rb'"\w+": ?(?:"[^"\n]*"|[\w.]+),|\{[^{}]*\},|\{[^{}]*\{[^{}]*\}\},|"[^"\n]*",')


class Sample(NamedTuple):
    """A small file. Its `parts` are its hands, or the rows of a file that holds none."""

    head: bytes
    parts: list[bytes]
    tail: bytes = b""
    of_hands: bool = True


class Case(NamedTuple):
    data: bytes
    owed: list[range]  # the lines of each part that the reader has to account for


class FaultError(Exception):
    pass


def samples(paths: Iterable[Path]) -> dict[str, list[Sample]]:
    """By reader: each two or three hands that follow each other, and the start of each other file."""
    found: dict[str, list[Sample]] = defaultdict(list)
    hands: dict[str, list[Sample]] = defaultdict(list)
    for path in paths:
        with suppress(UnreadableError, TypingError):
            text = decode(path.read_bytes())
            if is_log(text):
                for reader, hand in _hands(text):
                    hands[reader].append(hand)
            elif claims := read_claims(text):
                found[claims[0].kind].append(_rows(text, [row.line for row in claims[0].rows]))
            elif read_live(text):
                found[_LIVE].append(Sample(b"", [text.encode()]))
    for reader, pool in hands.items():
        for at, hand in enumerate(pool):
            run = [pool[(at + step) % len(pool)] for step in range(3 if at % 4 == 0 else 2)]
            found[reader].append(hand._replace(parts=[each.parts[0] for each in run]))
    return found


def _hands(text: str) -> Iterator[tuple[str, Sample]]:
    lines = text.encode().splitlines(keepends=True)
    raws = split(text)
    if raws[0].line_numbers:  # the rows of a CSV file
        starts = [*sorted(min(raw.line_numbers) - 1 for raw in raws), len(lines)]
        for start, stop in pairwise(starts):
            yield raws[0].site, Sample(lines[0], [b"".join(lines[start:stop]).rstrip() + b"\n"])
        return
    for number, raw in enumerate(raws, 1):
        if raw.format:
            yield raw.format, Sample(b'{"gameId":"g","hands":[\n', [raw.text.encode() + b",\n"], b"]}")
        else:
            heading = f"[h{raw.key[-6:]}{number}]\n" if raw.site == "phh" and raw.text[0] != "[" else ""
            yield raw.site, Sample(b"", [f"{heading}{raw.text}\n\n".encode()])
            if len(raws) == 1 and len(raw.number) > 5:  # a lone hand gets neighbours in its own dialect
                for digit in "123":
                    yield raw.site, Sample(b"", [f"{raw.text.replace(raw.number, digit + raw.number)}\n\n".encode()])


def _rows(text: str, numbers: list[int]) -> Sample:
    lines = (text + "\n").encode().splitlines(keepends=True)
    kept = numbers[:_MOST_ROWS]
    head = b"".join(lines[: kept[0] - 1]).replace(b"%d players" % len(numbers), b"%d players" % len(kept))
    return Sample(head, [lines[number - 1] for number in kept], b"".join(lines[numbers[-1] :]), of_hands=False)


def _swap(pattern: re.Pattern[bytes], choices: Sequence[bytes] = ()) -> Callable[[bytes, Random], bytes]:
    """Replaces a match with one of the choices. With none, it is dropped, repeated, or meets another of its kind."""

    def mutate(data: bytes, random: Random) -> bytes:
        old, other = (pattern.search(data, random.randint(0, len(data))) or pattern.search(data) for _ in range(2))
        if not (old and other):
            return _bytes(data, random)
        new = random.choice(choices or (b"", old[0] * 2, other[0], other[0], other[0] + old[0]))
        return data[: old.start()] + new + data[old.end() :]

    return mutate


def _bytes(data: bytes, random: Random) -> bytes:
    at = random.randint(0, min(len(data), random.choice((40, len(data), len(data), len(data)))))  # headers matter most
    new = random.choice((random.choice(_JUNK), random.choice(_JUNK), random.randbytes(1)))
    return data[:at] + new + data[at + random.choice((0, 0, 1, 1, 2, 9, 60)) :]


def _cut_short(data: bytes, random: Random) -> bytes:
    lost = random.randint(0, len(data) // 2)
    return random.choice((data[lost:], data[: len(data) - lost]))


def _rename(data: bytes, random: Random) -> bytes:
    """The same change all through, which leaves a hand sound enough to reach the later checks."""
    word = _WORD.search(data, random.randint(0, len(data)))
    if not word or len(word[0]) < 2:
        return _bytes(data, random)
    return data.replace(word[0], random.choice(_NUMBERS[:-1]) if word[0].isdigit() else word[0] + random.choice(_JUNK))


_MUTATIONS = [
    *(_bytes, _bytes, _bytes, _cut_short, _rename, _swap(_LINE), _swap(_LINE), _swap(_WORD), _swap(_NUMBER)),
    *(_swap(_NUMBER, _NUMBERS), _swap(_NUMBER, _NUMBERS), _swap(_VALUE, _VALUES), _swap(_VALUE), _swap(_MEMBER)),
]


def mutated(pool: Sequence[Sample], seed: str) -> Case:
    random = Random(seed)
    sample = random.choice(pool)
    before = [sample.head, *sample.parts, sample.tail]
    after = before.copy()
    left = random.choice((1, 1, 1, 2, 2, 4))
    while left or after == before:
        (at,) = random.choices(range(len(before)), [len(part) and len(part) + 100 for part in before])
        after[at] = random.choice(_MUTATIONS)(after[at], random)
        left = max(left - 1, 0)
    data = b"".join(after)
    owed = []
    line = _line_ends(after[0]) + 1
    for (earlier, new), old in zip(pairwise(after), sample.parts, strict=False):
        line -= earlier.endswith(b"\r") and new.startswith(b"\n")
        # One blow can leave nothing of a row, so only whole rows count. A third of a hand is still a hand.
        if 3 * _substance(new) > _substance(old) if sample.of_hands else new == old and earlier.endswith(b"\n"):
            first = 1 if sample.of_hands and earlier is after[0] else line  # it may take the file's head with it
            owed.append(range(first, line + _line_ends(new) + (not new.endswith(b"\n"))))
        line += _line_ends(new)
    return Case(data, owed)


def _substance(data: bytes) -> int:
    """Its length without the letters that the long mutations pad it with."""
    return len(data.translate(None, b"9fx (["))


def _line_ends(data: bytes) -> int:
    return len(_LINE_END.findall(data)) if b"\r" in data else data.count(b"\n")


def _try(reader: str, cases: Sequence[Case]) -> list[str]:
    """What became of each file. Raises `FaultError`, or whatever a reader raises that it should not."""
    outcomes = []
    logs = {}
    for index, case in enumerate(cases):
        outcomes.append("read")
        try:
            text = decode(case.data)
            if reader == _LIVE:
                judge(text, _house(_HOUSES[len(text) % len(_HOUSES)]), "hand").as_data()
            elif not is_log(text) and (claims := read_claims(text)):
                rows = [row for claim in claims for row in claim.rows]
                _account_for(case, [row.line for row in rows], [], [])
                _check_printable(row.player for row in rows)
            else:
                logs[str(index)] = split(text)
                links(logs[str(index)])
        except (UnreadableError, FloorcallError):
            outcomes[index] = "refused"
    if not logs:
        return outcomes
    batch = audit_games((game, None) for source, raws in logs.items() for game in gather({source: raws}))
    for table, column in _SHOWN:
        _check_printable(batch[table][column].to_pylist())
    hands = batch["hands"].select(["source", "hand", "line", "verdict"]).to_pylist()
    findings = batch["findings"].select(["source", "hand", "code", "line"]).to_pylist()
    for source, raws in logs.items():
        own = [hand for hand in hands if hand["source"] == source]
        found = [finding for finding in findings if finding["source"] == source]
        keys = {hand["hand"] for hand in own if hand["verdict"] != "clean"}
        keys |= {finding["hand"] for finding in found if finding["code"] == "log.repeated-hand"}
        read = [hand["line"] for hand in own]
        warned = [finding["line"] for finding in found]
        outcomes[int(source)] = _account_for(cases[int(source)], read, warned, [r for r in raws if r.key in keys])
    return outcomes


def _account_for(case: Case, read: list[int], warned: list[int], doubted: list[RawHand]) -> str:
    """Each part must be read by itself, have a finding on its lines, or have run into a hand that is in doubt."""
    outcome = "flagged" if warned else "read"
    for lines in case.owed:
        if own := min((line for line in read if line in lines), default=0):
            read.remove(own)
        elif any(line in lines for line in warned):
            pass
        elif 2 * sum(line in lines for raw in doubted for line, _ in raw.lines()) >= len(lines):
            outcome = "merged"
        else:
            raise FaultError(f"dropped in silence: lines {lines.start} to {lines.stop - 1}")
    return outcome


def _check_printable(texts: Iterable[str]) -> None:
    if control := _CONTROL.search(" ".join(texts)):
        raise FaultError(f"a control character is kept: {control[0]!r}")


@contextmanager
def _time_limit() -> Iterator[None]:
    def stop(*_: object) -> None:
        raise FaultError(f"too slow: more than {_MOST_SECONDS} seconds")

    if sys.platform == "win32":  # it has no such timer
        yield
        return
    earlier = signal.signal(signal.SIGPROF, stop)
    signal.setitimer(signal.ITIMER_PROF, _MOST_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, earlier)


def fuzz(reader: str, pool: Sequence[Sample], count: int, seed: int = 0) -> Iterator[tuple[Case, str | Exception]]:
    _try(reader, [Case(b"".join([pool[0].head, *pool[0].parts, pool[0].tail]), [])])  # builds the grammar
    for first in range(0, count, _CASES_AT_A_TIME):
        cases = [mutated(pool, f"{seed} {number}") for number in range(first, min(first + _CASES_AT_A_TIME, count))]
        yield from zip(cases, _outcomes(reader, cases), strict=True)


def _outcomes(reader: str, cases: Sequence[Case]) -> Sequence[str | Exception]:
    try:
        with _time_limit():
            return _try(reader, cases)
    except Exception as error:
        alone = [outcome for case in cases for outcome in _outcomes(reader, [case])] if len(cases) > 1 else []
        # A slow line may be in a cache by now, so the fault stands even if no case shows it again.
        return alone if any(isinstance(outcome, Exception) for outcome in alone) else [error, *alone[1:]]


def main() -> None:
    options = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    options.add_argument("logs", nargs="+", type=Path)
    options.add_argument("--count", type=int, default=100_000)
    options.add_argument("--seed", type=int, default=0)
    options.add_argument("--reader", action="append", help="only this one; may be repeated")
    options.add_argument("--keep", type=Path, help="a folder for the files that show a fault")
    asked = options.parse_args()
    keep_pandas_out()
    pools = samples(file for path in asked.logs for file in sorted([path, *path.rglob("*")]) if file.is_file())
    gc.freeze()
    faults = 0
    for reader in asked.reader or sorted(pools):
        outcomes: Counter[str] = Counter()
        started = time.process_time()
        for number, (case, outcome) in enumerate(fuzz(reader, pools[reader], asked.count, asked.seed)):
            outcomes[outcome if isinstance(outcome, str) else "faults"] += 1
            if isinstance(outcome, Exception):
                place = traceback.extract_tb(outcome.__traceback__)[-1]
                print(f"{reader} {number}: {ascii(outcome)[:120]} at {Path(place.filename).name}:{place.lineno}")
                if asked.keep:
                    asked.keep.mkdir(parents=True, exist_ok=True)
                    (asked.keep / f"{reader}-{asked.seed}-{number}.txt").write_bytes(case.data)
        each = 1000 * (time.process_time() - started) / asked.count
        print(f"{reader}: {asked.count:,} cases, {each:.1f} ms each, {dict(sorted(outcomes.items()))}", flush=True)
        faults += outcomes["faults"]
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
