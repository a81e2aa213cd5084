"""A site's tournament of several tables, from a log that follows Ana."""

import pytest
from support.cli import floorcall
from support.games import Night
from support.result_cases import audited, column, game

pytestmark = pytest.mark.usefixtures("here")


def first_table():
    """Di goes out. Ben and Cy have chips when Ana is moved."""
    return Night(options={"table": "900 1"}).bust("Di", "Ana", place=False).play()


def moved(earlier, table=2, **stacks):
    night = Night(("Ana", *stacks), options={"table": f"900 {table}"}, Ana=earlier.stacks["Ana"], **stacks)
    night.hands, night.number, night.time = earlier.hands, earlier.number, earlier.time
    return night


def second_table():
    """Eve goes out, and then Ana, with Flo and Gus still in."""
    night = moved(first_table(), Eve=3000, Flo=14000, Gus=8000)
    return night.bust("Eve", "Flo", place=False).play().bust("Ana", "Flo", place=False)


def finished(night, place):
    night.hands[-1].lines.append(f"Ana finished the tournament in {place}th place")
    return night.stars


def notes():
    return " ".join(game()["notes"])


def known_places():
    return {player: place for player, place in column("place").items() if place}


def test_a_final_table_that_is_played_out_gives_its_places():
    night = moved(first_table(), Eve=3000, Flo=7000).bust("Eve", "Ana", place=False)
    audited(night.bust("Flo", "Ana", place=False).stars)
    assert known_places() == {"Ana": 1, "Flo": 2, "Eve": 3}
    assert "leaves the table where it last shows" in notes()
    assert "still in" not in notes()


def test_the_sites_place_shows_a_table_to_be_the_last():
    audited(finished(second_table(), 3))
    assert known_places() == {"Ana": 3, "Eve": 4}


def test_a_table_that_is_not_the_last_gives_no_place():
    audited(finished(second_table(), 4))
    assert known_places() == {"Ana": 4}


def test_only_those_at_the_table_where_the_log_stops_are_still_in():
    audited(finished(second_table(), 4))
    (stops,) = (note for note in game()["notes"] if "still in" in note)
    assert [name for name in ("Ben", "Cy", "Flo", "Gus") if name in stops] == ["Flo", "Gus"]


def test_a_suggestion_keeps_those_who_outlasted_a_placed_player_above_them():
    night = moved(first_table(), Eve=200, Flo=14000).bust("Ana", "Flo", place=False)
    audited(finished(night, 4))
    assert "A guess" in floorcall("questions").out
    floorcall("questions", "--accept")
    places = column("place")
    assert (places["Flo"], places["Eve"], places["Ana"], places["Di"]) == (1, 2, 4, 6)
    assert "The organiser gave 5 of the places" in floorcall("results").out


def test_a_newcomer_with_the_stack_of_someone_left_behind_is_not_taken_for_them():
    earlier = first_table()
    audited(moved(earlier, Eve=earlier.stacks["Ben"], Flo=earlier.stacks["Cy"]).play().stars)
    assert "one person" not in notes()


def test_nobody_takes_over_a_stack_within_one_hand():
    audited(Night(Ana=700, Ben=700, Cy=900, Di=900).play().stars)
    assert "one person" not in notes()


def test_ggpokers_codes_are_not_asked_for_their_logs():
    header = "Poker Hand #TM501: Tournament #77, Daily $1 Hold'em No Limit - Level1(25/50) - 2024/03/01 20:00:00"
    hand = Night(("Hero", "aa11", "bb22")).play().stars.splitlines()
    audited("\n".join([header, *hand[1:]]))
    assert "tournament's lobby" in notes()
    assert "Ask them" not in notes()
