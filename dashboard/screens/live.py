"""The questions that come up at a live table. Visitors may ask them too."""

from pathlib import Path

import streamlit as st

from auditor.league.league import League
from auditor.live.answer import MistypedHandError
from auditor.rules.editing import own_rules_path, rule_titles, rules_named
from auditor.rules.loading import STANDARD
from auditor.store.database import database_path
from dashboard import live
from dashboard.live import buttons, given, typed
from dashboard.live.questions import QUESTIONS, Question
from dashboard.live.taps import Taps, UnansweredError
from dashboard.screens import kept_out
from dashboard.session import scoreboard_query, viewer
from dashboard.widgets import choose, plain

_RECENT_GAMES = 3


def show() -> None:
    st.html(f"<style>{Path(live.__file__).with_name('live.css').read_text('utf-8')}</style>")
    if "kept" in st.query_params and not viewer().sees_money:
        kept_out.show()
        return
    if given.is_asked_for():
        given.show()
        return
    is_typed = "example" in st.query_params or "hand" in st.query_params
    wanted = st.query_params.get("ask", "typed" if is_typed else "")
    titles = rule_titles(database_path())
    first = [name for name in (own_rules_path(database_path()).name, STANDARD) if name in titles]
    houses = {name: titles[name] for name in (*first, *titles)}
    question = next((each for group in QUESTIONS.values() for each in group if each.name == wanted), None)
    if question:
        house = st.query_params.get("rules", "")
        with st.container(key="live-question"):
            _ask(question, house if house in houses else first[0])
    else:
        _list_questions()
    if not question or question.name == "typed":
        choose("Rules", houses, "rules")


def _list_questions() -> None:
    st.title("Live")
    for place, (heading, questions) in enumerate(QUESTIONS.items()):
        st.caption(heading)
        with buttons.grid(f"questions-{place}", 2):
            for question in questions:
                st.button(plain(question.title), on_click=_open, args=(question.name,))


def _open(name: str = "") -> None:
    """The rules stay as they were chosen."""
    kept = {"ask": name, "rules": st.query_params.get("rules")}
    st.query_params.from_dict({parameter: value for parameter, value in kept.items() if value})
    buttons.set_taps([])


def _ask(question: Question, house: str) -> None:
    taps = Taps(buttons.tapped(), rules_named(database_path(), house), _players)
    ways_back = buttons.grid("back", 2)
    st.subheader(plain(question.title))
    story = st.empty()
    with st.container(gap="xsmall"):
        try:
            question.ask(taps)
        except UnansweredError as wanted:
            buttons.draw(wanted, taps.used)
        except MistypedHandError as error:
            st.error(plain(f"A hand cannot go that way: {error.cause} Take back the tap that was wrong."))
    story.caption(plain(" · ".join([taps.rules.title, *taps.story])))
    if question.name == "typed":
        typed.draw_form()
    with ways_back:
        st.button("↶ Take back", on_click=buttons.set_taps, args=(taps.used[:-1],), disabled=not taps.used)
        st.button("All questions", on_click=_open)


def _players() -> list[str]:
    return _league_names() if viewer().sees_league else []


@scoreboard_query
def _league_names(league: League) -> list[str]:
    """Those of the latest games come first."""
    results = league.results(list(league.games)[-_RECENT_GAMES:], check=False)
    groups = [[player.person for player in result.players] for result in reversed(results)]
    groups.append([league.people[account] for account in league.people.names])
    names = (name for group in groups for name in sorted((person.name for person in group), key=str.casefold))
    return list(dict.fromkeys(names))
