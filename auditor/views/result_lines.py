"""A result in short lines, for a reader with a phone. Each sum is the one that the payments settle."""

from datetime import tzinfo
from itertools import groupby
from typing import Any

from auditor.league.people import Person, by_name, distinct_names
from auditor.league.results.model import PlayerResult, Result, ordinal
from auditor.league.results.notes import NoteKind
from auditor.store.games import clock
from auditor.views.figures import gain
from auditor.views.timeline import time_of
from auditor.views.wording import count
from parser.money import format_money

_IN_THE_SUMS = {NoteKind.RAKE: "rake given back", NoteKind.EXPENSE: "expenses shared", NoteKind.ROUNDED: "rounded"}
_UNPLACED_ONE_BY_ONE = 4
_NEED_A_LOOK = {
    NoteKind.BANKER_UNKNOWN,
    NoteKind.EXPENSE_NOT_SHARED,
    NoteKind.EXPENSE_IN_CHIPS,
    NoteKind.BUY_INS_UNCOUNTED,
}


def caption(result: Result) -> str:
    """What a reader must know before the players' lines."""
    parts = [count(result.field_size, "player")]
    if result.kind == "cash":
        if result.in_chips:
            parts.append(f"in {result.unit}")
        elif result.currency:
            parts.append(f"in {result.currency}")
    elif result.currency and any(player.prize for player in result.players):
        parts.append(f"in {result.currency}")
    noted = {note.kind for note in result.notes}
    parts += [words for kind, words in _IN_THE_SUMS.items() if kind in noted]
    states = {"not audited": not result.audited, "incomplete": not result.complete, "provisional": result.provisional}
    return ", ".join(parts + [state for state, holds in states.items() if holds])


def payments_heading(result: Result) -> str:
    heading = "Provisional payments" if "money" in result.provisional_figures else "Payments"
    return f"{heading}, in {result.unit}" if result.in_chips else heading


def payments_by_payee(result: Result) -> list[str]:
    """Every payment, in fewer lines."""
    payments = result.payments or []
    names = distinct_names(result.parties)
    owed: dict[Person, list[str]] = {}
    for payer, payee, amount in payments:
        owed.setdefault(payee, []).append(f"{names[payer]} {format_money(amount, result.currency)}")
    where = {person: f" ({handle})" for person, handle in result.handles.items()}
    return [f"To {names[payee]}{where.get(payee, '')}: {'; '.join(parts)}" for payee, parts in owed.items()]


def caveats(result: Result) -> list[str]:
    """What keeps the result from being final, beside its open questions."""
    notes = [result.unsettled, *(note for note in result.notes if note.kind in _NEED_A_LOOK)]
    return [str(note) for note in notes if note]


def _namesakes(result: Result) -> list[str]:
    return [
        f"The {len(alike)} called {alike[0].name} are counted as different people."
        for alike in by_name(player.person for player in result.players)
        if len(alike) > 1
    ]


def player_lines(result: Result) -> list[str]:
    names = distinct_names(player.person for player in result.players)
    players = result.players
    if result.kind == "cash":
        players = sorted(players, key=lambda player: -(player.balance or 0))
    lines = {names[player.person]: _player_line(names[player.person], player, result) for player in players}
    return _unplaced_together(lines) + _namesakes(result)


def _unplaced_together(lines: dict[str, str]) -> list[str]:
    """By name. A long run of lines that say nothing would push the known places out of a short report."""
    kept = []
    for is_unplaced, run in groupby(lines, key=lambda who: lines[who] == f"{who}: place unknown"):
        names = list(run)
        if is_unplaced and len(names) > _UNPLACED_ONE_BY_ONE:
            kept.append(f"Places unknown: {', '.join(names)}")
        else:
            kept += [lines[who] for who in names]
    return kept


def _player_line(who: str, player: PlayerResult, result: Result) -> str:
    main = "balance" if result.kind == "cash" else "place"
    parts = {}
    for name in dict.fromkeys((main, "prize", "balance", "points")):
        value = getattr(player, name)
        if name in player.unadjusted:
            parts[name] = f"{_worded(name, value, result)} (was {_worded(name, player.unadjusted[name], result)})"
        elif name == main or value:
            parts[name] = _worded(name, value, result)
    if player.place and "place" in parts:
        who = f"{parts.pop('place')} {who}"
    if result.terms.buy_in and player.buy_ins > 1:
        who += f" ({player.buy_ins} buy-ins)"
    if player.disqualified:
        who += " (disqualified)"
    elif result.audited and (player.stated or player.place_from == "organiser"):
        who += " (as stated)"
    return f"{who}: {', '.join(parts.values())}" if parts else who


def _worded(name: str, value: Any, result: Result) -> str:
    if value is None:
        return f"{name} unknown"
    if name == "place":
        return ordinal(value)
    if name == "points":
        return "1 point" if value == 1 else f"{value} points"
    if name == "prize":
        return f"prize {format_money(value, result.currency)}"
    return gain(value, result.currency) if result.kind == "cash" else f"net {gain(value, result.currency)}"


def place_evidence(result: Result, zone: tzinfo | None) -> list[str]:
    """Each table numbers its own hands, so only the clock shows who lasted longer."""
    names = distinct_names(player.person for player in result.players)
    lines = []
    for player in result.players:
        if player.place and (hand := player.deciding_hand):
            time = time_of(hand, zone)
            when = f" at {clock(time, result.day, '%H:%M:%S')}" if time else ""
            lines.append(f"{ordinal(player.place)} {names[player.person]}: finished{when} in {hand}")
    return lines
