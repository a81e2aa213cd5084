"""Situations as an organiser types them, and answers that say why."""

import pytest
from support.live import codes, last, play

from auditor.live.answer import MistypedHandError

BET = "100/200, flop, Ana bets 600, "
CALLED = BET + "Ben calls, "
STACKS = "Ana 1000, Ben 2500, Cy 4000, "


def refusal(text):
    with pytest.raises(MistypedHandError) as raised:
        play(text)
    return raised.value.cause


@pytest.mark.parametrize(
    ("text", "street"),
    [
        (CALLED + "dealer misses the burn, turn 2s", "turn"),
        (CALLED + "turn 2s, dealer misses the burn", "turn"),
        (CALLED + "dealer forgot to burn before the turn", "turn"),
        (CALLED + "the dealer didn't burn before the turn, turn 2s", "turn"),
        (CALLED + "turn, dealer forgot the burn before the flop", "flop"),
        (BET + "dealer misses the burn", "flop"),
        ("dealer forgot to burn before the river", "river"),
        ("seats Ana Ben Cy, everyone calls, dealer misses the burn, flop", "flop"),
    ],
)
def test_a_missed_burn_is_the_right_streets(text, street):
    assert play(text, "ppt").headline.startswith(f"The {street} was dealt with no burn")


def test_a_burn_that_could_be_either_streets_is_not_guessed():
    assert "before the flop" in refusal("flop, dealer misses the burn, turn")


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        (CALLED + "what's the min raise for Cy?", "Cy may fold, call 600 or raise to at least 1,200."),
        (CALLED + "how much can Cy raise", "Cy may fold, call 600 or raise to at least 1,200."),
        (CALLED + "what is the minimum raise?", "The next player may fold, call 600 or raise to at least 1,200."),
        (CALLED + "turn, Ana bets 900, may Cy raise?", "Yes: Cy may raise to at least 1,800."),
        (CALLED + "is Cy allowed to raise?", "Yes: Cy may raise to at least 1,200."),
        (BET + "May calls. Can Cy raise?", "Yes: Cy may raise to at least 1,200."),
        (CALLED + "who wins?", "No winner can be named yet: the dealer is to deal the turn."),
        (CALLED + "what's the pot?", "The pot is 1,200 (Ana, Ben)."),
        (BET + "Ben pushes 1200. Is that a call or a raise?", "Ben's move is a raise to 1,200."),
        (
            BET + "Ben pushes 900. Whose turn is it?",
            "Ana is to act, and may fold, call 1,200 or raise to at least 1,800.",
        ),
    ],
)
def test_a_question_is_answered(text, headline):
    assert play(text).headline.endswith(headline)


def test_no_question_is_passed_over_in_silence():
    assert "question is not understood" in refusal(CALLED + "who wins if Ben has the ace?")
    assert "a name in place of" in refusal(CALLED + "can she raise?")
    assert "is not answered" in play(CALLED + "may Cy raise? Who wins?").notes[-1]
    assert "before the question" in play(BET + "Ben raises to 2000, Cy pushes 600, who wins?").notes[-1]


def test_all_ins_need_no_blinds_unless_a_blind_folds():
    answer = play(STACKS + "Ana all in, Ben all in, Cy all in")
    assert [pot.amount for pot in answer.pots] == [300_000, 300_000]
    assert play(STACKS + "Ana all in, Ben calls, Cy calls").pots[0].amount == 300_000
    assert play(STACKS + "Cy all in, Ana folds, Ben calls").headline == "What are the blinds?"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        (STACKS + "Cy calls, dealer exposes Ben's second card", "replaced-card"),
        (STACKS + "Cy folds, dealer deals Ben's second card off the table", "replaced-card"),
        (STACKS + "Cy calls, Ana calls, Ben checks, dealer dealt Ana 3 cards", "wrong-count"),
        (STACKS + "Cy raises to 600, Ana calls, dealer starts with Ben", "misdeal"),
        (STACKS + "Cy calls, flop", "early-board"),
        ("dealer put the turn out before Ben had called", "early-turn"),
        ("the river came too early", "early-board"),
        ("Ben bets 500 out of turn", "out-of-turn"),
    ],
)
def test_a_slip_needs_no_blinds_and_shows_none(text, code):
    answer = play(text)
    assert (answer.status, codes(answer)[-1], answer.stacks) == ("ruled", code, {})
    assert "0.0" not in str(answer.as_data())


@pytest.mark.parametrize("moves", ["Cy pushes 300", "Cy raises to 600, Ana raises to 700", "Cy calls, Ana all in"])
def test_a_size_beside_a_slip_still_needs_them(moves):
    assert play(f"{STACKS}{moves}, dealer skips Ben").headline == "What are the blinds?"


@pytest.mark.parametrize(
    ("words", "notation"),
    [
        (BET + "Ben throws in two 500 chips", BET + "Ben pushes 500 500"),
        (BET + "Ben slid out 3 100s and a 500", BET + "Ben pushes 100 100 100 500"),
        (BET + "Ben throws in 1000 without saying anything", BET + "Ben pushes 1000"),
        (BET + "Ben silently puts in 900", BET + "Ben pushes 900"),
        (BET + "Ben puts in 600 then goes back to his stack for another 1000", BET + "Ben pushes 600 then 1000"),
        (BET + 'Ben says "I call your 600 and raise you 1000"', BET + "Ben says call, raise 1600"),
        (BET + "Ben says I call your 600 and I raise you 1000", BET + "Ben says call, raise 1600"),
        (BET + "Ben puts 900 in the pot", BET + "Ben pushes 900"),
        (BET + "Ben throws a 1000 chip in", BET + "Ben pushes a 1000 chip"),
        (BET + "Ben pushes 600, 400 in the pot", BET + "Ben pushes 600, the pot is 400"),
        (BET + "Ben acts out of turn and calls", BET + "Ben calls out of turn"),
        (BET + "Ben raised by 1000", BET + "Ben raises to 1600"),
        (BET + "Ben raises 1000 more", BET + "Ben raises to 1600"),
        (BET + "Ben makes it 2k, Cy puts in 600 not noticing the raise", BET + "Ben raises to 2000, Cy pushes 600"),
        ("we're at 100/200. on the flop Ana led out for 600", "blinds 100 200, after the flop, Ana bets 600"),
        (CALLED + "on the turn Ana checks", CALLED + "turn, Ana checks"),
        ("PLO 25/50, flop, 400 in the pot, Ana says pot", "PLO, blinds 25 50, flop, the pot is 400, Ana says pot"),
        (f"100/200 with a 1k bb ante, {STACKS}all call", f"blinds 100 200, bb ante 1000, {STACKS}all call"),
    ],
)
def test_everyday_words(words, notation):
    assert play(words).play and play(words).as_data() == play(notation).as_data()


def test_words_that_the_play_contradicts_are_refused():
    assert "that raise" in refusal(BET + "Cy puts in 200 not noticing the raise")
    assert "was Cy's turn" in refusal(f"100/200, {STACKS}Cy calls out of turn")
    assert "had yet to act" in refusal(CALLED + "dealer put the turn out before Ben had called")


@pytest.mark.parametrize(
    "words",
    ["Ben calls 400 in the pot", "Ben bets 900 into the pot", "Ben raises to 2000 into 400", "Ben calls or folds"],
)
def test_a_stray_word_is_not_taken_for_a_player_or_the_pot(words):
    assert "is not understood" in refusal(BET + words)


def test_a_chop_gives_the_odd_chip_by_seat():
    assert play("Ana and Ben chop a pot of 1025, smallest chip 25").headline.endswith("they get 525 and 500.")
    assert play("Ana, Ben and Cy split 900").headline.endswith("each gets 300.")


def test_a_refusal_offers_phrases_that_read():
    cause = refusal(BET + "Ben splashes 900 about")
    assert cause == '"splashes 900 about" is not understood. Try "Ben bets 900", "Ben pushes 900" or "Ben calls".'
    assert '"Blinds 100/200, ante 25"' in refusal("100/200/25, Ana bets 600")
    assert '"The pot is 400"' in refusal("100/200, pot 400, flop, Ana bets 300")


@pytest.mark.parametrize(
    ("moves", "house", "headline"),
    [
        ("Ben bets 600", "tda", "Ben acted before Ana: the 600 stands if Ana checks."),
        ("Ben bets 600", "lvpl", "Ben acted before Ana: the 600 may stand, as the floor decides, if Ana checks."),
        ("Ana bets 600, Cy calls", "tda", "Cy acted before Ben: the call stands if Ben calls or folds."),
        ("Ana bets 600, Cy folds", "tda", "Cy acted before Ben: the fold stands."),
    ],
)
def test_an_early_action_says_whether_it_stands(moves, house, headline):
    assert play(f"100/200, seats Ana Ben Cy, after the flop, {moves}", house).headline == headline


def test_with_no_seats_the_skipped_player_is_the_one_typed_next():
    early = "100/200, flop, Ben bets 500 out of turn, "
    assert last(play(early + "Ana checks, Cy calls")) == "Cy: a call of 500"
    assert play(early + "Ana bets 300").headline == "Ana changed the bet, so Ben is free to act afresh."


def test_reopening_shows_its_sum():
    barred = play(BET + "Ben all in 900, can Ana raise?")
    assert "(300 more, where a full raise is 600)" in barred.headline and "fixed limit" not in str(barred.words)
    either = play("100/200, Ana bets 600, Ben all in 900, can Ana raise?")
    assert "Before the flop, the all-in is 300 more, where a full raise is 400." in either.notes


@pytest.mark.parametrize("house", ["tda", "home-game"])
def test_short_all_ins_that_add_up_say_so_and_whose_rule_it_is(house):
    answer = play(BET + "Ben all in 850, Cy all in 1250, can Ana raise?", house)
    assert answer.headline.endswith("add up to 650 more, where a full raise is 600.")
    assert answer.basis[0].source.startswith("TDA 2024 rule 47")
    assert any("the TDA's rule" in note for note in answer.notes) == (house == "home-game")


def test_half_a_raise_is_given_as_the_reason_and_only_real_chips_are_suggested():
    answer = play(BET + "Ben pushes 900")
    assert answer.headline.endswith("which adds exactly half a full raise (300 of 600): it is a raise to 1,200.")
    assert codes(answer) == ["short-raise"]
    assert "a 1,000 chip" in play(BET + "Ben pushes 1000").rulings[-1].message


def test_a_stack_that_was_not_typed_is_not_shown():
    assert play(BET + "Ben all in 900").stacks == {}
