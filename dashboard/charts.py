"""Charts. Floats appear only here, as positions on a screen."""

from collections.abc import Mapping, Sequence
from typing import Any

import altair as alt
import pyarrow as pa
import streamlit as st

Rows = Sequence[Mapping[str, Any]]


def _lines(values: Rows, x: alt.X, y: alt.Y, tooltip: list[str], **mark: Any) -> alt.Chart:
    """One line for each player. A click on the legend picks one out.

    The values go as a table, since Altair would check a list of them against its schema one by one.
    """
    players = list(dict.fromkeys(row["player"] for row in values))
    picked = alt.selection_point(fields=["player"], bind="legend")
    colour = alt.Color(
        "player:N", title=None, sort=players, legend=alt.Legend(orient="bottom", columns=4, labelLimit=80)
    )
    chart: alt.Chart = (
        alt.Chart(pa.Table.from_pylist(values))
        .mark_line(**mark)
        .encode(x, y, color=colour.scale(scheme="tableau10" if len(players) <= 10 else "tableau20"), tooltip=tooltip)
        .encode(opacity=alt.when(picked).then(alt.value(1)).otherwise(alt.value(0.12)))
        .add_params(picked)
    )
    return chart


def stacks(history: Mapping[str, Rows]) -> None:
    if not history["stacks"]:
        st.caption("No hand of this game was played to its end.")
        return
    x = alt.X("step:Q", title="Hand of the night", scale=alt.Scale(nice=False))
    values = [{**row, "stack": float(row["stack"])} for row in history["stacks"]]
    chart = _lines(
        values, x, alt.Y("stack:Q", title=None), ["player:N", "stack:Q", "hand:N", "time:N"], strokeWidth=1.8
    )
    together: dict[int, list[str]] = {}
    for moment in history["moments"]:
        together.setdefault(moment["step"], []).append(f"{moment['time']} {moment['text']}")
    room = alt.Chart(alt.InlineData([{"step": step, "room": " ".join(texts)} for step, texts in together.items()]))
    rules = room.mark_rule(color="gray", opacity=0.25, strokeDash=[2, 3]).encode(x)
    marks = room.mark_point(shape="triangle-down", color="gray", filled=True, size=70).encode(
        x, y=alt.value(0), tooltip="room:N"
    )
    st.altair_chart(alt.layer(rules, chart, marks).properties(height=420), width="stretch")


def ranks(movement: Rows) -> None:
    values = [{**row, "day": str(row["day"]), "points": float(row["points"])} for row in movement]
    latest = max(row["day"] for row in values)
    values.sort(key=lambda row: (row["day"] != latest, row["rank"]))
    x = alt.X("day:O", title=None, axis=alt.Axis(labelAngle=0, labelOverlap=True, labelExpr="slice(datum.label, 5)"))
    y = alt.Y("rank:O", title="Rank", axis=alt.Axis(labelOverlap=True))
    chart = _lines(values, x, y, ["player:N", "day:O", "rank:Q", "points:Q"], point=True, interpolate="monotone")
    st.altair_chart(chart.properties(height=400), width="stretch")
