"""However a game's files arrive, the database ends with each hand once."""

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.hands import edited

pytestmark = pytest.mark.usefixtures("here")
both_sites = pytest.mark.parametrize("site", ["pokerstars", "pokernow"])


def stored(*db):
    games = [(g["game"], g["hands"], g["violating"], g["warnings"]) for g in as_json("games", *db)["games"]]
    return games, as_json("stats", *db)


@both_sites
def test_a_file_twice_or_renamed_adds_nothing(site):
    text = log_of(night(4, small_raise_in=2), site)
    first, before = as_json("audit", write("a.log", text)), stored()
    assert as_json("audit", "a.log", "a.log") == first
    for copy in (text, text.replace("\n", "\r\n")):
        report = as_json("audit", write("b.log", copy))
        assert (report["hands"], [finding["file"] for finding in report["findings"]]) == (4, ["b.log"])
    assert stored() == before


@both_sites
@pytest.mark.parametrize("order", ["short long", "long short", "short late", "late short"])
def test_downloads_of_one_game_merge_in_any_order(site, order):
    hands = night(6, small_raise_in=3)
    parts = {"short": hands[:4], "long": hands, "late": hands[2:]}
    floorcall("audit", write("whole", log_of(hands, site)), "--db", "whole.db")
    for name in order.split():
        report = as_json("audit", write(name, log_of(parts[name], site)))
        assert (report["hands"], report["violating"]) == (len(parts[name]), 1)
        begins_late = (order, name) == ("late short", "late")
        assert [finding["file"] for finding in report["findings"]] == [name] * (1 + begins_late)
    assert stored() == stored("--db", "whole.db")


@both_sites
@pytest.mark.parametrize("order", ["early late", "late early"])
def test_a_later_download_completes_a_hand_that_was_cut_off(site, order):
    hands = night(2)
    whole = log_of(hands, site)
    lines = whole.splitlines(keepends=True)
    write("late", whole)
    write("early", "".join(lines[:-8] if site == "pokerstars" else lines[:1] + lines[5:]))
    assert as_json("audit", "early", "--db", "alone.db")["unverified"] == 1
    for name in order.split():
        floorcall("audit", name)
    assert [(game["clean"], game["hands"], game["warnings"]) for game in as_json("games")["games"]] == [(2, 2, 0)]


def test_a_file_that_grew_under_one_name_is_read_again():
    for count in (2, 5):
        assert as_json("audit", write("a.txt", log_of(night(count))))["hands"] == count
    (game,) = as_json("games")["games"]
    assert (game["hands"], game["files"]) == (5, ["a.txt"])


def test_copies_that_disagree_show_both_lines():
    text = log_of(night(1))
    floorcall("audit", write("ana.txt", text))
    status, out, _ = floorcall("audit", write("ben.txt", edited(text, "Cy (5000", "Cy (5200")))
    assert status == 1 and "log.copies-differ" in out
    assert "| Seat 3: Cy (5000 in chips)" in out and "| Seat 3: Cy (5200 in chips)" in out


def test_other_rules_replace_the_findings():
    write("a.txt", log_of(night(1)))
    for games, violating in (("pot-limit omaha", 1), ("no-limit holdem", 0), ("pot-limit holdem", 1)):
        report = as_json("audit", "a.txt", "--rules", write("ours.toml", f'tournament_games = ["{games}"]'))
        assert report["violating"] == len(report["findings"]) == violating
    assert as_json("audit", "a.txt")["findings"] == as_json("replay", "1")["findings"] == []
    assert [(game["profile"], game["clean"]) for game in as_json("games")["games"]] == [("pokerstars", 1)]
