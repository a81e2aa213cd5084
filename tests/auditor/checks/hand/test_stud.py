"""Stud, stud 8-or-better and razz: each rule, kept and broken. Hands are judged by the TDA's rules unless they say."""

import pytest
from support.hands import (
    codes,
    deal,
    edited,
    findings,
    findings_in_each_hand,
    judged,
    pokerstars_log,
    verdict,
    violations,
)
from support.stud import CARDS, HIGH_LOW, RAZZ, Stud, brought_in, full_table

from auditor.engine.ranking import ace_to_five, eight_or_better
from auditor.engine.variants import STUD

HIGH = "7 Card Stud"


def faults(hand, **settings):
    """A hand may stop once it has made its point. A last line of chat keeps its last action from looking cut in two."""
    text = (hand if isinstance(hand, str) else hand.text) + 'Ana said, "hm"\n'
    return [code for code in codes(text, "tda", **settings) if code != "log.cut-off"]


def at_the_site(hand):
    return [(finding.code, finding.severity) for finding in findings(hand)]


def showing(game=HIGH, stacks=None, **up_cards):
    """Players who have these up-cards, and down-cards that do not matter."""
    downs = ("Tc Td", "Th Ts", "Jc Jd")
    cards = {player: f"{down} {up}" for down, (player, up) in zip(downs, up_cards.items(), strict=False)}
    return Stud(game, stacks=stacks, **cards)


def shown_down(game=HIGH, **described):
    openers = ("Ana", "Cy", "Cy", "Cy") if game == RAZZ else ("Ben",) * 4
    return brought_in(game).checked_from(*openers).show_all(**described)


# ---- Lows


@pytest.mark.parametrize(
    ("cards", "razz", "qualifies"),
    [
        ("Ac 2c 3c 4c 5c Kd Kh", "5432A", True),
        ("8c 7d 6h 5s 4c 4d 9h", "87654", True),
        ("9c 7d 6h 5s 4c 4d Th", "97654", False),
        ("Ac Ad 2h 2s 3c 3d 4h", "AA432", False),
        ("Kc Kd Kh 2s 2c 3d 3h", "3322K", False),
        ("Kc Kd Kh Ks 2c 2d 2h", "222KK", False),
    ],
)
def test_the_best_low_of_seven_cards(cards, razz, qualifies):
    assert ace_to_five(tuple(cards.split()), (), STUD).ranks == razz
    assert bool(eight_or_better(tuple(cards.split()), (), STUD)) == qualifies


def test_lows_are_compared_from_the_top_card_down_and_any_pair_is_worse():
    best_first = ["5432A", "6432A", "65432", "7432A", "KQJT9", "AA432", "2243A", "KKQJT", "22AA3", "AAA32"]
    lows = [ace_to_five(tuple(rank + "c" for rank in ranks), (), STUD) for ranks in best_first]
    assert sorted(set(lows)) == lows


# ---- Antes and the bring-in


def test_everyone_pays_the_same_ante():
    assert faults(edited(brought_in(), "Cy: posts the ante 5\n", "")) == ["blinds.not-posted"]
    assert faults(edited(brought_in(), "Cy: posts the ante 5", "Cy: posts the ante 4")) == ["blinds.wrong-amount"]


@pytest.mark.parametrize(
    ("game", "ana", "ben", "owes"),
    [
        (HIGH, "Ac", "Kd", "Ben"),
        (HIGH, "2d", "2c", "Ben"),
        (HIGH, "2h", "2s", "Ana"),
        (HIGH_LOW, "Ac", "3s", "Ben"),
        (RAZZ, "Ac", "2d", "Ben"),
        (RAZZ, "Kh", "Ks", "Ben"),
        (RAZZ, "Kd", "Kc", "Ana"),
    ],
)
def test_who_brings_it_in(game, ana, ben, owes):
    for player in ("Ana", "Ben"):
        expected = [] if player == owes else ["blinds.wrong-bring-in"]
        assert faults(showing(game, Ana=ana, Ben=ben).bring_in(player)) == expected
        assert faults(showing(game, Ana=ana, Ben=ben).bet(player, 40)) == expected


def test_a_wrong_bring_in_says_whose_card_it_was():
    (finding,) = findings(Stud().bring_in("Cy").fold("Ana", "Ben").win("Cy"))
    assert finding.message == (
        "Cy started the betting, showing the eight of diamonds. "
        "Ana had the lowest card, the two of clubs, so Ana had to bring it in."
    )


def test_the_bring_in_cannot_be_dodged_or_made_twice():
    assert faults(Stud().fold("Ana").bring_in("Ben")) == ["blinds.not-posted"]
    assert faults(Stud().check("Ana").bring_in("Ben")) == ["blinds.not-posted"]
    assert faults(Stud().bring_in("Ana").bring_in("Ben")) == ["blinds.out-of-order"]
    assert faults(Stud().bring_in("Ana").bring_in("Ana").call("Ben", to=12)) == ["blinds.out-of-order"]
    assert faults(Stud().raise_to("Ben", 40).bring_in("Ana")) == ["blinds.wrong-bring-in"]


def test_a_game_has_blinds_or_a_bring_in():
    holdem = deal(Ana=900, Ben=900, Cy=900).say("Cy: brings in for 100").fold("Cy", "Ana")
    assert faults(holdem) == ["blinds.wrong-amount"]
    blind = edited(Stud(), "*** 3rd", "Ben: posts big blind 40\n*** 3rd") + "Ana: folds\n"
    assert "blinds.wrong-amount" in faults(blind)


def test_when_the_low_card_is_all_in_for_the_ante():
    def short():
        return Stud(stacks={"Ana": 3})

    assert faults(short().bring_in("Ben").call("Cy")) == []
    assert faults(short().fold("Ben").bring_in("Cy")) == []
    assert faults(short().check("Ben").bring_in("Cy")) == ["blinds.not-posted"]
    next_lowest = short().bring_in("Cy").fold("Ben").checked_from(*["Cy"] * 4).show_all()
    next_lowest.win("Cy", 4, "side pot").win("Ana", 9, "main pot")
    assert faults(next_lowest) == ["blinds.wrong-bring-in"]
    assert faults(next_lowest, all_in_opener="the next by cards") == []
    assert at_the_site(next_lowest) == [("blinds.wrong-bring-in", "warning")]


def test_nobody_brings_it_in_against_a_lone_all_in():
    hand = Stud(stacks={"Ben": 5}, Ana=CARDS["Ana"], Ben=CARDS["Ben"]).checked_from(*["Ben"] * 4)
    assert verdict(hand.show_all().win("Ana")) == "clean"


@pytest.mark.parametrize(("amount", "expected"), [(12, []), (40, []), (41, ["blinds.wrong-amount"])])
def test_the_bring_in_is_at_most_a_full_bet(amount, expected):
    assert faults(Stud().bring_in("Ana", amount).call("Ben", "Cy")) == expected


def test_the_bring_in_keeps_its_size_from_hand_to_hand():
    hands = [
        Stud(settings={"number": number}).bring_in("Ana", amount).fold("Ben", "Cy").win("Ana")
        for number, amount in enumerate((12, 10, 12, 40, 12), 1)
    ]
    found = [[finding.code for finding in hand] for hand in findings_in_each_hand(pokerstars_log(hands))]
    assert found == [[], ["blinds.wrong-amount"], [], [], []]


def test_a_short_bring_in_is_called_in_full():
    def short():
        return Stud(stacks={"Ana": 10}).bring_in("Ana", 5)

    assert faults(short().call("Ben", "Cy", to=12)) == []
    assert faults(short().call("Ben", to=12).call("Cy", to=5)) == ["betting.wrong-call"]
    assert faults(short().raise_to("Ben", 40).call("Cy")) == []


# ---- Bets


@pytest.mark.parametrize(
    ("to", "code"), [(24, "betting.raise-too-small"), (39, "betting.raise-too-small"), (52, "betting.over-limit")]
)
def test_the_first_raise_completes_the_bet(to, code):
    assert faults(Stud().bring_in("Ana").raise_to("Ben", 40)) == []
    hand = Stud().bring_in("Ana").raise_to("Ben", to).fold("Cy", "Ana").win("Ben")
    assert at_the_site(hand) == [(code, "violation")]


def test_with_no_limit_a_full_bet_is_the_least_that_completes():
    def completed(to):
        return edited(Stud().bring_in("Ana").raise_to("Ben", to), "Stud Limit", "Stud No Limit", "(40/80)", "(20/40)")

    assert faults(completed(40)) == faults(completed(300)) == []
    assert faults(completed(39)) == ["betting.raise-too-small"]


def test_a_wrong_call_of_the_bring_in_is_no_habit_of_a_site():
    hand = Stud().bring_in("Ana").call("Ben", to=40).fold("Cy").street().fold("Ben").win("Ana")
    assert ("betting.wrong-call", "violation") in at_the_site(hand)


def test_the_bring_in_has_another_turn_only_after_a_raise():
    assert faults(brought_in().raise_to("Ana", 40)) == ["betting.out-of-turn"]
    assert faults(Stud().bring_in("Ana").call("Ben").raise_to("Cy", 40).raise_to("Ana", 80).raise_to("Ben", 120)) == []


def test_completing_is_the_first_of_the_four_bets():
    hand = Stud().bring_in("Ana").raise_to("Ben", 40).raise_to("Cy", 80).raise_to("Ana", 120).raise_to("Ben", 160)
    assert faults(hand) == []
    assert faults(hand.raise_to("Cy", 200)) == ["betting.over-cap"]


def test_the_bet_doubles_on_fifth_street():
    assert faults(brought_in().street().bet("Ben", 80), open_pair_doubles=True) == ["betting.over-limit"]
    assert faults(brought_in().checked_from("Ben").street().bet("Ben", 80)) == []
    assert faults(brought_in().checked_from("Ben").street().bet("Ben", 40)) == ["betting.bet-too-small"]


def paired(game=HIGH):
    return showing(game, Ana="2c 5d", Ben="Kd Kc", Cy="8d 6s").bring_in("Ana").call("Ben", "Cy").street()


def test_an_open_pair_doubles_the_bet_only_where_the_house_says():
    hand = paired().bet("Ben", 80).fold("Cy", "Ana").win("Ben")
    assert faults(hand) == ["betting.over-limit"]
    assert at_the_site(hand) == []
    assert faults(paired(HIGH_LOW).bet("Ben", 80), open_pair_doubles=True) == ["betting.over-limit"]


@pytest.mark.parametrize(
    ("bet", "raises", "expected"),
    [
        (40, (80, 120), []),
        (40, (120, 200), []),
        (80, (160, 240), []),
        (80, (120,), ["betting.raise-too-small"]),
        (40, (120, 160), ["betting.raise-too-small"]),
        (60, (), ["betting.over-limit"]),
        (120, (), ["betting.over-limit"]),
    ],
)
def test_on_an_open_pair_anyone_may_double_and_then_all_must(bet, raises, expected):
    hand = paired().check("Ben").bet("Cy", bet)
    for player, to in zip(("Ana", "Ben"), raises, strict=False):
        hand.raise_to(player, to)
    assert faults(hand, open_pair_doubles=True) == expected


# ---- Who opens


@pytest.mark.parametrize(
    ("game", "ana", "ben", "opener"),
    [
        (HIGH, "2c 2d", "Ah Kh", "Ana"),
        (HIGH, "2c As", "Kh Qh", "Ana"),
        (HIGH, "2c As", "3h Ah", "Ben"),
        (HIGH, "2c 2d 3c 3d", "Ah Ad Kh Qh", "Ana"),
        (HIGH, "2c 3c 4c 5c", "7h 2d 3s 4h", "Ben"),
        (HIGH, "2c 2d 2h 3d", "Ah Ad Kh Ks", "Ana"),
        (HIGH_LOW, "2c 3d", "Kh 9h", "Ben"),
        (RAZZ, "8c 7d", "Ah 9h", "Ana"),
        (RAZZ, "Kc Qd", "Ah Ad", "Ana"),
        (RAZZ, "8c 2d", "Ah 8h", "Ben"),
    ],
)
def test_the_best_up_cards_open(game, ana, ben, opener):
    hand = showing(game, Ana=ana, Ben=ben).bring_in("Ana").call("Ben")
    hand.checked_from(*["Ana"] * (len(ana.split()) - 1))
    assert judged(hand, "tda").replay.openings[-1].due == opener


def test_a_folded_hand_opens_nothing():
    hand = Stud().bring_in("Ana").call("Ben", "Cy").street().fold("Ben").check("Cy", "Ana").street()
    assert faults(hand.check("Ana", "Cy")) == []


@pytest.mark.parametrize(("game", "first", "second"), [(HIGH, "Ana", "Ben"), (RAZZ, "Ben", "Ana")])
def test_equal_up_cards(game, first, second):
    def opened_by(player, other):
        hand = showing(game, Ana="3s Qc", Ben="Qd 3c").bring_in(first).call(second)
        return hand.street().bet(player, 40).fold(other).win(player)

    assert faults(opened_by("Ben", "Ana")) == []
    assert faults(opened_by("Ana", "Ben")) == ["betting.wrong-opener"]
    assert at_the_site(opened_by("Ana", "Ben")) == []
    assert at_the_site(opened_by("Ben", "Ana")) == [("betting.wrong-opener", "warning")]


def test_when_the_best_up_cards_are_all_in():
    def all_in():
        return brought_in(stacks={"Ben": 17}).checked_from("Cy").street()

    assert faults(all_in().check("Cy", "Ana")) == []
    assert faults(all_in().check("Ana", "Cy")) == ["betting.wrong-opener"]
    assert faults(all_in().check("Ana", "Cy"), all_in_opener="the next by cards") == []


def test_a_wrong_opener_is_a_violation_at_a_site_and_says_why():
    (finding,) = findings(brought_in().street().bet("Cy", 40).fold("Ana", "Ben").win("Cy"))
    assert finding.severity == "violation"
    assert finding.message == (
        "Cy acted first on fourth street, showing 8d 6s. "
        "Ben had the highest up-cards, Kd 7c, so Ben had to open the betting."
    )


def test_with_no_bet_the_last_opener_shows_first():
    hand = brought_in().checked_from(*["Ben"] * 4)
    for player in ("Ben", "Cy", "Ana"):
        hand.show(player, CARDS[player])
    assert faults(hand.win("Ana"), showing_out_of_order="forbid") == []
    assert faults(shown_down().win("Ana"), showing_out_of_order="forbid") == ["cards.shown-out-of-order"]


# ---- The cards


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("Dealt to Ben [Kd 7c] [4s]", "Dealt to Ben [Kd 7h] [4s]", "cards.hand-changed"),
        ("Dealt to Ana [Ah Ad 2c] [5d]", "Dealt to Ana [As Ad 2c] [5d]", "cards.hand-changed"),
        ("shows [Qd Qc Kd 7c 4s Td 6h]", "shows [Qd Qc Kd 7h 4s Td 6h]", "cards.hand-changed"),
        ("shows [Qd Qc Kd 7c 4s Td 6h]", "shows [Qd Qc Kd 7c 4s Td 6h 5s]", "cards.wrong-count"),
        ("Dealt to Ben [Kd 7c] [4s]", "Dealt to Ben [Kd 7c] [4s 5s]", "cards.wrong-count"),
        ("Dealt to Ana [Ah Ad 2c]\n", "Dealt to Ana [Ah 2c]\n", "cards.wrong-count"),
        ("Dealt to Ben [Kd]\n", "Dealt to Ben [Kd]\nDealt to Ben [Kd]\n", "cards.wrong-count"),
    ],
)
def test_cards_keep_their_faces_and_their_number(old, new, code):
    assert [each for each in faults(edited(shown_down().win("Ana"), old, new)) if each.startswith("cards")] == [code]


def test_a_card_is_dealt_once_though_its_first_owner_folded():
    hand = showing(Ana="2c 8d", Ben="Kd 7c", Cy="8d").bring_in("Ana").call("Ben").fold("Cy").street()
    assert faults(hand) == ["cards.duplicate"]


def test_a_folded_player_gets_no_more_cards():
    hand = Stud().bring_in("Ana").call("Ben").fold("Cy").street()
    assert faults(hand.say("Dealt to Cy [8d] [6s]")) == ["cards.wrong-count"]


def test_an_early_winner_has_only_the_cards_dealt_so_far():
    def won_showing(cards):
        return Stud().bring_in("Ana").raise_to("Ben", 40).fold("Cy", "Ana").show("Ben", cards).win("Ben")

    assert faults(won_showing("Qd Qc Kd")) == []
    assert faults(won_showing("Qd Qc Kd 7c")) == ["cards.wrong-count"]
    assert faults(won_showing("Qd Qc Ks")) == ["cards.hand-changed"]


def test_only_up_cards_are_marked_as_seen_by_all():
    holdings = judged(shown_down().win("Ana")).replay.holdings
    for player, cards in CARDS.items():
        assert [card for step in holdings if step.event.player == player for card in step.up] == cards.split()[2:6]


def test_the_last_card_stays_private_if_its_street_is_not_marked():
    holdings = judged(edited(shown_down().win("Ana"), "*** RIVER ***\n", "")).replay.holdings
    assert "Qh" not in [card for step in holdings for card in step.up]


def test_a_hand_has_five_rounds():
    six_cards = {player: cards[:-3] for player, cards in CARDS.items()}
    assert violations(brought_in(**six_cards).checked_from(*["Ben"] * 3).show_all().win("Ana")) == [
        "cards.wrong-street"
    ]
    assert faults(brought_in().checked_from(*["Ben"] * 5).show_all().win("Ana")) == ["cards.wrong-street"]
    assert faults(Stud().bring_in("Ana").fold("Ben", "Cy").street().win("Ana")) == ["cards.wrong-street"]


def test_stud_has_no_flop():
    assert faults(brought_in().flop("7h 8h 9h")) == ["cards.wrong-street"]


@pytest.mark.parametrize("marks", [0, 2])
def test_a_street_that_is_mismarked_puts_no_player_out_of_turn(marks):
    mark = "*** 5th STREET ***\n"
    assert set(violations(edited(shown_down().win("Ana"), mark, mark * marks))) == {
        "cards.wrong-count",
        "cards.wrong-street",
    }


def test_a_community_card_plays_in_every_hand():
    hand = full_table(8).street(shared="Kc").check_round("P7")
    assert verdict(hand.show_all(P4="a flush, King high").win("P7")) == "clean"


def test_eight_players_cannot_each_have_a_seventh_card():
    assert faults(full_table(8).street()) == ["cards.community-card"]
    assert faults(full_table(7).street()) == []


def test_the_summary_names_the_street_of_a_fold():
    hand = brought_in().street().bet("Ben", 40).fold("Cy", "Ana").win("Ben")
    assert faults(edited(hand, "Cy folded on the 4th", "Cy folded on the 3rd")) == ["log.summary-differs"]


# ---- The result


@pytest.mark.parametrize(
    ("game", "right", "wrong"),
    [
        (HIGH, {"Ana": 51}, {"Ben": 51}),
        (RAZZ, {"Cy": 51}, {"Ana": 51}),
        (HIGH_LOW, {"Ana": 26, "Cy": 25}, {"Ana": 51}),
        (HIGH_LOW, {"Ana": 26, "Cy": 25}, {"Ana": 26, "Ben": 25}),
    ],
)
def test_who_wins(game, right, wrong):
    assert faults(shown_down(game).pay(**right)) == []
    assert at_the_site(shown_down(game).pay(**wrong)) == [("pot.wrong-winner", "violation")]


def test_a_show_need_only_turn_over_the_down_cards():
    def paid(winner):
        return (
            brought_in()
            .checked_from(*["Ben"] * 4)
            .show("Ben", "Qd Qc 6h")
            .muck("Cy")
            .show("Ana", "Ah Ad Qh")
            .win(winner)
        )

    assert at_the_site(paid("Ana")) == []
    assert at_the_site(paid("Ben")) == [("pot.wrong-winner", "violation")]


def test_a_wrong_razz_winner_is_told_why():
    (finding,) = findings(shown_down(RAZZ).win("Ana"))
    assert "Cy wins the pot of 51 with an 8-6-4-3-2 low. Ana has a worse low, J-9-5-2-A." in finding.message


def test_the_halves_are_equal_but_for_an_odd_chip_to_the_high():
    assert faults(shown_down(HIGH_LOW).pay(Ana=25, Cy=26)) == ["pot.odd-chip"]
    assert at_the_site(shown_down(HIGH_LOW).pay(Ana=25, Cy=26)) == [("pot.odd-chip", "violation")]
    assert faults(shown_down(HIGH_LOW).pay(Ana=31, Cy=20)) == ["pot.wrong-split"]


def test_with_no_low_the_high_takes_all():
    hand = brought_in(HIGH_LOW, **CARDS | {"Cy": "3c 4c 9d 6s 2h Jc Ks"}).checked_from(*["Ben"] * 4)
    assert faults(hand.show_all().win("Ana")) == []


@pytest.mark.parametrize(("game", "door", "late_opener"), [(HIGH, "2c", "Ana"), (RAZZ, "Kh", "Ben")])
def test_the_odd_chip_goes_to_the_highest_card_that_plays(game, door, late_opener):
    def paid(**amounts):
        """Both hold 9-8-7-6-5. Ben's nine is the higher by suit; Ana's king does not play."""
        cards = {"Ana": "9c 8d 7h 6s 5c Qd Ks", "Ben": "9d 7s 8h 6c 5d Jh Kc", "Cy": f"2h 3h {door}"}
        hand = Stud(game, **cards).bring_in("Cy").raise_to("Ana", 40).call("Ben").fold("Cy")
        early_opener = "Ben" if late_opener == "Ana" else "Ana"
        return hand.checked_from(early_opener, early_opener, late_opener, late_opener).show_all().pay(**amounts)

    assert faults(paid(Ana=53, Ben=54)) == []
    assert faults(paid(Ana=54, Ben=53)) == ["pot.odd-chip"]
    assert at_the_site(paid(Ana=54, Ben=53)) == []
    assert at_the_site(paid(Ana=53, Ben=54)) == [("pot.odd-chip", "warning")]


@pytest.mark.parametrize(
    ("game", "player", "right", "wrong"),
    [
        (HIGH, "Ana", "a pair of Aces", "a pair of Queens"),
        (RAZZ, "Ben", "Lo: Q,T,7,6,4", "Lo: Q,J,7,6,4"),
        (HIGH_LOW, "Cy", "HI: high card King; LO: 8,6,4,3,2", "HI: high card King; LO: 8,6,4,3,A"),
        (HIGH_LOW, "Ana", "HI: a pair of Aces", "HI: a pair of Aces; LO: 9,5,2,A"),
    ],
)
def test_hands_are_rightly_described(game, player, right, wrong):
    assert faults(shown_down(game, **{player: right})) == []
    assert faults(shown_down(game, **{player: wrong}).say('Ben said, "oh"')) == ["cards.misdescribed"]
