import random

import pytest
from support.live import DEAL, FLOP, FOUR, HOUSES, RIVER, by_house, codes, last, play, stacks

from auditor.errors import FloorcallError
from auditor.live.answer import MistypedHandError
from auditor.live.rulings import rule_texts
from auditor.rules.explaining import choices


def test_every_choice_of_a_house_has_its_wording():
    for entry in rule_texts().values():
        assert entry.keys() >= set(choices(entry["setting"]) if "setting" in entry else ["rule"])


@pytest.mark.parametrize(
    ("lines", "action", "rulings"),
    [
        ("Ana bets 600; Ben pushes 600", "a call of 600", []),
        ("Ana bets 600; Ben pushes 850", "a call of 600", ["short-raise"]),
        ("Ana bets 600; Ben says 899", "a call of 600", ["short-raise"]),
        ("Ana bets 600; Ben says 1199", "a raise to 1,200", ["short-raise"]),
        ("Ana bets 600; Ben says 1200", "a raise to 1,200", []),
        ("Ana bets 600; Ben pushes 1000", "a raise to 1,200", ["short-raise", "oversized-chip"]),
        ("Ana bets 600; Ben says raise, pushes 850", "a raise to 1,200", ["wrong-size"]),
        ("Ana bets 300; Ben says “Raise, 900”", "a raise to 900", []),
        ("Ana bets 300; Ben pushes a 1000 chip", "a call of 300", ["oversized-chip"]),
        ("Ana bets 300; Ben pushes a 1000", "a call of 300", ["oversized-chip"]),
        ("Ana bets 300; Ben says raise; Ben pushes a 1000 chip", "a raise to 1,000", ["oversized-chip"]),
        ("Ana bets 300; Ben pushes a 1000 chip, says raise", "a call of 300", ["oversized-chip", "binding-words"]),
        ("Ana checks; Ben pushes a 1000 chip", "a bet of 1,000", ["oversized-chip"]),
        ("Ana bets 600; Ben pushes 600 then 1500", "a call of 600", ["string-bet"]),
        ("Ana checks; Ben pushes 400 then 400", "a bet of 400", ["string-bet"]),
        ("Ana bets 600; Ben says raise, pushes 1300 then 700", "a raise to 1,300", ["string-bet"]),
        ("Ana bets 600; Ben raises to 2000, pushes 600 then 1400", "a raise to 2,000", []),
        ("Ana bets 600; Ben raises to 2000, pushes 1500", "a raise to 2,000", ["binding-words"]),
        ("Ana bets 600; Ben says “I call and raise 2000”", "a call of 600", ["binding-words"]),
        ("Ana bets 600; Ben says call, pushes 2000", "a call of 600", ["binding-words"]),
        ("Ana bets 600; Ben calls 200", "a call of 600", ["binding-words"]),
        ("Ana bets 600; Ben says fold then call", "a fold", ["binding-words"]),
        ("Ana bets 600; Ben pushes 400", "a call of 600", ["short-call"]),
        ("Ana checks; Ben calls", "a check", ["wrong-word"]),
        ("Ana checks; Ben raises 100", "a bet of 200", ["wrong-size", "wrong-word"]),
        ("Ana bets 600; Ben checks; Ben raises to 2000", "a call of 600", ["wrong-word", "wrong-word"]),
        ("Ana bets 300; Ben raises to 500", "a raise to 600", ["wrong-size"]),
    ],
)
@pytest.mark.parametrize("house", HOUSES)
def test_words_and_chips_that_every_house_reads_alike(house, lines, action, rulings):
    answer = play(FLOP + lines, house)
    assert (last(answer), codes(answer)) == (f"Ben: {action}", rulings)


@pytest.mark.parametrize("chips", ["900", "500 100 100 100 100"])
@pytest.mark.parametrize(("house", "action"), by_house("a raise to 1,200", home_game="a call of 600"))
def test_exactly_half_a_raise(house, action, chips):
    answer = play(FLOP + f"Ana bets 600; Ben pushes {chips}", house)
    assert last(answer) == f"Ben: {action}"
    assert (answer.rulings[0].line, answer.rulings[0].source.startswith("home-game")) == (8, house == "home-game")


@pytest.mark.parametrize(("house", "action"), by_house("a call of 600", home_game="a raise to 1,200"))
def test_two_chips_that_are_both_needed(house, action):
    assert last(play(FLOP + "Ana bets 600; Ben pushes 500 500", house)) == f"Ben: {action}"


@pytest.mark.parametrize(("chips", "action"), [("500 100 100", "a raise to 700, all-in"), ("500 200", "a call of 600")])
def test_last_chips_are_all_in_unless_each_is_needed(chips, action):
    assert last(play(FLOP.replace("Ben 9000", "Ben 900") + f"Ana bets 600; Ben pushes {chips}")) == f"Ben: {action}"


def test_chips_add_to_a_blind_and_one_chip_never_raises_it():
    assert last(play(DEAL + "Cy calls; Ana pushes 100 100 100")) == "Ana: a raise to 400"
    assert last(play(DEAL + "Cy calls; Ana calls; Ben pushes a 1000 chip", "lvpl")) == "Ben: a check"


def test_raise_with_no_amount_binds_to_at_least_the_minimum():
    assert play(FLOP + "Ana bets 600; Ben says raise").summary.startswith(
        "Ben is to act, and must raise to between 1,200"
    )
    assert last(play(FLOP + "Ana says raise; Ben calls")) == "Ben: a call of 200"


def test_a_check_facing_a_bet_leaves_call_or_fold():
    assert list(map(str, play(FLOP + "Ana bets 600; Ben checks").choices)) == ["fold", "call 600"]


def test_too_few_chips_against_a_raise_are_for_the_floor_unless_heads_up():
    short = FLOP + "Ana bets 600; Ben raises to 2000; Cy pushes 600"
    waiting = play(short + "; Ana folds")
    assert (waiting.status, waiting.rulings[0].left_to_floor) == ("floor decides", True)
    assert "Nothing from line 10 on" in waiting.summary
    assert last(play(short + "; Floor binds")) == "Cy: a call of 2,000"
    assert stacks(play(short + "; Floor frees; Ana folds")) == {"Ana": 8200, "Ben": 10600, "Cy": 8200}
    assert last(play(FLOP + "Ana bets 600; Ben raises to 2000; Cy folds; Ana pushes 100")) == "Ana: a call of 2,000"


def test_a_wrong_size_stands_only_once_the_next_street_is_out():
    lines = DEAL + "Cy raises to 300 unnoticed; Everyone calls"
    assert (stacks(play(lines))["Cy"], stacks(play(lines + "; Flop"))["Cy"]) == (8600, 8700)


def test_limits_cut_a_raise_down():
    assert last(play("Game pot limit Omaha; " + DEAL + "Cy all in")) == "Cy: a raise to 700"
    capped = play("Game limit hold’em; " + DEAL + "Cy raises; Ana raises; Ben raises; Cy raises")
    assert (last(capped), codes(capped)) == ("Cy: a call of 800", ["capped"])


@pytest.mark.parametrize(("stack", "action"), [(1399, "a call of 1,199"), (1400, "a raise to 3,000")])
def test_only_a_full_raise_reopens(stack, action):
    answer = play(FLOP.replace("Ben 9000", f"Ben {stack}") + "Ana bets 600; Ben all in; Cy calls; Ana raises to 3000")
    assert (last(answer), codes(answer)) == (f"Ana: {action}", ["not-reopened"] * (stack == 1399))


@pytest.mark.parametrize(("house", "call"), by_house("call 80", badger="call 200"))
def test_an_opening_all_in_below_the_big_blind(house, call):
    assert str(play(FLOP.replace("Ana 9000", "Ana 280") + "Ana all in", house).choices[1]) == call


@pytest.mark.parametrize(("house", "status"), by_house("to act", lvpl="floor decides"))
def test_a_bet_out_of_turn_after_a_check(house, status):
    answer = play(FLOP + "Ben bets 500; Ana checks", house)
    assert (answer.status, last(answer)) == (status, "Ana: a check" if house == "lvpl" else "Ben: a bet of 500")
    assert ("warning" in answer.rulings[0].message) == (house == "badger")


@pytest.mark.parametrize(("word", "to_act"), [("binds", "Cy"), ("frees", "Ben")])
def test_the_floor_settles_what_may_bind(word, to_act):
    assert play(FLOP + f"Ben bets 500; Ana checks; Floor {word}", "lvpl").to_act == to_act


@pytest.mark.parametrize("house", HOUSES)
def test_a_bet_frees_an_early_action_but_not_a_fold(house):
    assert play(FLOP + "Ben bets 500; Ana bets 200", house).to_act == "Ben"
    assert last(play(FLOP + "Ben folds; Ana bets 200", house)) == "Ben: a fold"


def test_the_skipped_player_checks_and_then_answers_the_early_bet():
    assert (
        last(play("Blinds 1 2; Ana 90; Ben 90; All call; Flop; Ana bets 5; Ben checks; Ben calls"))
        == "Ben: a call of 5"
    )


@pytest.mark.parametrize(
    ("lines", "substantial"),
    [("Ben checks; Cy checks", False), ("Ben bets 500; Cy folds", True), ("Ben checks; Cy checks; Di checks", True)],
)
def test_substantial_action_past_a_player_is_for_the_floor(lines, substantial):
    assert (play(FOUR + lines).status == "floor decides") == substantial


def test_early_actions_bind_in_a_chain():
    assert last(play(FOUR + "Ben bets 500; Cy calls; Floor binds")) == "Cy: a call of 500"


@pytest.mark.parametrize(("house", "status"), by_house("void", badger="to act", ppt="to act"))
@pytest.mark.parametrize("player", ["Ana", "Ben"])
def test_one_of_the_first_two_cards_exposed(player, house, status):
    assert play(DEAL + f"Dealer exposes {player}’s first card", house).status == status


@pytest.mark.parametrize("house", HOUSES)
def test_a_later_card_is_the_burn_and_two_are_a_misdeal(house):
    one = DEAL + "Dealer exposes Cy's first card 4c"
    assert "first burn" in play(one, house).rulings[0].message
    assert play(one + "; Dealer exposes Ana second", house).status == "void"


@pytest.mark.parametrize(
    "mishap", ["finds two face up", "starts with Ben", "skips Cy", "deals an extra hand", "gives Ana 3 cards"]
)
@pytest.mark.parametrize(
    ("before", "status"), [("", "void"), ("Cy calls;", "void"), ("Cy calls; Ana folds;", "to act")]
)
@pytest.mark.parametrize("house", ["tda", "ppt"])
def test_a_misdeal_only_before_substantial_action(house, before, status, mishap):
    assert play(DEAL + f"{before} Dealer {mishap}", house).status == status


def test_twin_cards_void_the_hand_at_any_point():
    answer = play(FLOP + "Ana all in; Ben calls; Dealer finds two Ah")
    assert (answer.status, set(stacks(answer).values())) == ("void", {9000})


def test_a_player_who_shows_keeps_the_hand():
    answer = play(FLOP + "Ana shows Ks Kd")
    assert (codes(answer), answer.to_act) == (["shown-hand"], "Ana")


@pytest.mark.parametrize("house", HOUSES)
@pytest.mark.parametrize("lines", [DEAL + "Cy calls; Flop 2c 3c 4c", FLOP + "All check; Turn 2s; River 9h"])
def test_an_early_flop_or_river_is_shuffled_back(house, lines):
    answer = play(lines, house)
    assert (codes(answer), answer.to_act) == (["early-board"], "Ana")
    assert "no new burn" in answer.rulings[0].message


@pytest.mark.parametrize(("house", "remedy"), by_house("Shuffle it back", lvpl="deal the river card as the turn"))
def test_an_early_turn(house, remedy):
    answer = play(FLOP + "Ana checks; Turn 2s; Others check; Turn 3s", house)
    assert remedy in answer.rulings[0].message
    assert last(answer) == "Turn 3s"


@pytest.mark.parametrize(("house", "remedy"), by_house("Mix the three", ppt="out of play"))
def test_a_flop_with_no_burn(house, remedy):
    answer = play(FLOP + "Dealer misses the burn", house)
    assert (remedy in answer.rulings[0].message, answer.status) == (True, "to deal")
    assert play(FLOP + "Dealer misses the burn; Flop 10d 7c 2s", house).to_act == "Ana"


def test_a_missed_burn_after_action_or_after_the_flop():
    assert "it stands" in play(FLOP + "Ana checks; Dealer misses the burn").rulings[0].message
    turn = FLOP + "All check; Turn 2s; Dealer misses the burn"
    assert [play(turn, house).rulings[0].left_to_floor for house in ("tda", "ppt")] == [True, False]


@pytest.mark.parametrize(("house", "remedy"), by_house("draw one as the next burn", ppt="deal it again"))
def test_a_flop_of_four_cards(house, remedy):
    assert remedy in play(DEAL + "All call; Flop 2c 3c 4c 5c", house).rulings[0].message


def test_side_pots():
    answer = play(
        "Blinds 50 100; Ana 300; Ben 900; Cy 5000; Di 5000; Cy raises to 500; Di calls; Ana calls; Ben all in;"
        "Cy calls; Di folds" + RIVER + "Ana shows As Ad; Ben shows Qs Qd; Cy shows Ks Kd"
    )
    assert answer.pot_lines() == [
        "Main pot, 1,200 (Ana, Ben, Cy): Ana wins 1,200 with three of a kind, aces.",
        "First side pot, 1,400 (Ben, Cy): Cy wins 1,400 with a pair of kings.",
    ]


def test_the_odd_chip_goes_left_of_the_button():
    lines = "Blinds 25 50; Smallest chip 25; Ana 900; Ben 500; Cy 500; Cy all in; Ana folds; Ben calls" + RIVER
    assert stacks(play(lines + "Ben has Ks Kd; Cy has Kc Kh")) == {"Ana": 875, "Ben": 525, "Cy": 500}


def test_the_big_blind_is_paid_before_its_ante():
    answer = play("Blinds 500 1000, big blind ante 1000; Ana 9000; Ben 1400; Cy 9000; All call")
    assert answer.pots[0].amount == 340000


def test_a_showdown_needs_the_cards_or_a_muck():
    lines = "Blinds 1 2; Ana 50; Ben 50; Ana all in; Ben calls" + RIVER + "Ana shows 3c 4d"
    assert (play(lines).status, play(lines).shares) == ("to show", [])
    assert "Ben's cards" in play(lines).summary
    assert stacks(play(lines + "; Ben mucks")) == {"Ana": 100, "Ben": 0}


def test_a_phones_capitals_quotes_and_suits_change_nothing():
    typed = "BLINDS: 100/200.;ana 9k, BEN 9,000; cy 9000 ;;Everyone Calls!;flop A♥️10♦️ 7C;Ana says ‘Bet 600’. # hm"
    assert [action.lower() for _, action in play(typed).play] == [
        a.lower() for _, a in play(FLOP + "Ana bets 600").play
    ]


@pytest.mark.parametrize(
    ("typed", "at", "expected"),
    [
        ("Ana chekcs", "chekcs", 'Try "Ana checks"'),
        ("Anna checks", "Anna", "Ana, Ben, Cy"),
        ("Ana pushes", "", "an amount"),
        ("Ana pushes 9000", "9000", "at most the 8,800"),
        ("Ana pushes 2 500 chips", "2 500", "each chip"),
        ("Ana pushes 100,25", "100,25", "an amount"),
        ("Ana bets 0", "0", "above 0"),
        ("Ana 600", "Ana", '"says" or "pushes"'),
        ("Ana has Ah Kd", "Ah", "already out"),
        ("Ana has Kx Kd", "Kx", "a card"),
        ("River 2s", "River", "the turn"),
        ("Dealer sneezes", "sneezes", 'Try "Dealer exposes'),
        ("Floor binds", "binds", "nothing to decide"),
    ],
)
def test_a_mistake_gets_its_line_a_caret_and_what_was_expected(typed, at, expected):
    with pytest.raises(FloorcallError) as error:
        play(FLOP + typed)
    cause, line, caret = str(error.value).split("\n")
    assert cause.startswith("hand:7: ") and expected in cause
    assert caret.index("^") == (line.index(at) if at else len(line) + 1)


def test_any_run_of_lines_keeps_every_chip_or_is_a_mistake():
    chance, ends = random.Random(1), set()
    moves = [
        "folds",
        "checks",
        "calls",
        "calls",
        "all in",
        "raises",
        "bets 250 unnoticed",
        "pushes 300",
        "mucks",
        "pushes a 500 chip",
        "pushes 100 100 then 100",
        "checks then raises",
        "bets 5",
    ]
    incidents = ["is away", "leaves", "is back", "runs out of time", "touches the deck", "shows the hand"]
    others = [
        "Flop Ah 10d 7c",
        "Turn 2s",
        "River 9h",
        "All call",
        "Floor binds",
        "Floor frees",
        "Floor kills",
        "Dealer gives Cy 1 card",
        "Ana has 3c 3d",
        "Ben has 4c 4d",
        "Cy has 4h 4s",
        "Dealer misses the burn",
    ]
    for _ in range(60):
        chips = {name: chance.choice([50, 150, 700, 3000]) for name in ("Ana", "Ben", "Cy")}
        lines = chance.choice(["", "Game limit;", "Game pot limit;", "Ante 25;", "BB ante 200;"]) + "Blinds 100 200"
        lines += "".join(f"; {name} {stack}" for name, stack in chips.items())
        house = chance.choice(HOUSES)
        for _ in range(40):
            move = chance.choice(incidents if chance.random() < 0.1 else moves)
            line = chance.choice([chance.choice(others), f"{chance.choice(list(chips))} {move}"])
            try:
                answer = play(f"{lines}; {line}", house)
            except FloorcallError:
                continue
            if answer.status in ("asks", "void"):
                continue
            if not answer.unplayed_from:
                lines += f"; {line}"
            ends.add(answer.status)
            assert min(answer.stacks.values()) >= 0, lines
            assert answer.status != "finished" or sum(stacks(answer).values()) == sum(chips.values()), lines
    assert ends >= {"finished", "to act", "to deal", "floor decides"}


def test_a_mistake_keeps_its_place_as_fields():
    with pytest.raises(MistypedHandError) as raised:
        play("Blinds 100 lots")
    error = raised.value
    assert (error.file, error.line) == ("hand", 1)
    assert error.cause.startswith("expected an amount")
    assert error.pointer == "  Blinds 100 lots\n             ^"


def test_a_pot_waits_for_every_hand_and_street_that_decides_it():
    answer = play(DEAL + "Cy all in; Ana calls; Ben calls; Flop Ah 10d 7c; Turn; River 9h; Ana shows As Ad; Cy mucks")
    assert (answer.status, answer.missing_hands, answer.missing_streets) == ("to show", ["Ben"], ["turn"])
    assert answer.summary.endswith("add Ben's cards, the cards of the turn.")
    assert not answer.shares
