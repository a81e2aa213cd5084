"""What a release has promised: its data opens whole, and its names, flags, keys and columns stay.

The files beside this one were written by a release. Add to them; never change or remove a line.
"""

import gzip
import inspect
import shutil
from decimal import Decimal
from pathlib import Path

import pytest
import typer
from support.cli import SAMPLES, as_json, floorcall

import auditor
import parser
from auditor.cli import build_app
from auditor.store.database import reading

HERE = Path(__file__).parent
BY_PLAYER = ("stacks", "hands", "returned")  # keyed by name
LISTINGS = ("games", "files", "people", "results", "stats", "standings", "balances", "rulings", "timeline")


@pytest.fixture
def league(here, monkeypatch):
    """The faulty samples, with a merge, an upheld finding, an open dispute and both nights posted."""
    Path("league.duckdb").write_bytes(gzip.decompress((HERE / "format-1/league.duckdb.gz").read_bytes()))
    shutil.copy(HERE / "format-1/league.league.toml", here)
    monkeypatch.setenv("FLOORCALL_DB", "league.duckdb")


def test_a_database_of_format_1_opens_whole(league):
    assert [(game["hands"], game["violating"]) for game in as_json("games")["games"]] == [(49, 2), (40, 3)]
    assert ["live:Fen", "live:Luis"] in [sorted(person["accounts"]) for person in as_json("people")["people"]]
    assert "Priya" in floorcall("replay", "7", "--game", "pokernow-cash.csv").out  # from the stored log
    rulings = floorcall("rulings").out
    assert "Big Dev gets 0.50 in chips from Priya." in rulings and "Who had the button?" in rulings
    assert [row["points"] for row in as_json("standings")["players"]] == [27, 17, 14, 13, 11, 10]
    balances = {row["player"]: row["balance"] for row in as_json("balances")["currencies"][0]["players"]}
    assert (balances["Jonah"], balances["Big Dev"]) == (Decimal("76.70"), Decimal("-30.50"))


def test_its_posted_nights_change_only_by_a_correction(league):
    before = as_json("balances")["currencies"]
    dismiss = ("dismiss", "7", "--game", "pokernow-cash.csv", "--note", "It was all-in.")
    assert "Big Dev: net -27 → -27.50" in floorcall(*dismiss).err
    assert as_json("balances")["currencies"] == before
    assert floorcall(*dismiss, "--accept").status == 0
    assert "Ruling 2 is withdrawn" in floorcall("rulings").out
    assert as_json("balances")["currencies"] != before


def flags(command, path):
    yield path
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    yield from (f"{path} argument {index}: {each.name}" for index, each in enumerate(arguments, 1))
    yield from (
        f"{path} {flag}"
        for each in command.params
        if each not in arguments
        for flag in (*each.opts, *each.secondary_opts)
    )
    for name, child in getattr(command, "commands", {}).items():
        yield from flags(child, f"{path} {name}")


def names(package):
    for name in package.__all__:
        yield (path := f"{package.__name__}.{name}")
        if inspect.isfunction(thing := getattr(package, name)):
            for index, each in enumerate(inspect.signature(thing).parameters.values(), 1):
                yield f"{path}({each.name})" + ("" if each.kind == each.KEYWORD_ONLY else f" at {index}")


def keys(value, path):
    if isinstance(value, list):
        for item in value:
            yield from keys(item, path)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from () if key in BY_PLAYER and isinstance(item, dict) else keys(item, f"{path}.{key}")


def surface():
    yield from flags(typer.main.get_command(build_app()), "floorcall")
    yield from (*names(auditor), *names(parser))
    for command in LISTINGS:
        yield from keys(as_json(command), f"json {command}")
    yield from keys(as_json("replay", "22", "--game", "pokernow-cash.csv"), "json replay")
    for example in ("side-pots", "oversized-chip"):
        yield from keys(as_json("live", SAMPLES / f"live/{example}.txt"), "json live")
    yield from keys(as_json("audit", SAMPLES / "faulty", "--db", "new.duckdb"), "json audit")
    with reading(Path("league.duckdb")) as database:
        yield from database.column(
            "SELECT table_name || '.' || column_name FROM duckdb_columns() WHERE starts_with(table_name, 'v_')"
        )


def test_the_public_surface_only_grows(league):
    assert set((HERE / "surface.txt").read_text("utf-8").splitlines()) - set(surface()) == set()


def test_a_phh_hand_keeps_the_key_by_which_rulings_name_it(tmp_path):
    log = tmp_path / "friday.phh"
    log.write_text("""\
variant = "NT"
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [200, 200]
actions = ["d dh p1 ????", "d dh p2 ????", "p2 f"]
event = "Friday"
table = 1
hand = 7
year = 2025
month = 3
day = 7
time = 20:00:00
time_zone_abbreviation = "EST"
""")
    assert [hand.raw.key for hand in parser.read_hands(log)] == ["phh-a75f2c44a190ce89"]
