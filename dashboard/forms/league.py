"""The league file, through forms. Only what was changed is written, so comments stay."""

from collections.abc import Callable
from datetime import date, timedelta
from functools import cache
from typing import Any, get_args
from zoneinfo import available_timezones

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.reauditing import audit_again, out_of_date
from auditor.league.league_file import Place, edited, league_path, start_league, write_league
from auditor.league.settings import LeagueSettings, Season, TieBreak
from auditor.league.user_input import read_numbers, read_terms
from auditor.rules.editing import change_rules, own_rules_path, rule_titles
from auditor.rules.explaining import as_toml, choices, in_words, meanings
from auditor.rules.loading import built_in_names, load_rules
from auditor.settings_file import SettingsError, SettingsFile
from auditor.store.database import database_path
from dashboard.forms.fields import ask_terms
from dashboard.session import finish, organiser_only
from dashboard.widgets import plain

_NEW = "A new season"
_LISTS = {
    "fund_percent": "How the top ranks share the fund, in percent",
    "points": "Points",
    "cash_points": "Points for cash games",
}
_POINTS_HELP = "badger, ppt, a list by place such as 10, 7, 5, or a formula such as round(10 * sqrt(players / place))"


def _save(write: Callable[[], object]) -> None:
    """Posted results stay as they are; the League page then shows what would change."""
    organiser_only()
    try:
        write()
        with st.spinner("Bringing the games into line"):
            audit_again(database_path(), out_of_date(database_path()))
    except FloorcallError as error:
        mistakes = error.mistakes if isinstance(error, SettingsError) else [error]
        st.error(plain("\n".join(map(_without_place, mistakes))))
    else:
        finish("Saved.")


def _without_place(error: FloorcallError) -> str:
    """The organiser is looking at a form, not at the settings file and line that the error names."""
    return error.reason if str(error.file).endswith(".toml") else error.message


def _write(changes: dict[Place, Any]) -> None:
    write_league(database_path(), edited(SettingsFile.read(league_path(database_path())).text, changes))


def _changed(settings: Any, now: dict[str, Any], *place: str | int) -> dict[Place, Any]:
    return {(*place, name): value for name, value in now.items() if value != getattr(settings, name)}


@cache
def _zones() -> list[str]:
    return ["", *sorted(available_timezones())]


def _zone(current: str) -> str:
    zones = _zones()
    index = zones.index(current) if current in zones else 0
    return str(st.selectbox("Time zone", zones, index, format_func=lambda zone: zone or "This computer's"))


def start() -> None:
    year = date.today().year
    with st.form("start"):
        name = st.text_input("The league's name", "Our league")
        zone = _zone("")
        starts = st.date_input("The first season starts", date(year, 1, 1))
        ends = st.date_input("and ends", date(year, 12, 31))
        if st.form_submit_button("Start the league", type="primary"):
            _save(lambda: start_league(database_path(), name, zone, starts, ends))


def edit_league(settings: LeagueSettings) -> None:
    with st.form("league"):
        now: dict[str, Any] = {"name": st.text_input("Name", settings.name), "time_zone": _zone(settings.time_zone)}
        now["organiser"] = st.text_input("Who signs rulings", settings.organiser)
        now["venues"] = tuple(st.multiselect("Venues", settings.venues, settings.venues, accept_new_options=True))
        now["others_are_guests"] = st.checkbox("Only players on the roster score", settings.others_are_guests)
        if st.form_submit_button("Save the league", type="primary"):
            _save(lambda: _write(_changed(settings, now)))


def edit_roster(settings: LeagueSettings, names: list[str]) -> None:
    st.header("The roster")
    members = {member.name: index for index, member in enumerate(settings.players)}
    chosen = st.selectbox("Player", [*members, ""], format_func=lambda name: name or "A new player", width=320)
    index = members.get(chosen, len(members))
    member = settings.players[index] if chosen else None
    with st.form(f"member-{chosen}"):
        aliases = member.aliases if member else ()
        now: dict[str, Any] = {"name": st.text_input("Name", chosen)}
        now["aliases"] = tuple(
            st.multiselect("Plays as", dict.fromkeys([*aliases, *names]), aliases, accept_new_options=True)
        )
        now["guest"] = st.checkbox("A guest, who does not score", bool(member and member.guest))
        with st.container(horizontal=True):
            save = st.form_submit_button("Save the player", type="primary")
            remove = member is not None and st.form_submit_button("Take off the roster")
    if remove:
        _save(lambda: _write({("players", index): None}))
    elif save:
        changes: dict[Place, Any] = _changed(member, now, "players", index) if member else {("players", index): now}
        _save(lambda: _write(changes))


def edit_season(settings: LeagueSettings) -> None:
    names = [season.name for season in settings.seasons]
    chosen = st.selectbox("Season", [*names, _NEW], index=max(len(names) - 1, 0), width=320)
    if chosen == _NEW:
        _add_season(settings)
    else:
        _change_season(settings, names.index(chosen))


def _add_season(settings: LeagueSettings) -> None:
    starts = max((season.ends + timedelta(days=1) for season in settings.seasons), default=date.today())
    with st.form("new-season"):
        new: dict[str, Any] = {
            "name": st.text_input("Name"),
            "starts": st.date_input("Starts", starts),
            "ends": st.date_input("Ends", starts + timedelta(days=364)),
        }
        if settings.seasons and st.checkbox("Keep the last season's points, money and rules", value=True):
            last = SettingsFile.read(league_path(database_path())).values["seasons"][-1]
            new |= {name: value for name, value in last.items() if name not in (*new, "left_out")}
        if st.form_submit_button("Add the season", type="primary"):
            _save(lambda: _write({("seasons", len(settings.seasons)): new}))


def _change_season(settings: LeagueSettings, index: int) -> None:
    season = settings.seasons[index]
    before = {name: _as_text(getattr(season, name)) for name in _LISTS}
    with st.form(f"season-{season.name}"):
        now = _ask_season(season, settings)
        st.markdown("**Money**")
        terms = ask_terms(season, season.name)
        entered = {
            name: st.text_input(label, before[name], help=None if name == "fund_percent" else _POINTS_HELP)
            for name, label in _LISTS.items()
        }
        if not st.form_submit_button("Save the season", type="primary"):
            return

    def write() -> None:
        figures = read_terms(terms)
        for name, text in entered.items():
            if text != before[name]:
                figures[name] = _list_or_formula(text, _LISTS[name])
        changes = _changed(season, now, "seasons", index)
        changes |= {("seasons", index, name): value or None for name, value in figures.items()}
        _write(changes)

    _save(write)


def _as_text(list_or_formula: str | tuple[object, ...]) -> str:
    return list_or_formula if isinstance(list_or_formula, str) else ", ".join(map(str, list_or_formula))


def _list_or_formula(text: str, what: str) -> Any:
    return text.strip() if any(letter.isalpha() for letter in text) else read_numbers(text, what)


def _ask_season(season: Season, settings: LeagueSettings) -> dict[str, Any]:
    titles = {"": "Each site's own"} | rule_titles(database_path())
    rules = list(dict.fromkeys([*titles, season.rules]))
    venues = ["", *settings.venues]
    with st.container(horizontal=True):
        now: dict[str, Any] = {
            "name": st.text_input("Name", season.name, width=240),
            "starts": st.date_input("Starts", season.starts, width=150),
            "ends": st.date_input("Ends", season.ends, width=150),
            "rules": st.selectbox(
                "Rules", rules, rules.index(season.rules), lambda name: titles.get(name, name), width=240
            ),
            "venue": st.selectbox(
                "Usual venue", venues, venues.index(season.venue), lambda name: name or "None", width=200
            ),
            "best": st.number_input("Best results that count", 0, value=season.best, help="0 counts all.", width=200),
            "least_field": st.number_input("Fewest players to score", 0, value=season.least_field, width=200),
        }
    now["tie_breaks"] = tuple(st.multiselect("Tie-breaks, in order", get_args(TieBreak), season.tie_breaks))
    has_finals = st.checkbox(
        "Monthly, quarterly and yearly finals, as in the Badger league", bool(season.qualification)
    )
    now["qualification"] = "badger" if has_finals else ""
    pays_by_table = st.checkbox("Pay out by the PPT league's table", bool(season.payout_table))
    now["payout_table"] = "ppt" if pays_by_table else ""
    return now


def edit_rules(settings: LeagueSettings) -> None:
    path, profiles = own_rules_path(database_path()), built_in_names()
    st.caption("Your own rules start from a profile, and keep whatever you change here.")
    rules = load_rules(path if path.exists() else "pokernow")
    starting = rules.parent if path.exists() and rules.parent in profiles else "pokernow"
    with st.form("rules"):
        parent = st.selectbox("Start from", profiles, profiles.index(starting), lambda name: load_rules(name).title)
        using = [season.name for season in settings.seasons if season.rules == path.name]
        judged = st.multiselect("Seasons that are judged by them", [season.name for season in settings.seasons], using)
        before = {setting: as_toml(setting, getattr(rules, setting)) for setting in meanings()}
        left, right = st.columns(2, gap="large")
        entered = {}
        for index, (setting, meaning) in enumerate(meanings().items()):
            with left if index < len(before) / 2 else right:
                entered[setting] = _ask_rule(setting, meaning, getattr(rules, setting))
        if not st.form_submit_button("Save the rules", type="primary"):
            return
    seasons: dict[Place, Any] = {
        ("seasons", index, "rules"): path.name if season.name in judged else None
        for index, season in enumerate(settings.seasons)
        if (season.name in judged) != (season.name in using)
    }

    def write() -> None:
        change_rules(path, parent, {name: text for name, text in entered.items() if text != before[name]})
        if seasons:
            _write(seasons)

    _save(write)


def _ask_rule(setting: str, meaning: str, value: Any) -> str:
    """Returns it as TOML."""
    label = setting.replace("_", " ").capitalize()
    valid = choices(setting)
    if valid and isinstance(value, tuple):
        return as_toml(setting, tuple(st.multiselect(label, valid, value, help=meaning)))
    if valid or isinstance(value, bool):
        options: list[Any] = valid or [True, False]
        chosen = st.selectbox(label, options, options.index(value), lambda each: in_words(setting, each), help=meaning)
        return as_toml(setting, chosen)
    if isinstance(value, tuple):
        example = as_toml(setting, getattr(load_rules("badger"), setting.removeprefix("cash_"))[:1])
        return st.text_area(label, as_toml(setting, value), help=f"{meaning} For example: `{example}`")
    return st.text_input(label, as_toml(setting, value), help=meaning)
