"""A season as plain data, with amounts in their own unit."""

from collections.abc import Sequence
from decimal import Decimal
from typing import Any

from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.league.results.model import Result
from auditor.league.results.points import plain
from auditor.league.season.actions import season_balances
from auditor.league.season.balances import Balances, is_for_money
from auditor.league.season.qualification import qualifiers
from auditor.league.season.standings import nights, rank_after, standings
from auditor.league.settings import Season
from auditor.store.games import local
from auditor.views.wording import count
from parser.money import exact

STANDINGS_HEADINGS = {
    "rank": "Rank", "player": "Player", "points": "Points", "games": "Games", "counted": "Counted", "wins": "Wins",
    "best_place": "Best", "knockouts": "Knock-outs", "moved": "Moved",
}  # fmt: skip
_RANKS_CHARTED = 12


def standings_data(
    league: League, season: Season, results: Sequence[Result], venue: str | None = None
) -> dict[str, Any]:
    table = standings(results, season)
    names = distinct_names(each.person for each in table)
    players = [
        {
            "rank": each.rank, "player": names[each.person], "account": each.person.key, "points": plain(each.points),
            "games": len(each.scores), "counted": len(each.counted), "wins": each.wins,
            "best_place": min(each.places, default=None), "moved": each.moved,
            "knockouts": plain(Decimal(each.knockouts.numerator) / each.knockouts.denominator),
            "results": [
                {
                    "game": score.result.game, "day": score.result.day, "title": score.result.title,
                    "place": score.player.place, "field": score.result.field_size, "points": score.points,
                    "counted": any(score is other for other in each.counted), "penalty": plain(score.penalty),
                }
                for score in each.scores
            ],
        }
        for each in table
    ]  # fmt: skip
    return {
        "season": season.name, "venue": venue, "starts": season.starts, "ends": season.ends,
        "games": sum(result.scores for result in results), "players": players, "notes": season_notes(results),
        "corrections": [f"{result.label}: {line}" for result in results for line in correction_lines(league, result)],
    }  # fmt: skip


def season_notes(results: Sequence[Result]) -> list[str]:
    """What keeps the table from being final."""
    troubles = {
        "that would change if a correction were accepted (`floorcall post --corrections`)": lambda each: each.pending,
        "with points still missing": lambda each: (
            each.scores and any(p.points is None and not p.guest for p in each.players)
        ),
        "not in the balances, as the money cannot be settled yet": lambda each: (
            is_for_money(each) and each.payments is None
        ),
    }
    return [
        f"{count(len(found), 'game')} {trouble}: "
        f"{', '.join(each.label for each in found[:5])}{', ...' * (len(found) > 5)}."
        for trouble, has_it in troubles.items()
        if (found := list(filter(has_it, results)))
    ]


def correction_lines(league: League, result: Result) -> list[str]:
    return [
        f"Corrected on {local(made_at, league.zone):%Y-%m-%d %H:%M} by {author}{f' ({note})' if note else ''}. "
        f"{' '.join(changes)}"
        for made_at, author, note, changes in result.corrections
        if made_at
    ]


def _movement(season: Season, results: Sequence[Result]) -> list[dict[str, Any]]:
    """Each player's rank and points after each night."""
    return [
        {"day": night, "player": each.person.name, "rank": each.rank, "points": plain(each.points)}
        for night in nights(results)
        for each in rank_after(results, season, night)
    ]


def account_data(account: Balances) -> dict[str, Any]:
    balances = sorted(account.balances.items(), key=lambda item: (-item[1], item[0].name))
    names = distinct_names(account.balances)
    return {
        "currency": account.currency or None,
        "fund": exact(account.fund),
        "players": [
            {
                "player": names[person], "account": person.key, "balance": exact(balance),
                "lines": [line._asdict() | {"amount": exact(line.amount)} for line in account.lines[person]],
            }
            for person, balance in balances
        ],
        "payments": [{"from": names[a], "to": names[b], "amount": exact(amount)} for a, b, amount in account.to_settle],
    }  # fmt: skip


def seats_in_finals(results: Sequence[Result], season: Season) -> list[dict[str, Any]]:
    seats = qualifiers(results, season)
    names = distinct_names({seat.person for seat in seats})
    return [
        {"final": seat.final, "player": names[seat.person], "account": seat.person.key, "why": seat.why}
        for seat in seats
    ]


def league_notes(league: League) -> list[str]:
    """What is amiss between the league file and the stored games."""
    results = league.results(check=False)
    played = {name for each in results for name in (str(each.day), each.game, *each.logged_keys)}
    notes = season_notes(results) + [
        f'Season "{season.name}" leaves out "{name}", which is no night (such as 2026-03-14) or key of a stored game.'
        for season in league.settings.seasons
        for name in season.left_out
        if name not in played
    ]
    if outside := [str(each.day or "undated") for each in league.games.values() if each.season is None]:
        days = " to ".join(dict.fromkeys((outside[0], outside[-1])))
        notes.append(f"In no season: {count(len(outside), 'game')} ({days}).")
    return notes


def season_page(league: League, season: Season, venue: str | None = None) -> dict[str, Any]:
    """For the dashboard and the static site. Money and finals are the whole season's, whatever the venue."""
    league.check_venue(venue)
    everywhere = league.season_results(season)
    results = [result for result in everywhere if venue in (None, result.venue)]
    page = standings_data(league, season, results, venue)
    leaders = {row["player"] for row in page["players"][:_RANKS_CHARTED]}
    return page | {
        "rows": [row | {"moved": _arrow(row["moved"])} for row in page["players"]],
        "movement": [row for row in _movement(season, results) if row["player"] in leaders],
        "accounts": [account_data(account) for account in season_balances(league, season, everywhere)],
        "qualifiers": seats_in_finals(everywhere, season) if season.qualification else None,
    }


def _arrow(moved: int | None) -> str:
    return "" if not moved else f"▲ {moved}" if moved > 0 else f"▼ {-moved}"
