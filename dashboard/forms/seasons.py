"""The seasons: their dates, what they are played for, and how they are scored."""

from datetime import date, timedelta
from functools import partial
from typing import Any, get_args

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.league_file import Place, change_settings, load_settings
from auditor.league.season import planning
from auditor.league.settings import LeagueSettings, Season, TieBreak
from auditor.league.terms import WAYS_TO_PAY
from auditor.league.user_input import PRICES, read_numbers
from auditor.rules.editing import rule_titles
from auditor.store.database import database_path
from auditor.views.leaving import games_leaving, outside_dates
from auditor.views.wording import count
from dashboard import writing
from dashboard.forms.fields import ask_terms
from dashboard.forms.first_run import ask_new_season, runs, span_typed
from dashboard.forms.saving import ask_day, ask_text, changed, saving
from dashboard.session import query
from dashboard.widgets import address, anchor, plain, table
from dashboard.writing import Field, FieldError, Form, Question

_POINTS_HELP = "A list by place such as 10, 7, 5; badger; ppt; or a formula such as round(10 * sqrt(players / place))"
_MONEY = (*PRICES, *WAYS_TO_PAY, "chip_value", "payout_table", "fund_percent")

_nights = query(planning.nights_played)
_outside_dates = query(outside_dates)


@query
def _games_in(league: League, name: str) -> list[str]:
    if name not in (season.name for season in league.settings.seasons):
        return []
    return games_leaving(league.season_results(league.season(name)))


@query
def _latest(league: League) -> str:
    return league.season().name


def edit_seasons(settings: LeagueSettings) -> None:
    seasons = {season.name: season for season in sorted(settings.seasons, key=lambda each: each.starts, reverse=True)}
    chosen = seasons.get(st.query_params.get("season", "")) or seasons[_latest()]
    _list(list(seasons.values()))
    writing.outcome("seasons")
    outside = [day for day in _nights() if not settings.season_on(day)]
    if outside:
        st.warning(f"{count(len(outside), 'night')} in no season, and so in no standings. A new season can hold them.")
    with st.expander("Add a season", expanded=bool(outside)), writing.form("new-season", place="seasons") as form:
        last = max(season.ends for season in settings.seasons)
        day = outside[-1] if outside else min(last, date.max - timedelta(days=1)) + timedelta(days=1)
        label = plain(f"Take the points, money and rules from “{chosen.name}”")
        keep = form.field(st.checkbox, label, value=True)
        ask_new_season(form, planning.span_around(day, settings.seasons), lambda: chosen.name if keep.value else None)
    st.header(plain(f"The season “{chosen.name}”"))
    _edit(chosen, settings)


def _list(seasons: list[Season]) -> None:
    rows = [
        {
            "name": anchor(each.name, address("settings", tab="seasons", season=each.name)),
            "starts": f"{each.starts:%d %b %Y}",
            "ends": f"{each.ends:%d %b %Y}",
            "nights": sum(each.starts <= day <= each.ends for day in _nights()),
        }
        for each in seasons
    ]
    table({"name": "Season", "starts": "Starts", "ends": "Ends", "nights": "Nights"}, rows)


def _place_of(season: Season) -> Place:
    """Found when the act is done, since another tab may have changed the seasons."""
    names = [each.name for each in load_settings(database_path()).seasons]
    if season.name not in names:
        raise FloorcallError(f"The season “{season.name}” has been removed or renamed.")
    return "seasons", names.index(season.name)


def _edit(season: Season, settings: LeagueSettings) -> None:
    def write() -> str:
        span = span_typed(fields["starts"], fields["ends"], fields["name"].value)
        values = changed(fields) | terms()
        if fields["points_only"].value:
            if any(values.get(name) for name in _MONEY):
                raise FieldError(fields["points_only"], "Untick this to play for money.")
            values |= dict.fromkeys(_MONEY)
        elif fields["payout_table"].value and any(values.get(name, getattr(season, name)) for name in WAYS_TO_PAY):
            raise FloorcallError("Pay out either by the PPT league's table or by your own payouts, not both.")
        place = _place_of(season)
        change_settings(database_path(), {(*place, name): _stored(name, value) for name, value in values.items()})
        return f"Saved. {runs(span)}"

    def ask() -> Question | None:
        _place_of(season)
        span = span_typed(fields["starts"], fields["ends"])
        lines = list(_outside_dates(season.name, span.starts, span.ends))
        if fields["points_only"].value and (season.buy_in or season.chip_value):
            lines.append("The season's buy-in, payouts and chip value are removed.")
        if fields["rules"].changed:
            lines.append("The season's nights are judged again by the other rules, so their verdicts may change.")
        return Question(f"Change “{season.name}”?", lines, "Save it") if lines else None

    def remove() -> str:
        change_settings(database_path(), {_place_of(season): None})
        return f"Removed the season “{season.name}”."

    def ask_to_remove() -> Question:
        games = _games_in(season.name)
        lines = [*games, "The nights themselves stay, in no season."] if games else ["No night is in it."]
        return Question(f"Remove the season “{season.name}”?", lines)

    with writing.form(f"season-{season.name}") as form:
        fields = _ask_basics(form, season, settings)
        st.subheader("Money")
        explained = "No night then asks what it was played for."
        fields["points_only"] = form.field(st.checkbox, "For points only", value=season.points_only, help=explained)
        terms = ask_terms(form, season)
        st.subheader("Points")
        with st.container(horizontal=True):
            for name, label in (("points", "Points in a tournament"), ("cash_points", "Points in a cash game")):
                fields[name] = _ask_list(form, label, getattr(season, name), help=_POINTS_HELP, placeholder="None")
        with st.expander("Tie-breaks, finals and the season fund"):
            fields |= _ask_the_rest(form, season)
        act = saving(write, fields, ask=ask)
        form.submit("Save the season", act, if_changed=True, type="primary")
    removing = saving(remove, ask=ask_to_remove)
    writing.button("Remove this season", removing, key=f"remove-season-{season.name}", place="seasons")


def _stored(name: str, value: Any) -> Any:
    """An emptied setting leaves the file, unless it would then get a default that is not empty."""
    return value if value or name == "tie_breaks" else None


def _ask_basics(form: Form, season: Season, settings: LeagueSettings) -> dict[str, Field]:
    titles = {"": "Each site's own"} | rule_titles(database_path())
    titles.setdefault(season.rules, season.rules)
    with st.container(horizontal=True):
        fields = {
            "name": ask_text(form, "Name", season.name, required=True, max_chars=100, width=240),
            "starts": ask_day(form, "First day", season.starts),
            "ends": ask_day(form, "Last day", season.ends),
            "rules": _ask_one_of(form, "Rules", titles, season.rules),
        }
        if settings.venues:
            venues = {"": "None"} | {venue: venue for venue in settings.venues}
            fields["venue"] = _ask_one_of(form, "Usual venue", venues, season.venue)
    return fields


def _ask_one_of(form: Form, label: str, titles: dict[str, str], current: str) -> Field:
    keys = list(titles)
    return form.field(st.selectbox, label, keys, index=keys.index(current), format_func=titles.get, width=240)


def _ask_list(form: Form, label: str, current: str | tuple[object, ...], **options: Any) -> Field:
    text = current if isinstance(current, str) else ", ".join(map(str, current))
    return ask_text(form, label, text, **{"read": partial(_list_or_formula, what=label), "width": 336, **options})


def _list_or_formula(text: str, what: str) -> Any:
    return text.strip() if any(letter.isalpha() for letter in text) else read_numbers(text, what)


def _ask_the_rest(form: Form, season: Season) -> dict[str, Field]:
    def number(label: str, value: int, explained: str) -> Field:
        return form.field(st.number_input, label, min_value=0, value=value, help=explained, width=200)

    def tick(label: str, value: str, if_ticked: str) -> Field:
        return form.field(st.checkbox, label, value=bool(value), read=lambda ticked: if_ticked if ticked else "")

    with st.container(horizontal=True):
        fields = {
            "best": number("Best results that count", season.best, "0 counts all."),
            "least_field": number("Fewest players to score", season.least_field, "A smaller game gives no points."),
            "fund_percent": _ask_list(
                form, "How the top ranks share the fund", season.fund_percent, read=_shares, placeholder="Such as 60/40"
            ),
        }
    fields["tie_breaks"] = form.field(
        st.multiselect, "Tie-breaks, in order", get_args(TieBreak), default=list(season.tie_breaks)
    )
    finals = "Monthly, quarterly and yearly finals, as in the Badger league"
    fields["qualification"] = tick(finals, season.qualification, "badger")
    fields["payout_table"] = tick("Pay out by the PPT league's table", season.payout_table, "ppt")
    return fields


def _shares(text: str) -> Any:
    shares = read_numbers(text, "Shares")
    if shares and sum(shares) != 100:
        raise FloorcallError(f"The shares add up to {sum(shares)}, not 100.")
    return shares
