"""The director's procedures, each held to its book."""

import re
from collections import Counter
from datetime import date

import pytest
from support.seasons import league, live, ok

from auditor.league.actions.keeping import kept_rulings
from auditor.league.actions.penalties import give_penalty, penalties_of
from auditor.league.journal import Penalty
from auditor.league.opening import change_league, open_league
from auditor.league.undoing import void
from auditor.live.passing_on import Words
from auditor.live.procedures.blinds import Positions, blinds_now, move_on
from auditor.live.procedures.chip_race import DECK, chip_race, deal_race, most_odd_chips
from auditor.live.procedures.moving import Table, balance, break_table, draw_free_seats
from auditor.live.procedures.penalties import Given, choices, next_penalty, penalty_advice
from auditor.live.procedures.seat_draw import draw_tables, seat_draw
from auditor.rules.loading import site_rules
from dashboard.live.director import blinds, chips, seats
from dashboard.live.taps import Taps

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed"]
TDA = site_rules("tda")


def words(advice):
    return " ".join([advice.headline, *advice.detail])


@pytest.fixture
def answer(monkeypatch):
    """What a question shows after these taps."""
    shown = []
    for page in (blinds, chips, seats):
        monkeypatch.setattr(page, "show", shown.append)
    monkeypatch.setattr(seats, "seed", lambda: "fixed")

    def after(ask, rules, tapped):
        taps = Taps(tapped.split("|") if tapped else [], site_rules(rules))
        ask(taps)
        assert taps.is_latest
        return shown.pop()

    return after


@pytest.mark.parametrize(
    ("rules", "left", "expected"),
    [
        ("tda", "12345", "Small blind: Cy. Big blind: Di. Button: Ben."),
        ("ppt", "2345", "Small blind: Cy. Big blind: Di. Button: Ben."),
        ("ppt", "1345", "Small blind: Cy. Big blind: Di. The button is dead: Ana deals, and acts last."),
        ("lvpl", "1245", "There is no small blind. Big blind: Di. Button: Ben."),
        ("tda", "145", "There is no small blind. Big blind: Di. The button is dead: Ana deals, and acts last."),
        ("tda", "1235", "Small blind: Cy. Big blind: Ed. Button: Ben."),
        ("classic", "1245", "Small blind: Di. Big blind: Ed. Button: Ben."),
        ("classic", "1345", "Small blind: Di. Big blind: Ed. Button: Cy."),
        ("home-game", "23", "Button and small blind: Cy. Big blind: Ben."),
        ("home-game", "13", "Button and small blind: Cy. Big blind: Ana."),
        ("home-game", "12", "Button and small blind: Ben. Big blind: Ana."),
        ("classic", "23", "Button and small blind: Cy. Big blind: Ben."),
        ("tda", "4", "Nobody posts: there are no longer two players at this table."),
    ],
)
def test_the_blinds_after_a_bust_out(rules, left, expected):
    players = {int(seat): NAMES[int(seat) - 1] for seat in left}
    assert words(blinds_now(players, Positions(1, 2, 3), site_rules(rules))) == expected


def test_the_deal_stays_for_the_hand_after_a_dead_small_blind(answer):
    assert move_on(Positions(2, 3, 4), [1, 2, 4, 5], TDA) == Positions(3, 4, 5)
    advice = answer(blinds.ask, "lvpl", "4|No small blind|Nobody")
    assert advice.detail == ["The button is dead: the old button deals, and acts last."]
    assert advice.rule.source == "lvpl rule 26"


def test_heads_up_the_blinds_change_places(answer):
    expected = "Button and small blind: the old big blind. Big blind: the old button."
    assert answer(blinds.ask, "tda", "2|Nobody").headline == expected


def test_a_seat_draw_is_even_and_depends_only_on_its_seed():
    field = [f"P{number}" for number in range(19)]
    tables = draw_tables(field, 9, "a")
    assert [len(table) for table in tables] == [7, 6, 6]
    assert sorted(name for table in tables for name in table) == sorted(field)
    assert tables == draw_tables(field[::-1], 9, "a") != draw_tables(field, 9, "b")
    assert "picks a chair" in seat_draw(NAMES, 9, "a", site_rules("ppt")).headline


def test_every_order_of_seats_is_as_likely():
    orders = Counter(tuple(draw_tables(NAMES[:3], 9, str(seed))[0]) for seed in range(3000))
    assert len(orders) == 6
    assert all(430 < count < 570 for count in orders.values())


@pytest.mark.parametrize(
    ("rules", "free", "headline", "first_hand"),
    [
        ("tda", {1, 5, 8}, "The fuller table's next big blind moves to seat 5.", "posts the big blind"),
        ("tda", {1, 4, 8}, "The fuller table's next big blind moves to seat 8.", "plays at once"),
        ("tda", {3, 4}, "The fuller table's next big blind moves to seat 3.", "waits until the button has passed"),
        ("home-game", {1, 7}, "The fuller table's next big blind moves to seat 7.", "plays at once"),
        ("lvpl", {2, 5, 8}, "A player of the director's choice moves to seat 8.", "plays at once"),
        ("badger", {5, 8}, "A player of the director's choice moves to seat 5.", "posts the big blind"),
        ("ppt", {5, 8}, "Whoever draws the lowest card at the fuller table moves to seat 5.", "posts the big blind"),
    ],
)
def test_balancing(rules, free, headline, first_hand):
    advice = balance(9, Table(9, frozenset(free), last_small=2, last_big=4), site_rules(rules))
    assert (advice.headline, advice.detail[0]) == (headline, f"That player {first_hand}.")


def test_when_tables_need_balancing():
    six = Table(9, frozenset({7, 8, 9}), 1, 2)
    assert balance(7, six, TDA).headline.startswith("Nobody moves")
    assert "stops" not in words(balance(8, six, TDA))
    assert "stops" in words(balance(9, six, TDA))
    assert "No move is required" in words(balance(9, six, site_rules("badger")))


@pytest.mark.parametrize(
    ("rules", "seat", "first_hand"),
    [
        ("tda", 2, "has the button"),
        ("tda", 3, "waits until the button has passed"),
        ("tda", 4, "posts the small blind"),
        ("badger", 2, "waits until the button has passed"),
        ("badger", 4, "waits until the button has passed"),
        ("badger", 5, "posts the big blind"),
        ("badger", 6, "plays at once"),
        ("tda-2026", 3, "waits until the button has passed"),
        ("lvpl", 5, "waits until the button has passed"),
    ],
)
def test_a_player_from_a_broken_table(rules, seat, first_hand):
    advice = break_table(["Ana"], [Table(9, frozenset({seat}), 2, 4)], "a", site_rules(rules))
    assert advice.detail == [f"Ana to seat {seat}, and {first_hand}."]


def test_since_2026_a_dead_button_skips_ahead_to_newcomers():
    table, tda_2026 = Table(9, frozenset({2, 3, 4}), 2, 5), site_rules("tda-2026")
    assert words(break_table(NAMES[:3], [table], "a", TDA)).count("waits") == 2
    first_hands = re.findall(r"seat \d, and (.*?)\.", words(break_table(NAMES[:3], [table], "a", tda_2026)))
    assert first_hands == ["plays at once", "plays at once", "has the button"]
    assert "seat 4, and has the button" in words(break_table(NAMES[:3], [table], "a", tda_2026))


def test_a_lone_player_does_not_keep_a_newcomer_waiting():
    table = Table(4, frozenset({1, 2, 3}))
    assert balance(4, table, site_rules("lvpl")).detail[0] == "That player plays at once."


@pytest.mark.parametrize(
    ("rules", "tapped", "expected"),
    [
        ("tda", "9|9|4|That is all", "Nobody moves"),
        ("tda", "9|9|4|7|That is all|3", "moves to seat 4. That player posts the big blind."),
        ("tda", "9|9|2|3|That is all|4|2", "moves to seat 2. That player has the button."),
        ("tda", "9|9|9|1|That is all|2|8", "moves to seat 9. That player waits"),
        ("lvpl", "9|9|4|7|That is all|3", "take whoever is 2 seats left of the next big blind."),
    ],
)
def test_balancing_asks_only_for_what_it_needs(answer, rules, tapped, expected):
    assert expected in words(answer(seats.ask_balance, rules, tapped))


def test_breaking_a_table():
    tables = [Table(9, frozenset({3, 4, 5, 6}), 1, 2), Table(9, frozenset({8, 9}), 1, 2)]
    lvpl = site_rules("lvpl")
    for seed in map(str, range(20)):
        places = draw_free_seats(NAMES[:4], tables, seed, TDA)
        assert len(set(places.values())) == 4
        assert Counter(table for table, _ in places.values()) == {0: 3, 1: 1}
        assert draw_free_seats(["Ana"], [Table(9, frozenset({3, 8}), 1, 2)], seed, lvpl)["Ana"] == (0, 8)
    assert words(break_table(NAMES[:4], tables[:1], "a", TDA)).count("posts the big blind") == 1
    assert "the highest deals" in words(break_table(NAMES[:2], tables[:1], "a", lvpl))
    assert "has 5 players, and the others have room for 4" in break_table(NAMES, tables[:1], "a", TDA).headline


def test_each_player_of_a_broken_table_is_as_likely_to_get_each_seat():
    tables = [Table(6, frozenset({3, 4})), Table(6, frozenset({5}))]
    places = Counter(draw_free_seats(NAMES[:3], tables, str(seed), TDA)["Ana"] for seed in range(900))
    assert len(places) == 3
    assert all(250 < count < 350 for count in places.values())


def test_the_home_game_draws_its_final_table_afresh(answer):
    advice = answer(seats.ask_break, "home-game", "1|Count them off|8")
    assert advice.detail[0].count("Player") == 8
    assert advice.rule.source == "home-game, on breaking tables"


@pytest.mark.parametrize(("odd", "prizes"), [("100", 0), ("110", 1), ("320", 1), ("321", 2), ("333", 2), ("000", 0)])
def test_a_race_rounds_to_the_nearest_chip(odd, prizes):
    odd_chips = dict(zip(NAMES, map(int, odd), strict=False))
    headline = chip_race(odd_chips, 2500, 10000, "a", TDA).headline
    assert {name for name in NAMES if name in headline} == set(list(deal_race(odd_chips, "a"))[:prizes])


def test_a_draw_says_who_drew_and_how_to_use_real_cards():
    race = chip_race({"Ana": 3, "Ben": 0, "Cy": 2, "Di": 1}, 2500, 10000, "a", TDA)
    assert race.headline.startswith("floorcall dealt the cards")
    assert race.detail[0].endswith("150, which rounds up to 2 chips of 100.")
    assert "Ana gets 3, Cy gets 2, Di gets 1. The 2 players with the highest cards" in race.detail[2]
    for draw in (seat_draw(NAMES, 9, "a", TDA), break_table(["Ana"], [Table(6, frozenset({3, 4}))], "a", TDA)):
        assert draw.detail[-1].startswith("floorcall drew this")


def test_a_race_goes_by_rank_then_suit_and_each_chip_has_one_chance():
    assert DECK[:5] == ["A♠", "A♥", "A♦", "A♣", "K♠"]
    firsts = Counter(next(iter(deal_race({"Ana": 3, "Ben": 1, "Cy": 0}, str(seed)))) for seed in range(1000))
    assert 700 < firsts["Ana"] == 1000 - firsts["Ben"] < 800
    assert (most_odd_chips(25, 100), most_odd_chips(10, 25)) == (3, 4)
    assert "One deck" in chip_race(dict.fromkeys(NAMES, 19), 25, 500, "a", TDA).headline


@pytest.mark.parametrize(
    ("rules", "tapped", "expected"),
    [
        ("tda", "", "The player gets a full stack."),
        ("home-game", "Level 4", "The player gets a full stack"),
        ("home-game", "A later one", "Entry has closed"),
        ("badger", "Level 1|Up to 10 minutes", "The player gets 9,600. That is 10,000 less 400. They post a big blind"),
        ("badger", "Level 1|Up to 20 minutes", "The player gets 9,200."),
        ("badger", "Level 1|Later", "Entry has closed"),
        ("badger", "A later one", "Entry has closed"),
        ("lvpl", "Level 1|75", "The player gets 4,925."),
        ("lvpl", "Level 1|0", "The player gets a full stack of 5,000."),
        ("lvpl", "A later one|25", "The player gets 3,350. That is 5,000 less 1,650, rounded down to chips of 25."),
    ],
)
def test_a_late_stack(answer, rules, tapped, expected):
    assert words(answer(chips.ask_late, rules, tapped)).startswith(expected)


@pytest.mark.parametrize(
    ("rules", "offence", "earlier", "expected"),
    [
        ("badger", "acting out of turn", [], "a warning"),
        ("badger", "acting out of turn", ["a warning"], "one hand away"),
        ("badger", "cheating", [], "disqualification"),
        ("lvpl", "showing cards", ["20 minutes away", "a warning"], "30 minutes away"),
        ("badger", "chip dumping", [], "disqualification"),
        ("badger", "gambling", [], "a warning"),
        ("lvpl", "touching the deck", ["one hand away"], "one hand away"),
        ("lvpl", "dropping cards", [], "a warning"),
        ("lvpl", "dropping cards", ["a warning"], "one hand away"),
        ("lvpl", "dropping cards", ["a warning", "one hand away"], "10 minutes away"),
        ("tda", "touching the deck", [], "a warning"),
        ("lvpl", "gambling", [], "disqualification"),
        ("tda", "abuse", ["two rounds away"], "disqualification"),
        ("tda", "abuse", ["disqualification"], "disqualification"),
        ("tda-2026", "abuse", ["two rounds away"], "lost chips"),
    ],
)
def test_a_repeat_gets_the_next_penalty(rules, offence, earlier, expected):
    record = [Given("other conduct", "two rounds away"), *(Given(offence, each) for each in earlier)]
    assert next_penalty(offence, record, site_rules(rules)).penalty == expected
    assert choices(offence, record, site_rules(rules))[0] == expected


def test_only_a_penalty_that_the_book_fixes_is_called_the_rule():
    fixed = penalty_advice("Ana", "touching the deck", [], site_rules("lvpl"))
    assert (fixed.headline, fixed.rule.source) == ("The rule for Ana: one hand away.", "lvpl rule 32")
    assert penalty_advice("Ana", "touching the deck", [], TDA).headline.endswith("The director decides.")


def test_a_record_that_is_hidden_is_not_called_empty():
    assert "nothing" in words(penalty_advice("Ana", "abuse", [], TDA))
    assert "nothing" not in words(penalty_advice("Ana", "abuse", None, TDA))


def test_a_penalty_needs_no_game_counts_each_time_outlasts_a_restore_and_can_be_removed(here):
    league("points = [3, 1]")
    live("2025-02-28", "Ana Ben")
    night, warning = date(2025, 3, 7), Penalty(player="Ana", offence="abuse", penalty="a warning")
    for _ in range(2):
        with change_league() as opened:
            give_penalty(opened, night, warning, Words(headline="Ana: a warning for abuse."))
    ok("backup", "league.zip")
    ok("restore", "league.zip", "--db", "restored.duckdb")
    with change_league(here / "restored.duckdb") as opened:
        assert (penalties_of(opened, night), penalties_of(opened, date(2025, 2, 28))) == ([warning, warning], [])
        void(opened, numbers=[kept_rulings(opened)[0].number])
    with open_league(here / "restored.duckdb") as opened:
        assert penalties_of(opened, night) == [warning]
