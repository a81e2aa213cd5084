"""A player's hands taken apart: as they went, by night, by position and by the cards dealt."""

from collections.abc import Mapping, Sequence

import streamlit as st

from auditor.stats.by_game import results_of, rounds_of, statistics_of
from auditor.stats.catalogue import HEADLINE, POSITIONS
from auditor.stats.counting import Figures, Rate
from auditor.stats.profile import GRID, StartingHand
from auditor.views.figures import UNKNOWN, gain, rate_text, result_tiles, sample_text, win_rate
from auditor.views.player_style import LOGGED_HANDS_ONLY
from auditor.views.wording import count
from dashboard.players.choice import Chosen, hands_text, offer
from dashboard.players.figures import coloured, show_tiles
from dashboard.players.hands import HandsIn, choose_list, list_hands
from dashboard.session import is_organiser
from dashboard.widgets import address, anchor, joined, line, night_link, note, plain, table

_NOTABLE: dict[str, HandsIn] = {
    "Biggest wins": lambda profile: profile.biggest_wins,
    "Biggest losses": lambda profile: profile.biggest_losses,
    "All-ins": lambda profile: profile.all_ins,
}


def show_winnings(chosen: Chosen) -> None:
    from dashboard import charts  # slow to import, and most tabs have no chart

    with st.spinner("Working out the odds of each all-in."):
        profile = chosen.profile("winnings")
    st.caption(plain(f"{hands_text(chosen.filter)}. {LOGGED_HANDS_ONLY}"))
    show_tiles(result_tiles(profile.totals, profile.unit, chosen.filter.game))
    charts.winnings(profile.winnings)
    fair_play = address("fair_play", player=chosen.account, season=chosen.filter.season)
    line(anchor(f"Is {chosen.player}'s luck more than chance?", fair_play))
    choose_list(chosen, "winnings", _NOTABLE)


def show_trends(chosen: Chosen) -> None:
    """A chart of any one statistic, above a table of it and the commonest."""
    from dashboard import charts

    game = chosen.filter.game
    statistics = statistics_of(game)
    ways = {"time": "Over time"} | ({"position": "By position"} if rounds_of(game).has_blinds else {})
    with st.container(horizontal=True):
        over_time = offer("Show", ways, "by") == "time"
        key = offer("Statistic", {key: each.title for key, each in statistics.items()}, "trend") or HEADLINE[0]
    profile = chosen.profile("over_time" if over_time else "positions")
    heading, groups = ("When", profile.over_time) if over_time else ("Position", profile.positions)
    st.caption(plain(statistics[key].meaning))
    rates = {name: figures.rates[key] for name, figures in groups.items()}
    points = [
        {heading: name, "Value": float(rate.value), "Figure": f"{rate_text(rate)} ({sample_text(rate)})"}
        for name, rate in rates.items()
        if rate.value is not None
    ]
    if points:
        charts.figures(points, heading, None if statistics[key].is_ratio else "%", as_line=over_time)
    _breakdown(heading, groups, list(dict.fromkeys((key, *HEADLINE[:4]))), profile.unit, game)


def _with_sample(rate: Rate) -> object:
    return UNKNOWN if rate.value is None else joined(rate_text(rate), note(sample_text(rate)))


def _group_name(name: str) -> object:
    """Of a position, a night or a month."""
    is_night = name.count("-") == 2
    return night_link(name, name) if is_night else POSITIONS.get(name, name)


def _breakdown(heading: str, groups: Mapping[str, Figures], keys: Sequence[str], unit: str, game: str | None) -> None:
    headings = {"name": heading, "hands": "Hands", "net": "Net", "bb": results_of(game)["bb_per_100"][0]}
    headings |= {key: statistics_of(game)[key].title for key in keys}
    rows = [
        {"name": _group_name(name), "hands": each.hands, "net": coloured(each.net, unit), "bb": win_rate(each)}
        | {key: _with_sample(each.rates[key]) for key in keys}
        for name, each in groups.items()
    ]
    table(headings, rows, right=("net", "bb", *keys), wide_only=("bb", *keys[1:]))


def show_starting_hands(chosen: Chosen) -> None:
    if chosen.filter.game != "holdem":
        st.info("Starting hands are charted for hold'em only. If they played it, choose it under Game.")
        return
    profile = chosen.profile("starting_hands")
    squares = profile.starting_hands
    if not squares:
        st.info("They showed their cards in none of these hands.")
        return
    known = count(sum(square.dealt for square in squares.values()), "hand")
    which = "whose cards are in the logs; visitors see only those shown" if is_organiser() else "shown"
    st.caption(f"{known} {which}. Good hands are shown more often. Suited hands lie above the pairs.")
    st.html(_grid_html(squares))
    titles = {
        name: f"{name}: {count(square.dealt, 'hand')}, net {gain(square.net, profile.unit)}"
        for name, square in sorted(squares.items(), key=lambda item: -item[1].dealt)
    }
    square = st.selectbox("The hands behind a square", titles, format_func=titles.__getitem__, width=356)
    list_hands(chosen, "starting_hands", lambda profile: profile.starting_hands[square].hands)


def _grid_html(squares: Mapping[str, StartingHand]) -> str:
    most = max(square.dealt for square in squares.values())
    drawn = []
    for name in GRID:
        if square := squares.get(name):
            shade = f"background:rgb(42 148 100 / {20 + 60 * square.dealt // most}%)"
            drawn.append(f'<div style="{shade}">{name}<b>{square.dealt}</b></div>')
        else:
            drawn.append(f'<div class="unseen">{name}</div>')
    return f'<div class="starting-hands">{"".join(drawn)}</div>'
