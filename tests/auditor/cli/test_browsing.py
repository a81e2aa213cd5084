"""The commands that read what an audit stored: games, replay and timeline."""

import csv
from datetime import timedelta

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.hands import START, named, pokernow_log
from support.seasons import league, ok

pytestmark = pytest.mark.usefixtures("here")


@pytest.fixture
def two_nights(here):
    write("logs/first.csv", log_of(night(3, small_raise_in=2), "pokernow"))
    write("logs/second.csv", log_of(night(4, start=START + timedelta(days=7)), "pokernow"))
    floorcall("audit", "logs")


@pytest.mark.parametrize("command", ["games", "stats", "timeline"])
def test_a_misspelt_database_is_named_and_not_made(command, here):
    assert "leage.db" in floorcall(command, "--db", "leage.db").err
    assert list(here.iterdir()) == []


def test_games_are_listed_oldest_first(two_nights):
    games = as_json("games")["games"]
    assert [(game["hands"], game["verdict"], len(game["files"])) for game in games] == [
        (3, "violating", 1),
        (4, "clean", 1),
    ]
    assert "VIOLATIONS" in floorcall("games").out.splitlines()[1]


def test_a_game_with_a_gap_shows_its_warning():
    hands = night(5)
    floorcall("audit", write("gap.csv", log_of(hands[:2] + hands[3:], "pokernow")))
    assert [(game["verdict"], game["warnings"]) for game in as_json("games")["games"]] == [("unverified", 1)]


@pytest.mark.parametrize("command", ["games", "stats", "people"])
def test_csv_has_the_same_columns_with_no_rows(two_nights, command):
    full, empty = (floorcall(command, "--format", "csv", *db).out.splitlines() for db in ((), ("--db", "none.db")))
    assert empty == full[:1] and len(full) > 1


def test_times_for_scripts_say_that_they_are_utc(two_nights):
    row = next(csv.DictReader(floorcall("games", "--format", "csv").out.splitlines()))
    assert row["started_at"] == as_json("games")["games"][0]["started_at"] == "2025-03-07T20:01:00+00:00"


def test_a_number_in_two_games_asks_which(two_nights):
    status, out, err = floorcall("replay", "2")
    assert (status, out) == (2, "")
    assert "--game" in err and "first.csv" in err and "second.csv" in err
    assert as_json("replay", "4")["verdict"] == "clean"


def test_a_game_is_found_by_what_people_call_it(two_nights):
    game = as_json("games")["games"][0]
    for name in (game["game"], game["files"][0], "first.csv", "first", game["label"][:10]):
        assert as_json("replay", "#2", "--game", name)["verdict"] == "violating"


def test_every_command_calls_a_game_after_midnight_by_its_night_and_its_title():
    league()
    floorcall("audit", write("late.csv", log_of(night(3, start=START + timedelta(hours=5)), "pokernow")))
    ok("declare", "2025-03-07", "--title", "Late")
    assert [(game["label"], game["started_at"][:13]) for game in as_json("games")["games"]] == [
        ("2025-03-07 Late", "2025-03-08T01")
    ]
    for name in ("2025-03-07", "Late"):
        assert ok("timeline", name).startswith("2025-03-07 Late") and ok("replay", "2", "--game", name)
        assert "Disputed: hand 2" in ok("dispute", "2", "--game", name, "--note", f"Mine, in {name}")


def test_a_room_of_a_joined_game_is_still_named_by_its_file(two_nights):
    ok("declare", "first.csv", "second.csv", "--title", "Both")
    assert [as_json("replay", "2", "--game", name)["verdict"] for name in ("first", "second")] == ["violating", "clean"]
    assert "Choose one with --game" in floorcall("replay", "2", "--game", "Both").err


@pytest.mark.parametrize(
    ("call", "said"),
    [("replay 9", 'no hand "9"'), ("replay 4 --game first", "in that game"), ("timeline x'y", "no game")],
)
def test_what_is_not_there_is_an_error(two_nights, call, said):
    status, _, err = floorcall(*call.split())
    assert status == 2 and said in err


def test_a_replay_puts_the_finding_under_its_step(two_nights):
    lines = floorcall("replay", "2", "--game", "first").out.splitlines()
    at = next(index for index, line in enumerate(lines) if "raises to 150" in line)
    assert lines[at].split()[1:3] == ["300", "4,800"]  # the pot, and Ana's stack
    assert "violation[betting.raise-too-small]" in lines[at + 1]


def test_a_replay_needs_only_the_database(here):
    floorcall("audit", write("a.txt", log_of(night(1))))
    (here / "a.txt").unlink()
    assert "Cy collected 250 from pot" in floorcall("replay", "1").out


def test_the_timeline_names_its_game_and_who_was_host():
    first, second = night(2)
    entries = [
        *first.entries,
        f"The player {named('Ana')} passed the room ownership to {named('Ben')}.",
        f"The admin updated the player {named('Cy')} stack from 5,150 to 6,000.",
        *second.entries,
    ]
    floorcall("audit", write("room.csv", pokernow_log(entries)))
    moments = as_json("timeline")["timeline"]
    assert [(moment["owner"], moment["text"]) for moment in moments] == [
        ("Ana", "Ana handed the room to Ben."),
        ("Ben", "The host, Ben, changed Cy's stack from 5,150 to 6,000."),
    ]
    assert floorcall("timeline").out.splitlines()[0].endswith("(room.csv)")
