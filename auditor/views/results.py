"""A result as plain data, with amounts in the log's own unit, and the words for its parts."""

from decimal import Decimal
from typing import Any

from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.stays import HandRef
from auditor.views.rulings import game_rulings
from parser.money import exact, format_money

_AMOUNTS = (
    "net",
    "prize",
    "bounties",
    "cost",
    "bought_in",
    "inferred",
    "cashed_out",
    "unlogged",
    "rake_back",
    "balance",
)
PLAYER_COLUMNS = (
    "player",
    "account",
    "place",
    "place_from",
    "entries",
    "rebuys",
    "add_ons",
    "knockouts",
    "points",
    "hands",
    *_AMOUNTS,
)
_HEADINGS = {
    "tournament": {
        "place": "Place", "player": "Player", "entries": "Entries", "rebuys": "Rebuys", "add_ons": "Add-ons",
        "knockouts": "Knock-outs", "prize": "Prize", "bounties": "Bounties", "net": "Net", "points": "Points",
    },
    "cash": {
        "player": "Player", "hands": "Hands", "bought_in": "Bought in", "inferred": "Of it inferred",
        "cashed_out": "Cashed out", "unlogged": "Unlogged", "net": "Net", "rake_back": "Rake back",
        "balance": "To settle", "points": "Points",
    },
}  # fmt: skip


def _figure(name: str, value: Any) -> Any:
    if name == "knockouts":
        return value.numerator if value.denominator == 1 else round(Decimal(value.numerator) / value.denominator, 2)
    return exact(value) if name in _AMOUNTS and value is not None else value


def _hand(hand: HandRef | None) -> dict[str, Any] | None:
    return hand and {"hand": hand.number or None, "hand_key": hand.key, "file": hand.file, "line": hand.line}


def _player(player: PlayerResult) -> dict[str, Any]:
    return {
        "player": player.person.name,
        "account": player.person.key,
        **{name: _figure(name, getattr(player, name)) for name in PLAYER_COLUMNS[2:]},
        "unadjusted": {name: _figure(name, value) for name, value in player.unadjusted.items()},
        "deciding_hand": _hand(player.deciding_hand),
        "trace": [
            {"what": what, "amount": _figure("net", amount), **(_hand(hand) or {})}
            for what, amount, hand in player.trace
        ],
    }


def result_data(league: League, result: Result) -> dict[str, Any]:
    payments = result.payments
    return {
        "game": result.game, "games": result.logged_keys, "title": result.title, "day": result.day,
        "started_at": result.started_at, "kind": result.kind, "complete": result.complete, "audited": result.audited,
        "unit": result.unit or None, "currency": result.currency or None, "field": result.field_size,
        "rake": exact(result.rake), "players": [_player(player) for player in result.players],
        "payments": payments and [{"from": a.name, "to": b.name, "amount": exact(amount)} for a, b, amount in payments],
        "notes": result.notes, "findings": [finding.as_json() for finding in result.findings],
        "rulings": [ruling.as_json() for ruling in game_rulings(league, result)],
    }  # fmt: skip


def table(result: Result) -> tuple[dict[str, str], list[dict[str, Any]]]:
    """Headings and rows for people to read. A figure that a ruling changed has the old one beside it."""
    names = distinct_names(player.person for player in result.players)
    rows: list[dict[str, Any]] = [_player(player) | {"player": names[player.person]} for player in result.players]
    dull = {
        "entries": (None, 1),
        "balance": (None,) if any(r["balance"] != r["net"] for r in rows) else [r["net"] for r in rows],
    }
    headings = {
        key: title
        for key, title in _HEADINGS[result.kind].items()
        if key in ("place", "player")
        or any(row[key] not in dull.get(key, (None,) if key == "net" else (None, 0)) for row in rows)
    }
    for row in rows:
        if row["place_from"] in ("site", "organiser") and result.audited:
            row["place"] = f"{row['place']} (by the {row['place_from']})"
        for name, was in row["unadjusted"].items():
            row[name] = f"{'-' if row[name] is None else row[name]} (was {'-' if was is None else was})"
    return headings, rows


def status(result: Result) -> str:
    kind = "Tournament" if result.kind == "tournament" else "Cash game"
    money = f", in {result.currency}" if result.currency else ""
    return (
        f"{kind} of {result.field_size} players{money}. "
        f"{'Complete' if result.complete else 'Incomplete'}{'' if result.audited else ', not audited'}."
    )


def payment_lines(result: Result) -> list[str]:
    names = distinct_names({person for payment in result.payments or () for person in payment[:2]})
    return [
        f"{names[payer]} pays {names[payee]} {format_money(amount, result.currency)}"
        for payer, payee, amount in result.payments or ()
    ]


def player_lines(result: Result) -> list[str]:
    """One short line a player."""
    names = distinct_names(player.person for player in result.players)

    def figure(name: str, value: Any) -> str:
        if value is None:
            return f"{name} unknown"
        if name in ("place", "points"):
            return ordinal(value) if name == "place" else f"{value} points"
        if name == "prize":
            return f"prize {format_money(value, result.currency)}"
        return ("+" if value > 0 else "") + format_money(
            value, result.unit if result.kind == "cash" else result.currency
        )

    lines = []
    for player in result.players:
        main = "net" if result.kind == "cash" else "place"
        parts = {
            name: figure(name, getattr(player, name))
            + (f" (was {figure(name, player.unadjusted[name])})" if name in player.unadjusted else "")
            for name in (main, "prize", "points", "net")
            if name == main or name in player.unadjusted or (name != "net" and getattr(player, name))
        }
        who = f"{parts.pop('place')} {names[player.person]}" if player.place else names[player.person]
        lines.append(f"{who}: {', '.join(parts.values())}" if parts else who)
    return lines


def fault_notes(league: League, result: Result) -> list[str]:
    (faulty,) = league.database.column(
        "SELECT count(*) FROM hands WHERE verdict = 'violating' AND game IN (SELECT unnest($games::VARCHAR[]))",
        games=result.logged_keys,
    )
    return [f"{faulty} of its hands broke a rule. The figures follow the chips as the log moved them."] * bool(faulty)
