"""Suggestions of who is who, and people who share a name."""

import shlex

import pytest
from support.cli import as_json, floorcall, write
from support.games import Night
from support.seasons import ok, tournament

from auditor.league.account import Account
from auditor.league.people import Person, distinct_names

pytestmark = pytest.mark.usefixtures("here")


def nights(*orders):
    ok("audit", *(tournament(f"2025-02-0{day}", order) for day, order in enumerate(orders, 1)))


def commands():
    return [shlex.split(line)[1:] for line in ok("people").splitlines() if "floorcall people merge" in line]


def test_one_command_merges_all_of_a_persons_accounts():
    nights("dockstarr Ana", "dockstarr Ana", "dockstarrr Ana", "dock_starr Ana")
    listing = ok("people")
    assert "dockstarr: 2 hands on 2 nights, 2025-02-01 to 2025-02-02" in listing
    assert "dockstarrr: 1 hand on 2025-02-03" in listing
    assert "their names are much alike" in listing
    (command,) = commands()
    ok(*command)
    assert sorted(len(person["accounts"]) for person in as_json("people")["people"]) == [1, 3]
    assert commands() == []


def test_two_who_shared_a_hand_are_not_joined_through_a_third():
    nights("dockstarr dockstarrr", "dock_starr Ana")
    (command,) = commands()
    assert sorted(command[2:]) == ["pokerstars:dock_starr", "pokerstars:dockstarr"]
    assert "keeps them apart: dockstarrr" in ok("people")
    ok(*command)
    assert commands() == []


def test_namesakes_of_whom_nothing_else_is_known_are_numbered():
    names = distinct_names(Person(Account(key), "Baf") for key in ("pokernow:x2", "pokernow:x1"))
    assert list(names.values()) == ["Baf (no. 2)", "Baf (no. 1)"]


def test_a_result_says_when_players_share_a_name():
    log = Night(("pz", "Ben", "Cy"), tournament=None).play(2).now
    ok("audit", write("night.csv", log.replace("Ben @", "pz @")))
    assert "2 players are called pz" in ok("results")
    assert commands() == []


def test_a_name_with_another_year_is_suggested():
    nights("RiVer2019 Ana", "River2020 Ana")
    assert len(commands()) == 1
    assert "RiVer2019 and River2020 are the same person." in ok("questions")


@pytest.mark.parametrize("kept", ["Ben", "Cy"])
def test_a_correction_for_a_merge_names_both_players(kept):
    night = Night(("Ana", "Ben", "Di"), tournament=None).play(2).remove("Ben").seat("Cy", 3, 5000).play(2)
    ok("audit", write("night.txt", night.stars))
    ok("post", "night.txt")
    said = floorcall("people", "merge", "Ben", "Cy", "--name", kept).err
    assert "Ben is now counted as one person with Cy" in said or "Cy is now counted as one person with Ben" in said


def test_starting_a_league_names_the_stored_nights_that_its_season_leaves_out():
    nights("Ana Ben", "Ben Ana")
    assert "stored for 2025-02-01 to 2025-02-02 have no standings" in ok("league", "init", "--starts", "2026-01-01")
