import pytest
from support.cli import floorcall
from support.games import Night
from support.result_cases import audited, column, freeze_out, game

pytestmark = pytest.mark.usefixtures("here")


def two_out(**stacks):
    """In hand 1 Ana has the button, and knocks out Ben and Cy. Then she beats Di."""
    night = Night(**stacks)
    hand, order = night.deal()
    for player in order:
        (hand.fold if player == "Di" else hand.all_in)(player)
    night.keep(hand.showdown().win("Ana"))
    return night.remove("Ben").remove("Cy").bust("Di", "Ana", place=False)


@pytest.mark.parametrize("site", ["stars", "now"])
def test_places_and_knock_outs_follow_from_the_hands(site):
    audited(getattr(freeze_out(), site))
    assert column("place") == {"Ana": 1, "Ben": 2, "Cy": 3, "Di": 4}
    assert column("knockouts") == {"Ana": 3, "Ben": 0, "Cy": 0, "Di": 0}
    assert [hand["hand"] for hand in column("deciding_hand").values()] == ["4", "4", "3", "2"]


@pytest.mark.parametrize(
    ("rules", "stacks", "places"), [("tda", {}, (3, 3)), ("lvpl", {}, (3, 4)), ("lvpl", {"Ben": 4000}, (4, 3))]
)
def test_two_out_in_one_hand(rules, stacks, places):
    audited(two_out(**stacks).stars, rules=rules)
    assert (column("place")["Ben"], column("place")["Cy"]) == places


@pytest.mark.parametrize(("rules", "places"), [("tda", (4, 3)), ("tda-2026", (3, 4))])
def test_the_2026_edition_compares_stacks_after_the_big_blind_ante(rules, places):
    night = Night(Ben=4000, Cy=4025)
    hand, _ = night.deal()
    night.keep(hand.post("Cy", "ante", 50).fold("Di").all_in("Ana", "Ben", "Cy").showdown().win("Ana"))
    audited(night.remove("Ben").remove("Cy").bust("Di", "Ana", place=False).stars, rules=rules)
    assert (column("place")["Ben"], column("place")["Cy"]) == places


def test_tied_players_share_their_prizes():
    audited(two_out().stars, rules="tda")
    floorcall("declare", "0.txt", "--buy-in", 10, "--payouts", "20/12/8")
    assert column("prize") == {"Ana": 20, "Di": 12, "Ben": 4, "Cy": 4}


def test_late_entries_re_entries_and_rebuys_are_paid_for():
    night = Night(("Ana", "Ben", "Cy")).bust("Cy", "Ana").play().buy_in("Cy", 5, 5000).play()
    night.buy_in("Di", 7, 5000).play().bust("Di", "Ana")
    night.entries.pop()
    night.seat("Di", 7, 5000).play()
    audited(night.bust("Di", "Ana").bust("Cy", "Ana").bust("Ben", "Ana").now)
    floorcall("declare", "0.txt", "--buy-in", 10, "--rebuy", 5)
    assert column("place") == {"Ana": 1, "Ben": 2, "Cy": 3, "Di": 4}
    assert column("cost") == {"Ana": 10, "Ben": 10, "Cy": 20, "Di": 15}
    assert column("prize")["Ana"] == 55


def test_a_log_that_stops_early_takes_the_rest_from_the_organiser():
    audited(Night().play().bust("Di", "Ana").play().now)
    assert column("place") == {"Ana": None, "Ben": None, "Cy": None, "Di": 4}
    assert any("still in" in note for note in game()["notes"])
    before = game()
    for places in (["Di=1"], ["Ana=4"], ["Ana=9"], ["Ana=1", "Ben=1", "Cy=2"], ["Zed=1"]):
        assert floorcall("declare", "0.txt", *(f"--place={place}" for place in places)).status == 2
    assert game() == before
    floorcall("declare", "0.txt", "--place", "Cy=1", "--place", "Ana=2")
    assert column("place") == {"Cy": 1, "Ana": 2, "Ben": 3, "Di": 4}


def test_a_stack_taken_over_under_another_id_leaves_places_open_until_they_are_merged():
    night = Night().play().bust("Di", "Ana")
    stack = night.stacks["Ben"]
    night.tell("Ben", f"quits the game with a stack of {stack}.").remove("Ben").wait(1).buy_in("Benny", 3, stack)
    audited(night.play().bust("Cy", "Ana").bust("Benny", "Ana").now)
    apart = {"Ana": 1, "Benny": 2, "Cy": 3, "Ben": None, "Di": None}
    assert column("place") == apart
    assert any("people merge" in note for note in game()["notes"])
    assert floorcall("people", "merge", "Ana", "Cy").status == 2
    assert floorcall("people", "merge", "Ben", "Benny").status == 0
    assert column("place") == {"Ana": 1, "Benny": 2, "Cy": 3, "Di": 4}
    assert floorcall("people", "split", "Ben").status == 0
    assert column("place") == apart
