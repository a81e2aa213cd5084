"""Open disputes, a search for the hand that people are arguing about, and past rulings."""

from datetime import date, timedelta

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.user_input import read_money
from auditor.stats.hand_search import MARKS, Search, search_hands
from auditor.views.player import player_names
from auditor.views.rulings import RulingView, disputes_and_rulings
from auditor.views.wording import count
from dashboard.session import is_organiser, query
from dashboard.widgets import link, plain

_AT_A_TIME = 15
_BADGES = {"violating": " :red-badge[Broke a rule]", "unverified": " :orange-badge[Not fully checked]", "clean": ""}
_SUITS = str.maketrans("shdc", "♠♥♦♣")
_search, _rulings = query(search_hands), query(disputes_and_rulings)


@query
def _choices(league: League) -> tuple[dict[str, str], list[date]]:
    nights = {each.day for each in league.games.values() if each.logged_games}
    return player_names(league), sorted(filter(None, nights), reverse=True)


def show() -> None:
    st.title("Disputes")
    rulings = _rulings()
    if waiting := [ruling for ruling in rulings if ruling.is_open]:
        st.subheader("Waiting for a ruling")
        for ruling in waiting:
            _show_ruling(ruling)
    st.subheader("Find a hand")
    try:
        _show_hands(_ask())
    except FloorcallError as error:
        st.error(plain(error))
    st.subheader("Past rulings")
    past = [ruling for ruling in rulings if ruling.decision != "disputed"]
    for ruling in past[: st.session_state.get("rulings_listed", _AT_A_TIME)]:
        _show_ruling(ruling)
    _offer_more("rulings_listed", len(past))
    if not past:
        st.caption("None yet. A dispute is opened, and ruled on, below its hand's replay.")


def _show_ruling(ruling: RulingView) -> None:
    with st.container(border=True, gap="xsmall"):
        st.caption(plain(ruling.game_label))
        st.markdown(plain(ruling.text))
        if ruling.hand is not None:
            link("hand", f"Replay hand {ruling.hand}", hand=ruling.hand_key)


def _offer_more(key: str, total: int) -> None:
    listed = st.session_state.get(key, _AT_A_TIME)
    if total > listed and st.button("Show more", key=f"more_{key}"):
        st.session_state[key] = listed + 2 * _AT_A_TIME
        st.rerun()


def _amount(text: str) -> int | None:
    return read_money(text, "Pot") if text.strip() else None


def _ask() -> Search:
    names, nights = _choices()
    who, day, clock = st.columns([2, 1, 1])
    players = who.multiselect("Players", list(names), format_func=names.__getitem__, placeholder="Anyone")
    night = day.selectbox("Night", nights, None, lambda night: f"{night:%a %d %b %Y}", placeholder="Any night")
    around = clock.time_input("Around", None, step=timedelta(minutes=15), help="Local time, give or take half an hour.")
    marks = st.pills("What happened", MARKS, selection_mode="multi", format_func=str.capitalize)
    with st.expander("Cards, pot size or hand number"):
        columns = st.columns(4)
        whose = "in anyone's hand" if is_organiser() else "in a hand that was shown"
        cards = columns[0].text_input(
            "Cards", max_chars=40, placeholder="Ah Kd, or QQ", help=f"On the board, or {whose}."
        )
        least, most = columns[1].text_input("Pot of at least"), columns[2].text_input("Pot of at most")
        number = columns[3].text_input("Hand number")
    return Search(tuple(players), None, night, around, _amount(least), _amount(most), cards, tuple(marks), number)


def _show_hands(search: Search) -> None:
    if search == Search():
        st.caption("Give whatever you remember: who was in it, roughly when, or what happened.")
        return
    total, hands = _search(search, private=is_organiser(), limit=st.session_state.get("hands_listed", _AT_A_TIME))
    st.caption(f"{count(total, 'hand')} found." if total else "No hand fits all of that. Try leaving something out.")
    for hand in hands:
        with st.container(border=True, horizontal=True, vertical_alignment="center"):
            facts = [
                f"{hand.started_at:%Y-%m-%d %H:%M}" if hand.started_at else "",
                f"pot {hand.pot_text}" if hand.pot_text else "",
                f"paid to {', '.join(hand.paid)}" if hand.paid else "",
                hand.board.replace("T", "10").translate(_SUITS),
            ]
            heading = f"**{plain(', '.join(hand.stayed) or 'Nobody')}**{_BADGES[hand.verdict]}"
            st.markdown(f"{heading}  \n{plain(' · '.join(filter(None, facts)))}", width="stretch")
            link("hand", f"Replay hand {hand.number}", hand=hand.key)
    _offer_more("hands_listed", total)
