"""The database's format, the steps from each format to the next, and what a database says of who wrote it."""

import hashlib
import re
from functools import cache
from pathlib import Path
from typing import NamedTuple

from auditor.version import __version__

# Each step brings the primary tables to the format of its number. Never change one that has been released.
# The derived tables need no steps, since they are built again.
STEPS = {
    2: """
        ALTER TABLE floorcall ADD COLUMN release VARCHAR;
        ALTER TABLE floorcall ADD COLUMN code_hash VARCHAR;
        UPDATE sources SET audited_under = regexp_replace(audited_under, '^[^ ]* ', '');  -- it began with the release
        CREATE TABLE inbox (
            item VARCHAR, sent_at TIMESTAMP, sender VARCHAR, name VARCHAR, kind VARCHAR, note VARCHAR, hand VARCHAR,
            step INTEGER, file VARCHAR, source VARCHAR, packed_data BLOB
        );
    """,
}
FORMAT = max(STEPS)

_ROOT = Path(__file__).parents[2]
# All the code that has a say in the derived tables.
_JUDGING_CODE = (
    "grammars",
    "parser",
    "auditor/rules",
    "auditor/engine",
    "auditor/replay",
    "auditor/checks",
    "auditor/pipeline.py",
    "auditor/store",
    "auditor/gathering",
)


class Edition(NamedTuple):
    """The one row of the table `floorcall`. The defaults are what format 1 left unsaid."""

    format: int
    release: str = "0.1.0"
    code_hash: str = ""

    def is_newer_than(self, other: "Edition") -> bool:
        return self.format > other.format or _numbers(self.release) > _numbers(other.release)


@cache
def this_edition() -> Edition:
    """The code is hashed so that nobody need remember to say that it judges differently."""
    code = hashlib.sha256()
    for name in _JUDGING_CODE:
        place = _ROOT / name
        for path in sorted(place.rglob("*.*"), key=Path.as_posix) if place.is_dir() else [place]:
            if path.suffix in (".py", ".lark", ".toml", ".sql"):
                code.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return Edition(FORMAT, __version__, code.hexdigest()[:16])


def _numbers(release: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", release)[:3]]
