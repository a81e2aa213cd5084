"""A night of several games says which each hand was, and speaks of each in its own words."""

import re
from collections import Counter

import pytest
from support.cli import floorcall, write
from support.hands import findings
from support.rotations import HOLDEM, NO_LIMIT, RAZZ, Rotation
from support.stud import Stud

from auditor import audit
from auditor.checks.hand.winners import how_hands_rank
from auditor.engine.variants import VARIANTS
from auditor.league.opening import open_league
from auditor.stats.by_game import statistics_of
from auditor.stats.filters import Filter, count_hands
from auditor.stats.hand_search import Search, search_hands
from auditor.verdict import Verdict
from auditor.views.highlights import highlights
from auditor.views.night import night_report
from auditor.views.night_charts import listed_hands
from auditor.views.replayer import replayer_hand

NAMES = ["Fixed-limit hold'em", "Razz, lowest hand wins", "Razz, lowest hand wins", "No-limit hold'em"]


def stored(folder, night):
    audit(write(folder / "log.txt", night.stars), db=folder / "db")
    return folder / "db"


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    night = Rotation("8-Game").round(HOLDEM).round(RAZZ, 2).round(NO_LIMIT)
    return stored(tmp_path_factory.mktemp("mixed"), night)


@pytest.fixture
def mixed(database):
    with open_league(database) as league:
        yield league


def test_every_list_names_each_hands_game(mixed):
    listed = listed_hands(mixed, list(mixed.logged_games))
    assert [hand.dealt for hand in listed] == NAMES
    found = search_hands(mixed, Search(), private=False).hands
    assert [(hand.dealt, hand.hole_cards) for hand in found] == list(zip(NAMES, [2, 7, 7, 2], strict=True))
    assert [hand.dealt for hand in search_hands(mixed, Search(number=found[1].number), private=False).hands] == [
        NAMES[1]
    ]
    pot = highlights(mixed, mixed.games)[0]
    assert pot.dealt == {hand.hand_key: hand.dealt for hand in listed}[pot.hand_key]
    assert pot.text.startswith("won a pot of ")


def test_the_night_says_which_games_were_dealt(mixed):
    (game,) = night_report(mixed, mixed.games).games
    assert game.dealt == "Games dealt: fixed-limit hold'em (1 hand), razz (2 hands) and no-limit hold'em (1 hand)."
    assert (count_hands(mixed, Filter(game="razz")), count_hands(mixed, Filter())) == (2, 4)


@pytest.mark.parametrize(("game", "said"), [(NO_LIMIT, ""), (RAZZ, "Game dealt: razz (2 hands).")])
def test_a_nights_only_game_is_not_repeated_for_each_hand(tmp_path, game, said):
    with open_league(stored(tmp_path, Rotation().round(game, 2))) as league:
        assert [hand.dealt for hand in listed_hands(league, list(league.logged_games))] == ["", ""]
        assert night_report(league, league.games).games[0].dealt == said


def test_a_heading_labels_its_stakes_and_names_its_zone(mixed):
    rows = mixed.database.rows("FROM hands ORDER BY ordinal")
    headings = [replayer_hand(mixed, row, private=False).about.split(" · ") for row in rows]
    stakes = ["bets 100/200, blinds 50/100", "bets 100/200", "bets 100/200", "blinds 50/100"]
    assert [parts[-1] for parts in headings] == stakes
    assert re.search(r"\d\d:\d\d [A-Z]", headings[0][0])


@pytest.mark.parametrize("game", [name for name, variant in VARIANTS.items() if variant.hands_change])
def test_stud_and_draw_have_no_statistic_of_a_flop_game(game):
    words = " ".join(f"{each.group} {each.title} {each.meaning}" for each in statistics_of(game).values())
    assert not re.search("flop|river|c-bet", words)
    assert ("blind" in words) == VARIANTS[game].has_blinds


def test_a_razz_players_figures_are_in_the_words_of_razz(database):
    said = floorcall("stats", "--player", "Ana", "--variant", "razz", "--db", database).out
    assert "Raises on third street" in said
    assert "Small bets per 100 hands" in said
    assert not re.search("flop|blind", said)


@pytest.mark.parametrize("game", VARIANTS)
def test_a_game_that_ranks_hands_its_own_way_says_how(game):
    is_usual = game in ("holdem", "pineapple", "stud", "draw5")
    assert how_hands_rank(VARIANTS[game]).startswith(f"In {VARIANTS[game].title}, ") != is_usual


def test_short_deck_names_the_hands_that_change_places():
    said = how_hands_rank(VARIANTS["short-deck"].with_trips_over_straights)
    assert "a flush beats a full house, and three of a kind beats a straight" in said


def test_a_wrong_bring_in_names_its_cards_in_words_and_says_that_the_pot_stands():
    (finding,) = findings(Stud().bring_in("Ben").fold("Cy", "Ana").win("Ben"))
    assert "showing the king of diamonds. Ana had the lowest card, the two of clubs" in finding.message
    assert "the pot stands" in finding.advice


@pytest.mark.parametrize(
    ("states", "text"),
    [
        ({"violating": 1}, "The only hand broke a rule."),
        ({"violating": 3}, "All 3 hands broke a rule."),
        ({"violating": 1, "unverified": 1}, "1 of 2 hands broke a rule. 1 could not be fully checked."),
        ({"unverified": 1}, "No violation in 1 hand, but it could not be fully checked."),
        ({"unverified": 2}, "No violation in 2 hands, but none could be fully checked."),
    ],
)
def test_a_verdict_counts_no_zero(states, text):
    assert Verdict.of(Counter(states), (), Counter()).text == text
