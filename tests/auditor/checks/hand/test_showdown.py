"""Hidden hands, second boards, money beside the pot, and the line that a finding quotes."""

import pytest
from support.cases import AGREED, all_in, ana_mucks, ana_wins, flop, insured, knockout, on_ggpoker, three, voted
from support.hands import codes, edited, findings, named, pokernow_log, verdict, violations


def quoted(log):
    """The line of the hand's last violation."""
    finding = [each for each in findings(log) if each.severity == "violation"][-1]
    return getattr(log, "text", log).splitlines()[finding.line - 1]


def ben_hides(**changes):
    return all_in(**changes).show("Ana").muck("Ben").win("Ana")


def then(hand, *entries):
    return pokernow_log([*hand.entries, *entries])


@pytest.mark.parametrize(
    ("log", "expected"),
    [
        (ben_hides(), "violating"),
        (on_ggpoker(ben_hides(sign="$")), "violating"),
        (ben_hides(sign="$"), "unverified"),
        (ben_hides().csv, "unverified"),
        (edited(ben_hides(sign="$"), " mucked", " mucked [Kh Kd]"), "clean"),
        (then(ben_hides(), f"{named('Ben')} shows a K♥, K♦."), "clean"),
        (then(ben_hides(), f"{named('Ben')} shows a K♥."), "unverified"),
        (then(ben_hides(), f"{named('Ben')} shows a J♥.", f"{named('Ben')} shows a J♦."), "violating"),
    ],
)
def test_a_hand_hidden_after_an_all_in(log, expected):
    assert verdict(log) == expected


def test_a_loser_may_muck_after_an_all_in_on_the_river():
    hand = flop().check("Ana", "Ben", "Cy").turn().check("Ana", "Ben", "Cy").river()
    assert codes(hand.all_in("Ana", "Ben").fold("Cy").show("Ana").muck("Ben").win("Ana")) == []


def test_the_best_hand_that_was_mucked_is_owed_the_pot():
    (finding,) = findings(ana_mucks("Ah Ad"))
    assert finding.debts == (("Ben", "Ana", 30000),)
    assert not finding.is_public(["Kh", "Kd", "Qh", "Qd"])
    assert quoted(ana_mucks("Ah Ad")) == "Ben collected 300 from pot"


ANA_AGREES, BEN_AGREES = (f"{named(player)} chooses to  run it twice." for player in ("Ana", "Ben"))
BEN_DECLINES = f"{named('Ben')} chooses to not run it twice."


@pytest.mark.parametrize(
    ("votes", "runs", "expected"),
    [
        ([ANA_AGREES, BEN_AGREES], 1, ["cards.second-run-missing"]),
        (["The board will run it twice due the game settings."], 1, ["cards.second-run-missing"]),
        ([ANA_AGREES, "Some players choose to not run it twice."], 1, []),
        ([ANA_AGREES, BEN_DECLINES], 1, []),
        ([ANA_AGREES, BEN_DECLINES], 2, ["cards.wrong-street"]),
        ([ANA_AGREES, BEN_DECLINES, AGREED], 2, ["cards.wrong-street"]),
        ([ANA_AGREES, BEN_AGREES, AGREED], 2, []),
    ],
)
def test_votes_are_held_to_the_boards(votes, runs, expected):
    assert violations(voted(*votes, runs=runs)) == expected


def test_a_second_board_cannot_begin_at_the_river():
    hand = flop().check_down().river("Ks", run=2, double_board=True).showdown().pay(Ana=150, Ben=150)
    assert violations(hand.csv) == ["cards.wrong-street"]


def test_a_second_board_is_dealt_before_its_betting():
    second = {"run": 2, "double_board": True}
    hand = flop().check_down().flop("2d 7h 9s", **second).turn("Jc", **second).river("Ks", **second)
    assert violations(hand.showdown().pay(Ana=150, Ben=150).csv) == ["cards.wrong-street"]


def test_only_a_flop_may_be_repeated_in_another_order():
    hand = ana_wins(flop())
    assert codes(edited(hand, "FLOP *** [2c 7d 9h]", "FLOP *** [9h 2c 7d]")) == []
    assert codes(edited(hand, "RIVER *** [2c 7d 9h Js]", "RIVER *** [2c 7d Js 9h]")) == ["cards.board-changed"]


def progressive(prize, rise, after):
    line = f"Ana wins ${prize} for eliminating Ben and their own bounty increases by ${rise} to ${after}"
    seats = [f"{player} (5000 in chips{bounty})" for player in ("Ana", "Ben") for bounty in ("", ", $7.25 bounty")]
    return edited(knockout(line), *seats)


def shared(line):
    hand = flop(Ben=1000).bet("Ana", 900).call("Ben", "Cy").showdown(Cy="As Ac").pay(Ana=1500, Cy=1500)
    return knockout(line, hand=hand)


def side_pot(taker):
    """Ana wins the main pot, and Ben the side pot that holds Cy's last chips."""
    hand = flop(Ana=1000, Cy=3000).all_in("Ana", "Ben", "Cy").showdown().pay(Ben=4000, Ana=3000)
    return knockout(f"{taker} wins the $5 bounty for eliminating Cy", hand=hand)


FIXED = "Ana wins the $5 bounty for eliminating Ben"
TOO_LARGE = FIXED.replace("$5", "$50")


@pytest.mark.parametrize(
    ("legal", "faulty"),
    [
        (knockout(FIXED), knockout(TOO_LARGE)),
        (knockout(FIXED), knockout(FIXED, FIXED)),
        (knockout(FIXED), knockout(FIXED.replace("Ben", "Cy"))),
        (edited(knockout(TOO_LARGE), "$5+$5+$1", "$10+$1"), knockout(TOO_LARGE)),
        (progressive("3.63", "3.62", "10.87"), progressive("36.30", "3.62", "10.87")),
        (progressive("3.63", "3.62", "10.87"), progressive("3.63", "3.62", "20.87")),
        (
            shared("Ana, Cy split the $5 bounty for eliminating Ben"),
            knockout("Ana, Cy split the $5 bounty for eliminating Ben"),
        ),
        (side_pot("Ben"), side_pot("Ana")),
    ],
)
def test_a_knockout_is_held_to_its_terms(legal, faulty):
    assert codes(legal) == []
    assert codes(faulty) == ["pot.wrong-knockout"]


def seven_deuce(*amounts):
    hand = three(Di=5000).raise_to("Cy", 300).fold("Di", "Ana", "Ben").show("Cy", "7h 2d").win("Cy")
    payers = zip(("Ana", "Ben", "Di"), amounts, strict=False)
    return then(hand, *(f"{named(who)} paid {paid} for the 7-2 bounty to {named('Cy')}" for who, paid in payers))


def test_a_log_may_stop_among_the_payments_of_a_bounty():
    assert violations(seven_deuce(5)) == []


@pytest.mark.parametrize("amount", [1, 50])
def test_the_odd_payment_of_a_bounty_is_quoted(amount):
    assert f"paid {amount} for" in quoted(seven_deuce(5, amount, 5))


def test_a_tournament_has_no_cash_outs_and_none_of_the_sites_money():
    assert violations(ana_wins(all_in().say("Ben cashed out the hand for 300"))) == ["pot.wrong-cash-out"]
    dropped = ana_wins(three().say("Cash Drop to Pot : total 1000").limp())
    log = edited(dropped, "PokerStars Hand #", "Poker Hand #TM", "Level I (", "Level1 (", " ET", "")
    assert violations(log) == ["pot.wrong-side-money"]


def test_the_winner_of_the_whole_pot_has_nothing_left_to_cash_out():
    assert violations(insured("Ana: Receives Cashout ($30)")) == ["pot.wrong-cash-out"]


def test_a_summary_may_count_a_share_of_the_pot_in_the_cash_out():
    hand = all_in(sign="$").showdown(Ben="As Ac").say("Ana: Receives Cashout ($30)").pay(Ana=5050, Ben=5050)
    log = edited(on_ggpoker(hand), "won ($5050.00)", "won ($0), EV Cashout ($5,080)")
    assert verdict(log) == "clean"


def test_a_hand_that_is_paid_and_cashed_out_is_not_said_to_win():
    finding = findings(ana_wins(all_in(sign="$")).say("Ana cashed out the hand for $8000"))[0]
    assert finding.message.startswith("Ana was paid $10,100 from the pot, and also cashed out for $8,000.")
    assert "Ana wins" not in finding.message


@pytest.mark.parametrize("awards", [(3000, 8000), (8000, 3000)])
def test_of_two_awards_the_wrong_one_is_quoted(awards):
    hand = flop(Ana=1000).all_in("Ana", "Ben", "Cy").showdown().win("Ana", awards[0]).win("Ana", awards[1])
    assert quoted(hand) == "Ana collected 8000 from pot"


def test_an_award_of_the_wrong_size_is_quoted_beside_a_right_one():
    hand = flop(Cy=1000).all_in("Ana", "Ben", "Cy").showdown().win("Ana", 8000).win("Ana", 3100)
    assert quoted(hand) == "Ana collected 3100 from pot"


def test_a_wrong_total_is_set_against_the_pots_as_they_should_be():
    tie = flop(Ben=300).bet("Ana", 500).call("Ben").fold("Cy").give_back("Ana", 280).showdown(Ben="As Ac")
    total = findings(tie.pay(Ana=520, Ben=200).csv)[-1]
    assert total.message.startswith("720 was paid out, but the players put in 700 that was called.")


def test_one_card_is_not_cards():
    (finding,) = findings(three().dealt("Ana", "Ah").fold("Cy", "Ana").win("Ben"))
    assert finding.message.startswith("Ana holds 1 card. ")


def test_a_level_may_give_its_ante():
    hand = three(ante=20).fold("Cy", "Ana").win("Ben")
    log = edited(hand, "PokerStars Hand #", "Poker Hand #TM", "Level I (50/100)", "Level1(50/100(20))", " ET", "")
    assert codes(log) == []


@pytest.mark.parametrize(("by", "expected"), [(200, []), (250, []), (220, ["betting.misstated"])])
def test_ggpoker_counts_a_raise_from_a_whole_big_blind(by, expected):
    hand = three(sign="$", Ben=20).raise_to("Cy", 300).fold("Ana").showdown().win("Ben", 60).win("Cy")
    assert violations(edited(on_ggpoker(hand), "raises $250.00", f"raises ${by}")) == expected
