"""Parts that several pages share. Streamlit reads labels as Markdown, so users' text goes through `plain`."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from decimal import Decimal
from html import escape
from typing import Any

import streamlit as st

from auditor.export.serializing import as_text_cell
from auditor.views.results import Remarked
from parser.money import format_number

BANNERS = {"violating": st.error, "unverified": st.warning, "clean": st.success}
TITLES = {
    "night": "Night",
    "league": "League",
    "players": "Players",
    "hand": "Replayer",
    "disputes": "Disputes",
    "fair_play": "Fair play",
    "live": "Live",
    "importing": "Import",
    "settings": "Settings",
}


def plain(text: object) -> str:
    """Text that Markdown will show as it is. An invisible joiner breaks up links, emoji codes and arrows."""
    broken = re.sub(r"(?i)[:@](?=\S)|[-<>=~](?=[-<>=])|www(?=\.)", "\\g<0>\u2060", str(text))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken).replace("\n", "  \n")


def register(pages: Mapping[str, Any]) -> None:
    st.session_state["pages"] = dict(pages)


def link(page: str, label: str, **query: object) -> None:
    """To another page, such as link("hand", "Replay", hand=key), with no reload, which would sign the organiser out."""
    st.page_link(
        st.session_state["pages"][page],
        label=f":primary[{plain(label)} →]",
        query_params={k: str(v) for k, v in query.items()},
    )


def go_to(page: str, **query: object) -> None:
    st.switch_page(st.session_state["pages"][page], query_params={name: str(value) for name, value in query.items()})


def choose(label: str, options: Mapping[str, str], parameter: str) -> str:
    """A choice of key by its title, kept in the page's address."""
    keys = list(options)
    wanted = st.query_params.get(parameter, keys[0])
    chosen: str = st.selectbox(label, keys, keys.index(wanted) if wanted in options else 0, options.__getitem__)
    if chosen != (wanted if wanted in options else keys[0]):
        st.query_params[parameter] = chosen
        st.rerun()
    return chosen


def _column(values: Sequence[object]) -> list[str]:
    """Where one figure has cents, all do, so that they line up."""
    cents = min((int(each.as_tuple().exponent) for each in values if isinstance(each, Decimal)), default=0) == -2

    def text(value: object) -> str:
        if isinstance(value, Decimal | int):
            return format_number(value, cents=cents)
        return "-" if value is None else str(value)

    return [text(value) for value in values]


def table(headings: Mapping[str, str], rows: Sequence[Mapping[str, object]], *, right: Collection[str] = ()) -> None:
    """A short table as real text, which a phone can scroll sideways.

    Numbers are aligned to the right, and so are the columns named in `right`, such as those of formatted money.
    """
    if not rows:
        return
    columns = {key: [row[key] for row in rows] for key in headings}
    classes = [
        "figure" if key in right or any(isinstance(value, Decimal | int | Remarked) for value in values) else "words"
        for key, values in columns.items()
    ]

    def line(tag: str, texts: Iterable[str]) -> str:
        cells = (f'<{tag} class="{name}">{escape(text)}</{tag}>' for name, text in zip(classes, texts, strict=True))
        return f"<tr>{''.join(cells)}</tr>"

    body = "".join(line("td", texts) for texts in zip(*map(_column, columns.values()), strict=True))
    st.html(f'<div class="plain-table"><table><thead>{line("th", headings.values())}</thead>{body}</table></div>')


def pick_row(headings: Mapping[str, str], rows: Sequence[Mapping[str, Any]], key: str) -> Mapping[str, Any] | None:
    """A long, sortable table. Returns the row just clicked. It can be downloaded, hence `as_text_cell`."""
    shown = [{title: as_text_cell(row[name]) for name, title in headings.items()} for row in rows]
    picked = st.dataframe(shown, hide_index=True, key=key, on_select="rerun", selection_mode="single-cell")
    cells = picked["selection"].get("cells") or []
    return rows[cells[0][0]] if cells and cells[0][0] < len(rows) else None


def bullets(heading: str, lines: Sequence[str]) -> None:
    if lines:
        st.markdown(f"**{plain(heading)}**\n" + "".join(f"\n- {plain(line)}" for line in lines))
