from datetime import timedelta

import pytest
from support.cli import write
from support.hands import START, deal, pokerstars_log

from auditor import audit
from auditor.league.opening import open_league
from auditor.views.highlights import highlights


def tournament():
    """Ana's set is outdrawn, she comes back, and she knocks out both others."""
    hands = []

    def next_hand(button):
        stacks = hands[-1].stacks if hands else {"Ana": 1000, "Ben": 800, "Cy": 1000}
        number = len(hands) + 1
        left = {name: stack for name, stack in stacks.items() if stack}
        hands.append(deal(left, button=button, number=number, time=START + timedelta(minutes=number)))
        return hands[-1]

    first = next_hand("Cy").fold("Cy").call("Ana").check("Ben").flop("Kd 7c 2h").check("Ana").all_in("Ben").call("Ana")
    first.showdown("Kd 7c 2h 5s 6d", Ana="Kh Ks", Ben="4c 3d").win("Ben")
    second = next_hand("Ana").all_in("Ana").fold("Ben").call("Cy")
    second.showdown("9d 9c 2h 5s Jd", Ana="9h 9s", Cy="4c 3d").win("Ana")
    third = next_hand("Ben").all_in("Ben", "Cy", "Ana")
    third.showdown("Ad 8c 2h 5s Jd", Ana="Ah As", Ben="Qc Qd", Cy="Kc Kd").pay(Ana=1350, Cy=700)
    last = next_hand("Cy").all_in("Cy", "Ana", "Ben")
    last.showdown("Ad 8c 2h 5s Jd", Ana="Ah As", Ben="Qc Qd", Cy="Kc Kd").win("Ana")
    return hands


def of(folder, hands):
    audit(write(folder / "log.txt", pokerstars_log(hands)), db=folder / "db")
    with open_league(folder / "db") as league:
        return {each.title: each for each in highlights(league, league.games)}


@pytest.fixture(scope="module")
def found(tmp_path_factory):
    return of(tmp_path_factory.mktemp("highlights"), tournament())


@pytest.mark.parametrize(
    ("title", "figure", "names", "hand"),
    [
        ("Biggest pot", "2,200 chips", ["Ana"], "4"),
        ("Worst beat", "96.7%", ["Ana"], "1"),  # 32 of the 990 turns and rivers make a straight
        ("Best hand", "Four of a kind", ["Ana"], "2"),
        ("Biggest comeback", "200 to 2,800 chips", ["Ana"], "2"),
        ("Most knock-outs", "2", ["Ana"], "4"),
    ],
)
def test_each_highlight_names_its_player_and_its_hand(found, title, figure, names, hand):
    each = found[title]
    assert (each.figure, [person.name for person in each.people], each.hand) == (figure, names, hand)


def test_cards_that_were_never_shown_make_no_highlight_and_are_in_none(tmp_path):
    hand = deal(Ana=1000, Ben=1000, button="Ana", tournament=None).dealt("Ana", "9h 9s").call("Ana").check("Ben")
    found = of(tmp_path, [hand.flop("9d 9c 2h").check("Ben").bet("Ana", 100).fold("Ben").win("Ana")])
    assert [(title, each.held) for title, each in found.items()] == [("Biggest pot", [])]


def test_a_slight_favourite_who_loses_has_had_no_bad_beat(tmp_path):
    hand = deal(Ana=1000, Ben=1000, button="Ana").all_in("Ana").call("Ben")
    assert "Worst beat" not in of(tmp_path, [hand.showdown("Td 7c 2h 5s Kd", Ana="Ah 9s", Ben="Tc 8c").win("Ben")])
