"""Why a list of payments may not be the last word."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from auditor.league.league import League
from auditor.league.left_out import files_left_out
from auditor.league.results.model import Result
from auditor.league.season.balances import is_for_money
from auditor.views.owing import Owing, owing


class Doubt(NamedTuple):
    why: str
    games: list[tuple[str, date | None]]  # each one's label and night


def game_doubts(league: League, results: Sequence[Result]) -> list[Doubt]:
    """Each game comes once, under the first thing that there is to do about it."""
    unread = {part for part, entry in files_left_out(league).items() if any(not each.ignored for each in entry.files)}
    games: dict[str, list[tuple[str, date | None]]] = {}
    for result in results:
        if why := _why(result, lacks_files=not unread.isdisjoint(league.games[result.game].part_keys)):
            games.setdefault(why, []).append((result.label, result.day))
    return [Doubt(why, named) for why, named in games.items()]


def season_doubts(league: League, results: Sequence[Result]) -> list[Doubt]:
    """Those of a season's games, and the games that no season counts."""
    counted = {key for season in league.settings.seasons for key in league.in_season(season.name)}
    outside = [(game.label, game.day) for key, game in league.games.items() if key not in counted]
    doubts = game_doubts(league, results)
    return [*doubts, Doubt("Not counted: in no season", outside)] if outside else doubts


def _why(result: Result, *, lacks_files: bool) -> str:
    no_price = "no buy-in is set" if result.kind == "tournament" else "the chips have no value in money"
    reasons = {
        "Not counted: the site itself moved the money": owing(result) == Owing.PAID_BY_SITE,
        f"Not counted: {no_price}": not is_for_money(result),
        "Not counted: the places or prizes are not all known": result.payments is None,
        "May change: a correction is waiting": result.pending,
        "May change: a debt from a faulty hand is left out until it is ruled on": result.unruled_debts,
        "May change: a question is still open": "money" in result.provisional_figures,
        "May change: the record is incomplete": lacks_files or not result.complete,
        "Counted here, though left out of the standings": result.left_out,
        "May change: not posted yet": not result.posted_at,
    }
    return next((why for why, holds in reasons.items() if holds), "")
