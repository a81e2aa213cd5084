"""A player's statistics, beside the league's range or beside another player's."""

from functools import partial

import streamlit as st
from markupsafe import Markup

from auditor.stats.by_game import statistics_of
from auditor.stats.catalogue import HEADLINE, STATISTICS
from auditor.stats.filters import Filter
from auditor.stats.players import PlayerRow
from auditor.views.figures import roughly
from auditor.views.player_style import HOW_TO_READ, LEAVES_RULINGS_OUT, Style, league_ranges, style_of
from auditor.views.side_by_side import HOW_TO_COMPARE, Column, between_them, figure_lines
from auditor.views.wording import count
from dashboard.players.choice import Chosen, everyone, hands_text, players_address
from dashboard.players.figures import coloured, draw
from dashboard.players.hands import hands_behind
from dashboard.players.record import records_of, season_of_rank
from dashboard.widgets import anchor, choose, line, plain, table


def _rows(filter: Filter) -> dict[str, PlayerRow]:
    return {row.account: row for row in everyone(filter, tuple(STATISTICS))}


def _style(row: PlayerRow, filter: Filter) -> Style:
    return style_of(row.player, row.figures, league_ranges(list(_rows(filter).values()), row.unit), filter.game)


def _hands_link(chosen: Chosen, key: str) -> Markup:
    to = players_address(player=chosen.account, tab="statistics", statistic=key)
    return Markup("<p>{}</p>").format(anchor("The hands behind it", to))


def _introduce(chosen: Chosen) -> Style:
    row = _rows(chosen.filter)[chosen.account]
    style = _style(row, chosen.filter)
    st.markdown(plain(style.sentence))
    st.caption(plain(f"{hands_text(chosen.filter)}: {count(row.figures.hands, 'hand')}."))
    return style


def show_style(chosen: Chosen) -> None:
    style = _introduce(chosen)
    draw("measures", "Main statistics", [style.measures[key] for key in HEADLINE], partial(_hands_link, chosen))
    st.caption(plain(HOW_TO_READ))


def show_statistics(chosen: Chosen) -> None:
    if statistic := statistics_of(chosen.filter.game).get(st.query_params.get("statistic", "")):
        line(anchor("← All statistics", players_address(player=chosen.account, tab="statistics")))
        hands_behind(chosen, statistic)
        return
    draw("every_measure", _introduce(chosen), partial(_hands_link, chosen))
    st.caption(plain(f"{HOW_TO_READ} {LEAVES_RULINGS_OUT}"))


def show_comparison(chosen: Chosen) -> None:
    season = season_of_rank(chosen.account, chosen.filter.season)
    rows = _rows(chosen.filter)
    profile = chosen.profile("opponents")
    met = {str(opponent.account): opponent for opponent in profile.opponents}
    others = {account: rows[account].player for account in (*met, *rows) if account != chosen.account}
    if not others:
        st.info("Nobody else played these hands.")
        return
    with st.container(width=356):
        other = choose("Compare with", others, "versus")
    pair = rows[chosen.account], rows[other]
    columns = [
        Column(row.player, row.account, record, row.figures, _style(row, chosen.filter))
        for row, record in zip(pair, records_of(season, chosen.account, other), strict=True)
    ]
    st.markdown(plain(between_them(chosen.player, others[other], met.get(other), profile.unit)))
    st.markdown("\n\n".join(plain(column.style.sentence) for column in columns))
    lines = figure_lines(columns, profile.unit)
    draw("side_by_side", columns, lines, lambda column: anchor(column.player, players_address(player=column.account)))
    of_season = f"Rank, points, money and games are for {season or 'all time'}."
    st.caption(plain(f"{of_season} The rest is for {hands_text(chosen.filter)}. {HOW_TO_COMPARE}"))


def show_head_to_head(chosen: Chosen) -> None:
    st.caption(
        "Net is what was won from that opponent: in each hand, the losers pay the winners in proportion. "
        "Won and lost count the showdowns that paid only one of the two. Click a row to see both side by side."
    )
    profile = chosen.profile("opponents")
    rows = [
        each._asdict()
        | {
            "player": anchor(each.player, players_address(player=each.account)),
            "net": coloured(roughly(each.net, profile.unit), profile.unit),
        }
        for each in profile.opponents
    ]
    table(
        {"player": "Opponent", "net": "Net", "hands": "Hands", "showdowns": "Showdowns", "won": "Won", "lost": "Lost"},
        rows,
        right=("net",),
        wide_only=("showdowns",),
        row_link=lambda row: players_address(player=chosen.account, tab="compare", versus=row["account"]),
    )
