from datetime import timedelta

import pytest
from support.cli import as_json, floorcall, write
from support.games import Night
from support.hands import edited
from support.result_cases import audited, cash_night, column, game, ledger

pytestmark = pytest.mark.usefixtures("here")
NETS = {"Cy": 25, "Ana": 0, "Di": 0, "Ben": -25}
SHEET = "Name,Buy-in,Cash-out\nAna,5000,5000\nBen,5000,4975\nCy,5000,5025\nDi,5000,5000\n"


def test_a_ledger_alone_asks_about_cents_and_gives_way_to_its_log():
    assert floorcall("claim", write("l.csv", ledger(100, Ben=-25, Cy=25))).status == 0
    night = game()
    assert (night["day"], night["audited"], night["provisional"]) == ("2025-03-07", False, True)
    assert "4 players, in chips, not audited" in floorcall("report").out
    assert "in cents?" in str(night["questions"])
    assert column("net", night)["Cy"] == 2500
    assert floorcall("declare", "l.csv", "--cents", "--chip-value", "0.1").status == 0
    assert (column("net"), game()["provisional"]) == (NETS, False)
    assert audited(cash_night().now).status == 0
    assert (game()["audited"], column("balance")["Cy"]) == (True, 2.5)


def test_the_log_is_checked_against_the_latest_ledger_that_was_claimed():
    assert floorcall("claim", write("l.csv", ledger(Ben=-25, Cy=52))).status == 2
    floorcall("claim", write("l.csv", ledger(Ben=-25, Cy=25)))
    floorcall("claim", write("m.csv", ledger(Ben=-400, Cy=400)), "--no-cents")
    assert column("net")["Cy"] == 400
    assert "stacks.ledger-unchecked" in [found["code"] for found in audited(cash_night().now).json["findings"]]
    assert column("net") == NETS


def test_a_room_opened_later_that_night_is_another_game():
    floorcall("claim", write("l.csv", ledger(Ben=-400, Cy=400)))
    later = Night(tournament=None)
    later.time += timedelta(hours=2)
    audited(later.play(5).now)
    games = as_json("results")["games"]
    assert [(column("net", each)["Cy"], each["findings"]) for each in games] == [(400, []), (25, [])]


def test_a_sheet_of_buy_ins_and_cash_outs_is_a_night_until_its_log_comes():
    assert floorcall("claim", write("s.csv", edited(SHEET, "4975", "4000")), "--live", "2025-03-07").status == 2
    floorcall("claim", write("s.csv", edited(SHEET, "4975", "4900", "5025", "5100")), "--live", "2025-03-07")
    assert (column("balance")["Cy"], column("bought_in")["Cy"]) == (100, 5000)
    assert "stacks.net-unchecked" in [found["code"] for found in audited(cash_night().now).json["findings"]]
    assert column("net") == NETS
    assert floorcall("declare", "0.txt", "--apart").status == 0
    assert len(as_json("results")["games"]) == 2
