"""The league's own settings, and its roster."""

from collections.abc import Sequence
from functools import cache
from zoneinfo import available_timezones

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.league_file import Place, change_settings, load_settings
from auditor.league.people import Member
from auditor.league.settings import LeagueSettings
from auditor.store.database import database_path
from dashboard import writing
from dashboard.forms.saving import ask_text, changed, saving
from dashboard.session import query
from dashboard.widgets import table
from dashboard.writing import Question


@cache
def _zones() -> list[str]:
    return ["", *sorted(available_timezones())]


def edit_league(settings: LeagueSettings) -> None:
    def write() -> str:
        change_settings(database_path(), {(name,): value for name, value in changed(fields).items()})
        return "Saved the league's settings."

    zones = _zones() if settings.time_zone in _zones() else [*_zones(), settings.time_zone]
    with writing.form("league") as form:
        with st.container(horizontal=True):
            fields = {
                "name": ask_text(form, "The league's name", settings.name, width=300),
                "organiser": ask_text(form, "Your name, which signs rulings", settings.organiser, width=300),
                "time_zone": form.field(
                    st.selectbox,
                    "Time zone",
                    zones,
                    index=zones.index(settings.time_zone),
                    format_func=lambda zone: zone.replace("_", " ") or "This computer's",
                    help="A game that starts before six in the morning belongs to the evening before.",
                    width=300,
                ),
            }
        fields["venues"] = form.field(
            st.multiselect,
            "Venues, if you play in several",
            settings.venues,
            default=settings.venues,
            accept_new_options=True,
            placeholder="Type a venue's name",
            width=616,
        )
        fields["others_are_guests"] = form.field(
            st.checkbox, "Only players on the roster score", value=settings.others_are_guests
        )
        form.submit("Save the league", saving(write, fields), if_changed=True, type="primary")


@query
def _screen_names(league: League) -> list[str]:
    return sorted({name for names in league.people.names.values() for name in names}, key=str.casefold)


def edit_roster(settings: LeagueSettings) -> None:
    st.header("The roster")
    st.caption("Put someone on it to give their screen names one name, to say where to pay them, or as a guest.")
    _show_roster(settings.players)
    writing.outcome("roster")
    members = {member.name: member for member in settings.players}
    chosen = ""
    if members:
        chosen = st.selectbox(
            "Add or change", ["", *members], format_func=lambda name: name or "A new player", width=300
        )
    _edit_member(members.get(chosen))


def _show_roster(members: Sequence[Member]) -> None:
    rows = [
        {
            "name": each.name + (" (guest)" if each.guest else ""),
            "aliases": ", ".join(map(_without_site, each.aliases)) or None,
            "handle": each.handle or None,
        }
        for each in members
    ]
    table({"name": "Name", "aliases": "Plays as", "handle": "Paid at"}, rows)


def _without_site(alias: str) -> str:
    """An alias can also be an account."""
    return _account_names().get(alias, alias)


@query
def _account_names(league: League) -> dict[str, str]:
    return {account: names[-1] for account, names in league.people.names.items() if names}


def _place_of(member: Member | None) -> Place:
    """Found when the act is done, since another tab may have changed the roster."""
    names = [each.name for each in load_settings(database_path()).players]
    if member and member.name not in names:
        raise FloorcallError(f"{member.name} is no longer on the roster.")
    return "players", names.index(member.name) if member else len(names)


def _edit_member(member: Member | None) -> None:
    shown = member or Member.model_construct(name="")

    def write() -> str:
        place, values = _place_of(member), changed(fields)
        changes = {(*place, name): value or None for name, value in values.items()} if member else {place: values}
        change_settings(database_path(), changes)
        return f"Saved {fields['name'].value} on the roster."

    def remove() -> str:
        change_settings(database_path(), {_place_of(member): None})
        return f"Took {shown.name} off the roster."

    with writing.form(f"member-{shown.name}", place="roster", border=True) as form:
        with st.container(horizontal=True):
            fields = {
                "name": ask_text(form, "Name", shown.name, required=True, max_chars=100, width=240),
                "aliases": form.field(
                    st.multiselect,
                    "Plays as",
                    list(dict.fromkeys([*shown.aliases, *_screen_names()])),
                    default=shown.aliases,
                    format_func=_without_site,
                    accept_new_options=True,
                    placeholder="Their screen names",
                    width=340,
                ),
                "handle": ask_text(form, "Paid at", shown.handle, placeholder="Such as Venmo @ana", width=240),
            }
        fields["guest"] = form.field(st.checkbox, "A guest, who does not score", value=shown.guest)
        with st.container(horizontal=True):
            form.submit("Save the player", saving(write, fields), if_changed=bool(member), type="primary")
            if member:
                lines = [
                    "Their games stay. Screen names that only the roster tied together are separate players again."
                ]
                question = Question(f"Take {member.name} off the roster?", lines, "Take them off")
                form.submit("Take off the roster", saving(remove, ask=question))
