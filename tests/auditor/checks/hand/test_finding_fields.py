from itertools import chain

import pytest
from support.cards import cards_named
from support.cases import CASES
from support.hands import Deal, findings, findings_in_each_hand

from auditor.engine.ranking import CARD_IDS
from parser.money import WHOLE

BOARD = "2c 7d 9h Js 3s"


def heads_up():
    return Deal(Ana=1000, Ben=1000).limp()


def test_a_wrong_award_lists_its_debts_and_the_hands_that_it_describes():
    (finding,) = findings(heads_up().showdown(BOARD, Ana="As Ad", Ben="Ks Kd").win("Ben"))
    assert finding.debts == (("Ben", "Ana", 200 * WHOLE),)
    assert finding.is_public({"As", "Ad", "Ks", "Kd"})
    assert not finding.is_public({"Ks", "Kd"})


@pytest.mark.parametrize(
    ("dealt", "code"), [("Qs Qd", "cards.hand-changed"), ("Qs Qs", "cards.duplicate"), ("Ks Ks", "cards.duplicate")]
)
def test_a_finding_lists_every_hole_card_that_it_names(dealt, code):
    hand = Deal(Ana=1000, Ben=1000).dealt("Ana", dealt).limp().showdown(BOARD, Ana="As Ad", Ben="Ks Kd").win("Ana")
    (finding,) = findings(hand)
    assert finding.code == code
    assert set(finding.cards) == cards_named(finding.message)
    assert not finding.is_public({"As", "Ad"})


@pytest.mark.parametrize("code", sorted(CASES.keys() - {"log.unknown-line"}))
def test_every_message_is_public_once_all_cards_are_seen(code):
    case = CASES[code]
    hands = findings_in_each_hand(case.faulty, "tda", **case.settings or {})
    (finding,) = chain(*hands)
    assert finding.is_public(CARD_IDS)
