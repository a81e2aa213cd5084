"""One hand in the replayer, with its disputes and the organiser's forms."""

import re
from pathlib import Path
from typing import NamedTuple

import streamlit as st

from auditor.html.replayer import hand_html
from auditor.league.league import League
from auditor.stats.hand_search import Search, search_hands
from auditor.views.games import game_names
from auditor.views.replayer import ReplayerHand, replayer_hand
from dashboard import replaying
from dashboard.forms.ruling import show_rulings
from dashboard.inbox.sending import offer_dispute, show_sent, tell_of_waiting
from dashboard.search import hand_table
from dashboard.session import is_organiser, query, viewer
from dashboard.widgets import address, choose, hand_address, link, night_address, player_address

_AT_A_TIME = 50
_search = query(search_hands)


class _Hand(NamedTuple):
    data: ReplayerHand
    neighbours: dict[int, str]
    page: str


_games = query(game_names)


@query
def _hand(league: League, key: str, private: bool) -> _Hand:
    row = league.find_hand(key)
    near = league.database.rows(
        "SELECT ordinal - $n AS away, hand FROM hands WHERE game = $game AND abs(ordinal - $n) = 1",
        game=row["game"],
        n=row["ordinal"],
    )
    return _Hand(
        data=replayer_hand(league, row, private=private),
        neighbours={each["away"]: each["hand"] for each in near},
        page=hand_html(league, row),
    )


def show() -> None:
    if key := st.query_params.get("hand"):
        _show_hand(_hand(key, is_organiser()))
    else:
        _pick()


def _pick() -> None:
    st.title("Replayer")
    if not (games := _games()):
        st.info("There are no hands to replay until a log has been imported.")
        return
    which_game, which_hands = st.columns([3, 1])
    with which_game:
        search = Search(games=(choose("Game", games, "game"),))
    total = _search(search, private=False, limit=1).total
    runs = {
        str(first): f"{first:,} to {min(first + _AT_A_TIME - 1, total):,}" for first in range(1, total + 1, _AT_A_TIME)
    }
    with which_hands:
        skipped = int(choose("Hands", runs, "from")) - 1 if len(runs) > 1 else 0
    link("disputes", "Search by players, time or cards")
    hand_table(_search(search, private=False, limit=skipped + _AT_A_TIME).hands[skipped:])


def _show_hand(hand: _Hand) -> None:
    offer_dispute(hand.data, _show_replayer(hand))
    st.subheader("Disputes and rulings")
    show_rulings(hand.data.key, one_waits=tell_of_waiting(hand.data.key))
    show_sent(hand.data.key)


def _show_replayer(hand: _Hand) -> int | None:
    """Returns the step at which a player has just asked to dispute the hand."""
    data, neighbours = hand.data, {away: hand_address(key) for away, key in hand.neighbours.items()}
    every_hand = ("All hands of this game", address("hand", game=data.game))
    given = {
        "sharing": replaying.sharing("hand", hand=data.key),
        "hand": data,
        "mayDispute": viewer().takes_part,
        "trail": {
            "above": [(data.night, night_address(data.day)), every_hand],
            "previous": neighbours.get(-1),
            "next": neighbours.get(1),
        },
        "players": {seat.account: player_address(seat.account) for seat in data.seats if seat.account},
        "evidence": {"name": f"hand-{re.sub(r'[^A-Za-z0-9-]', '-', data.key)}.html", "page": hand.page},
    }
    drawn = replaying.mount("replayer", Path(__file__).with_suffix(".js"), given, on_dispute_change=lambda: None)
    step: int | None = drawn.dispute
    return step
