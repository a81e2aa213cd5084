"""A night's results are the same however its log is cut into files."""

from datetime import UTC, datetime
from random import Random

import pytest
from support.games import Night, codes, violations
from support.hands import named

from auditor.gathering.games import gather
from auditor.pipeline import audit_game
from auditor.replay.declared import Declared, Joining
from auditor.store.rows import audit_games
from parser.money import WHOLE
from parser.sites import read, split
from tools.regroup import Log, differences
from tools.simulation import REGULARS, CashGame, Level, Scene, Tournament, log_text, play


def simulated(site, kind, seed):
    start = datetime(2026, 3, 5, 20, tzinfo=UTC)
    plan = {"site": site, "seed": seed, "players": REGULARS[:5], "start": start, "scenes": {3: Scene.SMALL_RAISE}}
    if kind == "tournament":
        return log_text(play(Tournament(**plan, stack=600 * WHOLE, level_minutes=2)))
    late = {REGULARS[4].name: 5}
    return log_text(play(CashGame(**plan, stack=200 * WHOLE, level=Level(WHOLE, 2 * WHOLE), hands=16, arrivals=late)))


@pytest.mark.parametrize(
    ("site", "kind", "seed"), [("pokernow", "tournament", 1), ("pokernow", "cash", 2), ("pokerstars", "tournament", 3)]
)
def test_any_files_give_the_results_of_the_whole_log(site, kind, seed, tmp_path):
    found = list(differences(Log(simulated(site, kind, seed)), tmp_path, Random(seed)))
    assert len(found) > 1
    assert [(way, lost, gained) for way, lost, gained in found if lost or gained] == []


def eventful():
    night = Night(tournament=None).play(2).buy_in("Ed", 9, 3000).play(2).host_sets("Ana", 7000).play(2)
    return Log(night.now)


def test_a_part_that_begins_or_ends_at_any_row_adds_nothing_to_the_whole():
    log = eventful()
    expected = codes(log.text())
    for row in range(log.starts[2], log.starts[5]):
        assert codes([log.text(row), log.text(0, row), log.text()]) == expected, row


def test_a_header_row_changes_nothing_wherever_it_stands():
    log = eventful()
    expected = codes(log.text())
    for row in range(1, len(log.rows)):
        assert codes(log.text(row) + log.text(0, row)) == expected, row
        assert violations(log.text(0, row) + log.text(row)) == [], row


def test_parts_that_are_cut_at_any_row_and_joined_are_one_table_and_accuse_nobody():
    log = eventful()
    for row in range(log.starts[1], log.starts[5]):
        parts = {"early": split(log.text(0, row)), "late": split(log.text(row))}
        declared = Declared(joinings=[Joining((parts["early"][0].key, parts["late"][-1].key), apart=False)])
        (game,) = gather(parts, declared)
        found = audit_games([(game, None)], declared)["findings"].to_pylist()
        assert len(game.tables) == 1, row
        assert [each["code"] for each in found if each["severity"] == "violation"] == [], row


def test_a_bounty_that_opens_the_later_part_is_paid_in_the_hand_before():
    night = Night(tournament=None).play(2)
    early, night.entries = split(night.now), [night.time]
    night.say(f"{named('Ana')} paid 100 for the 7-2 bounty to {named('Di')}")
    night.say(f"{named('Di')} collected 100 from the 7-2 bounty")
    late = split(night.wait(1).change(Ana=-100, Di=100).play(2).now)
    declared = Declared(joinings=[Joining((early[0].key, late[0].key), apart=False)])
    (game,) = gather({"early": early, "late": late}, declared)
    assert audit_game(game, None, declared, lambda *_: None).tables[0][1].ends == {
        seat.identity: seat.stack for seat in read(late[0]).seats
    }
