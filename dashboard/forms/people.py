"""Who is who: making one person of several screen names, and parting them again."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from auditor.checks.findings import listed
from auditor.league import actions
from auditor.league.league import League
from auditor.league.namesakes import tell_apart
from auditor.league.people import People, distinct_names
from auditor.league.suggestions import likely_merges
from auditor.views.wording import count
from dashboard import writing
from dashboard.forms.saving import ask_text
from dashboard.session import query
from dashboard.widgets import plain
from dashboard.writing import Act, Done, FieldError

_SUGGESTIONS_SHOWN = 8
_likely_merges = query(likely_merges)


@query
def _people(league: League) -> People:
    return league.people


@query
def _marks(league: League) -> dict[str, str]:
    """What tells each account from the others of its person."""
    people = league.people
    groups = (people.accounts(person.key) for person in people.everyone())
    return tell_apart(league.database, [[[account] for account in group] for group in groups if group[1:]], league.zone)


def known_names() -> list[str]:
    return sorted({person.name for person in _people().everyone()}, key=str.casefold)


def edit_people() -> None:
    st.header("Names")
    writing.outcome("names")
    people = _people()
    named = sorted(distinct_names(people.everyone()).items(), key=lambda each: each[1].casefold())
    names: dict[str, str] = {person.key: name for person, name in named}
    if not names:
        st.write("The players appear here once a night is added.")
        return
    _suggest()
    _merge_or_rename(names)
    _split(people, names)


def _merge(league: League, accounts: Sequence[str], name: str = "") -> Done:
    before = [league.people[account].name for account in accounts]
    person = actions.merge(league, accounts, name)
    if len(before) == 1:
        return Done(f"{before[0]} is now called {person.name}.")
    return Done(f"{listed(before)} are one person now, called {person.name}.")


def _suggest() -> None:
    merges = _likely_merges()
    if not merges:
        return
    with st.expander(f"{count(len(merges), 'player')} may be listed more than once"):
        for likely in merges[:_SUGGESTIONS_SHOWN]:
            with st.container(horizontal=True, vertical_alignment="center", border=True):
                evidence = plain("\n".join(likely.evidence))
                st.markdown(f"**{plain(likely.claim)}?** Why: {plain(likely.why)}.  \n{evidence}", width="stretch")
                act = Act(partial(_merge, accounts=likely.keys), why="Names merged")
                writing.button("Same person", act, key=f"merge-{'-'.join(likely.keys)}", place="names")


def _merge_or_rename(names: dict[str, str]) -> None:
    def merge(league: League) -> Done:
        if len(chosen.value) == 1 and not name.value:
            raise FieldError(name, "Give them a new name, or choose someone else who is the same person.")
        return _merge(league, chosen.value, name.value)

    with writing.form("merge", place="names", border=True) as form:
        st.markdown("**Rename a player, or make one of several**")
        with st.container(horizontal=True):
            chosen = form.field(st.multiselect, "Players", list(names), format_func=names.get, required=True, width=420)
            name = ask_text(form, "Known as", "", placeholder="The name that they used last", max_chars=100, width=260)
        form.submit("Save the name", Act(merge, why="Names merged"))


def _split(people: People, names: dict[str, str]) -> None:
    marks = _marks()
    parts = {
        account: f"{name}, as {', '.join(people.names[account])} ({marks[account]})"
        for key, name in names.items()
        if len(accounts := people.accounts(key)) > 1
        for account in accounts
        if account in people.names
    }
    if not parts:
        return

    def split(league: League) -> Done:
        return Done(f"{actions.split(league, account.value).name} is a separate player now.")

    with writing.form("split", place="names", border=True) as form:
        st.markdown("**Part two people who were taken for one**")
        account = form.field(
            st.selectbox,
            "This is someone else",
            list(parts),
            index=None,
            format_func=parts.get,
            required=True,
            width=420,
        )
        form.submit("Split", Act(split, why="Names split"))
