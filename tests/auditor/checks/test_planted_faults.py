"""Faults planted in the text of stud, draw and short-deck hands are each caught by the whole audit, for that fault.

`pytest -s` prints how many were planted in the real hands.
"""

import re
from collections import Counter
from pathlib import Path

import pytest
from support.draw import BADUGI, FIVE_CARD, SINGLE, TRIPLE, DrawDeal, ShortDeck
from support.faults import planted
from support.games import codes, findings
from support.stud import HIGH_LOW, RAZZ, Stud

from parser.text import decode

CORPUS = Path(__file__).parents[4] / "shared" / "corpus"
PAYOUT = ("pot.", "showdown.")
CAUGHT_AS = {
    "wrong_bring_in": ("blinds.wrong-bring-in",),
    "wrong_opener": ("betting.wrong-opener", "betting.out-of-turn"),
    "short_raise": ("betting.raise-too-small",),
    "wrong_low": PAYOUT,
    "wrong_winner": PAYOUT,
    "wrong_split": PAYOUT,
}


def stud(game):
    hand = Stud(game).bring_in("Ana").raise_to("Ben", 40).raise_to("Cy", 80).call("Ana", "Ben")
    return hand.checked_from(*["Ben"] * 4).show_all()


def razz():
    hand = Stud(RAZZ).bring_in("Ben").raise_to("Cy", 40).call("Ana", "Ben")
    return hand.checked_from("Ana", "Cy", "Cy", "Cy").show_all().win("Cy")


def draw(game, limit, draws, winner):
    hand = DrawDeal(game, limit=limit).raise_to("Cy", 200).call("Ana", "Ben")
    return hand.pat_rounds(draws).show_all().win(winner)


def short_deck():
    hand = ShortDeck().raise_to("Ana", 200).call("Ben", "Cy")
    return hand.showdown("6c 7d 9h Js Jc").win("Ana")


HIGH, LOW = {"wrong_winner"}, {"wrong_low"}
HANDS = {
    "stud": (stud("7 Card Stud").win("Ana"), HIGH | {"wrong_bring_in"}),
    "stud-hilo": (stud(HIGH_LOW).pay(Ana=128, Cy=127), LOW | {"wrong_bring_in"}),
    "razz": (razz(), LOW | {"wrong_bring_in"}),
    "draw5": (draw(FIVE_CARD, "Pot Limit", 1, "Ana"), HIGH),
    "27-single": (draw(SINGLE, "No Limit", 1, "Cy"), LOW),
    "27-triple": (draw(TRIPLE, "Limit", 3, "Cy"), LOW),
    "badugi": (draw(BADUGI, "Limit", 3, "Cy"), LOW),
    "short-deck": (short_deck(), HIGH),
}


def missed(faults):
    """Those that no violation of their own kind answers."""
    misses = []
    for kind, text in faults:
        found = [(finding.code, finding.severity) for finding in findings(text)]
        # Houses differ on trips against a straight, and one real hand is too little to accuse by.
        is_house_rule = "ShortDeck" in text and "Straight" in text and "with Three" in text
        due = "warning" if is_house_rule and CAUGHT_AS[kind] == PAYOUT else "violation"
        if not any(code.startswith(CAUGHT_AS[kind]) and severity == due for code, severity in found):
            misses.append((kind, text.partition("\n")[0], found))
    return misses


@pytest.mark.parametrize("game", HANDS)
def test_faults_in_each_game(game):
    hand, kinds = HANDS[game]
    faults = planted(hand.text)
    assert codes(hand.text) == []
    assert {kind for kind, _ in faults} == kinds | {"wrong_opener", "short_raise", "wrong_split"}
    assert missed(faults) == []


def test_a_fixed_limit_raise_over_a_short_all_in_is_held_to_its_size():
    hand = DrawDeal(BADUGI, limit="Limit", stacks={"Ana": 130}).limp().next_draw().pat().all_in("Ana")
    hand.raise_to("Ben", 99).call("Cy").pat_rounds(2).show_all().win("Cy")
    assert missed([("short_raise", hand.text)]) == []


@pytest.mark.skipif(not CORPUS.exists(), reason="the real logs are not here")
@pytest.mark.parametrize("folder", ["stud-draw", "short-deck"])
def test_faults_in_real_hands(folder):
    logs = [decode(path.read_bytes()) for path in sorted((CORPUS / folder).glob("*.txt"))]
    hands = [hand for log in logs for hand in re.split(r"(?m)^(?=Poker.*#\w+:)", log) if hand.startswith("Poker")]
    hands = [hand for hand in hands if "[of]" not in hand]  # one has a garbled card
    assert {code for hand in hands for code in codes(hand)} <= {"log.begins-late"}  # each is audited alone
    faults = [fault for hand in hands for fault in planted(hand)]
    print(f"\n{folder}: {len(hands)} hands", dict(Counter(kind for kind, _ in faults)))
    misses = missed(faults)
    assert faults and not misses, "\n".join(map(str, misses))
