from fractions import Fraction
from math import comb
from shutil import copy

import pytest
from support.rigged_games import GIVER, TAKER, dumping, soft_play, stacked_boards, stacked_holes, store_game

from auditor.engine.ranking import high_hand
from auditor.league.league import League
from auditor.league.league_file import league_path
from auditor.stats.fair_play import chance_range
from auditor.stats.fair_play_deal import check_deal
from auditor.stats.fair_play_pairs import check_pairs
from auditor.store.database import reading, writing
from tools.simulation import REGULARS
from tools.simulation.players import HOLDEM


def ask(question, database, **options):
    with reading(database) as opened:
        return question(League(opened), **options)


@pytest.fixture(scope="module")
def fair(tmp_path_factory):
    """Each table has a maniac, a rock and a calling station."""
    return [store_game(tmp_path_factory.mktemp("fair"), seed, 400, players=REGULARS[:5]) for seed in range(3)]


@pytest.mark.parametrize(("tries", "chance"), [(20, Fraction(1, 2)), (300, Fraction(1, 17)), (90, Fraction(9, 10))])
def test_the_range_is_the_narrowest_whose_tails_are_as_rare_as_asked(tries, chance):
    masses = [comb(tries, k) * chance**k * (1 - chance) ** (tries - k) for k in range(tries + 1)]
    least, most = chance_range(tries, float(chance), 0.001)
    assert sum(masses[:least]) <= 0.001 < sum(masses[: least + 1])
    assert sum(masses[most + 1 :]) <= 0.001 < sum(masses[most:])


def test_fair_games_give_no_signal(fair):
    for database in fair:
        deal, pairs = ask(check_deal, database, private=True), ask(check_pairs, database)
        assert all([deal.flops, deal.hole_cards, pairs.compared])
        assert (deal.signals, pairs.signals) == ([], [])
    assert any(ask(check_deal, database).favourites for database in fair)


def test_too_little_data_gives_no_answer(tmp_path):
    for database in (tmp_path / "empty.duckdb", store_game(tmp_path, 1, 20)):
        assert ask(check_deal, database, private=True).checks == []
        assert ask(check_pairs, database) == (0, [])


def test_a_visitors_figures_do_not_depend_on_unshown_cards(fair, tmp_path):
    copy(fair[0], changed := tmp_path / "changed.duckdb")
    with writing(changed) as database:
        database.run("UPDATE seats SET cards = 'As Ah' WHERE NOT shown")
    assert ask(check_deal, changed) == ask(check_deal, fair[0])
    assert ask(check_deal, changed, private=True).signals


def test_a_season_has_only_its_own_games(fair, tmp_path):
    copy(fair[0], database := tmp_path / "league.duckdb")
    seasons = (f'[[seasons]]\nname = "{y}"\nstarts = {y}-01-01\nends = {y}-12-31\n' for y in (2024, 2025))
    league_path(database).write_text("\n".join(seasons))
    assert ask(check_deal, database, season="2025") == ask(check_deal, fair[0])
    assert (
        ask(check_deal, database, season="2024").flops_seen == ask(check_pairs, database, season="2024").compared == 0
    )


def test_a_chip_dumper_is_found_with_the_hands(tmp_path):
    database = store_game(tmp_path, 1, 400, dumping(0.15))
    [signal] = ask(check_pairs, database).signals
    assert signal[:3] == ("dumping", GIVER, TAKER)
    with reading(database) as opened:
        for example in signal.hands:
            assert opened.column("SELECT player FROM seats WHERE hand = $hand AND net > 0", hand=example.hand) == [
                TAKER
            ]
    assert len(signal.hands) == 8


def test_soft_play_is_found(tmp_path):
    [signal] = ask(check_pairs, store_game(tmp_path, 1, 900, soft_play(), REGULARS[:5])).signals
    assert (signal.kind, {signal.one, signal.other}, signal.seen) == ("soft play", {GIVER, TAKER}, signal.tries)


def test_stacked_hole_cards_are_found_by_the_organiser_alone(tmp_path):
    database = store_game(tmp_path, 1, 200, stacked_holes(0.2))
    assert [check.label for check in ask(check_deal, database, private=True).signals] == [f"{TAKER}: a pocket pair"]
    assert ask(check_deal, database).hole_cards == []


def test_a_deck_that_keeps_aces_off_the_board_is_found(tmp_path):
    cheat = stacked_boards(lambda board, _: not any(card[0] == "A" for card in board))
    assert [check.label for check in ask(check_deal, store_game(tmp_path, 1, 200, cheat)).signals] == ["Ace"]


def test_a_board_that_favours_one_player_is_found(tmp_path):
    def wins(board, holes):
        return min(holes, key=lambda player: high_hand(holes[player], board, HOLDEM)) == "Big Dev"

    database = store_game(tmp_path, 1, 400, stacked_boards(wins), REGULARS[:4])
    assert "Big Dev" in [check.label for check in ask(check_deal, database).signals]
