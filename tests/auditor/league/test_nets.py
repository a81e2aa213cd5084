"""Cash nets where hands are missing, or chips came and went with no line."""

from datetime import UTC, datetime
from random import Random

import pytest
from support.cli import floorcall, write
from support.games import Night
from support.result_cases import ledger

from auditor import audit
from auditor.league.opening import open_league
from auditor.league.results.question import QuestionKind
from tools.simulation import REGULARS, CashGame, Level, log_text, play

pytestmark = pytest.mark.usefixtures("here")


def stored(*logs):
    audit([write(f"{number}.txt", log) for number, log in enumerate(logs)])
    return results()


def results():
    with open_league(None) as league:
        return sorted(league.results(), key=lambda result: result.started_at)


def figures(result, name="net"):
    return {player.person.name: getattr(player, name) // 100 for player in result.players}


def questions(result):
    return [question for question in result.questions if question.kind == QuestionKind.CHIPS]


def around_a_gap(**changes):
    """Four hands leave everyone even, and so do the four after the gap."""
    night = Night(tournament=None).play(4)
    stacks = dict(night.stacks)
    night.lose(2)
    night.stacks = stacks
    return night.change(**changes)


def raked(night):
    """With 5 raked from the last hand."""
    head, _, tail = night.stars.rpartition("collected 50 from pot")
    return head + "collected 45 from pot" + tail.replace("Rake 0", "Rake 5").replace("(50)", "(45)")


@pytest.mark.parametrize("site", ["stars", "now"])
def test_changes_that_add_up_are_play(site):
    (result,) = stored(getattr(around_a_gap(Ana=700, Ben=-700).play(4), site))
    assert figures(result) == {"Ana": 700, "Ben": -700, "Cy": 0, "Di": 0}
    assert result.complete
    assert not questions(result)


def test_rake_in_lost_hands_goes_back_to_their_winner():
    (result,) = stored(raked(around_a_gap(Ana=660, Ben=-700).play(4)))
    assert not questions(result)
    assert result.rake == 45_00
    assert figures(result, "balance") == {"Ana": 700, "Ben": -700, "Cy": 0, "Di": 0}


def test_chips_taken_off_in_a_gap_are_not_play():
    night = Night(tournament=None, Ana=9000).play(4).lose(2)
    night.stacks = {"Ana": 5000, "Ben": 5100, "Cy": 4900, "Di": 5000}
    (result,) = stored(night.play(4).stars)
    assert figures(result) == {"Ana": 0, "Ben": 100, "Cy": -100, "Di": 0}
    assert questions(result)[0].suggestion.startswith("Ana took off 4")


def test_a_player_who_is_gone_after_a_gap_may_have_lost_everything():
    (result,) = stored(around_a_gap(Ana=5050, Ben=-50).remove("Di").play(3).stars)
    assert figures(result) == {"Ana": 5050, "Ben": -50, "Cy": 0, "Di": -5000}
    assert not questions(result)


def test_a_player_who_arrived_in_a_gap_bought_the_usual_buy_in():
    (result,) = stored(around_a_gap(Ana=350, Ben=-50).seat("Ed", 9, 4700).play(5).stars)
    assert (figures(result)["Ed"], figures(result, "bought_in")["Ed"]) == (-300, 5000)
    assert not questions(result)


@pytest.mark.parametrize(("gain", "asked"), [(130, True), (2500, False)])
def test_an_odd_top_up_just_as_a_player_goes_may_be_a_lost_hand(gain, asked):
    (result,) = stored(Night(tournament=None).play(4).change(Ana=gain).remove("Di").play(3).stars)
    assert figures(result)["Ana"] == 0
    assert bool(questions(result)) == asked


def test_a_top_up_to_what_the_player_sat_down_with_is_not_odd():
    night = Night(tournament=None, Ben=1830).play(2)
    short = 1830 - night.stacks["Ben"]
    assert short > 0
    (result,) = stored(night.change(Ben=short).remove("Di").play(3).stars)
    assert not questions(result)


def test_a_player_who_left_is_not_said_to_have_taken_chips_off():
    (result,) = stored(Night(tournament=None).play(4).change(Ana=130).remove("Di").play(3).stars)
    assert questions(result)[0].suggestion.startswith("Ana added 130 and Di left the table with 5,000.")


def test_two_gaps_make_one_question_and_the_organiser_can_answer_otherwise():
    night = around_a_gap(Ana=900, Ben=300, Cy=-700).play(4)
    stacks = dict(night.stacks)
    night.lose(2).stacks = stacks
    (result,) = stored(night.change(Di=1200, Cy=-200).play(4).stars)
    (question,) = questions(result)
    assert len(question.evidence) == 2
    assert figures(result) == {"Ana": 400, "Ben": 300, "Cy": -900, "Di": 200}

    assert floorcall("chips", result.game, "--added", "Ben=500").status == 0
    (result,) = results()
    assert figures(result) == {"Ana": 900, "Ben": -200, "Cy": -900, "Di": 200}
    assert len(questions(result)[0].evidence) == 1

    assert floorcall("chips", result.game, "--added", "Di=1000").status == 0
    assert not questions(results()[0])


def test_answers_that_do_not_add_up_leave_the_question_open():
    (result,) = stored(Night(tournament=None).play(4).change(Ana=-200).play(4).now)
    assert figures(result)["Ana"] == 0
    assert floorcall("chips", result.game, "--added", "Ben=5").status == 2
    assert floorcall("chips", result.game, "--took-off", "Ana=120").status == 0
    (result,) = results()
    assert "80 too little" in questions(result)[0].suggestion
    assert sum(player.balance for player in result.players) == 0


def test_a_log_that_begins_late_asks_about_the_buy_ins():
    night = Night(tournament=None, Ana=5600, Ben=4400)
    night.number = 20
    (result,) = stored(night.play(4).now)
    assert "begins late" in questions(result)[0].evidence[0]
    assert figures(result) == {"Ana": 600, "Ben": -600, "Cy": 0, "Di": 0}


def late_log():
    night = Night(tournament=None, Ana=7600, Ben=4400)
    night.number = 20
    return night.play(4).now


EARLY_LEAVER = "Ed,EdEdEdEdEd,2025-03-07T19:00:00.000Z,2025-03-07T19:30:00.000Z,5000,3000,0,-2000\n"


def test_a_ledger_answers_for_a_log_that_begins_late():
    (result,) = stored(late_log(), ledger(Ana=2600, Ben=-600) + EARLY_LEAVER)
    assert figures(result) == {"Ana": 2600, "Ben": -600, "Cy": 0, "Di": 0, "Ed": -2000}
    assert result.complete
    assert not questions(result)
    with open_league(None) as league:
        assert figures(league.results(check=False)[0]) == figures(result)


def test_a_ledger_that_ends_with_other_stacks_does_not_answer():
    (result,) = stored(late_log(), ledger(Ana=2700, Ben=-700) + EARLY_LEAVER)
    assert questions(result)
    assert "Ed" not in figures(result)


def simulated(site, seed):
    """With short stacks, so that players often bust, rebuy and top up."""
    plan = CashGame(
        site=site,
        seed=seed,
        players=REGULARS[:5],
        start=datetime(2026, 3, 1 + seed, 19, tzinfo=UTC),
        stack=100_00,
        level=Level(5_00, 10_00),
        hands=9,
        arrivals={REGULARS[3].name: 4},
        departures={REGULARS[4].name: 6},
        first_hand_number=250_000_000_000 + 1_000_000 * seed,
    )
    return play(plan)


def without_hand(night, number):
    """A PokerNow log runs newest first. It loses the lines between this hand and the one before too."""
    if night.plan.site == "pokerstars":
        return log_text(night._replace(hands=night.hands[: number - 1] + night.hands[number:]))
    lines = log_text(night).splitlines(keepends=True)
    start, end = (
        next(index for index, line in enumerate(lines) if f"ending hand #{each} " in line)
        for each in (number, number - 1)
    )
    return "".join(lines[:start] + lines[end:])


@pytest.mark.parametrize("site", ["pokerstars", "pokernow"])
def test_a_lost_hand_changes_no_net_or_raises_a_question(site):
    nights = [simulated(site, seed) for seed in range(24)]
    logs = [without_hand(night, Random(night.plan.seed).randrange(2, 9)) for night in nights]
    settled = 0
    for night, result in zip(nights, stored(*logs), strict=True):
        true_nets = dict.fromkeys(figures(result), 0)
        for hand in night.hands:
            for seat in hand.seats:
                true_nets[seat.player] += hand.net(seat.player) // 100
        if not questions(result):
            settled += 1
            assert figures(result) == true_nets, night.plan.seed
        assert sum(player.balance for player in result.players) == 0
        for player in result.players:
            assert player.net == player.cashed_out - player.bought_in >= -player.bought_in
    assert settled >= len(nights) // 2
