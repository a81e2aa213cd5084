import pytest
from streamlit.testing.v1 import AppTest
from support.result_cases import audited, freeze_out

pytestmark = pytest.mark.usefixtures("here")
SCRIPT = """
import streamlit as st
from auditor.league.opening import open_league
from auditor.views.player import player_pages
from dashboard.players import page
from dashboard.widgets import register

register({'hand': st.Page(lambda: None, url_path='hand')})
with open_league() as league:
    (ana,) = player_pages(league, [league.people.find("Ana")], private=True)
page.show_player(lambda most: ana)
"""


@pytest.mark.parametrize(
    ("tab", "text"),
    [
        ("Overview", "Chose to put chips in"),
        ("Positions", '<td class="words">BB</td>'),
        ("Over time", "2025-"),
        ("Starting hands", "AA<b>"),
        ("Head to head", "Ben"),
        ("Tournaments", "+$17 on $11 paid to play."),
    ],
)
def test_each_tab_shows_its_figures(tab, text):
    audited(freeze_out().stars)
    app = AppTest.from_string(SCRIPT, default_timeout=60)
    app.session_state["player-tab"] = tab
    app.run()
    assert not app.exception
    drawn = [element.proto.body for element in app.get("html")] + [each.value.to_string() for each in app.dataframe]
    assert text in "".join(drawn)
