"""A legal log accuses nobody, wherever it is cut."""

from datetime import UTC, datetime

import pytest

from parser.money import WHOLE
from tools.cut_logs import Log, accusations
from tools.simulation import REGULARS, CashGame, Level, Scene, Tournament, log_text, play

START = datetime(2026, 3, 5, 20, tzinfo=UTC)
ROWS = 70


def cash_game(site, **changes):
    return CashGame(
        site=site,
        seed=3,
        players=REGULARS[:5],
        start=START,
        stack=200 * WHOLE,
        level=Level(WHOLE, 2 * WHOLE),
        hands=8,
        arrivals={REGULARS[4].name: 3},
        departures={REGULARS[1].name: 5},
        **changes,
    )


def tournament(site):
    """Short stacks and levels, so that a few hands hold rises, antes, all-ins and heads-up play."""
    levels = [Level(small * WHOLE, 2 * small * WHOLE, ante * WHOLE) for small, ante in ((25, 0), (50, 10), (100, 25))]
    return Tournament(
        site=site, seed=4, players=REGULARS[:4], start=START, stack=300 * WHOLE, levels=levels, level_minutes=2
    )


def accused_in_pieces(plan):
    log = Log.of(log_text(play(plan)))
    assert len(log.rows) > ROWS
    return [(start, each.code) for start in log.starts(ROWS) for each in accusations(log.piece(start, ROWS))]


@pytest.mark.parametrize("site", ["pokerstars", "pokernow"])
@pytest.mark.parametrize("plan", [cash_game, tournament])
def test_no_cut_accuses_anyone(plan, site):
    assert accused_in_pieces(plan(site)) == []


def test_a_fault_is_still_found_in_the_pieces_that_hold_it():
    accused = accused_in_pieces(cash_game("pokernow", scenes={4: Scene.SMALL_RAISE}))
    assert {code for _, code in accused} == {"betting.raise-too-small"}
