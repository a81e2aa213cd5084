"""Joining logs and merging names change the chip account, by every way that a database comes to be."""

import re
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, write
from support.games import Night

from auditor.store.database import database_path, reading, writing

pytestmark = pytest.mark.usefixtures("here")
CORPUS = Path(__file__).parents[4] / "shared" / "corpus" / "pokernow"


def stored(query, database=None):
    with reading(database_path(database)) as opened:
        return opened.column(query)


def warnings(database=None):
    return stored("SELECT code FROM findings WHERE severity <> 'note' ORDER BY code", database)


def tables(database=None):
    return stored("SELECT count(*) FROM hands GROUP BY game, table_number ORDER BY 1", database)


def title(log):
    (game,) = as_json("results", log)["games"]
    return game["title"]


def two_parts(**changes):
    night = Night().play(2)
    write("early.csv", night.now)
    night.entries = []
    write("late.csv", night.change(**changes).play(3).now)
    floorcall("audit", "late.csv", "early.csv")
    return night


def two_rooms(extra=0):
    """Ed leaves his room, and takes his chips to the other as Eddie."""
    side = Night(("Ed", "Flo", "Gus", "Hal")).play(2)
    stack = side.stacks["Ed"]
    side.tell("Ed", f"quits the game with a stack of {stack}.").remove("Ed").play(3)
    write("side.csv", re.sub(r"\(id: \w", "(id: z", side.now))
    main = Night(("Ana", "Ben", "Cy")).play(2).wait(1).buy_in("Eddie", 2, stack + extra).play(3)
    write("main.csv", main.now)
    floorcall("audit", "main.csv", "side.csv")
    floorcall("declare", "main.csv", "side.csv")


def test_joined_parts_are_one_table_until_they_are_parted():
    two_parts()
    assert (tables(), warnings()) == ([2, 3], ["log.begins-late"])
    suggested = re.search(r"floorcall (declare pn-.*)", floorcall("results", "late.csv").out)
    floorcall(*suggested[1].split())
    assert (tables(), warnings()) == ([5], [])
    floorcall("declare", "late.csv", "--apart")
    assert (tables(), warnings()) == ([2, 3], ["log.begins-late"])


def test_stacks_are_checked_across_the_seam():
    two_parts(Ana=500, Ben=-500)
    floorcall("declare", "early.csv", "late.csv")
    assert warnings() == ["stacks.mismatch"] * 2


def test_a_longer_download_of_one_part_stays_joined():
    night = two_parts()
    floorcall("declare", "early.csv", "late.csv")
    floorcall("audit", write("longer.csv", night.play(2).now))
    assert (tables(), warnings()) == ([7], [])


def test_what_was_decided_about_either_part_survives():
    two_parts()
    floorcall("declare", "late.csv", "--title", "Finale")
    floorcall("dispute", "4", "--note", "Slow roll")
    floorcall("declare", "early.csv", "late.csv", "--buy-in", 10)
    assert title("early.csv") == "Finale"
    assert "Slow roll" in floorcall("rulings").out
    floorcall("declare", "early.csv", "--title", "Both")
    floorcall("declare", "early.csv", "--apart")
    assert title("early.csv") == title("late.csv") == "Both"
    assert "Slow roll" in floorcall("rulings").out


def test_a_join_that_would_correct_a_posted_result_waits_to_be_accepted():
    night = Night(tournament=None).play(2)
    write("early.csv", night.now)
    night.entries = []
    floorcall("audit", "early.csv", write("late.csv", night.play(3).now))
    assert floorcall("post", "early.csv").status == 0
    assert "Nothing was changed" in floorcall("declare", "early.csv", "late.csv").err
    assert tables() == [2, 3]
    assert floorcall("declare", "early.csv", "late.csv", "--accept").status == 0
    assert tables() == [5]
    assert "Nothing was changed" not in floorcall("post", "early.csv").err


def test_a_merge_carries_a_stack_between_rooms_and_a_split_undoes_it():
    two_rooms()
    assert warnings() == ["tournament.chips-removed"]
    floorcall("people", "merge", "Ed", "Eddie")
    assert warnings() == []
    floorcall("people", "split", "Eddie")
    assert warnings() == ["tournament.chips-removed"]


def test_a_stack_that_grows_between_rooms_is_found():
    two_rooms(extra=700)
    floorcall("people", "merge", "Ed", "Eddie")
    assert stored("SELECT actual - expected FROM v_findings WHERE player = 'Eddie'") == [700]


@pytest.mark.parametrize("by", ["merge", "roster", "roster before the import"])
def test_a_restore_and_an_upgrade_keep_one_account(by):
    league = database_path().with_suffix(".league.toml")
    roster = (
        '[[seasons]]\nname = "All"\nstarts = 2000-01-01\nends = 2100-01-01\n'
        '[[players]]\nname = "Ed"\naliases = ["Eddie"]\n'
    )
    if by == "roster before the import":
        write(league, roster)
    two_rooms()
    if by == "merge":
        floorcall("people", "merge", "Ed", "Eddie")
    elif by == "roster":
        write(league, roster)
        floorcall("league")
    assert (tables(), warnings()) == ([5, 5], [])
    floorcall("backup", "backup.zip")
    floorcall("restore", "backup.zip", "--db", "restored.duckdb")
    assert (tables("restored.duckdb"), warnings("restored.duckdb")) == ([5, 5], [])
    with writing(database_path()) as opened:
        opened.run("UPDATE floorcall SET code_hash = 'other'")
    assert (len(stored("SELECT game FROM games")), warnings()) == (1, [])


@pytest.mark.parametrize("time", [r"\1 \2", "some day"], ids=["to the minute", "unreadable"])
def test_a_copy_from_a_spreadsheet_counts_once_and_its_keys_still_find_their_hands(time):
    exact = re.sub(r"\(id: \w+\)", "", Night().wait(0.5).play(3).now)
    rough = re.sub(r"(\d{4}-\d\d-\d\d)T(\d\d:\d\d).*", f"{time},1.74E+14", exact)
    floorcall("audit", write("rough.csv", rough))
    (key,) = stored("SELECT hand FROM hands WHERE number = '2'")
    floorcall("dispute", key, "--note", "Slow roll")
    floorcall("declare", key, "--kind", "cash")
    floorcall("audit", write("exact.csv", exact))
    assert (tables(), stored("SELECT kind FROM games")) == ([3], ["cash"])
    assert key not in stored("SELECT hand FROM hands")
    assert floorcall("replay", key).status == 0
    assert "Slow roll" in floorcall("rulings").out
    assert as_json("audit", "rough.csv")["hands"] == 3


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are absent")
def test_two_real_rooms_joined_and_merged_account_for_the_winners_chips():
    rooms = [CORPUS / f"tourney-2022-{letter}.csv" for letter in "fg"]
    floorcall("audit", *rooms)
    floorcall("declare", *rooms, "--kind", "tournament")
    assert "tournament.chips-removed" in warnings()
    for person in as_json("people")["people"]:
        for other in person["may_be"]:
            floorcall("people", "merge", person["account"], other)
    assert warnings() == []
