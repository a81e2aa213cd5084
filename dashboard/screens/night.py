"""One night: the verdict first, then each game's results, and the findings."""

from typing import Any

import streamlit as st

from auditor.html.night import night_html
from auditor.league.league import League
from auditor.league.season.actions import post
from auditor.views.night import night_data, night_title, nights
from auditor.views.night_charts import listed_hands, stack_history
from auditor.views.night_text import night_text
from dashboard import charts
from dashboard.forms.demo import offer_to_leave_demo
from dashboard.forms.game import declare_game
from dashboard.screens.importing import welcome
from dashboard.session import change, is_organiser, query
from dashboard.widgets import BANNERS, advice, bullets, choose, link, plain, table

_CASES_SHOWN = 10
_nights = query(nights)


@query
def _night(league: League, keys: tuple[str, ...]) -> dict[str, Any]:
    return night_data(league, keys)


@query
def _pictures(league: League, games: tuple[str, ...]) -> tuple[Any, list[dict[str, Any]]]:
    return stack_history(league, list(games)), listed_hands(league, list(games), biggest_pots=True)


def show() -> None:
    found = {str(day): (night_title([day] if day else []), tuple(keys)) for day, keys in _nights().items()}
    if not found:
        welcome()
        return
    offer_to_leave_demo()
    heading, picker = st.columns([2, 1], vertical_alignment="bottom")
    with picker:
        title, keys = found[choose("Night", {day: title for day, (title, _) in found.items()}, "night")]
    heading.title(title)
    night = _night(keys)
    verdict = night["verdict"]
    BANNERS[verdict["state"]](f"**{verdict['headline'].capitalize()}.** {plain(verdict['text'])}")

    games = {game["game"]: game for game in night["games"]}
    game = games[
        choose("Game", {key: each["title"] + _start(each) for key, each in games.items()}, "game")
        if len(games) > 1
        else keys[0]
    ]
    _results(game)
    if night["findings"]:
        st.header("Findings")
        for group in night["findings"]:
            _findings(group)
    if game["games"]:
        _through_the_night(game)
    st.header("Share this night")
    st.download_button(
        "Download the report",
        lambda: night_html(night),
        f"report-{night['day'] or 'undated'}.html",
        "text/html",
        on_click="ignore",
    )
    with st.expander("Text for the group chat"):
        st.code(night_text(night), language=None, wrap_lines=True)
    st.caption(plain(f"Times are in {night['zone']}."))


def _start(game: dict[str, Any]) -> str:
    return f", {game['started_at']:%H:%M}" if game["started_at"] else ""


def _results(game: dict[str, Any]) -> None:
    st.header(plain(game["title"] + _start(game)))
    st.caption(plain(game["status"] + " Posted." * game["posted"]))
    results, payments = st.columns([2, 1], gap="large") if game["payments"] else (st.container(), st.container())
    with results:
        table(game["headings"], game["rows"])
    if game["payments"]:
        with payments.container(border=True):
            bullets("Payments", game["payments"])
    bullets("Corrections", game["corrections"])
    bullets("Rulings", [ruling["text"] for ruling in game["rulings"]])
    for note in game["notes"]:
        st.caption(plain(note))
    if not is_organiser():
        return
    if game["pending"]:
        with st.container(border=True):
            bullets("The posted result stands, but would now change", game["pending"])
    if (game["pending"] or not game["posted"]) and st.button(
        "Accept this correction" if game["pending"] else "Post these results",
        help="Posted results change only by a correction that you accept, and that everyone can see.",
    ):
        change(lambda league: post(league, [game["game"]], accept=True), "Posted.")
    with st.expander("Change what this game is, or what it was played for"):
        declare_game(game["game"])


def _findings(group: dict[str, Any]) -> None:
    cases, severity = group["cases"], group["severity"]
    colour = {"violation": "red", "warning": "orange", "note": "gray"}[severity]
    times = f" × {len(cases)}" * (len(cases) > 1)
    with st.expander(f":{colour}-badge[{severity}] {plain(group['title'])}{times}", expanded=severity == "violation"):
        for case in cases[:_CASES_SHOWN]:
            st.markdown(advice(case["message"]))
            if case["quotes"]:
                st.code("\n".join(f"{quote['line']} | {quote['text']}" for quote in case["quotes"]), language=None)
            if ruling := case["ruling"]:
                st.info(plain(f"{ruling['decision'].capitalize()} by {ruling['author']}: {ruling['note']}"))
            with st.container(horizontal=True, vertical_alignment="center"):
                if case["hand"]:
                    link("hand", f"Replay hand {case['hand']}", hand=case["hand_key"])
                st.caption(plain(f"{case['file']}, line {case['line']}"))
        if rest := len(cases[_CASES_SHOWN:]):
            st.caption(f"{rest} more are in the report.")
        st.caption(plain(f"Rule ({', '.join(group['profiles'])}): {group['rule']}"))


def _through_the_night(game: dict[str, Any]) -> None:
    history, pots = _pictures(tuple(game["games"]))
    st.header("Stacks through the night")
    charts.stacks(history)
    if game["timeline"]:
        with st.expander("The room's timeline, marked ▼ above"):
            rows = [moment | {"time": moment["time"] and f"{moment['time']:%H:%M}"} for moment in game["timeline"]]
            table({"time": "Time", "hand": "Hand", "text": "What happened"}, rows)
    st.header("Biggest pots")
    for pot in pots:
        when = f" at {pot['time']:%H:%M}" if pot["time"] else ""
        link("hand", f"{pot['pot']} to {pot['winners']}{when}", hand=pot["hand_key"])
