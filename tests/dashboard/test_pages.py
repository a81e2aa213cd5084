"""The organiser's work: whole jobs in a browser, and each form through Streamlit's own test client."""

import pytest
from streamlit.testing.v1 import AppTest
from support.cli import floorcall, log_of, night, write

from auditor.league.opening import open_league


def _script(view):
    from importlib import import_module

    import streamlit as st

    from dashboard.widgets import TITLES, register

    pages = {name: st.Page(lambda: None, title=title, url_path=name) for name, title in TITLES.items()}
    register(pages)
    st.navigation(list(pages.values()))
    import_module(f"dashboard.screens.{view}").show()


def opened(view, **state):
    page = AppTest.from_function(_script, args=(view,), default_timeout=60)
    for name, value in state.items():
        page.session_state[name] = value
    return page.run()


def submit(page, button, fields=None):
    """Returns the errors shown. Of several fields with one label, the last is filled."""
    for label, value in (fields or {}).items():
        kinds = ("text_input", "number_input", "date_input", "multiselect", "checkbox", "selectbox")
        [field for kind in kinds for field in getattr(page, kind) if field.label == label][-1].set_value(value)
    next(each for each in page.button if each.label == button).click().run()
    assert not page.exception
    return [error.value.replace("\\", "") for error in page.error]


@pytest.fixture
def database(here, monkeypatch):
    """A league just started, with one game that its log leaves unfinished."""
    monkeypatch.setenv("FLOORCALL_DB", str(path := here / "league.duckdb"))
    floorcall("audit", write("night.csv", log_of(night(3), "pokernow")))
    floorcall("league", "init", "--starts", "2020-01-01", "--ends", "2026-12-31")
    return path


def test_places_a_chop_posting_and_a_payment(database):
    assert submit(opened("night"), "Save", {"It is": "tournament"}) == []
    terms = {"Buy-in": "10", "Payouts, such as 50% / 30% / 20%": "100%", "Ana": 1, "Ben": 2, "Cy": 3}
    assert submit(opened("night"), "Save", terms) == []
    page = opened("night")
    for name, prize in (("Ana", "17.50"), ("Ben", "12.50")):
        next(field for field in page.text_input if field.label == name).set_value(prize)
    assert submit(page, "Save") == []
    assert submit(opened("night"), "Post these results") == []
    with open_league() as league:
        (result,) = league.results()
    assert result.posted_at
    assert [(each.person.name, each.place, each.net) for each in result.players] == [
        ("Ana", 1, 750),
        ("Ben", 2, 250),
        ("Cy", 3, -1000),
    ]
    assert submit(opened("money"), "Record", {"From": "Cy", "To": "Ben", "Amount": "2.50"}) == []
    page = opened("money")
    assert submit(page, "Mark as paid") == []
    assert "Everything is settled." in [caption.value for caption in page.caption]


def test_a_file_that_may_be_a_log_is_shown_until_it_is_ignored(database):
    write("friday/night.csv", log_of(night(3), "pokernow"))
    write("friday/menu.pdf", b"%PDF-1.4\n")
    floorcall("audit", "friday")
    page = opened("night")
    assert page.warning[0].value.startswith("**Not fully checked.** 1 file that may be a log")
    assert submit(page, "It holds no missing hands") == []
    assert opened("night").success[0].value.startswith("**Clean.**")
