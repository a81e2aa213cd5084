"""Whatever fails to be written leaves the old files whole, and nothing else behind."""

import errno
import shutil
import signal
from contextlib import contextmanager
from pathlib import Path

import pytest
from support.cli import floorcall, log_of, night, write

resource = pytest.importorskip("resource")


@pytest.fixture(autouse=True)
def a_night(here):
    Path("out").mkdir()
    floorcall("audit", write("a.txt", log_of(night(2))))


@contextmanager
def files_limited_to(size):
    """The system then refuses a write part of the way through, as on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    handler = signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        signal.signal(signal.SIGXFSZ, handler)


def written():
    return {path: path.read_bytes() for path in Path("out").rglob("*") if path.is_file()}


def a_longer_night():
    floorcall("audit", write("b.txt", log_of(night(6))))


@pytest.mark.parametrize(
    "command",
    [
        "report --out out/night.html",
        "site out/site",
        "export --format csv --out out/tables",
        "export --format parquet --out out/tables",
        "export --format ohh --out out/{}.ohh",
        "backup out/{}.zip",
    ],
)
def test_a_write_that_is_refused_midway(command):
    assert floorcall(*command.format("old").split()).status == 0
    before = written()
    a_longer_night()
    with files_limited_to(max(map(len, before.values())) - 1):
        status, _, err = floorcall(*command.format("new").split())
    assert status == 2 and "could not be written" in err
    assert written() == before


def test_a_site_whose_own_disk_fills_up(monkeypatch):
    floorcall("site", "out/site")
    before = written()
    a_longer_night()
    room = iter(range(len(before) - 2))

    def move(source, target):
        if next(room, None) is None:
            raise OSError(errno.ENOSPC, "No space left on device")
        shutil.copyfile(source, target)

    monkeypatch.setattr(shutil, "move", move)
    assert "No space left" in floorcall("site", "out/site").err
    assert written() == before
