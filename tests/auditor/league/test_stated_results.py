from datetime import timedelta

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.games import Night
from support.hands import START, edited
from support.result_cases import (
    RESULT_CASES,
    SHEET,
    SUMMARY,
    audited,
    cash_night,
    column,
    freeze_out,
    game,
    ledger,
    summary,
)

pytestmark = pytest.mark.usefixtures("here")
STARS = freeze_out().stars
each_case = pytest.mark.parametrize("case", RESULT_CASES, ids=lambda case: case.code)


def found(done):
    codes = {case.code for case in RESULT_CASES}
    return sorted(
        (f["code"].partition(".")[2], f["player"], f["hand"]) for f in done.json["findings"] if f["code"] in codes
    )


def codes_of(case, text):
    done = audited(*filter(None, (case.log, text)), rules=case.rules)
    assert done.json["unread"] == []
    return {name for name, _, _ in found(done)}


@each_case
def test_a_fault_is_found(case):
    assert codes_of(case, case.fault) == {case.code.partition(".")[2]}


@each_case
def test_its_near_miss_is_not(case):
    assert codes_of(case, case.near_miss) == set()


SWAPPED = [("wrong-place", "Cy", "3"), ("wrong-place", "Di", "2")]
CHANGES = {
    "nothing": ([STARS, SUMMARY, SHEET], []),
    "places in the lines": ([edited(STARS, "in 4th", "in 3rd", "in 3th", "in 4th")], SWAPPED),
    "places in the summary": ([STARS, edited(SUMMARY, "3: Cy", "3: Di", "4: Di", "4: Cy")], SWAPPED),
    "places in the sheet": ([STARS, edited(SHEET, "Cy,3", "Cy,4", "Di,4", "Di,3")], SWAPPED),
    "a prize in the lines": ([freeze_out(("$28.00", "$13.00")).stars], [("wrong-prize", None, "4")]),
    "a prize in the summary": ([STARS, edited(SUMMARY, "$12.00", "$13.00")], [("wrong-prize", "Ben", "4")]),
    "a prize in the sheet": ([STARS, edited(SHEET, "12", "13")], [("wrong-prize", "Ben", "4")]),
    "lines that name no prizes": ([freeze_out(None).stars, SUMMARY], []),
}


@pytest.mark.parametrize(("files", "expected"), CHANGES.values(), ids=CHANGES)
def test_a_change_is_caught_with_its_hand(files, expected):
    done = audited(*files)
    assert (found(done), done.status) == (expected, int(bool(expected)))


def test_a_round_pool_above_the_entries_may_be_a_guarantee():
    done = audited(freeze_out(("$70.00", "$30.00")).stars)
    assert [f["severity"] for f in done.json["findings"] if f["code"] == "tournament.wrong-prize"] == ["warning"]


def test_claim_catches_a_swap_and_a_corrected_file_replaces_it():
    audited(freeze_out().now)
    floorcall("declare", "0.txt", "--buy-in", 10, "--payouts", "70%/30%")
    wrong = floorcall("claim", write("r.csv", edited(SHEET, "Cy,3", "Cy,4", "Di,4", "Di,3", "12", "13")))
    assert wrong.status == 1
    assert sorted((f["player"], f["hand"]) for f in game()["findings"]) == [("Ben", "4"), ("Cy", "3"), ("Di", "2")]
    assert floorcall("claim", write("r.csv", SHEET)).status == 0


def test_one_table_of_two_is_not_held_against_the_summary_though_the_winner_sat_there():
    rows = [f"{name} (Peru)," for name in ("Ana", "Ed", "Ben", "Flo", "Cy", "Gus", "Di", "Hal")]
    done = audited(Night().play().bust("Di", "Ana", place=False).play().stars, summary(*rows))
    assert found(done) == []
    assert column("place") == {"Ana": 1, "Ben": 3, "Cy": 5, "Di": 7}


def test_a_sheet_cannot_give_away_a_place_that_the_hands_prove():
    done = audited(Night().play().bust("Di", "Ana").stars, "player,place\nAna,1\nCy,4\n")
    assert found(done) == [("wrong-place", "Cy", "2")]
    assert column("place") == {"Ana": 1, "Ben": None, "Cy": None, "Di": 4}


def test_a_sheet_as_a_spreadsheet_saves_it_gives_the_same_result():
    audited(STARS, SHEET)
    clean = game()
    untidy = "Friday league;;\r\n;;\r\nNAME;Place;Prize\r\nana;1st;$28,00\r\nBEN;2nd;$12,00\r\nCy;3rd;\r\nDi;4th;\r\n"
    assert floorcall("claim", write("r.csv", untidy)).status == 0
    assert game() == clean


@pytest.mark.parametrize("command", ["claim", "audit"])
def test_an_unknown_player_is_named_and_nothing_changes(command):
    audited(STARS)
    before = as_json("files"), game()
    done = floorcall(command, write("r.csv", edited(SHEET, "Ben", "Benn")))
    assert done.status == 2
    assert all(word in done.err for word in ("r.csv:3", '"Benn"', '"Ben"'))
    assert (as_json("files"), game()) == before


def test_a_claim_about_no_known_game_is_skipped_in_a_folder_and_refused_by_name():
    write("night/log.txt", STARS)
    write("night/ledger.csv", ledger().replace("0000000", "1111111"))
    write("night/darts.csv", "player,points\nXan,3\nYul,2\n")
    done = floorcall("audit", "night", "--format", "json")
    assert (done.status, len(done.json["skipped"])) == (0, 2)
    assert floorcall("audit", "night/darts.csv").status == 2


def test_a_ledger_saved_early_is_explained():
    done = audited(cash_night(7).now, ledger(Ben=-25, Cy=25))
    assert (done.status, found(done)) == (0, [("ledger-explained", None, None)])


def test_a_summary_alone_is_a_result_that_is_not_audited():
    assert audited(SUMMARY).status == 0
    assert (game()["audited"], game()["complete"]) == (False, True)
    assert column("net") == {"Ana": 17, "Ben": 1, "Cy": -11, "Di": -11}


def test_a_live_night_is_settled_and_can_be_removed():
    assert floorcall("claim", write("r.csv", SHEET), "--live", "2025-03-14").status == 0
    assert floorcall("declare", "2025-03-14", "--buy-in", 10, "--payouts", "28/12").status == 0
    assert not game()["audited"]
    assert column("balance") == {"Ana": 18, "Ben": 2, "Cy": -10, "Di": -10}
    assert floorcall("remove", "r.csv").status == 0
    assert as_json("results") == {"games": []}


def test_a_ledger_stays_with_its_own_game_when_another_of_that_evening_is_audited():
    assert audited(cash_night().now, ledger(Ben=-25, Cy=52)).status == 1
    other_room = log_of(night(3, start=START + timedelta(seconds=7)), "pokernow")
    done = floorcall("audit", write("other.csv", other_room), "--format", "json")
    assert (done.status, found(done), len(as_json("games")["games"])) == (0, [], 2)
    assert floorcall("audit", "0.txt").status == 1
