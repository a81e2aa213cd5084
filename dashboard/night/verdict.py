"""A night's verdict, its results and findings, and how it went."""

from collections.abc import Mapping
from datetime import date
from functools import partial

import streamlit as st

from auditor.league.league import League
from auditor.store.games import clock
from auditor.views.night import Night, NightGame
from auditor.views.night_charts import StackHistory, stack_history
from auditor.views.night_progress import NightProgress
from auditor.views.owing import unruled_remark
from auditor.views.pots import BigPot, Holding, big_pots
from auditor.views.results import DETAIL_COLUMNS, Remarked
from auditor.views.wording import hand_name
from dashboard import charts
from dashboard.forms.ruling import show_game_rulings
from dashboard.highlights import show_highlights
from dashboard.inbox.gaps import show_missing_logs
from dashboard.night.banner import show_banner
from dashboard.night.details import chosen_game
from dashboard.night.findings import show_findings
from dashboard.night.sharing import post_button
from dashboard.night.steps import step_button
from dashboard.session import is_organiser, query
from dashboard.widgets import bullets, cards, hand_link, joined, note, plain, player_link, table


@query
def _pictures(league: League, games: tuple[str, ...]) -> tuple[StackHistory, list[BigPot]]:
    stacks = league.remembered(("stacks", games), league.holding(games), lambda: stack_history(league, list(games)))
    return stacks, big_pots(league, list(games))


def show_verdict(progress: NightProgress, night: Night) -> None:
    show_banner(night.verdict)
    for each in night.left_out:
        st.caption(plain(f"{each.file}: {each.reason}"))
    show_missing_logs([game.key for game in night.games])
    next_steps = st.container(horizontal=True)
    key = chosen_game(progress).game
    if is_organiser():
        with next_steps:
            _next_steps(progress, key, files_left_out=bool(night.left_out))
    game = next(game for game in night.games if game.key == key)
    sections = [partial(_results, game, alone=len(night.games) == 1), partial(show_findings, night)]
    if is_organiser() and progress.debts_to_rule_on:
        st.warning(plain(" ".join(filter(None, map(unruled_remark, progress.unposted)))))
        sections.reverse()
    for show_section in sections:
        show_section()
    if game.rulings or is_organiser():
        st.subheader("Disputes and rulings")
        show_game_rulings(game.key)
    show_highlights([game.key for game in night.games])
    if game.logged_keys:
        _through_the_night(game)
    st.caption(plain(f"Times are in {night.zone}."))


def _next_steps(night: NightProgress, game: str, *, files_left_out: bool) -> None:
    if night.unposted and not night.questions:
        post_button(night)
    elif night.next_step:
        step, words = night.next_step
        step_button(words, night.day, step, type="primary")
    if files_left_out:
        step_button("Look at the unread files", night.day, "logs")
    step_button("Change the details", night.day, "details", query={"game": game})


def _results(game: NightGame, *, alone: bool) -> None:
    st.subheader(plain(game.title))
    if not alone:
        st.markdown(f"**{game.verdict.headline.capitalize()}.** {plain(game.verdict.text)}")
    st.caption(plain(f"{game.status} Posted." if game.posted else game.status))
    if game.dealt:
        st.caption(plain(game.dealt))
    if game.how_it_adds_up:
        can_change = game.gives_rake_back and is_organiser()
        change = ' To share the rake another way, press "Change the details".' if can_change else ""
        st.markdown(plain(game.how_it_adds_up + change))
    headings, rows = game.table
    linked = [_result_row(row, account) for row, account in zip(rows, game.accounts, strict=True)]
    table(headings, linked, wide_only=DETAIL_COLUMNS)
    bullets("Corrections", game.corrections)
    for each in game.notes:
        advised = next((advice for advice in game.advice if advice.startswith(each) and is_organiser()), each)
        st.caption(plain(advised))


def _result_row(row: Mapping[str, object], account: str) -> dict[str, object]:
    """A remark on the place goes under the name, where a phone has room for it."""
    cells = {**row, "player": player_link(row["player"], account)}
    if isinstance(place := row.get("place"), Remarked):
        cells |= {"place": place.value, "player": joined(cells["player"], note(f"Place: {place.remark}"))}
    return cells


def _through_the_night(game: NightGame) -> None:
    history, pots = _pictures(tuple(game.logged_keys))
    if pots:
        st.subheader("Biggest pots")
        headings = {"pot": "Pot", "won": "Won by", "lost": "Against", "board": "Board"}
        table(headings, [_pot_row(pot, game.day) for pot in pots], stacked=True)
    st.subheader("Stacks through the night")
    charts.stacks(history)
    if game.timeline:
        with st.expander("The room's timeline, marked ▼ above"):
            rows = [each._asdict() | {"time": clock(each.time, game.day)} for each in game.timeline]
            table({"time": "Time", "hand": "Hand", "text": "What happened"}, rows, right=("hand",))


def _pot_row(pot: BigPot, day: date | None) -> dict[str, object]:
    def holdings(players: list[Holding]) -> object:
        return joined(*(joined(player_link(*each[:2]), cards(each.cards)) for each in players), by=", ")

    hand = pot.hand
    when = f" at {clock(hand.time, day)}" if hand.time else ""
    return {
        "pot": joined(
            hand_link(hand.pot, hand.hand_key),
            note(hand.rake and f"{hand.rake} of it rake"),
            note(f"Hand {hand_name(hand.hand, hand.room)}{when}"),
            note(hand.dealt),
        ),
        "won": holdings(pot.winners),
        "lost": holdings(pot.losers) or ("They shared it" if pot.winners[1:] else "Everyone folded"),
        "board": joined(*map(cards, pot.boards)),
    }
