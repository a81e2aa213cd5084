"""The shipped samples, and other nights from the same simulator, hold just the faults that were planted."""

import os
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from auditor.checks.hand.judging import judge
from auditor.replay.context import STAKES, TableMemory, posted_stakes
from auditor.rules.loading import site_rules
from parser import read_hands
from parser.money import WHOLE
from tools.make_samples import FOLDER, SAMPLES
from tools.simulation import REGULARS, CashGame, Level, Scene, Tournament, log_text, play

SEEDS = int(os.environ.get("FLOORCALL_SIMULATED_SEEDS", "3"))
SITES = ("pokerstars", "pokernow")
START = datetime(2026, 1, 8, 19, 30, tzinfo=UTC)
CODES = {
    Scene.WRONG_BLINDS: "blinds.wrong-player",
    Scene.SMALL_RAISE: "betting.raise-too-small",
    Scene.KICKER_OVERLOOKED: "pot.wrong-winner",
    Scene.SIDE_POT_TO_SHORT_STACK: "pot.wrong-winner",
    Scene.UNEQUAL_SPLIT: "pot.wrong-split",
}


def judged(path, site):
    rules, hands = site_rules(site), list(read_hands(path))
    memory, posted = TableMemory(rules.log), [*map(posted_stakes, hands), dict.fromkeys(STAKES)]
    return [judge(hand, memory.context(hand, *posted[at : at + 2]), rules) for at, hand in enumerate(hands)]


def above_notes(results):
    return [
        (number, finding.code, finding.severity)
        for number, result in enumerate(results, 1)
        for finding in result.findings
        if finding.severity != "note"
    ]


def planted(plan):
    return [(number, CODES[scene], "violation") for number, scene in sorted(plan.scenes.items()) if scene in CODES]


def cash_game(site, seed, **changes):
    chip = (1, WHOLE)[seed % 2]
    return CashGame(
        site=site,
        seed=seed,
        players=REGULARS[: 5 + seed % 5],
        start=START,
        chip=chip,
        stack=400 * chip,
        level=Level(5 * chip, 10 * chip),
        hands=40,
        arrivals={"Jonah": 6},
        departures={"Priya": 25},
        **changes,
    )


def tournament(site, seed):
    return Tournament(
        site=site, seed=seed, players=REGULARS[: 9 - seed % 8], start=START, stack=1_000 * WHOLE, level_minutes=2
    )


def play_and_judge(plan, folder):
    night, path = play(plan), folder / "night.log"
    path.write_bytes(log_text(night).encode())
    return night, judged(path, plan.site)


@pytest.mark.parametrize("name", SAMPLES)
def test_a_committed_sample_is_what_the_script_writes(name):
    assert (FOLDER / name).read_bytes().decode() == log_text(play(SAMPLES[name]))


def test_the_script_writes_every_committed_sample():
    folders = ("clean", "faulty", "league/logs")
    assert {f"{folder}/{path.name}" for folder in folders for path in (FOLDER / folder).iterdir()} == set(SAMPLES)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.startswith("clean/")])
def test_a_clean_sample_has_a_side_pot_a_split_pot_and_no_fault(name):
    results = judged(FOLDER / name, SAMPLES[name].site)
    assert above_notes(results) == []
    assert 30 <= len(results) <= 60
    assert any(len(result.settlement.pots) > 1 for result in results)
    assert any(len(result.settlement.shares()) > len(result.settlement.pots) for result in results)


@pytest.mark.parametrize("name", [name for name in SAMPLES if name.startswith("faulty/")])
def test_a_faulty_sample_has_just_the_planted_faults(name):
    assert above_notes(judged(FOLDER / name, SAMPLES[name].site)) == planted(SAMPLES[name]) != []


@pytest.mark.parametrize("name", SAMPLES)
def test_stacks_follow_on_from_what_was_really_paid(name):
    plan = SAMPLES[name]
    results = judged(FOLDER / name, plan.site)
    for (last, result), hand in zip(pairwise(results), play(plan).hands[1:], strict=True):
        stacks = {player: seat.stack + last.settlement.nets[player] for player, seat in last.replay.seats.items()}
        bought = {notice.player for notice in hand.before}
        for player, seat in result.replay.seats.items():
            assert player in bought or seat.stack == stacks[player]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("site", SITES)
@pytest.mark.parametrize("make_plan", [cash_game, tournament])
def test_any_night_without_faults_is_clean_and_reads_back_as_played(make_plan, site, seed, tmp_path):
    night, results = play_and_judge(make_plan(site, seed), tmp_path)
    assert above_notes(results) == []
    assert [result.settlement.nets for result in results] == [
        {player: hand.net(player) for player in hand.holes} for hand in night.hands
    ]


@pytest.mark.parametrize("seed", range(SEEDS))
@pytest.mark.parametrize("site", SITES)
def test_every_fault_can_be_planted_on_either_site(site, seed, tmp_path):
    plan = cash_game(site, seed, scenes=dict(zip((3, 12, 16, 20, 24), CODES, strict=True)))
    assert above_notes(play_and_judge(plan, tmp_path)[1]) == planted(plan)


@pytest.mark.parametrize("seed", range(SEEDS))
def test_a_tournament_places_everyone_and_pays_out_its_pool(seed):
    plan = tournament("pokerstars", seed)
    finishes = [notice for hand in play(plan).hands for notice in hand.after]
    assert sorted(notice.player for notice in finishes) == sorted(player.name for player in plan.players)
    assert sum(notice.amount for notice in finishes) == plan.buy_in * len(plan.players)
    assert (finishes[-1].place, finishes[-1].stack) == (1, plan.stack * len(plan.players))


def test_a_scene_that_never_came_is_an_error():
    with pytest.raises(ValueError, match="before its last scene"):
        play(cash_game("pokernow", 0, scenes={41: Scene.SMALL_RAISE}))
