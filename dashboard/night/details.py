"""Everything that the organiser can say about a game, whether or not it was asked."""

from dataclasses import replace
from functools import partial

import streamlit as st

from auditor.league.results.model import Result
from auditor.store.games import clock
from auditor.views.night_progress import NightProgress
from dashboard import writing
from dashboard.forms.game import ask_details
from dashboard.forms.prizes import disqualify_player, offer_deal
from dashboard.forms.rooms import join_rooms, part_rooms
from dashboard.night.steps import PLACE, Unsaved, go
from dashboard.widgets import choose, plain


def chosen_game(night: NightProgress) -> Result:
    games = {result.game: result for result in night.results}
    if len(games) == 1:
        return night.results[0]
    titles = {
        key: f"{each.title}, {clock(each.started_at, each.day)}" if each.audited and each.started_at else each.title
        for key, each in games.items()
    }
    return games[choose("Game", titles, "game")]


def show_details(night: NightProgress) -> Unsaved:
    result = chosen_game(night)
    st.subheader(plain(f"Details of {result.title}"))
    with writing.form(f"details-{result.game}", place=PLACE, live=True, border=True) as form:
        save = ask_details(form, result)
        back = partial(go, night.day, None, game=result.game)
        form.submit("Save and go back", replace(save, then=back), if_changed=True, type="primary")
    join_rooms(result, PLACE)
    part_rooms(result, PLACE)
    if result.kind == "tournament":
        offer_deal(result)
    disqualify_player(result)
    return Unsaved(form, save)
