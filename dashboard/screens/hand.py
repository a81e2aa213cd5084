"""One hand in the replayer, with its disputes and the organiser's forms."""

import json
import re
from typing import NamedTuple

import streamlit as st

from auditor.html.pages import asset, script_data
from auditor.html.replayer import hand_html
from auditor.league.league import League
from auditor.league.results.model import Result
from auditor.stats.hand_search import Search, search_hands
from auditor.views.games import game_names
from auditor.views.replayer import VERDICTS, ReplayerHand, replayer_hand
from dashboard.forms.ruling import show_rulings
from dashboard.session import is_organiser, query
from dashboard.widgets import choose, go_to, link, pick_row

# The step is read from the address in the browser, so stepping never calls the server and a redraw keeps the place.
_MOUNT = """
export default function ({ parentElement, data }) {
  const link = step => {
    const address = new URL(location.href);
    address.search = new URLSearchParams({ hand: data.key, step });
    return address.href;
  };
  const asked = new URLSearchParams(location.search);
  const step = asked.get("hand") === data.key ? asked.get("step") : null;
  const holder = parentElement.querySelector("#holder");
  holder.unmount?.();
  holder.unmount = mountReplayer(holder, data, { step, link });
  return () => holder.unmount();
}
"""
_MOST_LISTED = 5_000
_search = query(search_hands)


class _Hand(NamedTuple):
    data: ReplayerHand
    neighbours: dict[int, str]
    result: Result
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
    (result,) = league.results(league.holding([row["game"]]), check=False)
    return _Hand(
        data=replayer_hand(league, row, private=private),
        neighbours={each["away"]: each["hand"] for each in near},
        result=result,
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
    game = choose("Game", games, "game")
    link("disputes", "Search by players, time or cards")
    found = _search(Search(games=(game,)), private=False, limit=_MOST_LISTED)
    cut_short = f" These are the first {_MOST_LISTED:,}." if found.total > _MOST_LISTED else ""
    st.caption(f"Click a hand to replay it.{cut_short}")
    headings = {"number": "Hand", "time": "Time", "pot": "Pot", "paid": "Paid to", "board": "Board", "state": "Verdict"}
    rows = [
        hand._asdict()
        | {
            "time": f"{hand.started_at:%H:%M}" if hand.started_at else "",
            "pot": hand.pot_text,
            "state": VERDICTS[hand.verdict],
        }
        for hand in found.hands
    ]
    if picked := pick_row(headings, rows, f"hands_{game}"):
        go_to("hand", hand=picked["key"])


def _show_hand(hand: _Hand) -> None:
    key = hand.data.key
    with st.container(horizontal=True, vertical_alignment="center"):
        for away, label in ((-1, "← Previous hand"), (1, "Next hand →")):
            if st.button(label, disabled=away not in hand.neighbours):
                go_to("hand", hand=hand.neighbours[away])
        link("hand", f"All hands of {hand.result.label}", game=hand.data.game)
    replayer = st.components.v2.component(
        "replayer", html='<div id="holder"></div>', css=asset("replayer.css"), js=asset("replayer.js") + _MOUNT
    )
    replayer(data=json.loads(script_data(hand.data)), key="replayer")
    st.download_button(
        "Download the replay and evidence",
        hand.page,
        f"hand-{re.sub(r'[^A-Za-z0-9-]', '-', key)}.html",
        "text/html",
        help="One file that opens in any browser. It leaves out cards that were never shown.",
        on_click="ignore",
    )

    st.subheader("Disputes and rulings")
    show_rulings(key)
