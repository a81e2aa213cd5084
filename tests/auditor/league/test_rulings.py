import random
from contextlib import suppress
from pathlib import Path

import pytest
from support.cli import as_json, floorcall, write
from support.hands import deal

from auditor import audit
from auditor.errors import FloorcallError
from auditor.league.actions.ruling import rule, withdraw
from auditor.league.journal import Ruling, append_entry
from auditor.league.league import League
from auditor.league.results.rulings import decisions, open_disputes
from auditor.store.database import writing
from auditor.views.rulings import game_rulings

DB = Path("league.duckdb")
AS_PAID = {"Ana": 100, "Ben": -100, "Cy": 0}
PUT_RIGHT = {"Ana": -100, "Ben": 100, "Cy": 0}


@pytest.fixture(autouse=True)
def in_a_folder(here, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(DB))


def stacks():
    return deal(Ana=5000, Ben=5000, Cy=5000, tournament=None)


@pytest.fixture
def wrong_winner():
    """Ana is paid Ben's pot of 200, in the game's first hand."""
    hand = stacks().fold("Cy").call("Ana").check("Ben").check_down("Qd 8c 4s 3h Jd")
    audit(write("log.txt", hand.show("Ana", "7c 2d").show("Ben", "Qs Qh").win("Ana").text))


def ok(*arguments):
    done = floorcall(*arguments)
    assert done.status == 0, done.err
    return " ".join(done.out.split())


def balances(result):
    return {player.person.name: player.balance / 100 for player in result.players}


class Organiser:
    """Rules on the only hand, with no command in between."""

    def __init__(self, database):
        self.database = database
        (self.hand,) = database.column("SELECT hand FROM hands")

    def rule(self, decision, note="Why", **fields):
        return rule(League(self.database), self.hand, decision, note=note, **fields)

    def withdraw(self, number):
        return withdraw(League(self.database), number, note="A slip")

    def stored_by_the_release(self, decision, **fields):
        return append_entry(self.database, Ruling(decision=decision, hand=self.hand, note="Old", **fields))


@pytest.fixture
def organiser(wrong_winner):
    with writing(DB) as database:
        yield Organiser(database)


def last(result):
    return result.rulings[-1].number


def still_open(result):
    return [each.note for each in open_disputes(result.rulings)]


@pytest.mark.parametrize("seed", range(2))
def test_a_debt_is_paid_once_however_often_it_is_upheld(organiser, seed):
    chance = random.Random(seed)
    by_hand = {"player": "Ben", "payer": "Ana", "chips": 200_00}
    upholdings = [{"pay": True}, by_hand, {"player": "Ben", "payer": "Ana", "money": 200_00}]
    result = organiser.rule("upheld", **by_hand)
    for step in range(12):
        act = chance.choice(["upheld", "upheld", "dismissed", "disputed", "withdrawn"])
        with suppress(FloorcallError):  # a refusal leaves the result as it was
            if act == "withdrawn":
                result = organiser.withdraw(chance.choice(result.rulings).number)
            else:
                result = organiser.rule(act, f"Step {step}", **(chance.choice(upholdings) if act == "upheld" else {}))
        is_paid = act == "upheld" or any(each.adjusts for each in decisions(result.rulings))
        assert balances(result) == (PUT_RIGHT if is_paid else AS_PAID)
        assert sum(player.balance for player in result.players) == 0


def test_pay_repeat_and_withdraw_in_a_terminal(wrong_winner):
    write("league.league.toml", 'organiser = "Dee"\n')
    assert "Ben gets 200 in chips from Ana" in ok("uphold", 1, "--pay", "--note", "Queens")
    by_hand = ("uphold", 1, "--note", "Again", "--player", "Ben", "--from", "Ana", "--chips")
    assert "counts only once" in ok(*by_hand, 200)
    (ruling,) = as_json("rulings")["rulings"]
    assert ruling["author"] == "Dee"
    refused = floorcall(*by_hand, 150)
    assert refused.status == 2 and f"--withdraws {ruling['ruling']}" in refused.err
    assert 'withdraws the ruling "Queens"' in ok("withdraw", ruling["ruling"], "--note", "Misread")
    (game,) = as_json("results")["games"]
    assert {player["player"]: player["balance"] for player in game["players"]} == AS_PAID
    assert game["rulings"][0]["text"].startswith("Upheld: ")


def test_an_open_dispute_is_not_counted_as_a_ruling(wrong_winner):
    assert "Open disputes Disputed: hand 1 (the organiser, " in ok("dispute", 1, "--note", "Mine")
    report = " ".join(floorcall("report").out.split())
    assert "1 dispute waits for a ruling" in report and "has recorded" not in report


def test_one_ruling_pays_all_the_debts_of_a_finding():
    hand = stacks().call("Cy").call("Ana").check("Ben").check_down("Qd 8c 4s 3h Jd")
    audit(write("log.txt", hand.show("Ana", "7c 2d").show("Ben", "As Kh").show("Cy", "Ah Ks").win("Ana").text))
    with writing(DB) as database:
        organiser = Organiser(database)
        assert balances(organiser.rule("upheld", pay=True)) == {"Ana": -100, "Ben": 50, "Cy": 50}
        assert balances(organiser.rule("dismissed")) == {"Ana": 200, "Ben": -100, "Cy": -100}
        organiser.rule("upheld", player="Cy", payer="Ana", chips=150_00)
        assert balances(organiser.rule("upheld", pay=True)) == {"Ana": -100, "Ben": 50, "Cy": 50}


def test_a_ruling_on_the_game_is_not_filed_under_its_first_hand(organiser):
    organiser.rule("disputed", "The pot")
    result = organiser.rule("upheld", "Late", whole_game=True, player="Cy", money=-10_00)
    view = game_rulings(League(organiser.database), result)[-1]
    assert (view.hand, view.code, still_open(result)) == (None, None, ["The pot"])
    assert balances(organiser.rule("dismissed"))["Cy"] == -10


def test_a_ruling_closes_one_dispute_and_its_withdrawal_opens_it_again(organiser):
    pot = last(organiser.rule("disputed", "The pot"))
    slow_roll = last(organiser.rule("disputed", "A slow roll"))
    result = organiser.rule("upheld", pay=True, dispute=pot)
    upheld = last(result)
    assert still_open(result) == ["A slow roll"]

    result = organiser.rule("dismissed", dispute=slow_roll)
    assert (still_open(result), balances(result)) == ([], PUT_RIGHT)
    assert "earlier ruling there still stands" in game_rulings(League(organiser.database), result)[-1].text

    result = organiser.withdraw(upheld)
    assert (still_open(result), balances(result)) == (["The pot"], AS_PAID)


def test_withdrawing_a_dismissal_brings_the_payment_back_but_never_twice(organiser):
    organiser.rule("upheld", pay=True)
    dismissal = last(organiser.rule("dismissed"))
    again = last(organiser.rule("upheld", pay=True))
    with pytest.raises(FloorcallError, match=f"Withdraw ruling {again} first"):
        organiser.withdraw(dismissal)
    organiser.withdraw(again)
    assert balances(organiser.withdraw(dismissal)) == PUT_RIGHT


def test_released_rulings_keep_their_meaning_when_the_finding_names_another_player(organiser):
    for _ in range(2):
        organiser.stored_by_the_release("disputed")
    payment = {"account": "pokerstars:Ben", "payer": "pokerstars:Ana", "chips": 200_00}
    for _ in range(2):
        organiser.stored_by_the_release("upheld", code="pot.wrong-winner", finding_player="Cy", **payment)
    with pytest.raises(FloorcallError, match="paid only once"):
        organiser.rule("upheld", pay=True)
    (result,) = League(organiser.database).results()
    assert (still_open(result), balances(result)["Ben"]) == ([], 300)

    result = organiser.rule("dismissed")
    assert balances(result) == PUT_RIGHT
    assert game_rulings(League(organiser.database), result)[-1].leaves_adjustment
