import pytest
from streamlit.testing.v1 import AppTest
from support.rigged_games import GIVER, TAKER, dumping, stacked_holes, store_game


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    return store_game(tmp_path_factory.mktemp("fair-play"), 1, 200, stacked_holes(0.2))


def page(database, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(database))
    shown = AppTest.from_string("from dashboard.screens.fair_play import show; show()", default_timeout=60).run()
    assert not shown.exception
    return shown, "".join(element.proto.body for element in shown.get("html"))


def test_the_organiser_sees_a_signal_from_unshown_cards(database, monkeypatch):
    shown, rows = page(database, monkeypatch)
    assert "Worth a look" in shown.warning[0].value
    assert f"{TAKER}: a pocket pair" in rows
    assert [tab.label for tab in shown.tabs] == ["The deal", "Pairs of players"]


def test_a_visitor_receives_neither_that_nor_the_pairs(database, monkeypatch):
    monkeypatch.setenv("FLOORCALL_SHARED", "1")
    shown, rows = page(database, monkeypatch)
    assert "Spades" in rows
    assert "pocket pair" not in rows
    assert not shown.warning
    assert not shown.tabs


def test_an_empty_league_is_too_little_to_tell(tmp_path, monkeypatch):
    assert "Too little to tell" in page(tmp_path / "empty.duckdb", monkeypatch)[0].info[0].value


def test_a_pair_that_stands_out_is_named_with_its_counts(tmp_path, monkeypatch):
    monkeypatch.setenv("FLOORCALL_DB", str(store_game(tmp_path, 1, 400, dumping(0.15))))
    replayed = []
    monkeypatch.setattr("dashboard.screens.fair_play.link", lambda page, label, hand: replayed.append(label))
    script = "from dashboard.screens.fair_play import _pairs, _show_pairs; _show_pairs(_pairs(None), None)"
    shown = AppTest.from_string(script, default_timeout=60).run()
    assert shown.subheader[0].value == f"{GIVER} often loses big to {TAKER}"
    assert f"big losses by {GIVER} with {TAKER} at the table" in shown.markdown[0].value
    assert len(replayed) == 8
    assert all("lost" in label for label in replayed)
