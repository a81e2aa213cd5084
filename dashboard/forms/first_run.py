"""A season for a night that has none. The first one also starts the league, from what the logs show."""

from collections.abc import Callable
from datetime import date
from typing import NamedTuple

import streamlit as st
from babel.numbers import get_territory_currencies

from auditor.league.league import League
from auditor.league.season import planning
from auditor.league.season.planning import Span
from auditor.league.settings import LeagueSettings
from auditor.rules.editing import rule_titles
from auditor.store.database import database_path
from dashboard import writing
from dashboard.forms.saving import ask_day, ask_text, saving
from dashboard.session import is_organiser, query
from dashboard.widgets import address, anchor, line, plain
from dashboard.writing import Field, FieldError, Form
from parser.money import CURRENCY_OF_SIGN
from parser.sites import site_title

_POINTS_ONLY = "Nothing: points only"


class _Known(NamedTuple):
    settings: LeagueSettings
    nights: list[date]
    sites: list[str]


@query
def _known(league: League) -> _Known:
    sites = sorted({site_title(game["site"]) for game in league.logged_games.values()})
    return _Known(league.settings, planning.nights_played(league), sites)


_usual_currency = query(planning.usual_currency)


def offer_season(day: date | None) -> None:
    """Draws nothing if the night is in a season."""
    writing.outcome("season")
    known = _known()
    if day is None or known.settings.season_on(day) or not is_organiser():
        return
    if known.settings.seasons:
        _offer_another(day, known.settings)
    else:
        start_league(day)


def start_league(day: date | None = None) -> None:
    known = _known()
    day = day or max(known.nights, default=date.today())
    offered = planning.first_span(day, known.nights)

    def write() -> str:
        span = span_typed(starts, ends)
        points_only = currency.value == _POINTS_ONLY
        season = {
            "rules": rules.value or None,
            "currency": None if points_only else currency.value,
            "points_only": points_only or None,
        }
        planning.start_first_season(database_path(), span, {"name": name.value}, season)
        return f"Started {name.value}. {runs(span)}"

    with writing.form("start-league", place="season", border=True) as form:
        st.markdown("**Start your league**")
        st.caption("Standings and balances are kept by season. All of this can be changed later, in Settings.")
        with st.container(horizontal=True):
            name = ask_text(form, "The league's name", known.settings.name or "Our league", required=True, width=200)
            starts, ends = ask_day(form, "Season starts", offered.starts), ask_day(form, "Season ends", offered.ends)
            currencies = list(dict.fromkeys([_likely_currency(), *CURRENCY_OF_SIGN.values(), _POINTS_ONLY]))
            currency = form.field(st.selectbox, "Played for", currencies, accept_new_options=True, width=190)
            own = f"{known.sites[0]}'s own" if len(known.sites) == 1 else "Each site's own"
            titles = {"": own} | rule_titles(database_path())
            rules = form.field(st.selectbox, "Rules", list(titles), format_func=titles.get, width=200)
        fields = {"name": name, "starts": starts, "ends": ends, "currency": currency}
        form.submit("Start the league", saving(write, fields), type="primary")


def _likely_currency() -> str:
    """PokerNow's logs name none, so the browser's country is the next best guess."""
    country = (st.context.locale or "").rpartition("-")[2]
    return _usual_currency() or next(iter(get_territory_currencies(country)), "USD")


def span_typed(starts: Field, ends: Field, name: str = "") -> Span:
    if ends.value < starts.value:
        raise FieldError(ends, "The season would end before it starts.")
    return Span(name or planning.season_name(starts.value, ends.value), starts.value, ends.value)


def runs(span: Span) -> str:
    return f"The season “{span.name}” runs from {_in_words(span.starts)} to {_in_words(span.ends)}."


def _in_words(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def _offer_another(day: date, settings: LeagueSettings) -> None:
    like = planning.nearest_season(day, settings.seasons).name
    with writing.form(f"season-for-{day}", place="season", border=True) as form:
        st.markdown("**This night is in no season**, so it is in no standings or balances.")
        st.caption(plain(f"A new season takes its points, money and rules from “{like}”."))
        ask_new_season(form, planning.span_around(day, settings.seasons), lambda: like)
        line(anchor("Or change a season's dates in Settings", address("settings", tab="seasons")))


def ask_new_season(form: Form, offered: Span, like: Callable[[], str | None]) -> None:
    def write() -> str:
        span = span_typed(starts, ends, name.value)
        if not name.value:
            taken = [season.name for season in _known().settings.seasons]
            span = span._replace(name=planning.season_name(span.starts, span.ends, taken))
        planning.add_season(database_path(), span, like())
        return f"Added a season. {runs(span)}"

    with st.container(horizontal=True):
        starts, ends = ask_day(form, "Starts", offered.starts), ask_day(form, "Ends", offered.ends)
        name = ask_text(form, "Its name", "", placeholder="Its year, if left empty", width=240)
    form.submit("Add the season", saving(write, {"name": name, "starts": starts, "ends": ends}), type="primary")
