"""Results of the shared real logs."""

import re
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, write
from support.result_cases import column, game

from parser.text import decode

CORPUS = Path(__file__).parents[4] / "shared" / "corpus"
pytestmark = [
    pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are not beside this checkout"),
    pytest.mark.usefixtures("here"),
]
FINISHING_LINE = re.compile(r"^.* (finished the tournament|wins the tournament).*\n", re.MULTILINE)


def audit(*names):
    return floorcall("audit", *(CORPUS / name for name in names))


def test_places_without_the_finishing_lines_are_the_sites():
    said = {}
    for path in [*(CORPUS / "pokerstars").glob("sng-2[34]*.txt"), CORPUS / "pokerstars/tour-3322180942.txt"]:
        text = decode(path.read_bytes())
        places = {name: int(place) for name, place in re.findall(r"(?m)^(.+) finished the tournament in (\d+)", text)}
        places |= dict.fromkeys(re.findall(r"(?m)^(.+) wins the tournament", text), 1)
        said[path.name] = places
        write(f"blind/{path.name}", FINISHING_LINE.sub("", text))
    floorcall("audit", "blind")
    site_places = {key: said[Path(file["file"]).name] for file in as_json("files")["files"] for key in file["games"]}
    results = as_json("results")["games"]
    for result in results:
        derived, site = (
            {name: place for name, place in column("place", result).items() if place},
            site_places[result["game"]],
        )
        assert all(site.get(name, place) == place for name, place in derived.items())  # some logs lack the last lines
        if sorted(site.values()) == list(range(1, 7)):
            assert derived == site
    assert sum(result["complete"] for result in results) == 24


@pytest.mark.parametrize(("name", "row"), [("bomb-2024-b", 1), ("bomb-2024-a", 3)])
def test_a_ledger_saved_early_accuses_only_the_player_whose_row_is_changed(name, row):
    assert audit(f"pokernow/{name}.csv", f"pokernow-ledgers/{name}.csv").status == 0
    assert {finding["code"] for finding in game()["findings"]} == {"stacks.ledger-explained"}
    lines = (CORPUS / f"pokernow-ledgers/{name}.csv").read_text("utf-8").splitlines()
    *start, stack, net = lines[row].split(",")
    lines[row] = ",".join([*start, str(int(stack) + 5000), str(int(net) + 5000)])
    done = floorcall("audit", write("changed.csv", "\n".join(lines)), "--format", "json")
    assert [f["line"] for f in done.json["findings"] if f["code"] == "stacks.ledger-differs"] == [row + 1]


def test_a_tournament_carried_between_two_rooms():
    audit("pokernow/tourney-2022-g.csv")
    assert (game()["kind"], game()["complete"], set(column("place").values())) == ("tournament", False, {None})
    audit("pokernow/tourney-2022-f.csv")
    assert "floorcall declare" in floorcall("results").out
    floorcall("declare", "tourney-2022-g.csv", "tourney-2022-f.csv", "--kind", "tournament")
    merges = re.findall(r'merge "(.+?)" "(.+?)"', " ".join(game()["notes"]))
    assert [floorcall("people", "merge", *pair).status for pair in merges] == [0, 0]
    assert (list(column("place").values()), game()["findings"]) == (list(range(1, 13)), [])


def test_a_log_that_stops_early_is_finished_by_the_organiser():
    audit("pokernow/tourney-2021-a.csv")
    still_in = [name for name, place in column("place").items() if place is None]
    assert len(still_in) == 5
    floorcall("declare", "tourney-2021-a.csv", *(f"--place={name}={n}" for n, name in enumerate(still_in, 1)))
    assert (game()["complete"], list(column("place").values())) == (True, [1, 2, 3, 4, 5, 6])


def test_a_home_cash_game_is_settled():
    audit("pokerstars/home-cash-20210701.txt")
    assert sum(column("net").values()) == -game()["rake"] == -sum(column("rake_back").values())
    assert sum(column("balance").values()) == 0
    assert game()["payments"]


def test_accepting_the_suggestions_finishes_a_tournament_in_two_rooms():
    audit("pokernow/tourney-2022-f.csv", "pokernow/tourney-2022-g.csv")
    listed = floorcall("questions", "--format", "json").json["questions"]
    assert [question["kind"] for question in listed] == ["one-game", "people", "terms"]
    accepted = floorcall("questions", "--accept", "--format", "json").json["accepted"]
    assert [question["kind"] for question in accepted][:2] == ["one-game", "people"]
    assert (game()["complete"], game()["provisional"]) == (True, False)
    assert list(column("place").values()) == list(range(1, 13))
