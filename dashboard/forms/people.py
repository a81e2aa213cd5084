"""Who is who, and which logs belong together."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from auditor.checks.findings import listed
from auditor.league import actions
from auditor.league.league import League
from auditor.league.people import People, distinct_names
from auditor.league.suggestions import LikelyGame, LikelyMerge, likely_games, likely_merges
from dashboard.session import change, query
from dashboard.widgets import plain

_SUGGESTIONS_SHOWN = 15


@query
def suggestions(league: League, keys: tuple[str, ...] | None) -> tuple[list[LikelyGame], list[LikelyMerge]]:
    """For these results, or for all."""
    if keys is None:
        return likely_games(league), likely_merges(league)
    players = [player.person for result in league.results(keys, check=False) for player in result.players]
    games = [each for each in likely_games(league) if set(keys).intersection(each.keys)]
    return games, likely_merges(league, players)


@query
def _people(league: League) -> People:
    return league.people


def known_names() -> list[str]:
    return sorted({person.name for person in _people().everyone()}, key=str.casefold)


def offer(games: Sequence[LikelyGame], merges: Sequence[LikelyMerge]) -> None:
    for game in games:
        if _asked(f"Two logs may be one {game.what}: {game.why}.", "They are one", game.keys):
            change(partial(actions.declare, keys=game.keys, kind=game.kind), "They are one game now.")
    for likely in merges[:_SUGGESTIONS_SHOWN]:
        if _asked(f"{listed(likely.names)} may be one person: {likely.why}.", "Same person", likely.keys):
            change(partial(actions.merge, names=likely.keys), "They are one person now.", why="Names merged")


def _asked(question: str, answer: str, key: Sequence[str]) -> bool:
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        st.markdown(plain(question), width="stretch")
        return st.button(answer, key=f"suggestion-{key}")


def edit_people() -> None:
    people = _people()
    names = {person.key: name for person, name in distinct_names(people.everyone()).items()}
    offer(*suggestions(None))
    with st.form("merge"):
        st.markdown("**Merge or rename**")
        chosen = st.multiselect("One player, or several who are one person", names, format_func=names.__getitem__)
        name = st.text_input("Known as", placeholder="The name that they used last")
        if st.form_submit_button("Save the name") and chosen:
            change(lambda league: actions.merge(league, chosen, name), "Saved.", why="Names merged")
    parts = {
        account: f"{names[key]}: {', '.join(people.names.get(account, ()))} ({account})"
        for key in names
        if len(accounts := people.accounts(key)) > 1
        for account in accounts
        if account in people.names
    }
    if not parts:
        return
    with st.form("split"):
        st.markdown("**Split**")
        account = st.selectbox("This account is someone else", parts, None, parts.__getitem__)
        if st.form_submit_button("Split") and account:
            change(lambda league: actions.split(league, account), "That is a separate person now.", why="Names split")
