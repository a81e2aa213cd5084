"""A gap is one warning, only the total is checked across it, and a changed stack does not pass for one."""

import csv
from pathlib import Path

import pytest
from support.game_cases import FIVE, THREE
from support.games import Night, codes, findings
from support.hands import edited

CORPUS = Path(__file__).parents[5] / "shared" / "corpus"


def test_a_gap_names_the_missing_hands():
    (gap,) = findings(Night().play(2).lose(3).play().now)
    assert gap.severity == "warning"
    assert gap.message.startswith("Hands 3 to 5 are missing")


def test_nothing_that_happened_in_a_gap_is_judged():
    night = Night(FIVE).play(2).lose(2).change(Ana=-900, Ben=5000).remove("Ed").raise_blinds(200, 400, levels=3).play(2)
    assert codes(night.stars, "lvpl") == codes(night.now, "lvpl") == ["log.gap"]


def test_a_line_between_the_missing_hands_states_a_stack_from_the_gap():
    night = Night().play(2).lose(1)
    night.tell("Di", f"stand up with the stack of {night.stacks['Di']}.").lose(1).play(2)
    assert codes(night.now) == ["log.gap"]


def test_the_checks_resume_after_a_gap():
    night = Night().play(2).lose(1).play(2).change(Ana=-100).play()
    assert codes(night.stars) == codes(night.now) == ["log.gap", "stacks.mismatch"]


def test_a_late_entry_after_a_gap_is_in_no_known_level():
    night = Night().play(2).lose(4).raise_blinds(50, 100).play(3).buy_in("Ed", 2, 5000).play(button="Ben")
    assert codes(night.now, "home-game") == ["log.gap", "tournament.unknown-arrival"]


def test_a_lost_orbit_leaves_the_button_in_place():
    night = Night(THREE).play(3).lose(3).change(Ana=-300, Ben=300).play(3)
    (gap,) = findings(night.stars)
    assert gap.code == "log.gap"
    assert "Ana lost 300 and Ben gained 300. That adds up." in gap.message


@pytest.mark.parametrize(
    ("tournament", "difference", "said"),
    [
        (900, 5000, "5,000 more in play, as after an entry, rebuy or add-on"),
        (None, 700, "700 more in play, as after a top-up"),
        (None, -30, "30 less in play, as when rake is paid or chips are taken off"),
    ],
)
def test_a_gap_says_what_is_left_over(tournament, difference, said):
    (gap,) = findings(Night(tournament=tournament).play(2).lose(2).change(Ana=difference).play().now)
    assert said in gap.message


def test_a_gap_says_who_came_and_went():
    (gap,) = findings(Night(FIVE).play(2).lose(3).remove("Ed").seat("Flo", 8, 7000).play().now)
    assert gap.message.endswith("Seated anew: Flo with 7,000. Gone: Ed, who had 5,000.")


def test_chips_that_move_with_no_time_for_an_orbit_are_no_gap():
    assert codes(Night(THREE).play(3).change(Ana=-300, Ben=300).play(3).stars) == ["stacks.mismatch"] * 2


def test_chips_that_move_for_one_hand_only_are_no_gap():
    night = Night(THREE).play(3).wait(5).change(Ana=-300, Ben=300).play().wait(5).change(Ana=300, Ben=-300).play(2)
    assert codes(night.stars) == ["stacks.mismatch"] * 2


def test_a_bust_in_a_gap_makes_nobody_poorer():
    night = Night().play(4).wait(4).remove("Di").change(Ana=3000, Ben=2000).play(2)
    assert codes(night.stars) == ["log.gap"]


@pytest.mark.parametrize(("game", "code"), [("Omaha Hi/Lo", "log.gap"), ("Omaha", "blinds.wrong-move")])
def test_a_lost_split_pot_moves_only_the_button(game, code):
    night = Night(options={"game": game, "limit": "Pot Limit"}).play(3).wait(1).play(button="Ana").play()
    assert codes(night.stars) == [code]


def test_a_copy_that_is_cut_short_disagrees_with_nothing():
    log = Night().play(3).stars
    cut_short = log[: log.rindex("folds") + 2]
    assert codes([log, cut_short]) == codes([cut_short, log]) == []


def test_one_copy_fills_the_gap_in_another():
    assert codes([Night().play(2).lose(2).play(2).now, Night().play(4).now]) == []


def test_copies_that_differ_in_a_card_show_both_lines():
    log = Night().bust("Ana", "Ben").stars
    (finding,) = findings([log, log.replace("Kh Kd", "Kh Kc")])
    assert (finding.code, finding.severity) == ("log.copies-differ", "violation")
    assert {finding.quoted_texts[-1], finding.other_text} == {"Ana: shows [Kh Kd]", "Ana: shows [Kh Kc]"}


def test_each_copy_has_its_own_private_cards():
    log = Night().play(2).stars
    copies = [edited(log, "CARDS ***", f"CARDS ***\nDealt to {own}") for own in ("Ana [2c 2d]", "Ben [3c 3d]")]
    assert codes(copies) == []


@pytest.mark.skipif(not CORPUS.is_dir(), reason="the shared logs are absent")
@pytest.mark.parametrize("name", ["tour-knockout-2010.txt", "home-cash-20200618.txt"])
def test_a_real_log_has_the_gaps_that_its_index_lists(name):
    with (CORPUS / "pokerstars-anomalies.tsv").open(encoding="utf-8") as index:
        rows = list(csv.reader(index, delimiter="\t"))
    listed = [hand for file, hand, what in rows if file == f"pokerstars/{name}" and what.startswith("gap")]
    found = findings((CORPUS / "pokerstars" / name).read_text("utf-8-sig", errors="replace"))
    assert listed
    assert sorted(f.hand.split("-")[-1] for f in found if f.code == "log.gap") == sorted(listed)


def test_a_log_does_not_begin_late_because_its_owner_waits_a_hand_at_a_new_table():
    def walk(table, number, minute, small, big):
        return (
            f'Winamax Poker - Tournament "Soir" buyIn: Gratuit level: 1 - '
            f"HandId: #70000{table}-{number}-17728272{minute}0"
            f" - Holdem no limit (10/20) - 2026/03/06 20:0{minute}:00 UTC\n"
            f"Table: 'Soir(55)#{table}' 6-max (real money) Seat #1 is the button\n"
            f"Seat 1: {small} (3000)\nSeat 2: {big} (3000)\n*** ANTE/BLINDS ***\n"
            f"{small} posts small blind 10\n{big} posts big blind 20\n*** PRE-FLOP ***\n{small} folds\n"
            f"{big} collected 30 from pot\n*** SUMMARY ***\nTotal pot 30 | No rake\nSeat 2: {big} won 30\n\n\n"
        )

    found = findings(walk(1, 1, 0, "Ana", "Ben") + walk(2, 4, 1, "Cy", "Di") + walk(2, 6, 2, "Cy", "Ana"))
    assert "log.begins-late" not in [finding.code for finding in found]
    assert any(finding.message.startswith("The log follows its owner") for finding in found)
