from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, log_of, night, write
from support.seasons import league, ok, tournament

pytestmark = pytest.mark.usefixtures("here")


def kinds(*game):
    return [question["kind"] for question in as_json("questions", *game)["questions"]]


def result(game):
    (found,) = as_json("results", game)["games"]
    return found


def two_nights(second="Ben Ana Cy Dee", payouts="70%/30%"):
    ok("audit", tournament("2025-02-07", "Ana Ben Cy Dee", "now"), tournament("2025-02-14", second, "now"))
    ok("declare", "2025-02-07", "--buy-in", "20", "--payouts", payouts, "--currency", "USD")


def prizes(game):
    return [player["prize"] for player in result(game)["players"]]


def test_the_stakes_are_suggested_from_the_last_such_game():
    two_nights()
    assert kinds("2025-02-07") == []
    assert "Buy-in $20, payouts 70%/30%." in ok("questions", "2025-02-14")
    assert result("2025-02-14")["provisional"]
    assert "Provisional." in ok("results", "2025-02-14")

    assert "No questions are open." in ok("questions", "2025-02-14", "--accept")
    assert prizes("2025-02-14") == [56, 24, 0, 0]
    assert (result("2025-02-14")["provisional"], result("2025-02-14")["questions"]) == (False, [])


def test_fixed_payouts_are_scaled_to_another_pool():
    two_nights("Ben Ana Cy", payouts="60/20")
    ok("questions", "--accept")
    assert prizes("2025-02-14") == [45, 15, 0]


def test_a_table_of_payouts_carries_over():
    two_nights("Ben Ana", payouts="2: 100%; 4: 70%/30%")
    assert "payouts 100%" in ok("questions")
    ok("questions", "--accept")
    assert prizes("2025-02-14") == [40, 0]


def test_a_declined_suggestion_changes_nothing_and_is_not_made_again():
    two_nights()
    ok("questions", "--decline", "1")
    ok("questions", "--accept")
    assert kinds() == []
    assert result("2025-02-14")["payments"] is None


def test_a_season_that_sets_the_buy_in_asks_nothing():
    league("buy_in = 0")
    ok("audit", tournament("2025-02-07", "Ana Ben Cy", "now"))
    assert kinds() == []


def test_payouts_for_more_places_than_played_are_put_right():
    league("buy_in = 10\npayout_percent = [50, 30, 20]")
    ok("audit", tournament("2025-02-07", "Ana Ben", "now"))
    assert kinds() == ["terms"]
    ok("questions", "--accept")
    assert prizes("2025-02-07") == [20, 0]


def test_chips_are_provisional_until_their_worth_is_known():
    ok("audit", write("cash.csv", log_of(night(3), "pokernow")))
    assert result("cash.csv")["provisional"]
    assert "Net (provisional)" in ok("results")
    ok("declare", "cash.csv", "--chip-value", "0.01")
    assert not result("cash.csv")["provisional"]


def namesakes():
    league("points = [10, 6, 3]\nbuy_in = 0")
    first, second = (
        tournament("2025-02-07", "dockstarr Ben Cy", "now"),
        tournament("2025-02-14", "dockstarrr Ben Cy", "now"),
    )
    ok("audit", first, second)


def test_a_new_account_is_asked_about_on_its_own_night():
    namesakes()
    assert (kinds("2025-02-07"), kinds("2025-02-14")) == ([], ["people"])
    ok("questions", "--only", "1")
    assert kinds() == []
    assert as_json("standings")["players"][0]["points"] == Decimal(20)


def test_two_who_were_said_to_be_two_stay_so_on_later_nights():
    namesakes()
    ok("questions", "--decline", "1")
    ok("audit", tournament("2025-02-21", "dockstarrr Ben Cy", "now"))
    assert kinds() == []
    assert len(as_json("standings")["players"]) == 4


def test_an_answer_corrects_a_posted_result_only_when_told_to():
    league("")
    two_nights()
    ok("post", "2025-02-14")
    refused = floorcall("questions", "--accept")
    assert refused.status == 2
    assert "--correct" in refused.err
    assert kinds() == ["terms"]
    ok("questions", "--accept", "--correct")
    assert prizes("2025-02-14") == [56, 24, 0, 0]


def test_a_number_that_is_not_listed_is_refused():
    two_nights()
    assert floorcall("questions", "--only", "2").status == 2
    assert floorcall("questions", "--only", "1", "--decline", "1").status == 2
    assert kinds() == ["terms"]


def test_a_merge_leaves_the_night_posted_under_the_first_name_alone():
    namesakes()
    ok("post", "2025-02-07")
    ok("questions", "2025-02-14", "--accept")
    assert as_json("standings")["players"][0]["player"] == "dockstarr"


def test_the_games_of_one_night_share_the_question_about_stakes():
    two_nights()
    ok("audit", tournament("2025-02-14", "Cy Ana Ben", "now", hour=22))
    (question,) = as_json("questions")["questions"]
    assert len(question["games"]) == 2
    ok("questions", "--only", "1")
    assert [game["players"][0]["prize"] for game in as_json("results", "2025-02-14")["games"]] == [56, 42]
