from fractions import Fraction
from random import Random

import pytest
from pokerkit import OmahaEightOrBetterLowHand, OmahaHoldemHand
from support.cli import write
from support.hands import deal

from auditor import audit
from auditor.engine.ranking import CARD_IDS
from auditor.engine.variants import VARIANTS
from auditor.stats.all_ins import all_ins
from auditor.stats.equity import pot_weights
from auditor.store.database import database_path, reading

pytestmark = pytest.mark.usefixtures("here")


def equities(variant, board, *holes):
    [weights] = pot_weights(VARIANTS[variant], [hole.split() for hole in holes], [board.split()], [range(len(holes))])
    return [Fraction(weight, sum(weights)) for weight in weights]


def luck(hand=None, where="true", **values):
    if hand:
        audit(write("hand.txt", hand.text))
    with reading(database_path()) as database:
        return {each.player_id: each.luck for hand in all_ins(database, where, **values) for each in hand.contenders}


def to_the_turn(**table):
    """On 2c 7d 9h Js, Ben's kings need one of two cards to beat Ana's aces."""
    hand = deal(**{"Ana": 2200, "Ben": 3000} | table).limp()
    return hand.flop().check(*hand.live()).turn()


@pytest.mark.parametrize(
    ("board", "holes", "first"),
    [
        ("2c 7d 9h Js", ("Kh Kd", "Ah Ad"), Fraction(2, 44)),
        # A king and no ace: both kings, or one with any of 41 others.
        ("2c 7d 9h", ("Kh Kd", "Ah Ad"), Fraction(1 + 2 * 41, 990)),
        # Nine hearts win, and the other 35 cards split it.
        ("2h 7h 9c Js", ("Ah Kh", "Ad Kc"), (9 + Fraction(35, 2)) / 44),
    ],
)
def test_outs_counted_by_hand(board, holes, first):
    assert equities("holdem", board, *holes) == [first, 1 - first]


@pytest.mark.parametrize(
    ("holes", "published"), [(("Ah As", "Kd Kc"), 0.8126), (("Ah Kh", "Qs Qd"), 0.4621), (("Ah As", "Ad Ac"), 0.5)]
)
def test_before_the_flop_is_within_three_standard_errors_whoever_sits_first(holes, published):
    found = equities("holdem", "", *holes)
    assert found[0] == pytest.approx(published, abs=0.03)
    assert equities("holdem", "", *holes[::-1]) == found[::-1]


@pytest.mark.parametrize("variant", ["omaha", "omaha-hilo", "omaha5-hilo"])
def test_omaha_agrees_with_pokerkit(variant):
    size, random = VARIANTS[variant].shown, Random(variant)
    cards = random.sample([card for card in CARD_IDS if card[0] in "A234567K"], 4 + 3 * size)
    turn, holes = cards[:4], [cards[first : first + size] for first in range(4, len(cards), size)]
    rivers, expected = [card for card in CARD_IDS if card not in cards], [0, 0, 0]
    for river in rivers:
        halves = []
        for kind in (OmahaHoldemHand, OmahaEightOrBetterLowHand)[: 1 + ("hilo" in variant)]:
            hands = [kind.from_game_or_none("".join(hole), "".join([*turn, river])) for hole in holes]
            if made := [hand for hand in hands if hand is not None]:
                halves.append([index for index, hand in enumerate(hands) if hand == max(made)])
        for winners in halves:
            for index in winners:
                expected[index] += Fraction(1, len(rivers) * len(halves) * len(winners))
    assert equities(variant, " ".join(turn), *map(" ".join, holes)) == expected


def test_an_uncalled_bet_and_a_folded_hand_do_not_count():
    hand = deal(Ana=2150, Ben=3000, Cy=3000).dealt("Cy", "Ks Kc").limp().flop().check("Ana", "Ben", "Cy").turn()
    hand.check("Ana").all_in("Ben").fold("Cy").call("Ana").showdown().win("Ana")
    assert luck(hand) == {"Ana": 200_00, "Ben": -200_00}  # 2/44 of 4400


def test_each_side_pot_has_its_own_equity():
    hand = to_the_turn(Ana=1400, Ben=3500, Cy=3500).all_in("Ana", "Ben", "Cy").showdown().pay(Ana=4200, Ben=4200)
    # Of 42 cards, two kings give Ben both pots, and two queens give them to Cy.
    assert luck(hand) == {"Ana": 400_00, "Ben": 0, "Cy": -400_00}


def test_the_pot_is_taken_after_rake():
    hand = to_the_turn(tournament=None)
    hand.all_in(*hand.live()).showdown().rake(220).win("Ana")
    assert luck(hand) == {"Ana": 190_00, "Ben": -190_00}


def test_running_it_twice_leaves_the_adjusted_net_alone():
    hand = to_the_turn(tournament=None)
    hand.all_in(*hand.live()).river("3s", run=1).river("Ks", run=2).show("Ana").show("Ben").pay(Ana=2200, Ben=2200)
    assert luck(hand) == {"Ana": -2000_00, "Ben": 2000_00}


def test_a_cash_out_stands_in_for_the_award():
    hand = to_the_turn(sign="$")
    hand.all_in(*hand.live()).showdown().win("Ana").say("Ben cashed out the hand for $198 | Cash Out Fee $2")
    assert luck(hand) == {"Ana": 200_00, "Ben": -2_00}


def test_hands_that_are_not_adjusted():
    on_the_river = to_the_turn(number=1)
    on_the_river.check(*on_the_river.live()).river().all_in(*on_the_river.live()).showdown().win("Ana")
    mucked = to_the_turn(number=2)
    mucked.all_in(*mucked.live()).river().show("Ana").muck("Ben").win("Ana")
    bet_later = deal(Ana=100, Ben=3000, Cy=3000, number=3).limp().flop().bet("Ben", 100).call("Cy")
    bet_later.showdown().pay(Ana=300, Ben=200)
    audit([write(f"{hand.number}.txt", hand.text) for hand in (on_the_river, mucked, bet_later)])
    with reading(database_path()) as database:
        assert database.column("SELECT count(*) FROM hands WHERE replayed") == [3]
    assert luck() == {}


def test_the_condition_chooses_hands_and_the_cache_is_disposable():
    hand = to_the_turn()
    expected = {"Ana": 200_00, "Ben": -200_00}
    assert luck(hand.all_in(*hand.live()).showdown().win("Ana")) == luck() == expected
    assert luck(where="variant = $variant", variant="omaha") == {}
    [cache] = database_path().parent.glob("*.equity")
    for damaged in (b"", b"\xff", cache.read_bytes().replace(b"[[", b"[[9")):
        cache.write_bytes(damaged)
        assert luck() == expected
    cache.unlink()
    cache.mkdir()
    assert luck() == expected
