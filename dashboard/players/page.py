"""One player's page, tab by tab."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from auditor.stats.catalogue import AFTER, BEFORE, HEADLINE, POSITIONS, RATIOS, STATISTICS
from auditor.stats.filters import GAMES
from auditor.stats.profile import RANKS, starting_hand
from auditor.views.player import FEW
from auditor.views.wording import count
from dashboard.players.figures import Data, money, rate, roughly, tile, tiles, tone, with_sample
from dashboard.players.hands import LINKED, Load, dialog, hands_behind, list_hands
from dashboard.widgets import go_to, pick_row, plain, table


def open_player(account: str) -> None:
    kept = {name: st.query_params[name] for name in ("season", "unit", "game", "stakes") if name in st.query_params}
    go_to("players", player=account, **kept)


def show_player(load: Load) -> None:
    data = load(LINKED)
    about = [f"{GAMES[game]}, in {data['unit']}." for game in data["games"]]
    if data["known_as"]:
        about.append(f"Also known as {', '.join(data['known_as'])}.")
    st.caption(plain(" ".join(about)))
    parts: dict[str, Callable[[], None]] = {}
    if data["totals"]["hands"]:
        tiles(_result_tile(each, data["unit"]) for each in data["results"])
        parts = {
            "Overview": partial(_overview, load), "Positions": partial(_positions, data),
            "Over time": partial(_over_time, data), "Starting hands": partial(_grid, load),
            "Head to head": partial(_head_to_head, data),
        }  # fmt: skip
    else:
        st.info("No hands of theirs fit this choice.")
    if data["tournaments"]["played"]:
        parts["Tournaments"] = partial(_tournaments, data["tournaments"])
    tabs = st.tabs(list(parts), key="player-tab", on_change="rerun") if parts else ()
    for tab, draw in zip(tabs, parts.values(), strict=True):
        if tab.open:
            with tab:
                draw()


def _result_tile(result: Data, unit: str) -> str:
    key, value = result["key"], result["value"]
    if key == "hands":
        return tile(result["title"], f"{value:,}", result["meaning"])
    if key == "bb_per_100":
        value, unit = value and round(value, 1), ""
    elif key != "net":
        value = roughly(value, unit)
    return tile(result["title"], money(value, unit), result["meaning"], tone(value))


def _overview(load: Load) -> None:
    from dashboard import charts  # slow to import, and the table of everyone has no chart

    data = load(LINKED)
    charts.winnings(data["winnings"])
    with st.container(horizontal=True):
        for key, title in {"won": "Biggest wins", "lost": "Biggest losses", "all_ins": "All-ins"}.items():
            if data["notable"][key] and st.button(title):
                dialog(title, partial(list_hands, load, partial(_notable, key), key))
    for index, group in enumerate((BEFORE, AFTER)):
        st.subheader(group)
        with st.container(key=f"rates-{index}"):
            for statistic in data["statistics"]:
                if statistic["group"] == group:
                    _statistic(load, statistic)
    st.caption(f"A faded figure rests on fewer than {FEW} chances, and says little yet.")


def _notable(key: str, data: Data) -> Any:
    return data["notable"][key]


def _statistic(load: Load, each: Data) -> None:
    done, chances = each["done"], each["opportunities"]
    meter = "" if each["is_ratio"] else f'<div class="meter"><div style="width:{each["value"] or 0}%"></div></div>'
    with st.container(border=True, key=f"rate-{each['key']}", gap=None, height="stretch"):
        st.html(
            f'<div class="tile{" few" * each["few"]}"><span>{escape(each["title"])}</span>'
            f"<b>{rate(each['value'], ratio=each['is_ratio'])}</b>{meter}"
            f"<small>{escape(each['meaning'])}</small></div>"
        )
        sample = f"{done:,} {'to' if each['is_ratio'] else 'of'} {chances:,}"
        label = f":primary[{sample} · hands →]" if done or chances else "No chance yet"
        if st.button(label, f"open-{each['key']}", type="tertiary", disabled=not (done or chances)):
            dialog(each["title"], partial(hands_behind, load, each))


def _breakdown(heading: str, rows: Mapping[str, Data], keys: Sequence[str], unit: str) -> None:
    table(
        {"name": heading, "hands": "Hands", "net": "Net", "bb": "bb/100"} | {k: STATISTICS[k].title for k in keys},
        [
            {"name": name, "hands": f"{row['hands']:,}", "net": money(row["net"], unit)}
            | {"bb": money(row["bb_per_100"] and round(row["bb_per_100"], 1))}
            | {key: with_sample(key, row) for key in keys}
            for name, row in rows.items()
        ],
    )


def _compare(heading: str, rows: Mapping[str, Data], unit: str, *, as_line: bool) -> None:
    """A chart of any one statistic, above a table of it and the commonest."""
    from dashboard import charts

    key = st.selectbox("Statistic", STATISTICS, 0, lambda key: STATISTICS[key].title, f"by-{heading}", width=240)
    st.caption(plain(STATISTICS[key].meaning))
    points = [
        {heading: name, "Value": float(row[key]), "Figure": with_sample(key, row)}
        for name, row in rows.items()
        if row[key] is not None
    ]
    if points:
        charts.figures(points, heading, None if key in RATIOS else "%", as_line=as_line)
    _breakdown(heading, rows, list(dict.fromkeys((key, *HEADLINE[:4]))), unit)


def _positions(data: Data) -> None:
    _compare("Position", {row["position"]: row for row in data["positions"]}, data["unit"], as_line=False)
    st.caption(" · ".join(f"{key}: {title.lower()}" for key, title in POSITIONS.items()))


def _over_time(data: Data) -> None:
    _compare("When", {row["period"]: row for row in data["over_time"]}, data["unit"], as_line=True)


def _grid(load: Load) -> None:
    data = load(LINKED)
    cells = {cell["cards"]: cell for cell in data["grid"]}
    if not cells:
        st.info("No hold'em hand of theirs has been shown.")
        return
    known = count(sum(cell["count"] for cell in cells.values()), "hand")
    which = "whose cards are in the logs; visitors see only those shown" if data["private"] else "shown"
    st.caption(f"{known} {which}. Good hands are shown more often. Suited hands lie above the pairs.")
    most, squares = max(cell["count"] for cell in cells.values()), ""
    for name in (starting_hand(row, column) for row in range(len(RANKS)) for column in range(len(RANKS))):
        if cell := cells.get(name):
            shade = f"background:rgb(42 148 100 / {20 + 60 * cell['count'] // most}%)"
            squares += f'<div style="{shade}">{name}<b>{cell["count"]}</b></div>'
        else:
            squares += f'<div class="unseen">{name}</div>'
    left, right = st.columns([3, 2], gap="medium")
    left.html(f'<div class="starting-hands">{squares}</div>')
    with right:
        titles = {
            name: f"{name}: {count(cell['count'], 'hand')}, net {money(cell['net'], data['unit'])}"
            for name, cell in sorted(cells.items(), key=lambda item: -item[1]["count"])
        }
        chosen = st.selectbox("The hands behind a square", titles, format_func=titles.__getitem__)
        list_hands(load, lambda data: next(cell["hands"] for cell in data["grid"] if cell["cards"] == chosen), "grid")


def _head_to_head(data: Data) -> None:
    st.caption(
        "Net is what was won from that opponent: in each hand, the losers pay the winners in proportion. "
        "Won and lost count the showdowns that paid only one of the two. Click an opponent to open their page."
    )
    headings = {
        "player": "Opponent", "net": "Net", "hands": "Hands together", "showdowns": "Showdowns", "won": "Won",
        "lost": "Lost",
    }  # fmt: skip
    rows = [row | {"net": roughly(row["net"], data["unit"])} for row in data["head_to_head"]]
    if picked := pick_row(headings, rows, f"opponents-{data['account']}"):
        open_player(picked["account"])


def _tournaments(record: Data) -> None:
    def unknown(what: str) -> str:
        return f" {record[f'{what}_unknown']} unknown, left out." if record[f"{what}_unknown"] else ""

    finish, known = record["average_finish"], record["played"] - record["prizes_unknown"]
    field = f"In a field of {record['average_field']:.1f}." if finish else ""
    shown = [
        tile("Played", record["played"], f"{record['entries']} with re-entries."),
        tile("Wins", record["wins"], "First places, shared ones too."),
        tile("In the money", rate(record["in_the_money"]), f"Paid in {record['paid']} of {known}.{unknown('prizes')}"),
        tile("Average finish", f"{finish:.1f}" if finish else "-", field + unknown("places")),
        tile("Knock-outs", f"{record['knockouts'].normalize():f}", "Shared when a pot is split."),
    ]
    for each in record["returns"]:
        net, cost = money(each["net"], each["currency"]), money(each["cost"], each["currency"], signed=False)
        note = f"{net} on {cost} paid to play.{unknown('returns')}"
        shown.append(tile(f"ROI {each['currency']}", rate(each["roi"]).replace("-", "−"), note, tone(each["roi"])))
    tiles(shown)
    table(
        {"day": "Night", "title": "Tournament", "place": "Place", "field": "Field", "prize": "Prize", "net": "Net"},
        [
            each | {name: money(each[name], each["currency"], signed=name == "net") for name in ("prize", "net")}
            for each in record["finishes"]
        ],
    )
