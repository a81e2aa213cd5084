"""One night: the verdict first, then each game's results, and the findings."""

from functools import partial

import streamlit as st

from auditor.html.night import night_html
from auditor.league.league import League
from auditor.league.left_out import ignore_file
from auditor.league.season.actions import post
from auditor.report import Refusal
from auditor.views.night import Case, FindingGroup, Night, NightGame, night_report, night_title, nights
from auditor.views.night_charts import ListedHand, StackHistory, biggest_pots, listed_hands, stack_history
from auditor.views.night_text import night_text
from auditor.views.verdict import Verdicts
from auditor.views.wording import count, file_name
from dashboard import charts
from dashboard.forms.demo import offer_to_leave_demo
from dashboard.forms.game import declare_game
from dashboard.screens.importing import welcome
from dashboard.session import change, is_organiser, query
from dashboard.widgets import BANNERS, bullets, choose, link, plain, table

_CASES_SHOWN = 10
_COLOURS = {"violation": "red", "warning": "orange", "note": "gray"}
_nights = query(nights)


@query
def _night(league: League, keys: tuple[str, ...]) -> Night:
    return night_report(league, keys)


@query
def _files_left_out(league: League, keys: tuple[str, ...]) -> list[Refusal]:
    """By their whole names, which the night's report withholds."""
    return Verdicts(league, keys, ()).files(keys)


@query
def _pictures(league: League, games: tuple[str, ...]) -> tuple[StackHistory, list[ListedHand]]:
    return stack_history(league, list(games)), biggest_pots(listed_hands(league, list(games)))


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
    verdict = night.verdict
    BANNERS[verdict.state](f"**{verdict.headline.capitalize()}.** {plain(verdict.text)}")
    _left_out(keys)

    games = {game.key: game for game in night.games}
    game = night.games[0]
    if len(games) > 1:
        game = games[choose("Game", {key: each.title + _start(each) for key, each in games.items()}, "game")]
    _results(game, alone=len(games) == 1)
    if night.groups:
        st.header("Findings")
    notes = [group for group in night.groups if group.severity == "note"]
    for group in night.groups:
        if group.severity != "note":
            _findings(group)
    if notes:
        with st.expander(f"{count(sum(len(group.cases) for group in notes), 'note')}, with nothing to do"):
            for group in notes:
                _findings(group)
    if game.logged_keys:
        _through_the_night(game)
    st.header("Share this night")
    st.download_button(
        "Download the report",
        lambda: night_html(night),
        night.file_name,
        "text/html",
        on_click="ignore",
    )
    with st.expander("Text for the group chat"):
        st.code(night_text(night), language=None, wrap_lines=True)
    st.caption(plain(f"Times are in {night.zone}."))


def _left_out(keys: tuple[str, ...]) -> None:
    for each in _files_left_out(keys):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(plain(f"{file_name(each.file)}: {each.reason}"))
            if is_organiser() and st.button("It holds no missing hands", key=f"ignore {each.file}"):
                change(partial(ignore_file, name=each.file), "It no longer counts against the night.")


def _start(game: NightGame) -> str:
    return f", {game.started_at:%a %H:%M}" if game.started_at else ""


def _results(game: NightGame, *, alone: bool) -> None:
    st.header(plain(game.title + _start(game)))
    if not alone:
        st.markdown(f"**{game.verdict.headline.capitalize()}.** {plain(game.verdict.text)}")
    st.caption(plain(f"{game.status} Posted." if game.posted else game.status))
    results, payments = st.columns([2, 1], gap="large") if game.payments else (st.container(), st.container())
    with results:
        table(*game.table)
    if game.payments:
        with payments.container(border=True):
            bullets("Payments", game.payments)
    bullets("Corrections", game.corrections)
    bullets("Open disputes", [ruling.text for ruling in game.rulings if ruling.is_open])
    bullets("Rulings", [ruling.text for ruling in game.rulings if not ruling.is_open])
    for note in game.notes:
        st.caption(plain(note))
    if not is_organiser():
        return
    if game.pending:
        with st.container(border=True):
            bullets("The posted result stands, but would now change", game.pending)
    if (game.pending or not game.posted) and st.button(
        "Accept this correction" if game.pending else "Post these results",
        help="Posted results change only by a correction that you accept, and that everyone can see.",
    ):
        change(lambda league: post(league, [game.key], accept=True), "Posted.")
    with st.expander("Change what this game is, or what it was played for"):
        declare_game(game.key)


def _findings(group: FindingGroup) -> None:
    label = f":{_COLOURS[group.severity]}-badge[{group.severity}] {plain(group.entry.title)}"
    if len(group.cases) > 1:
        label += f" × {len(group.cases)}"
    with st.expander(label, expanded=group.severity == "violation"):
        for case in group.cases[:_CASES_SHOWN]:
            _case(case)
        if rest := group.cases[_CASES_SHOWN:]:
            st.caption(f"{len(rest)} more are in the report.")
        st.caption(plain(f"Rule ({', '.join(group.profiles)}): {group.entry.rule}"))
        if group.advice:
            st.markdown(f"**What to do:** {plain(group.advice)}")


def _case(case: Case) -> None:
    finding = case.finding
    st.markdown(plain(finding.message))
    if finding.quotes:
        st.code("\n".join(f"{quote.line} | {quote.text}" for quote in finding.quotes), language=None)
    if other := finding.other:
        st.caption(plain(f"The other copy, {other.file}:"))
        st.code(f"{other.line} | {other.text}", language=None)
        if other.file == finding.file:
            st.caption("Both were imported under one name. Either can be taken out under Settings.")
    if case.ruling:
        st.info(plain(case.ruling.summary))
    with st.container(horizontal=True, vertical_alignment="center"):
        if finding.hand:
            link("hand", f"Replay hand {finding.hand}", hand=finding.hand_key)
        st.caption(plain(f"{finding.file}, line {finding.line}"))


def _through_the_night(game: NightGame) -> None:
    history, pots = _pictures(tuple(game.logged_keys))
    st.header("Stacks through the night")
    charts.stacks(history)
    if game.timeline:
        with st.expander("The room's timeline, marked ▼ above"):
            rows = [each._asdict() | {"time": each.time and f"{each.time:%H:%M}"} for each in game.timeline]
            table({"time": "Time", "hand": "Hand", "text": "What happened"}, rows, right=("hand",))
    st.header("Biggest pots")
    for pot in pots:
        when = f" at {pot.time:%H:%M}" if pot.time else ""
        link("hand", f"{pot.pot} to {pot.winners}{when}", hand=pot.hand_key)
