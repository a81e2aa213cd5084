"""Keeps equities in a file beside the database, since each takes milliseconds to work out."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from auditor.atomic import atomic_write
from auditor.stats.equity import METHOD, Weights


@contextmanager
def cached_weights(database: Path) -> Iterator[dict[str, Weights]]:
    """What the block adds is saved. The file only saves time, so one that cannot be read or written is no error."""
    path = database.with_name(f"{database.name}.equity")
    known = _read(path)
    size = len(known)
    yield known
    if len(known) > size:
        body = json.dumps(known).encode()
        with suppress(OSError), atomic_write(path) as draft:
            draft.write_bytes(_header(body) + b"\n" + body)


def _read(path: Path) -> dict[str, Weights]:
    with suppress(OSError, ValueError):
        header, _, body = path.read_bytes().partition(b"\n")
        if header == _header(body):
            return dict(json.loads(body))
    return {}


def _header(body: bytes) -> bytes:
    return f"floorcall equity {METHOD} {crc32(body)}".encode()
