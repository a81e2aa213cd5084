"""Where the houses differ, and the examples that their books work through."""

import pytest
from support import hands
from support.game_cases import FIVE, THREE, cash, host_adds, moved, two_tables
from support.games import Night, codes, findings, violations
from support.hands import deal, pokernow_log

DEAD_BUTTON_HOUSES = ("tda", "lvpl", "home-game", "badger", "ppt")
BADGER_LEVELS = [
    (20, 200, 400, 0),
    (20, 300, 600, 0),
    (20, 400, 800, 5),
    (30, 500, 1000, 0),
    (25, 1000, 2000, 5),
    (30, 2000, 4000, 0),
    (25, 4000, 8000, 5),
    (30, 5000, 10000, 0),
    (25, 10000, 20000, 0),
    (30, 20000, 40000, 0),
    (30, 40000, 80000, 0),
]


def at(house, players=FIVE):
    """A tournament that starts as the house's book says."""
    return Night(players, 10000, blinds=(200, 400)) if house == "badger" else Night(players)


def three(**options):
    return deal({"Ana": 5000, "Ben": 5000, "Cy": 5000}, **options)


# ---- One hand


def short_opening_bet(called_to):
    hand = deal(Ana=140, Ben=5000, Cy=5000).limp().flop().all_in("Ana").call("Ben", "Cy", to=called_to).showdown()
    return hand.win("Ana", 420).win("Ben") if called_to > 40 else hand.win("Ana")


def five_bets():
    hand = deal(Ana=5000, Ben=5000, limit="Limit", tournament=None)
    for player, total in (("Ben", 200), ("Ana", 300), ("Ben", 400), ("Ana", 500)):
        hand.raise_to(player, total)
    return hand.fold("Ben").win("Ana")


def all_in_on_the_river():
    hand = three().fold("Cy").call("Ana").check("Ben").flop().check("Ana", "Ben").turn().check("Ana", "Ben")
    return hand.river().all_in("Ana", "Ben")


ONE_HAND = {
    "short bet, called as it is": (short_opening_bet(40), "lvpl", "badger", "betting.wrong-call"),
    "short bet, called in full": (short_opening_bet(100), "badger", "lvpl", "betting.wrong-call"),
    "five bets heads-up": (five_bets(), "home-game", "classic", "betting.over-cap"),
    "straddle": (three().post("Cy", "straddle").fold("Ana", "Ben").win("Cy"), "classic", "lvpl", "blinds.straddle"),
    "rake": (three(tournament=None).limp().showdown().rake(10).win("Ana"), "classic", "home-game", "pot.rake"),
    "rake in a league": (three(tournament=None).limp().showdown().rake(10).win("Ana"), "ppt", "lvpl", "pot.rake"),
    "rabbit hunt": (
        pokernow_log([*three().fold("Cy", "Ana").win("Ben").entries, "Undealt cards:  [2♣, 7♦, 9♥, J♠, 3♠]"]),
        "pokernow",
        "lvpl",
        "cards.rabbit-hunt",
    ),
    "order of showing": (
        three().limp().check_down().show("Ben").show("Ana").show("Cy").win("Ana"),
        "lvpl",
        "classic",
        "cards.shown-out-of-order",
    ),
    "all-in hand hidden": (
        all_in_on_the_river().show("Ana").muck("Ben").win("Ana"),
        "pokerstars",
        "lvpl",
        "cards.all-in-not-shown",
    ),
}


@pytest.mark.parametrize(("hand", "passes", "fails", "code"), ONE_HAND.values(), ids=ONE_HAND)
def test_a_hand_passes_in_one_house_and_fails_in_another(hand, passes, fails, code):
    assert hands.violations(hand, passes) == []
    assert set(hands.violations(hand, fails)) == {code}


@pytest.mark.parametrize("house", [*DEAD_BUTTON_HOUSES, "classic"])
def test_every_house_gives_the_odd_chip_to_the_left_of_the_button(house):
    def split(**shares):
        hand = three(blinds=(25, 50)).call("Cy").fold("Ana").check("Ben")
        return hand.showdown(Ben="Ah Kd", Cy="Ad Kh").pay(**shares)

    assert hands.violations(split(Ben=63, Cy=62), house) == []
    assert hands.violations(split(Ben=62, Cy=63), house) == ["pot.odd-chip"]


# ---- A whole game


def limit_cash(game="Hold'em", blinds=(0.15, 0.25)):
    return cash(stack=10, blinds=blinds, options={"game": game, "limit": "Limit", "sign": "$"})


def newcomer(house, seat, **positions):
    """Into the second hand, in which seats 3, 5 and 7 would have had the button and the blinds."""
    return at(house, FIVE[:4]).play().seat("Ed", seat, 9600 if house == "badger" else 5000).play(**positions).stars


WHOLE_GAME = {
    "limit Omaha": (limit_cash("Omaha").play().stars, "home-game", "classic", "betting.game-not-allowed"),
    "pot-limit hold'em": (
        Night(options={"limit": "Pot Limit"}).play().stars,
        "classic",
        "home-game",
        "betting.game-not-allowed",
    ),
    "starting stack": (Night(stack=10000).play(2).now, "ppt", "lvpl", "tournament.starting-stack"),
    "first blinds": (Night(stack=10000).play(2).now, "ppt", "badger", "tournament.wrong-level"),
    "equal stacks": (Night(Di=6000).play(2).now, "classic", "ppt", "tournament.unequal-stacks"),
    "short level": (Night().play(10).raise_blinds(50, 100).play().now, "ppt", "lvpl", "tournament.level-early"),
    "long level": (Night().play(20).now, "home-game", "lvpl", "tournament.level-late"),
    "absent player": (
        Night().play(4).remove("Di").play(3).seat("Di", 7, 5000).play(button="Ana").now,
        "pokernow",
        "lvpl",
        "blinds.absent-dealt-out",
    ),
    "moved into the big blind": (newcomer("ppt", 6), "ppt", "lvpl", "blinds.newcomer-too-soon"),
    "who is moved": (moved("Ana"), "ppt", "home-game", "tournament.wrong-player-moved"),
    "tables two apart": (two_tables(5, 3), "home-game", "ppt", "tournament.unbalanced"),
}


@pytest.mark.parametrize(("log", "passes", "fails", "code"), WHOLE_GAME.values(), ids=WHOLE_GAME)
def test_a_game_passes_in_one_house_and_fails_in_another(log, passes, fails, code):
    assert violations(log, passes) == []
    assert violations(log, fails) == [code]


def test_home_game_adds_chips_only_between_hands():
    def said(log, **settings):
        return violations(log, "home-game", cash_games=(), cash_levels=(), **settings)

    assert said(host_adds(in_hand=False)) == []
    assert said(host_adds(in_hand=True)) == ["stacks.changed-during-hand"]
    assert said(host_adds(in_hand=True), chips_added_during_hand="allow") == []


@pytest.mark.parametrize(
    ("minutes", "blinds", "expected"),
    [
        (120, (0.25, 0.5), []),
        (90, (0.25, 0.5), ["tournament.level-early"]),
        (120, (0.5, 1), ["tournament.wrong-level"]),
    ],
)
def test_home_game_raises_its_cash_limits_after_two_hours(minutes, blinds, expected):
    night = limit_cash().play(2).wait(minutes - 2).raise_blinds(*blinds).play(2)
    assert codes(night.now, "home-game") == expected
    assert codes(night.now, "classic") == []


# ---- The button. Ana has it, Ben is the small blind and Cy the big blind, and then one of them busts.


@pytest.mark.parametrize("house", DEAD_BUTTON_HOUSES)
@pytest.mark.parametrize("site", ["stars", "now"])
def test_the_dead_button(house, site):
    button_out = at(house).bust("Ana", "Ed").play(3)
    small_out = at(house).bust("Ben", "Ed").play(button=3, small="Cy", big="Di").play(2)
    big_out = at(house).bust("Cy", "Ed").play(button="Ben", big="Di").play(button=5, small="Di", big="Ed").play()
    assert [codes(getattr(night, site), house) for night in (button_out, small_out, big_out)] == [[], [], []]


@pytest.mark.parametrize("house", DEAD_BUTTON_HOUSES)
@pytest.mark.parametrize("loser", ["Ben", "Cy"])
def test_a_moving_button_lets_someone_off_the_big_blind(house, loser):
    log = at(house).bust(loser, "Ed").play(3).stars
    assert codes(log, house) == ["blinds.big-blind-skipped"]
    assert codes(log, "classic") == []


def test_classic_has_no_dead_button_and_no_dead_small_blind():
    small_out = Night(FIVE).bust("Ben", "Ed").play(button=3, small="Cy", big="Di").play()
    big_out = Night(FIVE).bust("Cy", "Ed").play(button="Ben", big="Di").play(button=5, small="Di", big="Ed")
    assert codes(small_out.now, "classic") == ["blinds.wrong-move"]
    assert codes(big_out.now, "classic") == ["blinds.dead-small-blind"]


@pytest.mark.parametrize("house", DEAD_BUTTON_HOUSES)
@pytest.mark.parametrize(
    ("loser", "button", "big_blind", "otherwise"),
    [
        ("Ana", "Cy", "Ben", "blinds.big-blind-twice"),
        ("Ben", "Cy", "Ana", "blinds.big-blind-twice"),
        ("Cy", "Ben", "Ana", "blinds.big-blind-skipped"),
    ],
)
def test_the_three_ways_to_heads_up(house, loser, button, big_blind, otherwise):
    assert codes(at(house, THREE).bust(loser, button).play(button=button).play(2).now, house) == []
    assert codes(at(house, THREE).bust(loser, button).play(button=big_blind).play(2).now, house) == [otherwise]


def test_home_game_says_that_pokernow_allowed_the_second_big_blind():
    log = Night(THREE).bust("Ana", "Ben").play(2).now
    (at_home,), (on_site,) = findings(log, "home-game"), findings(log)
    assert (at_home.code, at_home.severity, at_home.player) == ("blinds.big-blind-twice", "violation", "Cy")
    assert "The site allowed this: PokerNow" in at_home.message
    assert (on_site.code, on_site.severity) == ("blinds.big-blind-twice", "note")


@pytest.mark.parametrize("house", ["lvpl", "home-game"])
def test_merged_tables_may_draw_for_the_button_again(house):
    merged = Night().play().seat("Ed", 8, 5000).seat("Flo", 9, 5000)
    assert codes(merged.play(button="Ed").play(2).stars, house) == []


def test_badger_deals_a_newcomer_into_the_big_blind_but_not_onto_the_button():
    assert codes(newcomer("badger", 6), "badger") == []
    assert codes(
        newcomer("badger", 2, button="Ed", small="Ben", big="Cy"),
        "badger",
        late_entry=(),
        starting_stack=0,
        button="moving",
    ) == ["tournament.table-missing", "blinds.newcomer-too-soon"]


# ---- Levels


def badger_night(levels):
    night = Night(stack=1_000_000, blinds=(200, 400))
    for number, (minutes, small, big, rest) in enumerate(levels):
        (night.raise_blinds(small, big) if number else night).play(2).wait(minutes - 3).play().wait(rest)
    return codes(night.now, "badger", starting_stack=0)


def test_badgers_whole_schedule():
    assert badger_night(BADGER_LEVELS) == []


@pytest.mark.parametrize("index", range(1, len(BADGER_LEVELS) - 1))
def test_badger_skips_no_level_and_shortens_none(index):
    before, (minutes, small, big, _), after = BADGER_LEVELS[:index], BADGER_LEVELS[index], BADGER_LEVELS[index + 1 :]
    assert badger_night(before + after) == ["tournament.wrong-level"]
    assert badger_night([*before, (minutes - 9, small, big, 0), *after]) == ["tournament.level-early"]


def test_a_double_header_has_levels_of_13_minutes():
    log = Night().play(13).raise_blinds(50, 100).play().now
    assert codes(log, "lvpl", level_minutes=13) == []
    assert codes(log, "lvpl") == ["tournament.level-early"]


# ---- Late entries


def late(house, stack, *, hands_played=5, levels=(), seat=8):
    """After one hand more than whole orbits, seat 6 is the big blind and seat 8 is behind it."""
    night = at(house, FIVE[:4]).play(hands_played)
    for blinds in levels:
        night.wait(15).raise_blinds(*blinds).play(4)
    return codes(night.buy_in("Ed", seat, stack).play(2).now, house)


@pytest.mark.parametrize(
    ("stack", "hands_played", "seat", "legal"),
    [
        (9600, 9, 6, True),
        (10000, 9, 6, False),
        (9200, 9, 6, False),
        (9600, 9, 8, False),
        (9200, 13, 6, True),
        (9600, 13, 6, False),
    ],
)
def test_badger_takes_a_big_blind_for_every_ten_minutes_and_has_one_posted(stack, hands_played, seat, legal):
    assert late("badger", stack, hands_played=hands_played, seat=seat) == ([] if legal else ["tournament.late-entry"])


def test_badger_seats_nobody_after_the_first_level():
    assert late("badger", 9200, levels=[(300, 600)], seat=6) == ["tournament.late-entry"]
    assert late("home-game", 5000, levels=[(300, 600)], seat=6) == []


@pytest.mark.parametrize(
    ("stack", "levels", "legal"),
    [
        (4925, [], True),
        (5025, [], False),
        (3325, [(50, 100)], True),
        (3350, [(50, 100)], True),
        (5000, [(50, 100)], False),
    ],
)
def test_lvpl_blinds_a_late_player_in_and_later_takes_a_third(stack, levels, legal):
    assert late("lvpl", stack, levels=levels) == ([] if legal else ["tournament.late-entry"])


def test_home_game_is_open_until_the_fourth_level_ends():
    levels = [(50, 100), (75, 150), (100, 200), (150, 300)]
    assert late("home-game", 5000, levels=levels[:3]) == []
    assert late("home-game", 5000, levels=levels) == ["tournament.late-entry"]
    assert late("ppt", 5000, levels=levels) == []


@pytest.mark.parametrize(("hands_played", "code"), [(1, "tournament.unknown-arrival"), (5, "tournament.late-entry")])
def test_a_full_stack_may_be_from_another_table_until_the_blinds_have_gone_round(hands_played, code):
    assert codes(at("badger", FIVE[:4]).play(hands_played).seat("Ed", 6, 10000).play().stars, "badger") == [code]
