"""One player's page, tab by tab."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape

import streamlit as st

from auditor.stats.catalogue import GROUPS, HEADLINE, POSITIONS, STATISTICS, Statistic
from auditor.stats.counting import FEW, Figures, Rate
from auditor.stats.filters import GAMES
from auditor.stats.profile import GRID, Profile, StartingHand
from auditor.stats.tournaments import Tournaments
from auditor.views.figures import UNKNOWN, Tile, gain, percent, rate_text, result_tiles, roughly, sample_text, win_rate
from auditor.views.player import PlayerPage
from auditor.views.wording import count
from dashboard.players.figures import show_tiles
from dashboard.players.hands import LINKED, HandsIn, Load, dialog, hands_behind, list_hands
from dashboard.widgets import go_to, pick_row, plain, table
from parser.money import exact, format_money

_NOTABLE: dict[str, HandsIn] = {
    "Biggest wins": lambda profile: profile.biggest_wins,
    "Biggest losses": lambda profile: profile.biggest_losses,
    "All-ins": lambda profile: profile.all_ins,
}


def open_player(account: str) -> None:
    kept = {name: st.query_params[name] for name in ("season", "unit", "game", "stakes") if name in st.query_params}
    go_to("players", player=account, **kept)


def show_player(load: Load) -> None:
    page = load(LINKED)
    profile = page.profile
    about = [f"{GAMES[game]}, in {profile.unit}." for game in profile.games]
    if page.known_as:
        about.append(f"Also known as {', '.join(page.known_as)}.")
    st.caption(plain(" ".join(about)))
    parts: dict[str, Callable[[], None]] = {}
    if profile.totals.hands:
        show_tiles(result_tiles(profile.totals, profile.unit))
        parts = {
            "Overview": partial(_overview, load),
            "Positions": partial(_positions, profile),
            "Over time": partial(_compare, "When", profile.over_time, profile.unit, as_line=True),
            "Starting hands": partial(_starting_hands, load),
            "Head to head": partial(_head_to_head, page),
        }
    else:
        st.info("No hands of theirs fit this choice.")
    if page.tournaments.played:
        parts["Tournaments"] = partial(_tournaments, page.tournaments)
    if not parts:
        return
    for tab, draw in zip(st.tabs(list(parts), key="player-tab", on_change="rerun"), parts.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def _overview(load: Load) -> None:
    from dashboard import charts  # slow to import, and the table of everyone has no chart

    profile = load(LINKED).profile
    charts.winnings(profile.winnings)
    with st.container(horizontal=True):
        for title, hands_in in _NOTABLE.items():
            if hands_in(profile) and st.button(title):
                dialog(title, partial(list_hands, load, hands_in, "notable"))
    for index, group in enumerate(GROUPS):
        st.subheader(group)
        with st.container(key=f"rates-{index}"):
            for statistic in STATISTICS.values():
                if statistic.group == group:
                    _statistic(load, statistic, profile.totals.rates[statistic.key])
    st.caption(f"A faded figure rests on fewer than {FEW} chances, and says little yet.")


def _statistic(load: Load, statistic: Statistic, rate: Rate) -> None:
    meter = "" if rate.is_ratio else f'<div class="meter"><div style="width:{rate.value or 0}%"></div></div>'
    style = "tile few" if rate.is_few else "tile"
    has_hands = bool(rate.done or rate.opportunities)
    with st.container(border=True, key=f"rate-{statistic.key}", gap=None, height="stretch"):
        st.html(
            f'<div class="{style}"><span>{escape(statistic.title)}</span><b>{rate_text(rate)}</b>{meter}'
            f"<small>{escape(statistic.meaning)}</small></div>"
        )
        label = f":primary[{sample_text(rate)} · hands →]" if has_hands else "No chance yet"
        if st.button(label, f"open-{statistic.key}", type="tertiary", disabled=not has_hands):
            dialog(statistic.title, partial(hands_behind, load, statistic))


def _with_sample(rate: Rate) -> str:
    return UNKNOWN if rate.value is None else f"{rate_text(rate)} ({rate.done}/{rate.opportunities})"


def _breakdown(heading: str, groups: Mapping[str, Figures], keys: Sequence[str], unit: str) -> None:
    headings = {"name": heading, "hands": "Hands", "net": "Net", "bb": "bb/100"}
    headings |= {key: STATISTICS[key].title for key in keys}
    rows = []
    for name, figures in groups.items():
        results = {"name": name, "hands": f"{figures.hands:,}", "net": gain(figures.net, unit), "bb": win_rate(figures)}
        rows.append(results | {key: _with_sample(figures.rates[key]) for key in keys})
    table(headings, rows, right=("hands", "net", "bb", *keys))


def _compare(heading: str, groups: Mapping[str, Figures], unit: str, *, as_line: bool) -> None:
    """A chart of any one statistic, above a table of it and the commonest."""
    from dashboard import charts

    key = st.selectbox(
        "Statistic", STATISTICS, format_func=lambda key: STATISTICS[key].title, key=f"by-{heading}", width=240
    )
    st.caption(plain(STATISTICS[key].meaning))
    rates = {name: figures.rates[key] for name, figures in groups.items()}
    points = [
        {heading: name, "Value": float(rate.value), "Figure": _with_sample(rate)}
        for name, rate in rates.items()
        if rate.value is not None
    ]
    if points:
        charts.figures(points, heading, None if STATISTICS[key].is_ratio else "%", as_line=as_line)
    _breakdown(heading, groups, list(dict.fromkeys((key, *HEADLINE[:4]))), unit)


def _positions(profile: Profile) -> None:
    _compare("Position", profile.positions, profile.unit, as_line=False)
    st.caption(" · ".join(f"{key}: {title.lower()}" for key, title in POSITIONS.items()))


def _starting_hands(load: Load) -> None:
    page = load(LINKED)
    squares = page.profile.starting_hands
    if not squares:
        st.info("No hold'em hand of theirs has been shown.")
        return
    known = count(sum(square.dealt for square in squares.values()), "hand")
    which = "whose cards are in the logs; visitors see only those shown" if page.private else "shown"
    st.caption(f"{known} {which}. Good hands are shown more often. Suited hands lie above the pairs.")
    left, right = st.columns([3, 2], gap="medium")
    left.html(_grid_html(squares))
    with right:
        titles = {
            name: f"{name}: {count(square.dealt, 'hand')}, net {gain(square.net, page.profile.unit)}"
            for name, square in sorted(squares.items(), key=lambda item: -item[1].dealt)
        }
        chosen = st.selectbox("The hands behind a square", titles, format_func=titles.__getitem__)
        list_hands(load, lambda profile: profile.starting_hands[chosen].hands, "grid")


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


def _head_to_head(page: PlayerPage) -> None:
    st.caption(
        "Net is what was won from that opponent: in each hand, the losers pay the winners in proportion. "
        "Won and lost count the showdowns that paid only one of the two. Click an opponent to open their page."
    )
    headings = {
        "player": "Opponent",
        "net": "Net",
        "hands": "Hands together",
        "showdowns": "Showdowns",
        "won": "Won",
        "lost": "Lost",
    }
    rows = [each._asdict() | {"net": exact(roughly(each.net, page.profile.unit))} for each in page.profile.opponents]
    if picked := pick_row(headings, rows, f"opponents-{page.account}"):
        open_player(picked["account"])


def _tournaments(tournaments: Tournaments) -> None:
    show_tiles(_tournament_tiles(tournaments))
    rows = []
    for finish in tournaments.finishes:
        prize = UNKNOWN if finish.prize is None else format_money(finish.prize, finish.currency)
        rows.append(finish._asdict() | {"prize": prize, "net": gain(finish.net, finish.currency)})
    table(
        {"day": "Night", "title": "Tournament", "place": "Place", "field": "Field", "prize": "Prize", "net": "Net"},
        rows,
        right=("prize", "net"),
    )


def _tournament_tiles(tournaments: Tournaments) -> list[Tile]:
    def left_out(unknown: int) -> str:
        return f" {unknown} unknown, left out." if unknown else ""

    paid = f"Paid in {tournaments.paid} of {tournaments.played - tournaments.prizes_unknown}."
    finish, field = UNKNOWN, ""
    if tournaments.average_finish:
        finish = f"{tournaments.average_finish:.1f}"
        field = f"In a field of {tournaments.average_field:.1f}."
    tiles = [
        Tile("Played", f"{tournaments.entries} with re-entries.", str(tournaments.played)),
        Tile("Wins", "First places, shared ones too.", str(tournaments.wins)),
        Tile("In the money", paid + left_out(tournaments.prizes_unknown), percent(tournaments.in_the_money)),
        Tile("Average finish", field + left_out(tournaments.places_unknown), finish),
        Tile("Knock-outs", "Shared when a pot is split.", f"{tournaments.knockouts.normalize():f}"),
    ]
    for each in tournaments.returns:
        meaning = f"{gain(each.net, each.currency)} on {format_money(each.cost, each.currency)} paid to play."
        meaning += left_out(tournaments.returns_unknown)
        tiles.append(Tile(f"ROI {each.currency}", meaning, percent(each.roi), each.roi))
    return tiles
