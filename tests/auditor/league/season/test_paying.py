import json
from decimal import Decimal

import pytest
from support.cli import as_json, floorcall, write
from support.seasons import SEASON, balances, league, live, ok, tournament

from auditor.store.database import database_path, writing

pytestmark = pytest.mark.usefixtures("here")
TERMS = 'points = [10, 6, 3]\ncurrency = "EUR"\nbuy_in = 20\npayout_percent = [70, 30]\n'
AUTUMN = '[[seasons]]\nname = "Autumn"\nstarts = 2025-07-01\nends = 2025-12-31\n'


def lines(payments):
    return [(each["from"], each["to"], each["amount"]) for each in payments]


def listed(*game):
    return lines(as_json("results", *game)["games"][0]["payments"])


def due(*options):
    return [line for sheet in as_json("balances", *options)["currencies"] for line in lines(sheet["payments"])]


def cash(day, **nets):
    rows = "".join(f"{name},{net}\n" for name, net in nets.items())
    ok("claim", write(f"{day}.csv", f"player,net\n{rows}"), "--live", day, "--new-players")


def as_the_release_posted():
    with writing(database_path()) as opened:
        for row in opened.rows("SELECT entry, body FROM journal"):
            body = {
                name: value for name, value in json.loads(row["body"]).items() if name not in ("payments", "banker")
            }
            opened.run(
                "UPDATE journal SET body = $body WHERE entry = $entry", body=json.dumps(body), entry=row["entry"]
            )


@pytest.mark.parametrize("by_release", [False, True])
def test_new_points_leave_a_posted_list_alone(by_release):
    league(TERMS)
    floorcall("audit", tournament("2025-03-07", "Flo Ed Ana Cy Ben Di"))
    ok("post")
    announced = listed()
    if by_release:
        as_the_release_posted()
    league(TERMS.replace("10, 6, 3", "9, 5"))
    assert listed() == announced
    ok("post", "--corrections", "--accept")
    assert listed() == announced


def test_a_night_that_the_release_posted_keeps_its_longer_list():
    league("")
    cash("2025-03-07", Ana=6, Ben=5, Cy=-4, Di=-3, Ed=-2, Flo=-2)
    ok("post")
    assert len(listed()) == 4
    as_the_release_posted()
    assert listed() == [("Cy", "Ana", 4), ("Ed", "Ana", 2), ("Di", "Ben", 3), ("Flo", "Ben", 2)]
    cash("2025-03-14", Ana=7, Ben=6, Cy=-5, Di=-4, Ed=-3, Flo=-1)
    ok("post")
    assert len(listed("2025-03-14")) == 4
    as_the_release_posted()
    assert len(listed("2025-03-14")) == 5


def test_paying_a_line_removes_it_alone_and_undoing_brings_it_back():
    league("")
    cash("2025-03-07", Ana=31, Ben=17, Cy=-23, Di=-12, Ed=-13)
    cash("2025-03-14", Ana=-2, Ben=9, Cy=-5, Di=-9, Flo=7)
    whole = due()
    left = list(whole)
    for line in (whole[2], whole[-1], whole[0]):
        ok("paid", *line[:2])
        left.remove(line)
        assert due() == left
        for repeat in (line[:2], line):
            assert "already recorded" in floorcall("paid", *repeat).err
    first = as_json("payments")["payments"][0]["number"]
    ok("payments", "--undo", first)
    assert "already" in ok("payments", "--undo", first)
    assert due() == [line for line in whole if line in (*left, whole[2])]
    assert [row["state"] for row in as_json("payments")["payments"]] == ["undone", "paid", "paid"]
    assert "no payment 999" in floorcall("payments", "--undo", 999).err


def test_equal_instalments_are_asked_about_but_not_after_another_night():
    league("")
    cash("2025-03-07", Ana=10, Ben=-10)
    ok("paid", "Ben", "Ana", 5)
    assert "--again" in floorcall("paid", "Ben", "Ana", 5).err
    ok("paid", "Ben", "Ana", 5, "--again")
    cash("2025-03-14", Ana=5, Ben=-5)
    ok("paid", "Ben", "Ana", 5)
    assert due() == []


def test_settling_a_night_records_only_what_is_unpaid():
    league("")
    cash("2025-03-07", Ana=30, Ben=-10, Cy=-20)
    ok("paid", "Ben", "Ana")
    cash("2025-03-14", Ana=-4, Ben=4)
    assert ok("settle", "2025-03-07").count("Recorded") == 1
    assert "settled already" in ok("settle", "2025-03-07")
    assert due() == [("Ana", "Ben", 4)]


def test_settling_asks_when_the_seasons_payments_cover_the_night():
    league("")
    cash("2025-03-07", Ana=10, Ben=-10)
    cash("2025-03-14", Ana=-10, Cy=10)
    ok("paid", "Ben", "Cy")
    assert "may cover this game" in floorcall("settle", "2025-03-07").err
    assert due() == []


def test_a_payment_survives_a_season_that_is_renamed_and_shortened():
    league(TERMS)
    live("2025-03-07", "Ana Ben Cy")
    ok("paid", "Cy", "Ana", 5)
    before = balances()
    league(TERMS + AUTUMN.replace("07-01", "04-01"), season=SEASON.replace("Spring", "First").replace("06-30", "03-31"))
    assert balances("--season", "First") == before


def test_a_debt_stays_in_view_in_the_next_season_until_it_is_paid():
    league('currency = "EUR"\n' + AUTUMN)
    cash("2025-03-07", Ana=10, Ben=-10)
    cash("2025-09-05", Ana=3, Cy=-3)
    assert "Spring, in EUR: Ben pays Ana 10" in ok("balances")
    assert lines(as_json("balances")["earlier"]) == [("Ben", "Ana", 10)]
    assert as_json("balances", "--player", "Cy")["earlier"] == []
    assert "in Spring" in ok("paid", "Ben", "Ana")
    assert floorcall("paid", "Ben", "Ana").status == 2
    assert as_json("balances")["earlier"] == [] and due() == [("Cy", "Ana", 3)]


def test_a_banker_need_not_play_and_changes_a_posted_list_only_by_a_correction():
    league('banker = "Zed"', '[[players]]\nname = "Zed"\nhandle = "@zed-pays"')
    cash("2025-03-07", Ana=10, Ben=-10)
    ok("post")
    assert listed() == due() == [("Ben", "Zed", 10), ("Zed", "Ana", 10)]
    assert "(@zed-pays)" in ok("results") and "(@zed-pays)" in ok("balances")
    assert "@zed-pays" not in ok("standings")
    assert "banker goes from Zed to Ana" in floorcall("declare", "2025-03-07", "--banker", "Ana").err
    ok("declare", "2025-03-07", "--banker", "Ana", "--accept")
    assert listed() == [("Ben", "Ana", 10)]


def test_a_banker_or_a_buyer_who_is_unknown_is_noted():
    league('banker = "Zed"\nexpenses = [{paid_by = "Yan", amount = 5}]')
    cash("2025-03-07", Ana=10, Ben=-10)
    assert '"Zed"' in ok("results") and '"Yan"' in ok("results")
    assert listed() == [("Ben", "Ana", 10)]


def test_expenses_are_shared_once_and_then_the_night_is_rounded():
    league("")
    cash("2025-03-07", Ana="10.40", Ben="-3.10", Cy="-7.30")
    for _ in range(2):
        ok("expense", "Ben", 12, "--for", "pizza")
    ok("expense", "Cy", 2, "--among", "Ana")
    assert balances() == {"Ana": Decimal("4.4"), "Ben": Decimal("4.9"), "Cy": Decimal("-9.3")}
    ok("declare", "2025-03-07", "--round-to", 1)
    assert balances() == {"Ana": 4, "Ben": 5, "Cy": -9}
    assert floorcall("expense", "Ben", 0).status == 2
    ok("expense", "Ben", 0, "--for", "pizza")
    assert balances() == {"Ana": 8, "Ben": -3, "Cy": -5}


def test_a_site_shows_handles_and_expenses_only_with_money(here):
    league("", '[[players]]\nname = "Ana"\nhandle = "ana-pays"')
    cash("2025-03-07", Ana=10, Ben=-10)
    ok("expense", "Ben", 4, "--for", "pizza")
    for folder, options in (("public", ()), ("private", ("--with-money",))):
        ok("site", folder, *options)
        text = "".join(page.read_text("utf-8") for page in (here / folder).rglob("*.html"))
        assert ("ana-pays" in text, "pizza" in text) == (bool(options), bool(options))
