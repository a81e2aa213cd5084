"""Parts that several pages share.

Streamlit reads labels as Markdown, so users' text goes through `plain`. What is drawn here as HTML needs no such care:
a `str` is always escaped, and links, cards and marks are `Markup`.
"""

import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode

import streamlit as st
from markupsafe import Markup

from auditor.html.cards import cards as cards
from auditor.views.results import Remarked
from parser.money import format_number

BANNERS = {"violating": st.error, "unverified": st.warning, "clean": st.success}
TITLES = {
    "night": "Night",
    "money": "Money",
    "league": "League",
    "players": "Players",
    "hand": "Replayer",
    "disputes": "Disputes",
    "fair_play": "Fair play",
    "live": "Live",
    "send": "Send in",
    "inbox": "Inbox",
    "importing": "Import",
    "settings": "Settings",
}


def plain(text: object) -> str:
    """Text that Markdown will show as it is. An invisible joiner breaks up links, emoji codes and arrows."""
    broken = re.sub(r"(?i)[:@](?=\S)|[-<>=~](?=[-<>=])|www(?=\.)", "\\g<0>\u2060", str(text))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken).replace("\n", "  \n")


def register(pages: Mapping[str, Any]) -> None:
    st.session_state["pages"] = dict(pages)


def address(page: str, **query: object) -> str:
    """For a link in HTML or Markdown, which navigation.js follows with no reload. Values of None are left out."""
    path = "" if page == "night" else page.replace("_", "-")
    given = {name: value for name, value in query.items() if value is not None}
    return f"./{path}?{urlencode(given, quote_via=quote)}".removesuffix("?")


def player_address(account: str) -> str:
    return address("players", player=account)


def night_address(night: date | str | None) -> str:
    """None is the night of the games that have no date."""
    return address("night", night=str(night))


def hand_address(hand: str, step: int | None = None) -> str:
    return address("hand", hand=hand, step=step)


def anchor(text: object, to: str) -> Markup:
    return Markup('<a class="in-app" href="{}">{}</a>').format(to, text)


def player_link(name: object, account: str) -> Markup:
    return anchor(name, player_address(account))


def night_link(text: object, night: date | str | None) -> Markup:
    return anchor(text, night_address(night))


def hand_link(text: object, hand: str, step: int | None = None) -> Markup:
    return anchor(text, hand_address(hand, step))


class _Figure(Markup):
    """A cell that lines up with numbers."""


def provisional(value: object, why: str = "") -> Markup:
    """A figure that may still change. A table that holds one explains the mark."""
    marked = Markup('<span class="provisional" title="{}">{}</span>')
    return _Figure(marked.format(why or "Provisional: this may still change.", _column([value])[0]))


def note(text: object) -> Markup:
    """A small second line."""
    return Markup('<small class="second-line">{}</small>').format(text) if text else Markup()


def joined(*parts: object, by: str = " ") -> Markup:
    return Markup.escape(by).join(Markup.escape(part) for part in parts if part not in (None, ""))


def link(page: str, label: str, **query: object) -> None:
    """To another page, such as link("hand", "Replay", hand=key), with no reload."""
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


def tabs(titles: Sequence[str], parameter: str = "tab") -> str:
    """Returns the open tab's title, so that only it need be drawn. "Head to head" is ?tab=head-to-head."""
    by_name = {_tab_name(title): title for title in titles}
    opened = by_name.get(_tab_name(st.query_params.get(parameter, "")), titles[0])
    query = {name: st.query_params.get_all(name) for name in st.query_params}
    links = (
        Markup('<a role="tab" aria-selected="{}" href="?{}">{}</a>').format(
            str(title == opened).lower(), urlencode(query | {parameter: [name]}, doseq=True, quote_via=quote), title
        )
        for name, title in by_name.items()
    )
    _draw('<nav class="tabs" role="tablist">{}</nav>', links)
    return opened


def _tab_name(title: str) -> str:
    return re.sub(r"\W+", "-", title.lower())


def _draw(outside: str, parts: Iterable[Markup]) -> None:
    st.html(str(Markup(outside).format(Markup().join(parts))))


def line(*parts: object) -> None:
    """A paragraph of text, links and cards, with a space between each two."""
    _draw('<p class="line">{}</p>', [joined(*parts)])


class Tile(NamedTuple):
    label: str
    value: object
    detail: object = ""
    address: str = ""


def tiles(shown: Sequence[Tile]) -> None:
    """Headline figures, side by side."""

    def tile(each: Tile) -> Markup:
        label = anchor(each.label, each.address) if each.address else each.label
        html = Markup('<div class="tile"{}><div class="label">{}</div><div class="value">{}</div>{}</div>')
        return html.format(_leads_to(each.address), label, _column([each.value])[0], note(each.detail))

    if shown:
        _draw('<div class="tiles">{}</div>', map(tile, shown))


def _leads_to(to: str | None) -> Markup:
    return Markup(' data-href="{}"').format(to) if to else Markup()


def _column(values: Sequence[object]) -> list[Markup]:
    """Where one figure has cents, all do, so that they line up."""
    cents = min((int(each.as_tuple().exponent) for each in values if isinstance(each, Decimal)), default=0) == -2

    def text(value: object) -> Markup:
        if isinstance(value, Decimal | int):
            return Markup.escape(format_number(value, cents=cents))
        return Markup.escape("-" if value is None else value)

    return [text(value) for value in values]


def table(
    headings: Mapping[str, str],
    rows: Sequence[Mapping[str, Any]],
    *,
    right: Collection[str] = (),
    wide_only: Collection[str] = (),
    stacked: bool = False,
    row_link: Callable[[Mapping[str, Any]], str | None] | None = None,
) -> None:
    """A table as real text, whose cells may be links and cards. A click on a row goes to its `row_link`.

    Numbers are aligned to the right, and so are the columns named in `right`, such as those of formatted money.
    A phone leaves out the columns in `wide_only`, and if `stacked` shows each row as a block under its first cell.
    """
    if not rows:
        return
    heads, columns = [], []
    for key, heading in headings.items():
        values = [row[key] for row in rows]
        is_figure = key in right or any(isinstance(value, Decimal | int | Remarked | _Figure) for value in values)
        kind = ("figure" if is_figure else "words") + (" wide-only" if key in wide_only else "")
        label = Markup(' data-label="{}"').format(heading) if stacked and heading else ""
        heads.append(Markup('<th class="{}">{}</th>').format(kind, heading))
        columns.append([Markup('<td class="{}"{}>{}</td>').format(kind, label, text) for text in _column(values)])
    body = Markup().join(
        Markup("<tr{}>{}</tr>").format(_leads_to(row_link(row) if row_link else None), Markup().join(cells))
        for row, *cells in zip(rows, *columns, strict=True)
    )
    html = Markup('<div class="{}"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>{}')
    legend = note("* Provisional: this may still change.") if '<span class="provisional"' in body else ""
    st.html(str(html.format("plain-table stacked" if stacked else "plain-table", Markup().join(heads), body, legend)))


def bullets(heading: str, lines: Sequence[str]) -> None:
    if lines:
        st.markdown(f"**{plain(heading)}**\n" + "".join(f"\n- {plain(each)}" for each in lines))
