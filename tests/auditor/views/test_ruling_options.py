import pytest
from support.cli import write
from support.hands import deal

from auditor import audit
from auditor.league.opening import open_league
from auditor.views.ruling_options import ruling_options

pytestmark = pytest.mark.usefixtures("here")


def options(hand):
    audit(write("log.txt", hand.text))
    with open_league() as league:
        (row,) = league.database.rows("SELECT * FROM hands")
        return ruling_options(league, row, league.result(row["game"]))


def showdown():
    hand = deal(Ana=5000, Ben=5000, Cy=5000).fold("Cy").call("Ana").check("Ben").check_down("Qd 8c 4s 3h Jd")
    return hand.show("Ana", "7c 2d").show("Ben", "Qs Qh")


def test_a_wrong_award_suggests_the_payment_that_puts_it_right():
    (option,) = options(showdown().win("Ana"))
    assert (option.code, option.chips) == ("pot.wrong-winner", 200_00)
    assert (option.payer, option.payee) == ("pokerstars:Ana", "pokerstars:Ben")


def test_a_clean_hand_can_still_be_ruled_on():
    (option,) = options(showdown().win("Ben"))
    assert (option.code, option.chips) == ("", 0)
