"""A result as a table, as lines of text and as JSON, with amounts in the log's own unit."""

from dataclasses import dataclass, replace
from datetime import tzinfo
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import NoteKind
from auditor.league.results.question import Question
from auditor.league.results.stays import HandRef
from auditor.store.games import IN_GAMES
from auditor.views.owing import Owing, owing
from auditor.views.rulings import game_rulings
from auditor.views.timeline import time_of
from parser.money import exact, format_money, format_number

Figure = str | int | Decimal | None

_COUNTS = ("place", "place_from", "entries", "rebuys", "add_ons", "knockouts", "points", "hands")
_TOURNAMENT_AMOUNTS = ("prize", "bounties", "cost")
_CASH_AMOUNTS = ("bought_in", "inferred", "cashed_out", "unlogged", "rake_back")
_AMOUNTS = ("net", *_TOURNAMENT_AMOUNTS, *_CASH_AMOUNTS, "balance")
PLAYER_COLUMNS = ("player", "account", *_COUNTS, *_AMOUNTS)
# A phone leaves these out.
DETAIL_COLUMNS = (
    *("hands", "entries", "rebuys", "add_ons", "knockouts"),
    *("bought_in", "inferred", "cashed_out", "unlogged", "chips"),
)
SUM_COLUMNS = ("net", "rake_back", "other", "balance")
_COLUMNS_OF = {"places": ("place",), "points": ("points",), "money": ("prize", "chips", "net", "balance")}
_HEADINGS = {
    "tournament": {
        "place": "Place",
        "player": "Player",
        "entries": "Entries",
        "rebuys": "Rebuys",
        "add_ons": "Add-ons",
        "knockouts": "Knock-outs",
        "prize": "Prize",
        "bounties": "Bounties",
        "net": "Net",
        "points": "Points",
    },
    "cash": {
        "player": "Player",
        "hands": "Hands",
        "bought_in": "Bought in",
        "inferred": "Top-ups included",
        "cashed_out": "Cashed out",
        "unlogged": "Unlogged",
        "net": "Net",
        "rake_back": "Rake back",
        "balance": "To settle",
        "points": "Points",
    },
}


@dataclass(frozen=True)
class Remarked:
    """A figure with a few words beside it: "by the site", or "was 0" if a ruling changed it."""

    value: Figure
    remark: str

    def __str__(self) -> str:
        return f"{_or_dash(self.value)} ({self.remark})"


class ResultTable(NamedTuple):
    """Only the columns that say something. Each row has a cell under each key of `headings`."""

    headings: dict[str, str]
    rows: list[dict[str, Figure | Remarked]]


def _figure(name: str, value: int | Decimal | Fraction | str | None) -> Figure:
    """A field of a `PlayerResult`, as a plain number."""
    if isinstance(value, Fraction):
        return value.numerator if value.denominator == 1 else round(Decimal(value.numerator) / value.denominator, 2)
    return exact(value) if name in _AMOUNTS and isinstance(value, int) else value


def _or_dash(figure: Figure) -> str:
    if figure is None:
        return "-"
    return figure if isinstance(figure, str) else format_number(figure)


def table(result: Result) -> ResultTable:
    headings = {name: title for name, title in _HEADINGS[result.kind].items() if _is_worth_showing(name, result)}
    as_sum = _shows_sum(result)
    figures = {player.person: _figures(player, result, as_sum=as_sum) for player in result.players}
    if as_sum:
        headings = _headings_of_sum(headings, result)
    provisional = {name for figures in result.provisional_figures for name in _COLUMNS_OF[figures]}
    headings |= {name: f"{headings[name]} (provisional)" for name in provisional.intersection(headings)}
    names = distinct_names(player.person for player in result.players)
    rows = [
        {name: names[player.person] if name == "player" else figures[player.person][name] for name in headings}
        for player in result.players
    ]
    return ResultTable(headings, rows)


def _shows_sum(result: Result) -> bool:
    """Whether what the players of a cash game settle differs from their nets."""
    is_known = all(player.balance is not None for player in result.players)
    return result.kind == "cash" and is_known and _is_worth_showing("balance", result)


def _in_money(chips: int | None, result: Result) -> int:
    return round((chips or 0) * Fraction(result.terms.chip_value or 1))


def _other(player: PlayerResult, result: Result) -> int:
    return (player.balance or 0) - _in_money((player.net or 0) + player.rake_back, result)


def _headings_of_sum(headings: dict[str, str], result: Result) -> dict[str, str]:
    """Each part of the sum is in the unit of the payments, so that a reader can add them up."""
    is_valued = result.terms.chip_value not in (None, 1)
    unit = f" in {result.currency or 'money'}" if is_valued else ""
    parts = {"chips": "Net in chips"} if is_valued else {}
    has_other = any(_other(player, result) for player in result.players)
    is_sum = has_other or "rake_back" in headings
    if is_sum:
        parts["net"] = f"Won or lost{unit}"
    if "rake_back" in headings:
        parts["rake_back"] = "+ Rake back"
    if has_other:
        parts["other"] = "+ Other"
    parts["balance"] = f"{'= ' if is_sum else ''}To settle{unit}"
    before = {name: title for name, title in headings.items() if name not in (*SUM_COLUMNS, "points")}
    return before | parts | {name: title for name, title in headings.items() if name == "points"}


def _figures(player: PlayerResult, result: Result, *, as_sum: bool) -> dict[str, Figure | Remarked]:
    cells = {name: _cell(name, player, result) for name in _HEADINGS[result.kind] if name != "player"}
    if not as_sum:
        return cells
    won = _in_money(player.net, result)
    was = {"net": _in_money(player.unadjusted["net"], result)} if "net" in player.unadjusted else {}
    return cells | {
        "chips": cells["net"],
        "net": _cell("net", replace(player, net=won, unadjusted=was), result),
        "rake_back": exact(_in_money((player.net or 0) + player.rake_back, result) - won),
        "other": exact(_other(player, result)),
    }


def how_it_adds_up(result: Result) -> list[str]:
    """To read before the table, where it would otherwise surprise."""
    lines = [str(note) for note in result.notes if note.kind == NoteKind.RAKE]
    if _shows_sum(result):
        if owing(result) == Owing.PAID_BY_SITE:
            lines.append('"To settle" applies only if the players settle privately: the site itself moved the money.')
        elif lines:
            lines.append("So someone who lost at the table can still be owed money.")
        if any(_other(player, result) for player in result.players):
            lines.append('"Other" is shared expenses, rulings, rounding, and chips that the hands do not account for.')
    return lines


def _is_worth_showing(name: str, result: Result) -> bool:
    if name in ("place", "player"):
        return True
    if name == "balance" and all(player.balance == player.net for player in result.players):
        return False
    usual = {"entries": 1, "net": None, "balance": None}.get(name, 0)
    return any(getattr(player, name) not in (None, usual) for player in result.players)


def _cell(name: str, player: PlayerResult, result: Result) -> Figure | Remarked:
    remarks = []
    if name == "place" and player.disqualified:
        remarks.append("disqualified")
    if name == "place" and result.audited and player.place_from in ("site", "organiser"):
        remarks.append(f"by the {player.place_from}")
    if name in player.unadjusted:
        remarks.append(f"was {_or_dash(_figure(name, player.unadjusted[name]))}")
    figure = _figure(name, getattr(player, name))
    return Remarked(figure, ", ".join(remarks)) if remarks else figure


def status(result: Result) -> str:
    kind = "Tournament" if result.kind == "tournament" else "Cash game"
    money = f", in {result.currency}" if result.currency else ""
    if money and result.kind == "cash" and result.terms.chip_value not in (None, 1):
        money = f", in chips, settled in {result.currency}"
    state = _what_is_known(result) if result.complete else "Incomplete"
    if result.provisional:
        state = "Provisional" if result.complete else "Incomplete and provisional"
    if not result.audited:
        state += ", not audited"
    return f"{kind} of {result.field_size} players{money}. {state}."


def _what_is_known(result: Result) -> str:
    """A result can be whole although its log is not, so it is never just called complete."""
    if result.kind == "tournament":
        given = sum(player.place_from == "organiser" for player in result.players)
        if given and result.audited:
            return f"The organiser gave {given} of the places, which the log does not show"
        return "Every place is known"
    if any(note.kind == NoteKind.PLAYED_IN_MISSING_HANDS for note in result.notes):
        return "Where hands are missing, the results are worked out from the stacks"
    return "Everyone's result is known"


def payment_lines(result: Result) -> list[str]:
    payments = result.payments or []
    names = distinct_names(result.parties)
    where = {person: f" ({handle})" for person, handle in result.handles.items()}
    return [
        f"{names[payer]} pays {names[payee]} {format_money(amount, result.currency)}{where.get(payee, '')}"
        for payer, payee, amount in payments
    ]


def note_lines(league: League, result: Result, *, terminal: bool = False) -> list[str]:
    """The result's notes, after a word on any hands that broke a rule."""
    lines = [note.for_terminal if terminal else str(note) for note in result.notes]
    (faulty,) = league.database.column(
        f"SELECT count(*) FROM hands WHERE verdict = 'violating' AND {IN_GAMES}",
        games=result.logged_keys,
    )
    if faulty:
        lines.insert(0, f"{faulty} of its hands broke a rule. The figures follow the chips as the log moved them.")
    return lines


def result_json(league: League, result: Result) -> dict[str, Any]:
    """One of the `games` of `floorcall results --format json`."""
    payments = [
        {"from": payer.name, "to": payee.name, "amount": exact(amount)}
        for payer, payee, amount in result.payments or ()
    ]
    return {
        "game": result.game,
        "games": result.logged_keys,
        "title": result.title,
        "day": result.day,
        "started_at": result.started_at,
        "kind": result.kind,
        "complete": result.complete,
        "provisional": result.provisional,
        "questions": [question_json(question) for question in result.questions],
        "audited": result.audited,
        "unit": result.unit or None,
        "currency": result.currency or None,
        "field": result.field_size,
        "rake": exact(result.rake),
        "players": [_player_json(player, league.zone) for player in result.players],
        "payments": None if result.payments is None else payments,
        "notes": [note.for_terminal for note in result.notes],
        "findings": [finding.as_json() for finding in result.findings],
        "rulings": [ruling.as_json() for ruling in game_rulings(league, result)],
    }


def question_json(question: Question) -> dict[str, Any]:
    return {
        "kind": question.kind.value,
        "text": question.text,
        "evidence": list(question.evidence),
        "suggestion": question.suggestion,
        "otherwise": question.otherwise,
        "provisional": list(question.hangs),
    }


def _player_json(player: PlayerResult, zone: tzinfo | None) -> dict[str, Any]:
    return {
        "player": player.person.name,
        "account": player.person.key,
        **{name: _figure(name, getattr(player, name)) for name in (*_COUNTS, *_AMOUNTS)},
        "disqualified": player.disqualified,
        "unadjusted": {name: _figure(name, value) for name, value in player.unadjusted.items()},
        "deciding_hand": _hand_json(player.deciding_hand, zone) if player.deciding_hand else None,
        "trace": [
            {"what": what, "amount": None if amount is None else exact(amount), **_hand_json(hand, zone)}
            for what, amount, hand in player.trace
        ],
    }


def _hand_json(hand: HandRef, zone: tzinfo | None) -> dict[str, Any]:
    return {
        "hand": hand.number or None,
        "hand_key": hand.key,
        "file": hand.file,
        "line": hand.line,
        "time": time_of(hand, zone),
    }
