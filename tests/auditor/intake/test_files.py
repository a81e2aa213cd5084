import io
import os
import sys
import zipfile
from pathlib import Path

import pytest
from support.cli import write

from auditor.intake import files
from auditor.intake.files import File, find_files

pytestmark = pytest.mark.usefixtures("here")
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="needs links and pipes")


def found(*paths):
    """Each name with its bytes, or else with whether it was skipped or unread."""
    return {
        each[0].replace(os.sep, "/"): each.data if isinstance(each, File) else "skipped" if each.skipped else "unread"
        for each in find_files(paths, Path("night/league.db"))
    }


def zipped(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(out := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return out.getvalue()


def test_folders_and_zips_are_searched_in_order():
    write("night/b/z.zip", zipped({"y.csv": "y", "in/x.zip": zipped({"../w.txt": "w"})}))
    write("night/a.txt", "a")
    assert list(found("night").items()) == [
        ("night/a.txt", b"a"),
        ("night/b/z.zip/in/x.zip/../w.txt", b"w"),
        ("night/b/z.zip/y.csv", b"y"),
    ]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("league.db", b"the database in use"),
        ("old.duckdb", b"another"),
        (".gitkeep", b""),
        ("nothing.zip", zipped({})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_plainly_no_log_is_skipped_in_a_folder(name, content):
    path = write(f"night/{name}", content)
    assert found("night") == {path: "skipped"}
    assert found(path)[path] != "skipped"


def test_an_empty_download_is_not_skipped():
    assert found(str(Path(write("night/log.csv", "")).parent)) == {"night/log.csv": b""}


def test_nothing_is_passed_over_in_silence():
    write("night/.old/a.txt", "a")
    write("night/b.txt", "b")
    Path("bare").mkdir()
    assert found("night", "bare") == {"night/b.txt": b"b", "night/.old": "skipped", "bare": "skipped"}
    assert found("night/.old") == {"night/.old/a.txt": b"a"}


@on_unix
def test_a_linked_folder_is_searched_once_and_a_pipe_is_not_opened():
    write("elsewhere/a.txt", "a")
    Path("night").mkdir()
    Path("night/link").symlink_to("../elsewhere")
    Path("night/loop").symlink_to(".")
    os.mkfifo("night/pipe")
    assert found("night") == {"night/link/a.txt": b"a", "night/pipe": "skipped"}


@pytest.mark.parametrize("method", [zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED])
def test_a_damaged_member_costs_only_itself(method):
    data = bytearray(zipped({"a.txt": str(list(range(200))), "b.txt": "b"}, method))
    data[40:60] = b"\xff" * 20
    assert found(write("z.zip", data)) == {"z.zip/a.txt": "unread", "z.zip/b.txt": b"b"}


def test_a_zip_that_swells_or_nests_too_far_is_refused():
    assert found(write("z.zip", zipped({"a.txt": bytes(2**24)}))) == {"z.zip": "unread"}
    nested = zipped({"b.zip": zipped({"c.zip": zipped({"d.txt": "d"})})})
    assert found(write("a.zip", nested)) == {"a.zip/b.zip/c.zip": "unread"}


def test_a_large_log_is_unread_and_a_large_film_is_skipped(monkeypatch):
    monkeypatch.setattr(files, "LARGEST_FILE", 100)
    write("night/film.mp4", bytes(101))
    write("night/log.txt", "x" * 101)
    assert found("night") == {"night/film.mp4": "skipped", "night/log.txt": "unread"}
