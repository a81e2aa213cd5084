"""Nothing on the replayer's table covers anything else. It is measured from the boxes in a browser."""

import json
import re
from itertools import product
from pathlib import Path

import pytest
from support.browser import DESKTOP, PHONE, browser, needs_browser
from support.cli import write
from support.hands import deal, pokerstars_log

from auditor import audit
from auditor.html.pages import script_data
from auditor.html.replayer import hand_html
from auditor.league.opening import open_league
from auditor.views.replayer import replayer_hand

pytestmark = [needs_browser, pytest.mark.usefixtures("here")]
FAULTS = (Path(__file__).parents[2] / "support" / "replayer_faults.js").read_text("utf-8")
CORPUS = Path(__file__).parents[4] / "shared" / "corpus"
HOLES = ["Ah Ad", "Kh Kd", "Qh Qd", "Th Td", "8h 8d", "6h 6d", "5h 5d", "4h 4d", "Ac Ks", "Tc Ts"]
# Seats hold this many cards, as they would in another game.
REDEAL = """([hand, count]) => {
  const cards = "Th Td Tc Ts Qh Qd Qc".split(" ").slice(0, count).join(" ");
  for (const step of hand.steps) for (const seat of Object.values(step.seats || {})) seat.cards &&= cards;
  window.unmount?.();
  window.unmount = mountReplayer(document.getElementById("replayer"), { ...hand, hole_cards: count });
}"""


@pytest.fixture(scope="module")
def chromium():
    with browser() as running:
        yield running


def everyone_all_in(seats):
    """Long names, large bets in front of every seat at once, as many pots as there can be, and two boards."""
    stacks = {f"Wolfgang Maximilian {seat}": 1_111_111 * (seat + 1) for seat in range(seats)}
    hand = deal(stacks, number=seats, tournament=seats)
    order = hand.from_button()
    hand.all_in(*(order[::-1] if seats == 2 else order[2:] + order[:2]))
    hand.flop("2c 7d 9h", run=1).turn("Js", run=1).river("3s", run=1)
    hand.flop("2d 7c 9s", run=2).turn("Jh", run=2).river("3c", run=2)
    for player, cards in zip(stacks, HOLES, strict=False):
        hand.show(player, cards)
    return hand.win(next(iter(stacks)))


def fullest(hand):
    """The steps with the most bets, the most pots, and the winnings."""
    all_in = next(index for index, step in enumerate(hand.steps) if "chances" in step)
    return [all_in, dict(hand.streets)["Flop"], len(hand.steps) - 2]


def test_nothing_overlaps_at_any_table_size(chromium):
    audit(write("log.txt", pokerstars_log(map(everyone_all_in, range(2, 11)))))
    with open_league() as league:
        rows = league.database.rows("SELECT * FROM hands")
        hands = {len(hand.seats): hand for hand in (replayer_hand(league, row, private=False) for row in rows)}
        file = write("hand.html", hand_html(league, rows[0]))
    assert sorted(hands) == list(range(2, 11))
    assert max(len(step.get("pots", ())) for step in hands[10].steps) == 9
    page = chromium.new_page(reduced_motion="reduce")
    page.goto(Path(file).resolve().as_uri())
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        for seats, cards in [*product(hands, (2, 7)), (9, 4), (10, 4)]:
            page.evaluate(REDEAL, [json.loads(script_data(hands[seats])), cards])
            assert page.locator(".rp-seat").count() == seats
            assert page.locator(".rp-replayer").evaluate(FAULTS, fullest(hands[seats])) == [], (size, seats, cards)


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are absent")
@pytest.mark.parametrize(("log", "number"), [("bomb-2024-a.csv", 190), ("chips-2021-a.csv", 108)])
def test_nothing_overlaps_at_any_step_of_a_crowded_real_hand(chromium, log, number):
    heading, *lines = (CORPUS / "pokernow" / log).read_text("utf-8").splitlines()
    end, start = (at for at, line in enumerate(lines) if re.search(rf"-- (starting|ending) hand #{number}\b", line))
    audit(write(log, "\n".join([heading, *lines[end : start + 1]])))
    with open_league() as league:
        (row,) = league.database.rows("SELECT * FROM hands")
        steps = list(range(len(replayer_hand(league, row, private=False).steps)))
        file = write("hand.html", hand_html(league, row))
    for size in (DESKTOP, PHONE):
        page = chromium.new_page(viewport=size, reduced_motion="reduce")
        page.goto(Path(file).resolve().as_uri())
        assert page.locator(".rp-replayer").evaluate(FAULTS, steps) == []
