"""Disputes and rulings as plain data, each with its wording."""

from typing import Any

from auditor.checks.findings import Finding, catalogue
from auditor.league.journal import Ruling
from auditor.league.league import League
from auditor.league.results.model import Result, ordinal
from auditor.league.results.rulings import in_force
from auditor.store.database import Row
from auditor.store.games import local
from parser.money import exact, format_money

RULING_KEYS = (
    "ruling", "game", "hand", "hand_key", "decision", "code", "made_at", "author", "note", "player", "from", "chips",
    "money", "points", "place", "withdrawn", "text",
)  # fmt: skip


def ruling_data(league: League, result: Result, ruling: Ruling) -> dict[str, Any]:
    (number,) = league.database.column("SELECT any_value(number) FROM hands WHERE hand = $hand", hand=ruling.hand)
    who, payer = (league.people[account].name if account else None for account in (ruling.account, ruling.payer))
    gains = [
        *([f"{format_money(ruling.chips, result.unit)} in chips"] if ruling.chips else []),
        *([f"{format_money(ruling.money, result.currency)} in money"] if ruling.money else []),
    ]
    effects = [f"{who} gets {' and '.join(gains)} from {payer or 'all the others'}"] if gains else []
    effects += [f"{who} gets {ruling.points} points"] if ruling.points else []
    effects += [f"{who} is placed {ordinal(ruling.place)}"] if ruling.place else []
    effects += [f"Ruling {ruling.withdraws} is withdrawn"] if ruling.withdraws else []
    when = ruling.made_at and local(ruling.made_at, league.zone)
    finding = f'"{catalogue()[ruling.code].title}" in ' if ruling.code else ""
    subject = f"{finding}{f'hand {number}' if number else 'the game'}"
    stands = ruling in in_force(result.rulings)
    text = (
        f"{ruling.number}. {ruling.decision.capitalize()}: {subject} ({ruling.author}, {when:%Y-%m-%d %H:%M}). "
        f"{ruling.note}{'' if ruling.note.endswith(('.', '?', '!')) else '.'}"
    )
    return {
        "ruling": ruling.number, "game": result.game, "hand": number, "hand_key": ruling.hand,
        "decision": ruling.decision, "code": ruling.code or None, "made_at": when, "author": ruling.author,
        "note": ruling.note, "player": who,
        "from": payer, "chips": exact(ruling.chips), "money": exact(ruling.money), "points": ruling.points,
        "place": ruling.place, "withdrawn": not stands,
        "text": text + "".join(f" {effect}." for effect in effects) + ("" if stands else " Since withdrawn."),
    }  # fmt: skip


def decision_on(finding: Finding, result: Result) -> Ruling | None:
    """The latest ruling that stands on this finding."""
    about = (finding.hand_key, finding.code, finding.player or "")
    return next((r for r in reversed(in_force(result.rulings)) if (r.hand, r.code, r.finding_player) == about), None)


def hand_rulings(league: League, hand_row: Row) -> list[Row]:
    (key,) = league.holding([hand_row["game"]])
    rulings = [ruling for ruling in league.games[key].rulings if ruling.hand == hand_row["hand"]]
    results = league.results([key], check=False) if rulings else []
    return [ruling_data(league, result, ruling) for result in results for ruling in rulings]


def disputes_and_rulings(league: League) -> list[Row]:
    """Newest first. A dispute is `open` until a decision that still stands is made on its hand."""
    rows = []
    for result in league.results([key for key, each in league.games.items() if each.rulings], check=False):
        standing = in_force(result.rulings)
        decided = {ruling.hand: ruling.number for ruling in standing if ruling.decision != "disputed"}
        for ruling in result.rulings:
            is_open = (
                ruling.decision == "disputed" and ruling in standing and ruling.number > decided.get(ruling.hand, 0)
            )
            rows.append(ruling_data(league, result, ruling) | {"label": result.label, "open": is_open})
    return sorted(rows, key=lambda row: -row["ruling"])
