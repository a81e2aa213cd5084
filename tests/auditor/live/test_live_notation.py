"""The usual ways of saying things, hands with no seats or stacks, and the questions that come back."""

from itertools import permutations
from pathlib import Path

import pytest

from auditor.live.answer import MistypedHandError, judge
from auditor.rules.loading import site_rules

SEATS = "Blinds 100 200\nAna 5000, Ben 5000, Cy 5000, Di 5000\n"
FLOP = SEATS + "Everyone calls\nFlop\n"
BOARD = "flop Ah 10d 7c, turn 2s, river 9h"
NO_RAISE = "No, Ana may only fold or call 900: a short all-in does not reopen the betting"


def ask(text, house="tda"):
    return judge(text, site_rules(house), "hand")


def by_reply(text):
    """The answer that each reply leads to, by the line that it adds."""
    answer = ask(text)
    assert (answer.status, answer.rulings, answer.headline) == ("asks", [], answer.question.text)
    return {reply.line: ask(f"{text}\n{reply.line}") for reply in answer.question.replies if not reply.needs}


def pots(answer):
    return [(pot.amount // 100, sorted(pot.eligible)) for pot in answer.pots]


@pytest.mark.parametrize(
    "text",
    [
        "blinds 100/200, Ana bets 600, Ben goes all-in for 900, Cy calls: may Ana raise?",
        "100/200 blinds Ana bets 600 Ben shoves 900 Cy calls can Ana re-raise",
        "Blinds are 100-200. Ana makes it 600 and then Ben raises to 900 all in; Cy flats. Can Ana still raise?",
        "Blinds 100 200\nBen has 900\nAna bets 600\nBen jams\nMay Ana raise?",
        "blinds 100/200, seats Ana, Ben, Cy, after the flop, Ana bets 600, Ben all in 900, Cy calls, may Ana raise?",
    ],
)
def test_a_short_all_in_however_it_is_said(text):
    answer = ask(text)
    assert (answer.headline[: len(NO_RAISE)], answer.rulings, answer.question) == (NO_RAISE, [], None)


@pytest.mark.parametrize(
    ("text", "headline"),
    [
        ("Ana bets 600, Ben shoves 1500, may Ana raise?", "Yes: Ana may raise to at least 2,400."),
        (
            "Ana bets 600, Ben shoves 1500, may Ana raise to 2000?",
            "Not to that amount: Ana may raise to at least 2,400.",
        ),
        ("Ana bets 600, Ben shoves 1500, may Ben raise?", "No: Ben is all-in."),
        ("Ana bets 600, Ben calls, Cy raises to 2000", "Ana and Ben are still to act."),
        ("Ana bets 600, Ben pushes a 1000 chip", "facing 600: it is a call of 600."),
        ("flop, Ana all in 500, Ben raises to 1200, may Cy raise?", "Yes: Cy may raise to at least 1,900."),
        ("PLO, flop, Ana bets pot, the pot is 2000", "it is a bet of 2,000."),
        ("seats Ana, Ben, Cy, Di, pot limit Omaha, Cy says pot", "it is a raise to 700."),
        ("seats Ana, Ben, Cy, Di, Cy says pot, Di calls", "may fold, call 400 or raise to at least 600."),
        ("seats Ana, Ben, Cy, Di, Cy straddles, may Di raise?", "Yes: Di may raise to at least 800."),
        (
            "seats Ana, Ben, Cy, Cy straddles, Ana calls, Ben calls",
            "Cy is to act, and may check or raise to at least 800.",
        ),
        ("seats Ana, Ben, Cy, dead small blind, Ben folds, Cy folds", "Ana is the last player left of those named."),
    ],
)
def test_the_headline(text, headline):
    assert ask(f"blinds 100/200, {text}").headline.endswith(headline)


def test_the_street_is_asked_only_where_it_decides():
    answers = by_reply("blinds 100/200, Ana bets 600, Ben shoves 1100, Cy calls: may Ana raise?")
    assert {line: answer.headline[:3] for line, answer in answers.items()} == {
        "After the flop": "No,",
        "Before the flop": "Yes",
    }


def test_a_hand_is_not_called_shown_early_on_a_street_that_was_not_typed():
    answers = by_reply("blinds 100/200, Ana bets 600, Ben calls, Ana shows As Ad")
    assert [len(answers[line].rulings) for line in ("On the turn", "On the river")] == [1, 0]


def test_a_blind_is_asked_where_chips_add_to_it():
    answers = by_reply("blinds 100/200, Ana raises to 600, Ben pushes 100 100 100 100 100 100")
    assert answers["Ben is no blind"].play[-1][1] == "Ben: a call of 600"
    assert answers["Ben is the big blind"].play[-1][1] == "Ben: a raise to 1,000"


@pytest.mark.parametrize(
    ("text", "line", "entered"),
    [
        ("Ana raises to 600, Ben calls", "Blinds", "100 200"),
        ("blinds 1/2, Ana raises to 6, Ben shoves", "Ben started with", "90"),
        ("blinds 1/2, PLO, flop, Ana bets pot", "The pot is", "20"),
        ("blinds 1/2, dealer exposes Ana's first card", "Seats", "Ben Cy Ana"),
    ],
)
def test_a_missing_figure_is_asked_and_its_line_settles_it(text, line, entered):
    (reply,) = ask(text).question.replies
    assert (reply.line, bool(reply.needs)) == (line, True)
    assert ask(f"{text}\n{line} {entered}").status != "asks"


@pytest.mark.parametrize("order", list(permutations([("Ana", 300), ("Ben", 900), ("Cy", 5000)])))
def test_three_all_ins_in_any_order(order):
    with_amounts = ", ".join(f"{name} all in for {stack}" for name, stack in order)
    seated = "Blinds 100 200\nAna 300, Ben 900, Cy 5000\n" + "\n".join(f"{name} all in" for name, _ in order)
    for text in (with_amounts, f"blinds 100/200, {with_amounts}. What are the pots?", seated):
        answer = ask(text)
        assert (pots(answer), answer.rulings) == ([(900, ["Ana", "Ben", "Cy"]), (1200, ["Ben", "Cy"])], [])
        assert answer.headline.startswith("The main pot is 900")


def test_an_odd_chip_needs_the_winners_seats():
    hands = "Ana shows 3c 4d, Ben shows Ks Kd, Cy shows Kh Kc"
    answers = by_reply(f"Ana shoves 301, Ben calls, Cy calls, {BOARD}, {hands}")
    assert answers["From the button Cy Ben"].winnings == {"Cy": 45200, "Ben": 45100}
    assert answers["From the button Ben Cy"].winnings == {"Cy": 45100, "Ben": 45200}


def test_cards_may_follow_a_hand_that_begins_after_the_flop():
    text = f"after the flop, Ana shoves 300, Ben calls, the pot is 400, {BOARD}, Ana shows As Ad, Ben shows Ks Kd"
    assert ask(text).headline == "Ana wins 1,000."


def test_a_ruling_on_order_says_what_it_took_and_each_way_out_works():
    text = SEATS + "Ana bets 600"
    message = ask(text).rulings[0].message
    assert "Before the flop, the order of play is Cy, Di, Ana, Ben." in message
    for line, rest in (("After the flop", ""), ("No seats", ""), ("Seats", " Cy Di Ana Ben")):
        assert f'"{line}"' in message
        assert ask(f"{text}\n{line}{rest}").rulings == []


def test_a_seats_line_holds_all_ins_to_their_order():
    assert ask("Blinds 1 2, seats Ana Ben Cy, Ana shoves 30, Ben shoves 90, Cy calls").rulings[0].code == "out-of-turn"


@pytest.mark.parametrize("words", ["raises to 900 all in", "goes all-in for 900", "raises all in for 900"])
def test_an_all_in_that_is_not_the_stack_gets_a_question(words):
    answers = by_reply(f"{FLOP}Ana bets 600\nBen {words}")
    assert {line: answer.play[-1][1] for line, answer in answers.items()} == {
        "Ben started with 1100": "Ben: a raise to 900, all-in",
        "Ben meant all in": "Ben: a raise to 4,800, all-in",
        "Ben meant the amount": "Ben: a raise to 1,200",
    }


@pytest.mark.parametrize("words", ["raises to 9000", "calls all in", "pushes 500 400 all in", "shoves 9000"])
def test_other_words_against_a_stack_get_one_too(words):
    assert by_reply(f"{FLOP}Ana bets 600\nBen {words}")["Ben meant all in"].play[-1][1].endswith("4,800, all-in")


def test_an_all_in_that_comes_as_an_afterthought_does_not_count():
    assert ask(FLOP + "Ana bets 600 then all in").play[-1][1] == "Ana: a bet of 600"


def test_the_floors_choice_may_be_added_at_the_end():
    text = FLOP + "Ana bets 600, Ben raises to 2000, Cy pushes 600, Di folds"
    assert ask(f"{text}\n{ask(text).question.replies[0].line}").play[-1][1] == "Di: a fold"


@pytest.mark.parametrize(
    ("line", "house", "fault"),
    [("Cy straddles", "lvpl", "allows no"), ("Di straddles", "tda", "only Cy"), ("Cy straddles 500", "tda", "doubles")],
)
def test_a_straddle_that_the_house_does_not_allow(line, house, fault):
    (ruling,) = ask(SEATS + line, house).rulings
    assert fault in ruling.message and ruling.left_to_floor


def test_a_dead_small_blind_puts_nothing_in():
    assert pots(ask(SEATS + "No small blind\nEveryone calls"))[0][0] == 800
    assert ask(SEATS + "No small blind").to_act == "Ben"


def test_pineapple_deals_three_and_discards_one_before_the_turn():
    assert "discards one" in ask(f"Pineapple\n{FLOP}All check").detail[-1]
    assert ask(f"Pineapple\n{SEATS}Dealer gives Ana 4 cards").rulings[0].message.startswith("Ana was dealt 4, not 3")


@pytest.mark.parametrize("game", ["Seven card stud", "Game razz", "limit 2-7 triple draw", "Game five-card draw"])
def test_stud_and_draw_are_declined(game):
    with pytest.raises(MistypedHandError, match="cover hold'em, Omaha and Pineapple, not"):
        ask(f"{game}, Ana bets 20")


@pytest.mark.parametrize(("text", "at"), [("Ana bets 600, Ben clals", "clals"), ("Ana bets 600 unoticed", "unoticed")])
def test_a_mistake_in_a_long_line_keeps_its_place(text, at):
    with pytest.raises(MistypedHandError) as raised:
        ask(f"blinds 100/200, {text}")
    line, caret = raised.value.pointer.split("\n")
    assert caret.index("^") == line.index(at)


def test_the_notations_new_words_are_still_names():
    answer = ask("Blinds 1 2\nMay 50, Pot 60, Stud 90, Who 70\nStud calls\nWho folds\nMay says raise\nPot folds")
    assert (list(answer.stacks), answer.to_act) == (["May", "Pot", "Stud", "Who"], "Stud")


def test_every_hand_that_the_first_release_read_still_reads():
    hands = Path(__file__).with_name("released_hands.txt").read_text("utf-8").splitlines()
    assert len(hands) > 100
    assert [hand for hand in hands if ask(hand.replace(";", "\n")).status == "asks"] == []
