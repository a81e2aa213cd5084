"""The rule books' worked examples of blinds and betting. A hand that stops early is judged as far as it goes."""

import pytest
from support.cases import ana_wins, flop, posted, three
from support.hands import codes, deal, findings, violations

SMALL = ["betting.raise-too-small"]
CLOSED = ["betting.not-reopened"]
BIG = {"blinds": (100, 200)}


def so_far(hand, rules="tda", **settings):
    return violations(hand.say('Ana said, "nice"'), rules, **settings)


@pytest.mark.parametrize(
    ("build", "player", "least"),
    [
        (lambda: three(**BIG), "Cy", 400),
        (lambda: three(**BIG).raise_to("Cy", 700), "Ana", 1200),
        (lambda: flop(**BIG).bet("Ana", 300).raise_to("Ben", 1000), "Cy", 1700),
        (lambda: flop().bet("Ana", 100), "Ben", 200),
        (lambda: flop().bet("Ana", 100).raise_to("Ben", 300), "Cy", 500),
        (lambda: three(Ben=70, **BIG), "Cy", 400),
        (lambda: three(**BIG).post("Cy", "straddle"), "Ana", 800),
        (lambda: flop(Ben=950).bet("Ana", 600).all_in("Ben"), "Cy", 1450),
        (lambda: two_short_all_ins(), "Ana", 1850),
        (lambda: flop(Ben=280, **BIG).check("Ana").all_in("Ben"), "Cy", 280),
    ],
)
def test_the_least_raise(build, player, least):
    assert so_far(build().raise_to(player, least)) == []
    short = findings(build().raise_to(player, least - 1).say('Ana said, "hm"'), "tda")[0]
    assert short.code in (*SMALL, "betting.small-raise-over-all-in")
    assert (short.player, short.expected, short.actual) == (player, least, least - 1)


def two_short_all_ins():
    hand = deal(Ana=9000, Ben=950, Cy=9000, Di=1350, Ed=9000).limp().flop()
    return hand.bet("Ana", 600).all_in("Ben").call("Cy").all_in("Di").call("Ed")


def test_short_all_ins_add_up_for_each_player_apart():
    assert so_far(two_short_all_ins().call("Ana").raise_to("Cy", 3000)) == CLOSED
    assert so_far(two_short_all_ins().raise_to("Ana", 1850).raise_to("Cy", 3000)) == []


@pytest.mark.parametrize("rules", ["tda", "lvpl", "home-game", "badger", "classic", "ppt"])
def test_a_short_all_in_reopens_nothing_in_any_book(rules):
    def hand():
        return flop(Cy=350).bet("Ana", 200).call("Ben").all_in("Cy")

    assert so_far(hand().raise_to("Ana", 600), rules) == CLOSED
    assert so_far(hand().call("Ana").raise_to("Ben", 600), rules) == CLOSED
    assert so_far(hand().call("Ana", "Ben"), rules) == []


@pytest.mark.parametrize(("rules", "right", "wrong"), [("lvpl", 80, 200), ("badger", 200, 80)])
def test_what_calls_an_opening_all_in_below_the_big_blind(rules, right, wrong):
    def called(to):
        return so_far(flop(Ana=280, **BIG).all_in("Ana").call("Ben", to=to), rules)

    assert (called(right), called(wrong)) == ([], ["betting.wrong-call"])


def test_a_short_big_blind_is_called_in_full():
    assert so_far(three(Ben=70, **BIG).call("Cy", to=200)) == []
    assert so_far(three(Ben=70, **BIG).call("Cy", to=70)) == ["betting.wrong-call"]


def test_pokernow_lets_a_big_blind_raise_a_straddle():
    hand = ana_wins(three(**BIG).post("Cy", "straddle").raise_to("Ana", 600).call("Ben", "Cy")).csv
    assert (violations(hand), violations(hand, "tda")) == ([], SMALL)


@pytest.mark.parametrize(("all_in", "raised_to", "reraise"), [(55, 80, CLOSED), (60, 100, [])])
def test_half_a_bet_reopens_fixed_limit(all_in, raised_to, reraise):
    def hand():
        return flop(limit="Limit", blinds=(20, 40), Ben=40 + all_in).bet("Ana", 40).all_in("Ben")

    assert so_far(hand().raise_to("Cy", raised_to)) == []
    assert so_far(hand().raise_to("Cy", raised_to + 1)) == ["betting.over-limit"]
    assert so_far(hand().call("Cy").raise_to("Ana", raised_to)) == reraise


@pytest.mark.parametrize(("bet", "found"), [("0.25", ["betting.bet-too-small"]), ("0.50", [])])
def test_the_limit_doubles_on_the_turn(bet, found):
    hand = flop(limit="Limit", sign="$", blinds=("0.15", "0.25")).bet("Ana", "0.25").call("Ben", "Cy")
    assert so_far(hand.turn().bet("Ana", bet), "home-game") == found


@pytest.mark.parametrize(("tournament", "found"), [(None, []), (900, ["betting.over-cap"])])
def test_only_a_cash_game_lifts_the_cap_for_the_last_two(tournament, found):
    hand = flop(limit="Limit", tournament=tournament).bet("Ana", 100).raise_to("Ben", 200).fold("Cy")
    assert so_far(hand.raise_to("Ana", 300).raise_to("Ben", 400).raise_to("Ana", 500)) == found


POT_LIMIT = {"limit": "Pot Limit", "blinds": (25, 50)}


@pytest.mark.parametrize(
    ("build", "player", "most"),
    [
        (lambda: three(Di=5000, limit="Pot Limit").limp().flop().bet("Ana", 300), "Ben", 1300),
        (lambda: three(**POT_LIMIT), "Cy", 175),
        (lambda: three(Di=5000, **POT_LIMIT).raise_to("Cy", 175), "Di", 600),
        (lambda: three(Ana=10, **POT_LIMIT), "Cy", 175),
        (lambda: posted(("Ana", "big blind"), **POT_LIMIT).dead_small_blind(), "Ben", 175),
    ],
)
def test_the_pot_limit(build, player, most):
    def found(total):
        return so_far(build().raise_to(player, total))

    assert (found(most), found(most + 1)) == ([], ["betting.over-pot"])


def test_heads_up_the_button_acts_first_before_the_flop_and_last_after_it():
    assert so_far(deal(Ana=5000, Ben=5000).call("Ben").check("Ana").flop().check("Ana", "Ben")) == []
    assert so_far(deal(Ana=5000, Ben=5000).limp().flop().check("Ben", "Ana")) == ["betting.out-of-turn"]


def test_the_button_may_lie_on_an_empty_seat():
    assert codes(three(seats=(3, 4, 1), button=2).fold("Cy", "Ana").win("Ben"), "tda") == []


def test_a_missed_big_blind_is_live_and_a_missed_small_blind_is_dead():
    hand = three(tournament=None).post("Cy", "missed small blind").post("Cy", "missed big blind")
    hand.check("Cy").call("Ana").check("Ben").showdown().win("Ana", 350)
    assert codes(hand) == codes(hand.csv) == []


@pytest.mark.parametrize(("bet", "found"), [(900, []), (901, ["betting.over-stack"])])
def test_a_capped_table(bet, found):
    assert so_far(flop(sign="$", cap=1000).bet("Ana", bet)) == found


def test_a_ruling_gives_the_line_the_amounts_and_the_reason():
    hand = flop().bet("Ana", 100).raise_to("Ben", 300).raise_to("Cy", 450).fold("Ana", "Ben").win("Cy")
    (finding,) = findings(hand)
    assert hand.lines[finding.line - 1] == "Cy: raises 150 to 450"
    assert finding.message == (
        "Cy raised to 450 over a bet of 300. The last full bet or raise was 200, so the minimum raise was to 500."
    )
