"""The search for a hand. Its filters live in the page's address, so they outlast Back and can be sent as a link."""

from collections.abc import Callable
from datetime import date
from typing import Any

import streamlit as st
from markupsafe import Markup

from auditor.errors import FloorcallError
from auditor.league.league import League
from auditor.league.user_input import read_money
from auditor.stats.hand_search import MARKS, FoundHand, Search, search_hands
from auditor.stats.hole_cards import Held
from auditor.stats.search_words import read_cards, read_times
from auditor.store.games import clock
from auditor.views.player import player_names
from auditor.views.wording import count, hand_name
from dashboard.session import is_organiser, query
from dashboard.widgets import (
    anchor,
    cards,
    hand_address,
    hand_link,
    joined,
    line,
    night_link,
    note,
    plain,
    player_link,
    table,
)

_AT_A_TIME = 20
_MOST = 500
_LISTS = ("player", "what")
_FURTHER = ("board", "least", "most", "number")
_FILTERS = (*_LISTS, "night", "around", "cards", *_FURTHER)
_VERDICTS = {"violating": "Broke a rule", "unverified": "Not fully checked", "clean": ""}
_BREAK = Markup("<br>")
_search = query(search_hands)


@query
def _choices(league: League) -> tuple[dict[str, str], dict[str, str]]:
    days = sorted({each.day for each in league.games.values() if each.logged_games and each.day}, reverse=True)
    return player_names(league), {str(day): f"{day:%a %d %b %Y}" for day in days}


def show_search() -> None:
    search = _ask()
    if search == Search():
        st.caption("Give whatever you remember: who was in it, what they held, roughly when, or what happened.")
    elif search:
        _show_hands(search)


def _key(name: str) -> str:
    return f"search-{name}"


def _to_address() -> None:
    st.query_params.from_dict({name: value for name in _FILTERS if (value := st.session_state.get(_key(name)))})


def _from_address(options: dict[str, Any]) -> None:
    """An old link may name a player or a night that is gone, and that filter is then dropped."""
    for name in _FILTERS:
        given = [each for each in st.query_params.get_all(name) if name not in options or each in options[name]]
        value = list(dict.fromkeys(given)) if name in _LISTS else next(iter(given), None if name in options else "")
        if st.session_state.get(_key(name)) != value:
            st.session_state[_key(name)] = value


def _ask() -> Search | None:
    """None if something cannot be read, which is said beside its field."""
    names, nights = _choices()
    _from_address({"player": names, "night": nights, "what": MARKS})
    mistakes = []

    def field(widget: Callable[..., Any], name: str, label: str, *choices: Any, **options: Any) -> Any:
        return widget(label, *choices, key=_key(name), on_change=_to_address, **options)

    def text(column: Any, name: str, label: str, read: Callable[[str], object] = str, **options: Any) -> str:
        typed: str = field(column.text_input, name, label, **options).strip()
        try:
            if typed:
                read(typed)
        except FloorcallError as error:
            mistakes.append(name)
            column.markdown(f":red[{plain(error.reason)}]")
        return typed

    def amount(typed: str) -> int | None:
        return read_money(typed, "Pot") if typed else None

    who, held, day, time = st.columns([3, 2, 2, 2])
    players = field(who.multiselect, "player", "Players", list(names), format_func=names.get, placeholder="Anyone")
    whose = "One player's own cards" + ("." if is_organiser() else ", if they showed them.")
    hole = text(held, "cards", "Cards held", read_cards, placeholder="queens, AKs, Ah Kd", help=whose)
    night = field(day.selectbox, "night", "Night", list(nights), None, format_func=nights.get, placeholder="Any night")
    around = text(time, "around", "Around", read_times, placeholder="10 pm", help="Give or take half an hour.")
    marks = field(st.pills, "what", "What happened", MARKS, selection_mode="multi", format_func=str.capitalize)
    with st.expander("Board, pot size or hand number", expanded=any(name in st.query_params for name in _FURTHER)):
        columns = st.columns(4)
        board = text(columns[0], "board", "Board", lambda typed: read_cards(typed, hole=False), placeholder="K 7 2")
        least = text(columns[1], "least", "Pot of at least", amount)
        most = text(columns[2], "most", "Pot of at most", amount)
        number = text(columns[3], "number", "Hand number")
    if mistakes:
        return None
    return Search(
        players=tuple(players),
        night=date.fromisoformat(night) if night else None,
        around=around,
        minimum_pot=amount(least),
        maximum_pot=amount(most),
        cards=hole,
        board=board,
        marks=tuple(marks),
        number=number,
    )


def _show_hands(search: Search) -> None:
    asked = st.query_params.get("listed", "")
    listed = next((each for each in range(_AT_A_TIME, _MOST + 1, _AT_A_TIME) if str(each) == asked), _AT_A_TIME)
    total, hands = _search(search, private=is_organiser(), limit=listed)
    found = f"{count(total, 'hand')} found." if total else "No hand fits all of that. Try leaving something out."
    names, _ = _choices()
    understood = search.understood([names[account] for account in search.players])
    line(found, anchor("Clear the search", "?"), note(joined(understood, search.limits(private=is_organiser()))))
    hand_table(hands)
    if total > listed >= _MOST:
        st.caption(f"These are the first {_MOST}. Add a filter to find the others.")
    elif total > listed:
        st.button("Show more hands", on_click=st.query_params.update, kwargs={"listed": listed + _AT_A_TIME})


def hand_table(hands: list[FoundHand]) -> None:
    headings = {"hand": "Hand", "players": "Who held what", "board": "Board", "pot": "Pot"}
    table(headings, [_row(hand) for hand in hands], right=("pot",), stacked=True, row_link=lambda row: row["address"])


def _row(hand: FoundHand) -> dict[str, Any]:
    night = night_link(f"Night of {hand.day:%a %d %b %Y}", hand.day) if hand.day else ""
    when = joined(night, clock(hand.started_at, hand.day), _VERDICTS[hand.verdict], by=" · ")
    return {
        "address": hand_address(hand.key),
        "hand": joined(
            hand_link(f"Replay hand {hand_name(hand.number, hand.room)}", hand.key), note(hand.dealt), note(when)
        ),
        "players": joined(*(_holding(held, hand.hole_cards) for held in hand.held), by=_BREAK),
        "board": joined(*map(cards, hand.board.split("|")), by=_BREAK),
        "pot": hand.pot_text,
    }


def _holding(held: Held, hole_cards: int) -> Markup:
    facts = {"won": held.won, "folded": held.folded, "not shown": held.cards and not held.shown}
    holding = joined(
        cards(held.cards or ["??"] * hole_cards),
        player_link(held.name, held.account),
        Markup("<small>{}</small>").format(", ".join(fact for fact, holds in facts.items() if holds)),
    )
    return Markup('<span class="found-holding{}">{}</span>').format(" matched" if held.matched else "", holding)
