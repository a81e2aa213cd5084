"""A changed record alone changes how a hand is judged."""

from dataclasses import replace

import pytest
from support.hands import Deal, violations

from auditor.engine.ranking import high_hand, omaha_low
from auditor.engine.variants import HOLDEM, OMAHA, VARIANTS


@pytest.fixture
def holdem_with(monkeypatch):
    return lambda **changes: monkeypatch.setitem(VARIANTS, "holdem", replace(HOLDEM, **changes))


def limped():
    return Deal(Ana=1000, Ben=1000, Cy=1000).limp()


def test_the_streets_say_when_the_board_is_complete(holdem_with):
    hand = limped().flop("2c 7d 9h").check("Ana", "Ben", "Cy")
    hand.show("Ana", "As Ad").muck("Ben").muck("Cy").win("Ana")
    assert violations(hand) == ["cards.wrong-street"]
    holdem_with(streets=HOLDEM.streets[:2])
    assert violations(hand) == []


def test_a_street_says_who_opens(holdem_with):
    hand = limped().flop().bet("Cy", 100).fold("Ana", "Ben").win("Cy")
    assert violations(hand) == ["betting.out-of-turn"]
    preflop, flop, *later = HOLDEM.streets
    holdem_with(streets=(preflop, flop._replace(opener=lambda betting: len(betting.players) - 1), *later))
    assert violations(hand) == []


def test_a_game_may_have_antes_and_no_blinds(holdem_with):
    hand = Deal(Ana=1000, Ben=1000, Cy=1000, posts=False)
    for player in ("Ana", "Ben", "Cy"):
        hand.post(player, "ante", 10)
    hand.check("Ana").bet("Ben", 100).fold("Cy", "Ana").win("Ben")
    assert "blinds.not-posted" in violations(hand)
    holdem_with(has_blinds=False)
    assert violations(hand) == []


def test_the_rankings_say_how_a_pot_is_split(monkeypatch):
    hand = Deal(Ana=1000, Ben=1000, game="Omaha").limp()
    hand.showdown("3c 4d 8h Kd Js", Ana="Kh Ks Qc Qd", Ben="Ah 2s 9c 9d").pay(Ana=100, Ben=100)
    assert violations(hand) == ["pot.wrong-winner"]
    monkeypatch.setitem(VARIANTS, "omaha", replace(OMAHA, rankings={"high": high_hand, "low": omaha_low}))
    assert violations(hand) == []
