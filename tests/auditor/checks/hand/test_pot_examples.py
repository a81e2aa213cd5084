"""The rule books' worked examples of pots, and faults that stand beside one another."""

import pytest
from support.cases import bounty, flop, posted, run_twice, three
from support.hands import codes, deal, edited, findings, judged, verdict, violations

SPLIT, ODD, WINNER = ["pot.wrong-split"], ["pot.odd-chip"], ["pot.wrong-winner"]


def side_pot():
    hand = deal(Ana=300, Ben=900, Cy=5000, Di=5000).raise_to("Cy", 500).call("Di", "Ana", "Ben")
    return hand.flop().all_in("Ben").raise_to("Cy", 1500).fold("Di").showdown()


def test_each_side_pot_is_won_by_itself():
    hand = side_pot().win("Ben", 1400, "side pot").win("Ana", 1200, "main pot")
    _, settlement, found = judged(hand, "tda")
    assert found == []
    assert settlement.uncalled == ("Cy", 1100_00)
    assert settlement.pots == [(1200_00, ("Ana", "Ben", "Cy")), (1400_00, ("Ben", "Cy"))]


def test_a_wrong_award_says_who_owes_whom():
    hand = side_pot().win("Ana")
    (finding,) = findings(hand)
    assert (finding.player, finding.expected, finding.actual) == ("Ana", 1200, 2600)
    assert hand.lines[finding.line - 1] == "Ana collected 2600 from pot"
    assert finding.message == (
        "Ana was paid 2,600, but was due 1,200. Ana wins the main pot of 1,200 with a pair of aces. "
        "Ben wins the side pot of 1,400 with a pair of kings. Ana owes Ben 1,400."
    )


@pytest.mark.parametrize(("blind", "ante", "found"), [(1000, 400, []), (400, 1000, ["blinds.wrong-amount"])])
def test_a_short_stack_pays_the_blind_before_the_big_blind_ante(blind, ante, found):
    hand = posted(
        ("Ana", "small blind"), ("Ben", "big blind", blind), ("Ben", "ante", ante), blinds=(500, 1000), Ben=1400
    )
    hand.call("Cy", "Ana").showdown(Ben="As Ac", Ana="4h 4d").win("Ben", 3 * blind + ante)
    assert violations(hand if blind == 1000 else hand.win("Cy"), "tda") == found


@pytest.mark.parametrize(("shares", "found"), [((375, 375, 350), []), ((350, 375, 375), ODD), ((300, 400, 400), SPLIT)])
def test_odd_chips_go_one_each_from_the_button(shares, found):
    hand = (
        three(Di=5000, blinds=(100, 275))
        .limp()
        .showdown("Ts Js Qs Ks 2d", Ana="9c Ah", Ben="8c Ad", Cy="7c Ac", Di="3c 4c")
    )
    assert violations(hand.pay(**dict(zip(("Ana", "Ben", "Cy"), shares, strict=True))), smallest_chip=25_00) == found


@pytest.mark.parametrize(("ana", "found"), [(525, []), (500, ODD)])
def test_a_pot_is_split_in_the_smallest_chip(ana, found):
    hand = three(blinds=(25, 50), button="Ben", Ana=500).raise_to("Ben", 500).fold("Cy").call("Ana")
    assert violations(hand.showdown(Ben="As Ac").pay(Ana=ana, Ben=1025 - ana), smallest_chip=25_00) == found


def hi_lo(board, blinds=(50, 100)):
    hand = three(game="Omaha Hi/Lo", limit="Pot Limit", blinds=blinds).limp()
    return hand.showdown(board, Ana="Ah 2h Kc Kd", Ben="Ad 2d Qc Jd", Cy="9s 9c Th Tc")


@pytest.mark.parametrize(
    ("board", "blinds", "paid", "found"),
    [
        ("3c 6d 8s Ks Qh", (50, 100), {"Ana": 225, "Ben": 75}, []),
        ("3c 6d 8s Ks Qh", (50, 100), {"Ana": 150, "Ben": 150}, SPLIT),
        ("3c 6d Js Ks 9h", (50, 100), {"Ana": 300}, []),
        ("3c 6d Js Ks 9h", (50, 100), {"Ana": 225, "Ben": 75}, WINNER),
        ("3c 6d 8s 9h Qh", (25, 75), {"Cy": 113, "Ana": 56, "Ben": 56}, []),
        ("3c 6d 8s 9h Qh", (25, 75), {"Cy": 112, "Ana": 57, "Ben": 56}, ODD),
    ],
)
def test_high_low_quarters_scoops_and_gives_the_odd_chip_high(board, blinds, paid, found):
    hand = hi_lo(board, blinds).pay(**paid)
    assert violations(hand) == violations(hand.csv) == found


def test_each_run_is_worth_half():
    assert violations(run_twice().win("Ana")) == WINNER


@pytest.mark.parametrize(("paid", "found"), [({"Ana": 300, "Cy": 300}, []), ({"Ana": 600}, WINNER)])
def test_a_bomb_pot_with_two_boards(paid, found):
    hand = three(posts=False).bomb(200)
    for street, second in ((hand.flop, "Qs 4c 5d"), (hand.turn, "8c"), (hand.river, "Tc")):
        street()
        street(second, run=2, double_board=True).check("Ana", "Ben", "Cy")
    assert violations(hand.showdown().pay(**paid).csv) == found


def test_the_bounty_needs_seven_deuce():
    assert violations(bounty(10, "8h 2d")) == ["pot.wrong-bounty"]


def test_a_wrong_rake_is_not_also_a_wrong_total():
    assert violations(edited(flop().showdown().win("Ana"), "Rake 0", "Rake 10")) == ["pot.wrong-rake"]


def test_no_card_is_dealt_after_the_award():
    hand = flop().all_in("Ana", "Ben").fold("Cy").turn().show("Ana").show("Ben").win("Ana").river()
    assert violations(hand) == ["cards.wrong-street"]


def test_a_hand_is_cashed_out_only_once():
    hand = flop(sign="$").all_in("Ana", "Ben").fold("Cy")
    hand.say("Ben cashed out the hand for $200").say("Ben cashed out the hand for $200")
    assert violations(hand.showdown().win("Ana")) == ["pot.wrong-cash-out"]


def test_the_summary_cannot_show_a_hand_that_was_not_shown():
    assert codes(edited(flop().showdown().win("Ana"), "Cy: shows [Qh Qd]\n", "")) == ["log.summary-differs"]


def test_a_hand_with_two_totals_is_not_clean():
    assert verdict(edited(flop().showdown().win("Ana"), "Total pot", "Total pot 9 | Rake 0\nTotal pot")) == "unverified"


@pytest.mark.parametrize(
    ("build", "first"),
    [
        (lambda: posted(("Ana", "small blind", 40), ("Ben", "big blind")).limp().flop(), "blinds.wrong-amount"),
        (lambda: three().raise_to("Cy", 150).call("Ana", "Ben").flop(), "betting.raise-too-small"),
        (lambda: three().call("Ana", "Cy").check("Ben").flop(), "betting.out-of-turn"),
        (lambda: three().call("Cy", to=90).call("Ana").check("Ben").flop(), "betting.wrong-call"),
    ],
)
def test_a_later_fault_is_found_too(build, first):
    def later():
        return build().check("Ana", "Ben", "Cy").turn()

    assert violations(later().bet("Ana", 60).call("Ben", "Cy").showdown().win("Ana")) == [
        first,
        "betting.bet-too-small",
    ]
    assert violations(later().check("Ben", "Ana", "Cy").showdown().win("Ana")) == [first, "betting.out-of-turn"]
    assert violations(build().check("Ana", "Ben", "Cy").showdown().win("Ben")) == [first, *WINNER]
    assert violations(build().check("Ana", "Ben", "Cy").showdown().win("Ana", 200)) == [first, "pot.wrong-total"]
