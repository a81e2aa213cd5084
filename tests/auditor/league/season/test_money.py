from decimal import Decimal

import pytest
from support.cli import floorcall
from support.seasons import SEASON, balances, league, live, ok

pytestmark = pytest.mark.usefixtures("here")
TERMS = 'points = [10, 6, 3]\ncurrency = "EUR"\nbuy_in = 10\nfund = 1\n'


def test_the_fund_is_kept_until_the_season_ends_and_then_shared():
    league(TERMS + "fund_percent = [75, 25]", season=SEASON.replace("2025-06-30", "2999-06-30"))
    live("2025-03-07", "Ana Ben Cy")
    assert balances() == {"Ana": 17, "Ben": -10, "Cy": -10, "Season fund": 3}
    league(TERMS + "fund_percent = [75, 25]")
    assert balances() == {"Ana": Decimal("19.25"), "Ben": Decimal("-9.25"), "Cy": -10, "Season fund": 0}
    live("2025-03-14", "Ben Ana Cy")
    assert balances() == {"Ana": 10, "Ben": 10, "Cy": -20, "Season fund": 0}


def test_payments_settle_the_balances_and_stay_with_their_season():
    league(TERMS)
    live("2025-03-07", "Ana Ben Cy")
    assert "nothing for Ana to pay Ben" in floorcall("paid", "Ana", "Ben").err
    assert 'is in "EUR"' in floorcall("paid", "Ben", "Ana", "--currency", "USD").err
    for payment in (("Ben", "Ana"), ("Cy", "fund"), ("Cy", "Ana", "2.50")):
        ok("paid", *payment)
    left = {"Ana": Decimal("4.5"), "Ben": 0, "Cy": Decimal("-4.5"), "Season fund": 0}
    assert balances() == left
    assert "Cy pays Ana 4.5" in ok("balances")
    for season in (SEASON.replace("06-30", "05-31"), SEASON.replace("Spring", "First")):
        league(TERMS, season=season)
        assert balances() == left


def test_the_ppt_table_pays_by_the_size_of_the_field():
    league('buy_in = 20\npayout_table = "ppt"')
    live("2025-03-07", "Ana Ben Cy Di Ed")
    assert balances() == {"Ana": 60, "Ben": 0, "Cy": -20, "Di": -20, "Ed": -20}


def test_payouts_that_are_not_the_pool_are_neither_posted_nor_owed():
    league("buy_in = 10\npayouts = [25, 15]")
    live("2025-03-07", "Ana Ben Cy")
    refusal = floorcall("post")
    assert refusal.status == 2 and "add up to 40, but the pool is 30" in refusal.err
    assert balances() == {} and "cannot be settled" in ok("balances")
