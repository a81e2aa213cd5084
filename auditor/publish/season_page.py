"""All that a season's page shows, in the dashboard and on the static site."""

from typing import Any

from auditor.league.book import Book
from auditor.league.season.acts import season_accounts
from auditor.league.season.qualification import qualifiers
from auditor.league.season.settings import Season
from auditor.publish.season import account_data, movement, standings_data

_RANKS_CHARTED = 12


def season_page(book: Book, season: Season, venue: str | None = None) -> dict[str, Any]:
    """Money and finals are the whole season's, whatever the venue."""
    book.check_venue(venue)
    everywhere = book.season_results(season)
    results = [result for result in everywhere if venue in (None, result.venue)]
    page = standings_data(book, season, results, venue)
    leaders = {row["player"] for row in page["players"][:_RANKS_CHARTED]}
    seats = [{"final": s.final, "player": s.person.name, "why": s.why} for s in qualifiers(everywhere, season)]
    return page | {
        "rows": [row | {"moved": _arrow(row["moved"])} for row in page["players"]],
        "movement": [row for row in movement(season, results) if row["player"] in leaders],
        "accounts": [account_data(account) for account in season_accounts(book, season, everywhere)],
        "qualifiers": seats if season.qualification else None,
    }


def _arrow(moved: int | None) -> str:
    return "" if not moved else f"▲ {moved}" if moved > 0 else f"▼ {-moved}"
