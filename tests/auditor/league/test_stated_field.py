import pytest
from support.cli import floorcall, write
from support.games import Night
from support.result_cases import audited, cash_night, column, freeze_out, game

from auditor.league.journal import append_entry
from auditor.league.opening import change_league, open_league

pytestmark = pytest.mark.usefixtures("here")


def lost_table():
    """Eve comes with three players' chips from a table with no log, so seven bought in."""
    night = Night().play().bust("Di", "Ana").bust("Cy", "Ana").seat("Eve", 5, 15000).play()
    return night.bust("Ben", "Eve").bust("Ana", "Eve")


def result():
    with open_league() as league:
        return league.result(league.find_one(None))


def holes():
    return {question.kind: question for question in result().questions if question.kind in ("field", "places")}


def accept_suggestions():
    answers = [entry for question in holes().values() for entry in question.answer]
    with change_league() as league:
        for entry in answers:
            append_entry(league.database, entry)


def declare(*options):
    return floorcall("declare", game()["game"], *options).status


def test_the_chips_show_the_field_and_the_suggestions_complete_the_result():
    audited(lost_table().now)
    assert declare("--buy-in", 10) == 0
    assert "at least 7 buy-ins, and those listed made 5" in " ".join(holes()["field"].evidence)
    assert result().payments is None
    accept_suggestions()
    final = result()
    assert (final.complete, final.field_size, holes()) == (True, 7, {})
    assert [player.person.name for player in final.players[:5]] == ["Eve", "Ana", "Ben", "Cy", "Di"]
    assert [player.balance for player in final.players] == [6000] + [-1000] * 6
    assert [player.guest for player in final.players] == [False] * 5 + [True] * 2


def test_players_from_a_lost_table_are_named_placed_and_taken_back():
    audited(lost_table().now)
    places = [f"--place={each}" for each in ("Flo=4", "Cy=5", "Di=6")]
    assert declare("--buy-in", 10, "--field", 6, "--player", "Flo", *places) == 0
    assert any("at least 7 buy-ins" in note for note in game()["notes"])
    assert declare("--player", "Flo=2") == 0
    assert column("net") == {"Eve": 60, "Ana": -10, "Ben": -10, "Flo": -20, "Cy": -10, "Di": -10}
    assert result().complete
    assert declare("--player", "Gus") == 2
    assert declare("--player", "Flo=0") == 0
    assert "Flo" not in column("net")
    assert sum(column("net").values()) == 0


def test_those_still_in_are_placed_by_their_last_stacks():
    audited(Night().play().bust("Di", "Cy").play().now)
    assert list(holes()) == ["places"]
    accept_suggestions()
    assert (column("place")["Cy"], column("place")["Di"], result().complete) == (1, 4, True)


def test_those_who_are_out_when_the_log_stops_rank_below_the_unseen():
    audited(Night().play().bust("Di", "Ana").bust("Cy", "Ana").seat("Eve", 5, 20000).play().now)
    accept_suggestions()
    assert column("place") == {"Eve": 1, "Ana": 2, "Ben": 3, "Cy": 7, "Di": 8}


def test_the_rest_of_the_log_sets_the_organisers_word_aside():
    night = Night().play().bust("Di", "Ana").play()
    audited(night.now)
    assert declare("--field", 5, "--place", "Cy=1", "--buy-in", 10) == 0
    audited(night.bust("Cy", "Ana").bust("Ben", "Ana").now)
    assert column("net") == {"Ana": 30, "Ben": -10, "Cy": -10, "Di": -10}
    assert sum("set aside" in note for note in game()["notes"]) == 2


def test_a_live_night_takes_the_size_of_its_field():
    floorcall("claim", write("top.csv", "player,place\nAna,1\nBen,2\nCy,3\n"), "--live", "2025-03-07")
    assert declare("--field", 2) == 2
    assert declare("--place", "Cy=1") == 2
    assert declare("--field", 8, "--buy-in", 10) == 0
    assert (game()["field"], column("net")["Ana"], sum(column("net").values())) == (8, 70, 0)


@pytest.mark.parametrize(
    ("log", "commands"),
    [
        (
            freeze_out().now,
            ["", "--field 3", "--field 5", "--player Zed", "--player Ana=2", "--chip-value 1", "--bounty 1", "--apart"],
        ),
        (lost_table().now, ["--field 4", "--place Di=1", "--place Eve=2", "--place Zed=6", "--field 6 --place Di=7"]),
        (cash_night().now, ["--buy-in 10", "--payouts 100%", "--field 5", "--place Ana=1", "--currency EUR"]),
    ],
    ids=["whole", "lost table", "cash"],
)
def test_what_cannot_take_effect_is_refused(log, commands):
    audited(log)
    before = game()
    assert {command: declare(*command.split()) for command in commands} == dict.fromkeys(commands, 2)
    assert game() == before
