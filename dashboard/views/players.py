"""The table of all players, and each one's own page."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from html import escape
from pathlib import Path
from typing import Any

import streamlit as st

from auditor.league.book import Book
from auditor.publish.player import FEW, player_data, player_names, players_data
from auditor.publish.wording import count
from auditor.stats.catalogue import AFTER, BEFORE, HEADLINE, POSITIONS, RATIOS, STATISTICS
from auditor.stats.filters import GAMES, Filter, choices
from auditor.stats.profile import RANKS, starting_hand
from dashboard.session import is_organiser, query
from dashboard.widgets import choose, go_to, link, pick_row, plain, table
from parser.money import CURRENCY_OF_SIGN

Data = Mapping[str, Any]
ALL = "all"
_GREEN, _AMBER = "#2a9464", "#d9962b"
_SIGNS = {currency: sign for sign, currency in CURRENCY_OF_SIGN.items()}
_SUITS = dict(zip("shdc", "♠♥♦♣", strict=True))
_LINKED, _LISTED = 10, 1000  # hands with a link each, and in the long table


@query
def _names_and_seasons(book: Book) -> tuple[dict[str, str], list[str]]:
    return player_names(book), [season.name for season in reversed(book.league.seasons)]


@query
def _choices(book: Book, season: str | None, account: str) -> dict[str, dict[str, list[str]]]:
    return choices(book, Filter(season), None if account == ALL else book.people[account])


@query
def _player(book: Book, account: str, filter: Filter, private: bool, most: int) -> Data:
    return player_data(book, book.people[account], filter, private=private, most=most)


_everyone = query(players_data)


def show() -> None:
    st.html(Path(__file__).with_suffix(".css"))
    names, seasons = _names_and_seasons()
    account = st.query_params.get("player", ALL)
    st.title(plain(names.get(account, "Players")))
    if not names:
        st.info("Nobody has played yet. Players appear here once a log has been imported.")
        return
    with st.container(horizontal=True):
        account = _offer("Player", {ALL: "Everyone"} | names, "player") or ALL
        filter = _choose_filter(seasons, account)
    if account == ALL:
        _show_everyone(filter)
    else:
        _show_player(partial(_player, account, filter, is_organiser()))


def _offer(label: str, options: Mapping[str, str], parameter: str) -> str | None:
    """Asks only if there is something to choose."""
    chosen = next(iter(options), ALL)
    if len(options) > 1:
        with st.container(width=170):
            chosen = choose(label, options, parameter)
    return None if chosen == ALL else chosen


def _choose_filter(seasons: Sequence[str], account: str) -> Filter:
    season = _offer("Season", {ALL: "All time"} | {name: name for name in seasons}, "season")
    played = _choices(season, account)
    unit = _offer("Playing for", {unit: unit[:1].upper() + unit[1:] for unit in played}, "unit")
    games = played.get(unit or "", {})
    game = _offer("Game", {key: GAMES[key] for key in games}, "game")
    blinds = games.get(game or "", [])
    stakes = _offer("Stakes", {ALL: "All stakes"} | {each: each for each in blinds if len(blinds) > 1}, "stakes")
    return Filter(season, game, stakes, unit)


def _open_player(account: str) -> None:
    kept = {name: st.query_params[name] for name in ("season", "unit", "game", "stakes") if name in st.query_params}
    go_to("players", player=account, **kept)


def _show_everyone(filter: Filter) -> None:
    rows = _everyone(filter)
    if not rows:
        st.info("No hands fit this choice. Pick a player to see their tournament record.")
        return
    st.caption(plain(f"{count(len(rows), 'player')}, in {filter.unit}. Click one to open their page."))
    rows = [row | {key: row[key] and round(row[key], 0) for key in ("bb_per_100", *HEADLINE)} for row in rows]
    headings = {"player": "Player", "hands": "Hands", "net": "Net", "bb_per_100": "bb/100"}
    if picked := pick_row(headings | {key: f"{STATISTICS[key].title} %" for key in HEADLINE}, rows, "everyone"):
        _open_player(picked["account"])
    st.caption("  \n".join(f"**{plain(STATISTICS[key].title)}:** {plain(STATISTICS[key].meaning)}" for key in HEADLINE))


def _show_player(load: Callable[[int], Data]) -> None:
    data = load(_LINKED)
    about = [f"{GAMES[game]}, in {data['unit']}." for game in data["games"]]
    if data["known_as"]:
        about.append(f"Also known as {', '.join(data['known_as'])}.")
    st.caption(plain(" ".join(about)))
    parts: dict[str, Callable[[], None]] = {}
    if data["totals"]["hands"]:
        _tiles(_result_tile(each, data["unit"]) for each in data["results"])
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


def _amount(amount: Decimal | None, unit: str = "", *, signed: bool = True) -> str:
    if amount is None:
        return "-"
    return f"{'−' if amount < 0 else '+' * (signed and amount > 0)}{_SIGNS.get(unit, '')}{abs(amount):,}"


def _roughly(amount: Decimal, unit: str) -> Decimal:
    """For shares and odds, which leave hundredths of a chip."""
    return round(amount, 0) if unit not in _SIGNS and abs(amount) >= 10 else amount


def _rate(value: Decimal | None, *, ratio: bool = False) -> str:
    return "-" if value is None else f"{value:.2f}" if ratio else f"{value:.0f}%"


def _tone(amount: Decimal | None) -> str:
    return "" if not amount else "up" if amount > 0 else "down"


def _tile(title: str, value: object, note: str, tone: str = "") -> str:
    return (
        f'<div class="tile"><span>{escape(title)}</span><b class="{tone}">{escape(str(value))}</b>'
        f"<small>{escape(note)}</small></div>"
    )


def _tiles(tiles: Iterable[str]) -> None:
    st.html(f'<div class="tiles">{"".join(tiles)}</div>')


def _result_tile(result: Data, unit: str) -> str:
    key, value = result["key"], result["value"]
    if key == "hands":
        return _tile(result["title"], f"{value:,}", result["meaning"])
    if key == "bb_per_100":
        value, unit = value and round(value, 1), ""
    elif key != "net":
        value = _roughly(value, unit)
    return _tile(result["title"], _amount(value, unit), result["meaning"], _tone(value))


def _overview(load: Callable[[int], Data]) -> None:
    data = load(_LINKED)
    _winnings(data)
    with st.container(horizontal=True):
        for key, title in {"won": "Biggest wins", "lost": "Biggest losses", "all_ins": "All-ins"}.items():
            if data["notable"][key] and st.button(title):
                _dialog(title, partial(_hands, load, partial(_notable, key), key))
    for index, group in enumerate((BEFORE, AFTER)):
        st.subheader(group)
        with st.container(key=f"rates-{index}"):
            for statistic in data["statistics"]:
                if statistic["group"] == group:
                    _statistic(load, statistic)
    st.caption(f"A faded figure rests on fewer than {FEW} chances, and says little yet.")


def _notable(key: str, data: Data) -> Any:
    return data["notable"][key]


def _winnings(data: Data) -> None:
    import altair as alt  # slow to import, and the table of everyone has no chart

    lines = {"net": "Net", "adjusted_net": "All-in adjusted"}
    points = [
        {"Hands": point["hands"], "Total": float(point[key]), "Line": title}
        for key, title in reversed(lines.items())
        for point in data["winnings"]
    ]
    titles = list(lines.values())
    chart = alt.Chart({"values": points}, height=380).mark_line(strokeWidth=2)
    st.altair_chart(
        chart.encode(
            alt.X(
                "Hands:Q",
                title="Hands played",
                scale=alt.Scale(nice=False),
                axis=alt.Axis(tickMinStep=1, tickCount=6, grid=False),
            ),
            alt.Y("Total:Q", title=None),
            alt.Color("Line:N", title=None, scale=alt.Scale(domain=titles, range=[_GREEN, _AMBER])).legend(
                orient="top"
            ),
            alt.StrokeDash("Line:N", scale=alt.Scale(domain=titles, range=[[1, 0], [4, 3]]), legend=None),
            tooltip=["Line:N", "Hands:Q", alt.Tooltip("Total:Q", format=",")],
        )
    )


def _statistic(load: Callable[[int], Data], each: Data) -> None:
    done, chances = each["done"], each["opportunities"]
    meter = "" if each["is_ratio"] else f'<div class="meter"><div style="width:{each["value"] or 0}%"></div></div>'
    with st.container(border=True, key=f"rate-{each['key']}", gap=None, height="stretch"):
        st.html(
            f'<div class="tile{" few" * each["few"]}"><span>{escape(each["title"])}</span>'
            f"<b>{_rate(each['value'], ratio=each['is_ratio'])}</b>{meter}"
            f"<small>{escape(each['meaning'])}</small></div>"
        )
        sample = f"{done:,} {'to' if each['is_ratio'] else 'of'} {chances:,}"
        label = f":primary[{sample} · hands →]" if done or chances else "No chance yet"
        if st.button(label, f"open-{each['key']}", type="tertiary", disabled=not (done or chances)):
            _dialog(each["title"], partial(_behind, load, each))


def _dialog(title: str, draw: Callable[[], None]) -> None:
    @st.dialog(title, width="medium")
    def opened() -> None:
        draw()

    opened()


def _behind(load: Callable[[int], Data], each: Data) -> None:
    st.caption(plain(f"{each['meaning']} The latest hands come first."))
    titles = ("Bet or raised", "Called") if each["is_ratio"] else ("Did", "Did not")
    sides = {title: side for title, side in zip(titles, ("hands_done", "hands_passed"), strict=True) if each[side]}
    side = sides[st.radio("Hands", list(sides), horizontal=True, label_visibility="collapsed")]
    _hands(load, lambda data: next(s[side] for s in data["statistics"] if s["key"] == each["key"]), side)


def _hands(load: Callable[[int], Data], keys_in: Callable[[Data], Sequence[str]], name: str) -> None:
    data = load(_LINKED)
    if len(keys_in(data)) == _LINKED and st.toggle(f"List up to {_LISTED:,}", key=f"all-{name}"):
        data = load(_LISTED)
        rows = [data["hands"][key] | {"when": _when(data["hands"][key])} for key in keys_in(data)]
        headings = {"when": "When", "position": "Position", "cards": "Cards", "board": "Board", "net": "Net"}
        if picked := pick_row(headings, rows, f"list-{name}"):
            go_to("hand", hand=picked["hand"])
        return
    for index, hand in enumerate(data["hands"][key] for key in keys_in(data)):
        luck = hand["luck"] and f"luck {_amount(_roughly(hand['luck'], data['unit']), data['unit'])}"
        facts = " · ".join(filter(None, (_when(hand), f"#{hand['number']}", POSITIONS.get(hand["position"]), luck)))
        board = f"<span><small>board</small> {_cards(hand['board'])}</span>" if hand["board"] else ""
        hole = f"<span>{_cards(hand['cards'])}</span>" if hand["cards"] else ""
        with st.container(horizontal=True, wrap=False, vertical_alignment="center", key=f"hand-{name}-{index}"):
            st.html(
                f'<div class="hand-line"><b class="{_tone(hand["net"])}">{_amount(hand["net"], data["unit"])}</b>'
                f"{hole}{board}<small>{escape(facts)}</small></div>"
            )
            link("hand", "Replay", hand=hand["hand"])


def _when(hand: Data) -> str:
    return f"{hand['started_at']:%Y-%m-%d %H:%M}" if hand["started_at"] else ""


def _cards(cards: str) -> str:
    return "".join(
        f'<i class="{"red" * (card[-1] in "hd")}">{escape(card[:-1].replace("T", "10"))}{_SUITS[card[-1]]}</i>'
        if card[-1] in _SUITS
        else " / "
        for card in cards.split()
    )


def _breakdown(heading: str, rows: Mapping[str, Data], keys: Sequence[str], unit: str) -> None:
    table(
        {"name": heading, "hands": "Hands", "net": "Net", "bb": "bb/100"} | {k: STATISTICS[k].title for k in keys},
        [
            {"name": name, "hands": f"{row['hands']:,}", "net": _amount(row["net"], unit)}
            | {"bb": _amount(row["bb_per_100"] and round(row["bb_per_100"], 1))}
            | {key: _with_sample(key, row) for key in keys}
            for name, row in rows.items()
        ],
    )


def _with_sample(key: str, row: Data) -> str | None:
    sample = f"{row[f'{key}_done']}/{row[f'{key}_opportunities']}"
    return None if row[key] is None else f"{_rate(row[key], ratio=key in RATIOS)} ({sample})"


def _compare(heading: str, rows: Mapping[str, Data], unit: str, *, as_line: bool) -> None:
    """A chart of any one statistic, above a table of it and the commonest."""
    import altair as alt

    key = st.selectbox("Statistic", STATISTICS, 0, lambda key: STATISTICS[key].title, f"by-{heading}", width=240)
    st.caption(plain(STATISTICS[key].meaning))
    points = [
        {heading: name, "Value": float(row[key]), "Figure": _with_sample(key, row)}
        for name, row in rows.items()
        if row[key] is not None
    ]
    if points:
        chart = alt.Chart({"values": points}, height=280).encode(
            alt.X(f"{heading}:N", sort=None, title=None, axis=alt.Axis(labelAngle=0, labelOverlap=True)),
            alt.Y("Value:Q", title=None if key in RATIOS else "%"),
            tooltip=[f"{heading}:N", "Figure:N"],
        )
        line = chart.mark_line(color=_GREEN, point={"color": _GREEN, "size": 50})
        st.altair_chart(line if as_line else chart.mark_bar(color=_GREEN, cornerRadiusEnd=3, width={"band": 0.55}))
    _breakdown(heading, rows, list(dict.fromkeys((key, *HEADLINE[:4]))), unit)


def _positions(data: Data) -> None:
    _compare("Position", {row["position"]: row for row in data["positions"]}, data["unit"], as_line=False)
    st.caption(" · ".join(f"{key}: {title.lower()}" for key, title in POSITIONS.items()))


def _over_time(data: Data) -> None:
    _compare("When", {row["period"]: row for row in data["over_time"]}, data["unit"], as_line=True)


def _grid(load: Callable[[int], Data]) -> None:
    data = load(_LINKED)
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
            name: f"{name}: {count(cell['count'], 'hand')}, net {_amount(cell['net'], data['unit'])}"
            for name, cell in sorted(cells.items(), key=lambda item: -item[1]["count"])
        }
        chosen = st.selectbox("The hands behind a square", titles, format_func=titles.__getitem__)
        _hands(load, lambda data: next(cell["hands"] for cell in data["grid"] if cell["cards"] == chosen), "grid")


def _head_to_head(data: Data) -> None:
    st.caption(
        "Net is what was won from that opponent: in each hand, the losers pay the winners in proportion. "
        "Won and lost count the showdowns that paid only one of the two. Click an opponent to open their page."
    )
    headings = {
        "player": "Opponent", "net": "Net", "hands": "Hands together", "showdowns": "Showdowns", "won": "Won",
        "lost": "Lost",
    }  # fmt: skip
    rows = [row | {"net": _roughly(row["net"], data["unit"])} for row in data["head_to_head"]]
    if picked := pick_row(headings, rows, f"opponents-{data['account']}"):
        _open_player(picked["account"])


def _tournaments(record: Data) -> None:
    def unknown(what: str) -> str:
        return f" {record[f'{what}_unknown']} unknown, left out." if record[f"{what}_unknown"] else ""

    finish, known = record["average_finish"], record["played"] - record["prizes_unknown"]
    field = f"In a field of {record['average_field']:.1f}." if finish else ""
    tiles = [
        _tile("Played", record["played"], f"{record['entries']} with re-entries."),
        _tile("Wins", record["wins"], "First places, shared ones too."),
        _tile(
            "In the money", _rate(record["in_the_money"]), f"Paid in {record['paid']} of {known}.{unknown('prizes')}"
        ),
        _tile("Average finish", f"{finish:.1f}" if finish else "-", field + unknown("places")),
        _tile("Knock-outs", f"{record['knockouts'].normalize():f}", "Shared when a pot is split."),
    ]
    for each in record["returns"]:
        net, cost = _amount(each["net"], each["currency"]), _amount(each["cost"], each["currency"], signed=False)
        note = f"{net} on {cost} paid to play.{unknown('returns')}"
        tiles.append(_tile(f"ROI {each['currency']}", _rate(each["roi"]).replace("-", "−"), note, _tone(each["roi"])))
    _tiles(tiles)
    table(
        {"day": "Night", "title": "Tournament", "place": "Place", "field": "Field", "prize": "Prize", "net": "Net"},
        [
            each | {name: _amount(each[name], each["currency"], signed=name == "net") for name in ("prize", "net")}
            for each in record["finishes"]
        ],
    )
