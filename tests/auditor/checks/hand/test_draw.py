"""Draw games and short deck: each rule, kept and broken. Hands are judged by the TDA's rules unless they say."""

from collections import Counter
from itertools import combinations_with_replacement, pairwise

import pytest
from support import games
from support.draw import BADUGI, FIVE_CARD, SINGLE, TRIPLE, DrawDeal, ShortDeck, drawn, limped
from support.hands import codes, deal, edited, findings, pokerstars_log, verdict

from auditor.engine.ranking import SHORT_DECK, best_five, high_hand
from auditor.engine.variants import VARIANTS


def faults(hand, **settings):
    """A hand may stop once it has made its point. A last line of chat keeps its last action from looking cut in two."""
    text = (hand if isinstance(hand, str) else hand.text) + 'Ana said, "hm"\n'
    return [code for code in codes(text, "tda", **settings) if code != "log.cut-off"]


def at_the_site(hand):
    return [(finding.code, finding.severity) for finding in findings(hand)]


# ---- Rankings

BEST_FIRST = {
    "27-triple": {
        "7c 5d 4h 3s 2c": "a 7-5-4-3-2 low",
        "7c 6d 4h 3s 2c": "a 7-6-4-3-2 low",
        "8c 5d 4h 3s 2c": "an 8-5-4-3-2 low",
        "Kc Qd Jh Ts 8c": "a K-Q-J-T-8 low",
        "Ac 5d 4h 3s 2c": "an A-5-4-3-2 low",
        "2c 2d 5h 4s 3c": "a pair of twos",
        "Ac Ad 5h 4s 3c": "a pair of aces",
        "3c 3d 2h 2s 4c": "two pair, threes and twos",
        "2c 2d 2h 4s 3c": "three of a kind, twos",
        "6c 5d 4h 3s 2c": "a straight, six high",
        "Ac Kd Qh Js Tc": "a straight, ace high",
        "7c 5c 4c 3c 2c": "a flush, seven high",
        "Ac 5c 4c 3c 2c": "a flush, ace high",
        "2c 2d 2h 3s 3c": "a full house, twos full of threes",
        "2c 2d 2h 2s 3c": "four of a kind, twos",
        "6c 5c 4c 3c 2c": "a straight flush, six high",
    },
    "badugi": {
        "Ac 2d 3h 4s": "a 4-3-2-A badugi",
        "8c 4d 3h 2s": "an 8-4-3-2 badugi",
        "8c 5d 2h As": "an 8-5-2-A badugi",
        "Kc Qd Jh Ts": "a K-Q-J-T badugi",
        "Ac 2d 3h 4h": "a three-card 3-2-A",
        "Ac Ad 2c 9h": "a three-card 9-2-A",
        "Kc Kd Qh Js": "a three-card K-Q-J",
        "Ac Ad 2h 2s": "a two-card 2-A",
        "Ac 2c 3c 4c": "a one-card A",
        "Kc Kd Kh Ks": "a one-card K",
    },
    "short-deck": {
        "Tc 9c 8c 7c 6c": "a straight flush, ten high",
        "Ac 9c 8c 7c 6c": "a straight flush, nine high",
        "6c 6d 6h 6s 7c": "four of a kind, sixes",
        "Jc 9c 8c 7c 6c": "a flush, jack high",
        "Ac Ad Ah Ks Kc": "a full house, aces full of kings",
        "Tc 9d 8c 7c 6c": "a straight, ten high",
        "Ac 9d 8c 7c 6c": "a straight, nine high",
        "Ac Ad Ah Ks Qc": "three of a kind, aces",
        "Ac Ad Kh Ks Qc": "two pair, aces and kings",
        "Ac Kd 8c 7c 6c": "ace high",
    },
}


@pytest.mark.parametrize("game", BEST_FIRST)
def test_hands_rank_in_order_and_are_named(game):
    variant = VARIANTS[game]
    (ranking,) = variant.rankings.values()
    values = [ranking(tuple(cards.split()), (), variant) for cards in BEST_FIRST[game]]
    assert list(map(str, values)) == list(BEST_FIRST[game].values())
    assert all(better < worse for better, worse in pairwise(values))


def test_short_deck_has_six_straights_and_no_two_sets_of_ranks_tie():
    fives = [ranks for ranks in combinations_with_replacement(SHORT_DECK, 5) if len(set(ranks)) > 1]
    hands = [high_hand(tuple(map(str.__add__, ranks, "cdhsc")), (), VARIANTS["short-deck"]) for ranks in fives]
    assert len({hand.strength for hand in hands}) == len(hands)
    assert Counter(hand.category for hand in hands)["straight"] == 6


def test_the_five_that_play_in_short_deck_follow_the_houses_order():
    hole, board, game = ("Ah", "Ad"), ("As", "6c", "7d", "8h", "9s"), VARIANTS["short-deck"]
    assert [card[0] for card in best_five(hole, board, game)] == list("9876A")
    assert [card[0] for card in best_five(hole, board, game.with_trips_over_straights)] == list("AAA98")


# ---- Winners

GAMES = [(FIVE_CARD, 1, "Ana"), (SINGLE, 1, "Cy"), (TRIPLE, 3, "Cy"), (BADUGI, 3, "Cy")]


@pytest.mark.parametrize(("game", "draws", "winner"), GAMES)
def test_the_best_hand_wins_after_the_last_draw(game, draws, winner):
    assert verdict(limped(game).pat_rounds(draws).show_all().win(winner)) == "clean"
    assert faults(limped(game).pat_rounds(draws).show_all().win("Ben")) == ["pot.wrong-winner"]
    assert faults(limped(game).pat_rounds(draws - 1).show_all().win(winner)) == ["cards.wrong-street"]


def test_there_is_no_fourth_draw():
    assert faults(limped(TRIPLE).pat_rounds(4).show_all().win("Cy")) == ["cards.wrong-street"]


def test_a_wrong_winner_is_told_what_beat_what():
    (finding,) = findings(limped(BADUGI).pat_rounds(3).show_all().win("Ana"))
    assert "Cy wins the pot of 300 with an 8-6-4-3 badugi. Ana has a worse hand, a three-card 5-2-A." in finding.message


@pytest.mark.parametrize(
    ("game", "draws", "player", "right", "wrong"),
    [
        (FIVE_CARD, 1, "Ana", "a pair of Aces", "a pair of Kings"),
        (SINGLE, 1, "Cy", "Lo: 8,6,4,3,2", "Lo: 8,5,4,3,2"),
        (SINGLE, 1, "Ben", "Lo: a pair of Queens", "Lo: three of a kind, Queens"),
        (BADUGI, 3, "Cy", "Badugi: 8,6,4,3", "3-card: 8,6,4"),
        (BADUGI, 3, "Ana", "3-card: 5,2,A", "3-card: 5,3,A"),
    ],
)
def test_a_hand_is_described_as_it_is(game, draws, player, right, wrong):
    winner = "Ana" if game == FIVE_CARD else "Cy"
    assert faults(limped(game).pat_rounds(draws).show_all({player: right}).win(winner)) == []
    assert faults(limped(game).pat_rounds(draws).show_all({player: wrong}).win(winner)) == ["cards.misdescribed"]


@pytest.mark.parametrize(("ana", "ben", "found"), [(302, 301, []), (301, 302, ["pot.odd-chip"])])
def test_suits_break_no_tie_and_the_odd_chip_goes_left_of_the_button(ana, ben, found):
    hand = DrawDeal(SINGLE, Ana="7c 5d 4h 3s 2c", Ben="7s 5h 4d 3c 2s", Cy="Kc Kd Qh Js 9c")
    hand.raise_to("Cy", 201).call("Ana", "Ben").pat_rounds(1).show_all()
    assert faults(hand.pay(Ana=ana, Ben=ben)) == found


def test_a_mucked_hand_is_the_one_after_the_draw():
    def mucked(thrown, received):
        hand = limped().next_draw().draw("Ana", thrown, received).pat("Ben", "Cy").check_round()
        return hand.muck("Ana").show("Ben", "Qd Qc Kd 7c 4s").muck("Cy").win("Ben")

    assert codes(mucked("Ah Ad", "Js Th")) == []
    assert codes(mucked("2c 5d", "Js Th")) == ["pot.best-hand-unpaid"]


# ---- Betting


@pytest.mark.parametrize(
    ("game", "draw", "size"),
    [(FIVE_CARD, 1, 200), (TRIPLE, 1, 100), (TRIPLE, 2, 200), (BADUGI, 1, 100), (BADUGI, 3, 200)],
)
def test_the_limit_of_each_round(game, draw, size):
    def bet(amount):
        return faults(limped(game, limit="Limit").pat_rounds(draw - 1).next_draw().pat().bet("Ana", amount))

    assert (bet(size), bet(size // 2), bet(2 * size)) == ([], ["betting.bet-too-small"], ["betting.over-limit"])


def test_betting_starts_left_of_the_blinds_and_after_a_draw_left_of_the_button():
    assert faults(DrawDeal().call("Ana", "Cy")) == ["betting.out-of-turn"]
    assert faults(drawn().check("Ben", "Ana", "Cy")) == ["betting.out-of-turn"]


def test_the_summary_says_when_a_player_folded():
    hand = limped(TRIPLE).pat_rounds(1).next_draw().pat().bet("Ana", 100).fold("Ben", "Cy").win("Ana")
    assert faults(hand) == []
    assert faults(edited(hand, "after the 2nd", "after the 1st")) == ["log.summary-differs"]
    assert faults(edited(DrawDeal(SINGLE).fold("Cy", "Ana").win("Ben"), "before the Draw", "before Flop")) == []


# ---- The draw


@pytest.mark.parametrize(
    ("order", "words"),
    [
        ("Ben Ana Cy", "Ben stood pat, but Ana had to draw first."),
        ("Ana Ben", "Play moved on before Cy had drawn or stood pat."),
        ("Ana Ben Cy Ana", "Ana stood pat, but had already had a turn in this draw."),
    ],
)
def test_each_player_draws_once_in_turn(order, words):
    (finding,) = findings(limped().next_draw().pat(*order.split()).shown_down())
    assert (finding.code, finding.message) == ("cards.wrong-draw", words)


@pytest.mark.parametrize("marks", [0, 2])
def test_a_draw_that_is_announced_twice_or_never_is_one_fault(marks):
    hand = limped(TRIPLE, limit="Limit").pat_rounds(3).show_all().win("Cy")
    assert faults(edited(hand, "*** SECOND DRAW ***\n", "*** SECOND DRAW ***\n" * marks)) == ["cards.wrong-draw"]


def test_cards_received_with_no_draw_are_one_fault():
    assert faults(edited(drawn().shown_down(), "Ana: discards 3 cards [2c 5d 9s]\n", "")) == ["cards.hand-changed"]


def test_a_player_who_folded_does_not_draw():
    hand = DrawDeal().fold("Cy").call("Ana").check("Ben").next_draw().pat("Ana", "Ben")
    assert faults(hand) == []
    assert faults(hand.draw("Cy", 2)) == ["cards.wrong-draw"]


def test_heads_up_the_big_blind_draws_first():
    def drawn_by(*order):
        return faults(limped(Ana="Ah Ad 2c 5d 9s", Ben="Qd Qc Kd 7c 4s").next_draw().pat(*order))

    assert (drawn_by("Ana", "Ben"), drawn_by("Ben", "Ana")) == ([], ["cards.wrong-draw"])


@pytest.mark.parametrize(("last", "found"), [(("Ana", "Cy"), []), (("Ana",), ["cards.wrong-draw"])])
def test_a_player_who_is_all_in_still_draws(last, found):
    hand = DrawDeal(TRIPLE, stacks={"Cy": 300}).all_in("Cy").call("Ana").fold("Ben").pat_rounds(2)
    assert faults(hand.next_draw().pat(*last).show_all().win("Cy")) == found


def test_a_hand_may_be_changed_whole_unless_the_house_limits_it():
    hand = limped().next_draw().draw("Ana", "Ah Ad 2c 5d 9s", "Kh Ks Jc Td 3h").pat("Ben", "Cy").shown_down()
    assert (faults(hand), faults(hand, most_cards_drawn=4)) == ([], ["cards.too-many-drawn"])


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        ("[Ah Ad 2c 5d 9s]", "[Ah Ad 2c 5d]", "cards.wrong-count"),
        ("[Js Th 3h]", "[Js Th]", "cards.wrong-count"),
        ("[Js Th 3h]", "[Js Th 3h 7h]", "cards.wrong-count"),
        ("discards 3 cards", "discards 2 cards", "cards.wrong-count"),
        ("Cy: discards 1 card", "Cy: discards 6 cards", "cards.wrong-count"),
        ("cards [2c 5d 9s]", "cards [2c 5d 9h]", "cards.hand-changed"),
        ("[Ah Ad] [Js", "[Ah As] [Js", "cards.hand-changed"),
        ("[Js Th 3h]", "[Js Th 9s]", "cards.hand-changed"),
        ("shows [Ah Ad Js Th 3h]", "shows [Ah Ad As Th 3h]", "cards.hand-changed"),
        ("shows [Ah Ad Js Th 3h]", "shows [Ah Ad 2c 5d 9s]", "cards.hand-changed"),
        ("Ben: stands pat", "Ben: stands pat on [Qd Qc Kd 7c 4h]", "cards.hand-changed"),
    ],
)
def test_a_hand_follows_from_its_draws(old, new, code):
    assert faults(drawn().shown_down()) == []
    assert faults(edited(drawn().shown_down(), old, new)) == [code]


@pytest.mark.parametrize("card", ["9s", "Ah", "Qd"], ids=["thrown", "kept", "another's"])
def test_no_card_is_seen_twice_while_the_deck_lasts(card):
    assert faults(drawn().shown_down(Cy=f"3c 4d 8h 6s {card}")) == ["cards.duplicate"]


@pytest.mark.parametrize(
    ("changed", "received", "found"),
    [(5, "9s", []), (4, "9s", ["cards.duplicate"]), (5, "Qd", ["cards.duplicate"])],
    ids=["after a reshuffle", "with cards left", "a card that is still held"],
)
def test_a_card_comes_back_only_once_the_deck_has_run_out(changed, received, found):
    """Five players leave 27 cards. The others draw 24 or 18 of them before Ana's last draw."""
    others = {"Cy": "Kc Kh Ks 8c 8d", "Di": "", "Ed": ""}
    hand = limped(TRIPLE, Ana="7h 4d 2c 5d 9s", Ben="Qd Qc Kd 7c 4s", **others)
    for thrown, new, count in (("9s", "Js", changed), ("Js", "Th", changed - 2)):
        hand.next_draw().draw("Ana", thrown, new).pat("Ben")
        for player in others:
            hand.draw(player, count)
        hand.check_round()
    hand.next_draw().draw("Ana", "Th", received).pat("Ben", *others).check_round()
    hand.show("Ana", " ".join(hand.cards["Ana"])).show("Ben", "Qd Qc Kd 7c 4s").muck("Cy").muck("Di").muck("Ed")
    assert faults(hand.win("Ana")) == found


def test_holdem_has_no_draw():
    assert verdict(deal(Ana=500, Ben=500).limp().say("Ana: stands pat").showdown().win("Ana")) != "clean"


# ---- Short deck


def test_the_button_posts_the_only_blind_and_acts_last():
    assert verdict(ShortDeck().limp().flop("6c 7d Js").bet("Ana", 100).fold("Ben", "Cy").win("Ana")) == "clean"
    assert faults(ShortDeck().call("Ana", "Ben").raise_to("Cy", 200)) == []
    assert faults(ShortDeck().call("Ben", "Ana")) == ["betting.out-of-turn"]
    assert faults(ShortDeck().raise_to("Ana", 150)) == ["betting.raise-too-small"]
    assert faults(ShortDeck(stacks={"Ben": 5000, "Cy": 5000}).limp().flop("6c 7d Js").check("Ben", "Cy")) == []


@pytest.mark.parametrize(
    ("hand", "found"),
    [
        (ShortDeck("Ben"), ["blinds.wrong-player"]),
        (ShortDeck(None), ["blinds.not-posted"]),
        (ShortDeck(amount=50), ["blinds.wrong-amount"]),
        (ShortDeck(amount=50, stacks={"Ana": 5000, "Ben": 5000, "Cy": 150}), []),
        (ShortDeck(None, stacks={"Ana": 5000, "Ben": 5000, "Cy": 100}), []),
    ],
)
def test_the_button_blind_is_paid_by_the_button_as_far_as_its_chips_go(hand, found):
    assert faults(hand.call("Ana")) == found


def test_everyone_antes():
    assert faults(edited(ShortDeck().limp(), "Ben: posts the ante 100\n", "")) == ["blinds.not-posted"]


def test_short_deck_may_be_played_with_two_blinds_and_holdem_has_no_button_blind():
    three = {"Ana": 500, "Ben": 500, "Cy": 500}
    assert faults(deal(three, game="6+ Hold'em").fold("Cy", "Ana").win("Ben")) == []
    assert faults(deal(three).say("Cy: posts button blind 100").check("Cy")) == ["blinds.wrong-amount"]


@pytest.mark.parametrize(
    ("button", "folds", "found"), [("Ana", "Ben Cy", []), ("Ben", "Cy Ana", ["blinds.wrong-move"])]
)
def test_the_button_blind_moves_on_one_player(button, folds, found):
    first = ShortDeck().fold("Ana", "Ben").win("Cy")
    second = ShortDeck(button, stacks=first.stacks, button=button, number=2).fold(*folds.split()).win(button)
    assert games.violations(pokerstars_log([first, second]), "tda") == found


def test_the_deck_has_no_card_below_a_six():
    assert faults(ShortDeck().limp().flop("5c 7d Js")) == ["cards.not-in-deck"]


def shown_down(board, ana, ben, described=""):
    hand = ShortDeck().call("Ana", "Ben").fold("Cy").check_down(board)
    return hand.show("Ana", ana, described).show("Ben", ben)


def test_a_flush_beats_a_full_house():
    cards = ("6c 6d Jc Kc 9h", "7c 8c", "Kh Kd")
    assert (faults(shown_down(*cards).win("Ana")), faults(shown_down(*cards).win("Ben"))) == ([], ["pot.wrong-winner"])


def test_the_house_says_whether_trips_beat_a_straight():
    cards = ("6c 7d 8h Ks Qc", "Ah 9d", "Kh Kd", "a straight, Ace to Nine")
    straight, trips = shown_down(*cards).win("Ana"), shown_down(*cards).win("Ben")
    assert (faults(straight), faults(trips)) == ([], ["pot.wrong-winner"])
    assert faults(trips, trips_beat_straights=True) == []
    assert faults(straight, trips_beat_straights=True) == ["pot.wrong-winner"]
    assert at_the_site(trips) == [("pot.wrong-winner", "warning")]
    assert at_the_site(shown_down("6c 7d 8h Ks Qc", "Ah Ad", "Kh Kd").win("Ana")) == [("pot.wrong-winner", "violation")]
