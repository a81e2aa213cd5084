import pytest
from streamlit.testing.v1 import AppTest
from support.rigged_games import GIVER, TAKER, dumping, stacked_holes, store_game

from auditor.league.opening import open_league
from auditor.stats.fair_play_deal import MINIMUM_ALL_INS, AllIns, check_deal


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return store_game(tmp_path_factory.mktemp("fair-play"), 1, 200, stacked_holes(0.2))


def page(database, monkeypatch, **query):
    monkeypatch.setenv("FLOORCALL_DB", str(database))
    shown = AppTest.from_string("from dashboard.screens.fair_play import show; show()", default_timeout=60)
    shown.query_params.update(query)
    shown.run()
    assert not shown.exception
    return shown, "".join(element.proto.body for element in shown.get("html"))


def test_the_organiser_sees_a_signal_from_unshown_cards(database, monkeypatch):
    shown, rows = page(database, monkeypatch)
    assert "Worth a look" in shown.warning[0].value
    assert f"{TAKER}: a pocket pair" in rows
    assert "Pairs of players" in rows


def test_a_visitor_receives_neither_that_nor_the_pairs(database, monkeypatch):
    monkeypatch.setenv("FLOORCALL_SHARED", "1")
    shown, rows = page(database, monkeypatch)
    assert "Spades" in rows
    assert "pocket pair" not in rows
    assert not shown.warning
    assert "Pairs of players" not in rows


def test_an_empty_league_is_too_little_to_tell(tmp_path, monkeypatch):
    assert "Too little to tell" in page(tmp_path / "empty.duckdb", monkeypatch)[0].info[0].value


def test_a_pair_that_stands_out_is_named_with_its_counts(tmp_path, monkeypatch):
    shown, rows = page(store_game(tmp_path, 1, 400, dumping(0.15)), monkeypatch, tab="pairs-of-players")
    assert shown.subheader[0].value == f"{GIVER} often loses big to {TAKER}"
    assert f"big losses by {GIVER} with {TAKER} at the table" in shown.markdown[0].value
    assert rows.count("./hand?hand=") == rows.count(" · lost ") == 8


def test_any_one_player_gets_an_answer(database, monkeypatch):
    with open_league(database) as league:
        taker, deal = league.people.find(TAKER).key, check_deal(league)
    shown, rows = page(database, monkeypatch, player=taker)
    assert deal.all_ins_of.get(taker, AllIns()).tries < MINIMUM_ALL_INS
    assert "Too few all-ins to tell" in shown.info[0].value
    assert "starting hands lie outside" in shown.warning[0].value
    assert f"{TAKER}: a pocket pair" in rows
    assert "Spades" not in rows


def test_a_visitor_who_asks_for_the_pairs_or_a_player_learns_nothing_private(database, monkeypatch):
    monkeypatch.setenv("FLOORCALL_SHARED", "1")
    with open_league(database) as league:
        taker = league.people.find(TAKER).key
    shown, rows = page(database, monkeypatch, player=taker, tab="pairs-of-players")
    assert [each.value for each in shown.header] == [f"Was the deal fair to {TAKER}\\?"]
    assert not shown.warning
    assert "pocket pair" not in rows
