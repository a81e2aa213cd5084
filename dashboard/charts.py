"""Charts. Floats appear only here, as positions on a screen."""

import json
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import altair as alt
import pyarrow as pa
import streamlit as st

from auditor.stats.profile import RunningTotal
from auditor.views.night_charts import StackHistory
from auditor.views.season import RankAfterNight
from parser.money import WHOLE

Rows = Sequence[Mapping[str, Any]]
_GREEN, _AMBER = "#2a9464", "#d9962b"


def _players(values: Rows) -> tuple[str, ...]:
    return tuple(dict.fromkeys(row["player"] for row in values))


def _lines(players: Sequence[str], x: alt.X, y: alt.Y, tooltip: list[str], **mark: Any) -> alt.Chart:
    """One line for each player, for `_draw_lines`. A click on the legend picks one out."""
    picked = alt.selection_point(fields=["player"], bind="legend")
    legend = alt.Legend(orient="bottom", columns=alt.ExprRef("max(2, floor(width / 160))"), labelLimit=140)
    colour = alt.Color("player:N", title=None, sort=list(players), legend=legend)
    chart: alt.Chart = (
        alt.Chart(alt.NamedData("lines"))
        .mark_line(**mark)
        .encode(x, y, color=colour.scale(scheme="tableau10" if len(players) <= 10 else "tableau20"), tooltip=tooltip)
        .encode(opacity=alt.when(picked).then(alt.value(1)).otherwise(alt.value(0.12)))
        .add_params(picked)
    )
    return chart


def _draw_lines(design: str, values: Rows) -> None:
    """The values are kept from Altair, which is slow, so that a design can be used again as they grow."""
    spec = json.loads(design)
    spec.pop("config", None)  # Altair's own theme, which would override the page's
    spec.setdefault("datasets", {})["lines"] = pa.Table.from_pylist(values)
    st.vega_lite_chart(spec=spec, width="stretch")


def stacks(history: StackHistory) -> None:
    if not history.stacks:
        st.caption("No hand of this game was played to its end.")
        return
    values = [{**row._asdict(), "stack": float(row.stack)} for row in history.stacks]
    moments = tuple((moment.step, f"{moment.time} {moment.text}") for moment in history.marks)
    _draw_lines(_stacks_design(_players(values), moments), values)


@lru_cache(maxsize=32)
def _stacks_design(players: tuple[str, ...], moments: tuple[tuple[int, str], ...]) -> str:
    x = alt.X("step:Q", title="Hand of the night", scale=alt.Scale(nice=False))
    chart = _lines(
        players, x, alt.Y("stack:Q", title=None), ["player:N", "stack:Q", "hand:N", "time:N"], strokeWidth=1.8
    )
    together: dict[int, list[str]] = {}
    for step, text in moments:
        together.setdefault(step, []).append(text)
    room = alt.Chart(alt.InlineData([{"step": step, "room": " ".join(texts)} for step, texts in together.items()]))
    rules = room.mark_rule(color="gray", opacity=0.25, strokeDash=[2, 3]).encode(x)
    marks = room.mark_point(shape="triangle-down", color="gray", filled=True, size=70).encode(
        x, y=alt.value(0), tooltip="room:N"
    )
    return str(alt.layer(rules, chart, marks).properties(height=420).to_json())


def ranks(movement: Sequence[RankAfterNight]) -> None:
    latest = max(row.day for row in movement)
    in_legend_order = sorted(movement, key=lambda row: (row.day != latest, row.rank))
    values = [row._asdict() | {"day": str(row.day), "points": float(row.points)} for row in in_legend_order]
    day = "%-d %b" if (latest - min(row.day for row in movement)).days < 365 else "%-d %b %Y"
    _draw_lines(_ranks_design(_players(values), day), values)


@lru_cache(maxsize=32)
def _ranks_design(players: tuple[str, ...], day: str) -> str:
    axis = alt.Axis(labelAngle=0, labelOverlap=True, labelExpr=f"utcFormat(toDate(datum.value), '{day}')")
    x = alt.X("day:O", title=None, axis=axis)
    y = alt.Y("rank:O", title="Rank", axis=alt.Axis(labelOverlap=True))
    chart = _lines(players, x, y, ["player:N", "day:O", "rank:Q", "points:Q"], point=True, interpolate="monotone")
    return str(chart.properties(height=460).to_json())


def winnings(totals: Sequence[RunningTotal]) -> None:
    net, adjusted = "Net", "All-in adjusted"
    titles = [net, adjusted]
    points = [{"Hands": each.hands, "Total": each.adjusted_net / WHOLE, "Line": adjusted} for each in totals]
    points += [{"Hands": each.hands, "Total": each.net / WHOLE, "Line": net} for each in totals]
    axis = alt.Axis(tickMinStep=1, tickCount=6, grid=False)
    chart = alt.Chart({"values": points}, height=380).encode(
        alt.X("Hands:Q", title="Hands played", scale=alt.Scale(nice=False), axis=axis),
        alt.Y("Total:Q", title=None),
        alt.Color("Line:N", title=None, scale=alt.Scale(domain=titles, range=[_GREEN, _AMBER])).legend(orient="top"),
        alt.StrokeDash("Line:N", scale=alt.Scale(domain=titles, range=[[1, 0], [4, 3]]), legend=None),
        tooltip=["Line:N", "Hands:Q", alt.Tooltip("Total:Q", format=",")],
    )
    st.altair_chart(chart.mark_line(strokeWidth=2))


def figures(points: Rows, across: str, unit: str | None, *, as_line: bool) -> None:
    """Each point has its place `across`, a `Value` to draw and a `Figure` to read."""
    chart = alt.Chart({"values": points}, height=280).encode(
        alt.X(f"{across}:N", sort=None, title=None, axis=alt.Axis(labelAngle=0, labelOverlap=True)),
        alt.Y("Value:Q", title=unit, axis=alt.Axis(format="~f")),
        tooltip=[f"{across}:N", "Figure:N"],
    )
    line = chart.mark_line(color=_GREEN, point={"color": _GREEN, "size": 50})
    st.altair_chart(line if as_line else chart.mark_bar(color=_GREEN, cornerRadiusEnd=3, width={"band": 0.55}))
