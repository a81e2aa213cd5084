"""The step bar, the payments, the report and the chat agree on what is owed."""

import re

import pytest
from support.cli import write
from support.games import Night
from support.hands import deal
from support.seasons import league, ok

from auditor import audit
from auditor.html.night import night_html
from auditor.league.actions.ruling import rule, withdraw
from auditor.league.opening import change_league, open_league
from auditor.service.links import Links
from auditor.views.debts import without_debts
from auditor.views.night import night_report
from auditor.views.night_progress import nights_progress
from auditor.views.night_text import night_text
from auditor.views.owing import payment_remarks
from auditor.views.payments import payments_in_brief

pytestmark = pytest.mark.usefixtures("here")
IN_DOLLARS = 'currency = "USD"\nchip_value = 1\nrake_back = "to those who paid it"'
BY_SITE = "The site itself moved the money, so nothing is owed between the players."
LEFT_OUT = "Left out of the payments until the organiser rules on it: Ana owes Ben $190"


def in_dollars(log):
    log = re.sub(r"\((\d+)/(\d+)\)", r"($\1/$\2 USD)", log)
    return re.sub(r"(blind |calls |collected |pot |Rake |\()(\d+)", r"\1$\2", log)


def wrong_winner():
    """Ana is paid Ben's pot of $200, less $10 in rake."""
    hand = deal(Ana=5000, Ben=5000, Cy=5000, tournament=None).fold("Cy").call("Ana").check("Ben")
    log = hand.check_down("Qd 8c 4s 3h Jd").show("Ana", "7c 2d").show("Ben", "Qs Qh").win("Ana").text
    raked = log.replace("collected 200", "collected 190").replace("(200)", "(190)").replace("Rake 0", "Rake 10")
    return in_dollars(raked)


def audited(log, terms=""):
    league(terms)
    audit([write("night.txt", log)])


def progress():
    with open_league() as opened:
        return nights_progress(opened, [list(opened.games)])[0]


def everywhere():
    """The chat, the report, and the line under a ruling."""
    with open_league() as opened:
        night = night_report(opened, list(opened.games))
        return (
            night_text(night, Links("http://localhost:8501")),
            night_html(night),
            payments_in_brief(*opened.results()),
        )


def ruled(decision, **fields):
    with change_league() as opened:
        return rule(opened, *opened.games, decision, note="Seen", **fields)


def figures(result, name):
    return {player.person.name: getattr(player, name) / 100 for player in result.players}


def test_a_debt_is_named_beside_the_payments_and_is_the_next_step_until_it_is_ruled_on():
    audited(wrong_winner(), IN_DOLLARS)
    assert all("Ben pays Ana $100" in text and LEFT_OUT in text for text in everywhere())
    assert LEFT_OUT in ok("results")
    assert "the balances leave out until it is ruled on" in ok("balances")
    assert progress().next_step == ("verdict", "Rule on 1 debt")
    assert progress().steps["payments"] == (False, "Awaits a ruling")
    assert "Ana owes" not in " ".join(payment_remarks(without_debts(progress().results[0])))

    result = ruled("dismissed")
    assert not any(LEFT_OUT in text for text in everywhere())
    assert progress().next_step == ("share", "Post the results")
    with change_league() as opened:
        withdraw(opened, result.rulings[-1].number, note="A slip")
    assert progress().next_step == ("verdict", "Rule on 1 debt")


def test_a_debt_is_still_named_once_the_night_is_posted_without_a_ruling():
    audited(wrong_winner(), IN_DOLLARS)
    ok("post")
    assert progress().next_step == ("payments", "Tick off the payments")
    assert all(LEFT_OUT in text for text in everywhere())


@pytest.mark.parametrize(
    ("ruling", "rake_back", "balance"),
    [
        ({"pay": True}, (0, 10), 100),
        ({"player": "Ben", "payer": "Ana", "chips": 95_00}, (5, 5), 0),
        ({"player": "Ana", "payer": "Ben", "chips": -190_00}, (0, 10), 100),
        ({"player": "Ben", "payer": "Ana", "chips": 400_00}, (0, 10), 310),
        ({"player": "Ben", "payer": "Ana", "chips": 190_00, "whole_game": True}, (10, 0), 90),
    ],
)
def test_the_rake_follows_the_pot_as_ruled(ruling, rake_back, balance):
    audited(wrong_winner(), IN_DOLLARS)
    result = ruled("upheld", **ruling)
    assert figures(result, "rake_back") == {"Ana": rake_back[0], "Ben": rake_back[1], "Cy": 0}
    assert figures(result, "balance") == {"Ana": -balance, "Ben": balance, "Cy": 0}


def test_a_cash_game_in_real_money_leaves_nothing_to_pay_unless_it_is_settled_privately():
    audited(in_dollars(Night(("Ana", "Ben"), tournament=None).play().stars))
    assert progress().steps["payments"] == (True, "Paid by the site")
    assert all(BY_SITE in text and " pays " not in text for text in everywhere())
    ok("declare", progress().results[0].game, "--chip-value", "1", "--currency", "USD")
    assert progress().steps["payments"] == (False, "0 of 1 paid")
    assert all(BY_SITE not in text and "Ana pays Ben $25" in text for text in everywhere())


def test_a_ruling_is_owed_even_where_the_site_moved_the_money():
    audited(wrong_winner())
    assert all(LEFT_OUT in text and BY_SITE not in text for text in everywhere())
    ruled("upheld", pay=True)
    assert all("As ruled: Ana pays Ben $190." in text and BY_SITE not in text for text in everywhere())
    assert progress().steps["payments"] == (True, "Only as ruled")
    assert "applies only if the players settle privately" in everywhere()[1]


def test_a_tournament_that_the_site_charged_for_leaves_nothing_to_pay():
    audited(re.sub(r"(Tournament #900, ).*?( Hold'em)", r"\1$10+$1 USD\2", Night().play(3).stars))
    assert progress().steps["payments"] == (True, "Paid by the site")
    assert all(BY_SITE in text for text in everywhere())


def test_none_due_is_ticked_only_once_the_game_is_known_to_be_for_no_money():
    audited(Night(("Ana", "Ben"), tournament=None).play().now)
    assert progress().steps["payments"] == (False, "Not known yet")
    ok("questions", "--accept")
    assert progress().steps["payments"] == (True, "None due")
    assert all("no money to pay" in text for text in everywhere())


def test_prizes_with_no_buy_in_leave_the_payments_unknown():
    league("")
    ok("claim", write("sheet.csv", "player,place,prize\nAna,1,40\nBen,2,0\n"), "--live", "2025-03-07")
    ok("post")
    assert progress().steps["payments"] == (False, "Not known yet")
    assert progress().next_step == ("payments", "Say what it was played for")
    ok("declare", "2025-03-07", "--buy-in", "0")
    assert progress().steps["payments"] == (True, "None due")
