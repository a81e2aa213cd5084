"""A player's figures in words, as the dashboard and the static site both show them."""

from decimal import Decimal
from typing import NamedTuple

from auditor.stats.by_game import results_of
from auditor.stats.catalogue import RESULTS
from auditor.stats.counting import Figures, Rate
from parser.money import CURRENCY_OF_SIGN, WHOLE, format_money

UNKNOWN = "-"
_NO_ODDS = "Odds are not worked out for stud, draw games or short deck."


class Tile(NamedTuple):
    title: str
    meaning: str
    text: str
    gain: int | Decimal | None = None  # its sign colours the text
    provisional: bool = False


def gain(amount: int | None, unit: str = "") -> str:
    """Money with its sign."""
    if amount is None:
        return UNKNOWN
    return f"+{format_money(amount, unit)}" if amount > 0 else format_money(amount, unit)


def roughly(amount: int, unit: str) -> int:
    """For shares and odds, which leave hundredths of a chip."""
    is_chips = unit not in CURRENCY_OF_SIGN.values()
    return round(amount, -2) if is_chips and abs(amount) >= 10 * WHOLE else amount


def percent(value: Decimal | None) -> str:
    return UNKNOWN if value is None else f"{value:.0f}%"


def rate_text(rate: Rate) -> str:
    if rate.is_ratio and rate.value is not None:
        return f"{rate.value:.2f}"
    return percent(rate.value)


def sample_text(rate: Rate) -> str:
    return f"{rate.done:,} {'to' if rate.is_ratio else 'of'} {rate.opportunities:,}"


def win_rate(figures: Figures) -> str:
    """In big blinds, or stud's small bets, for every 100 hands."""
    if figures.bb_per_100 is None:
        return UNKNOWN
    rounded = round(figures.bb_per_100, 1)
    return f"{rounded:+,}" if rounded else "0"


def played_tiles(totals: Figures, unit: str, game: str | None = None) -> list[Tile]:
    return [
        Tile(*RESULTS["hands"], f"{totals.hands:,}"),
        Tile(*RESULTS["net"], gain(totals.net, unit), totals.net),
        Tile(*results_of(game)["bb_per_100"], win_rate(totals), totals.bb_per_100),
    ]


def result_tiles(totals: Figures, unit: str, game: str | None = None) -> list[Tile]:
    if not totals.knows_luck:
        unknown = [Tile(RESULTS[key][0], _NO_ODDS, UNKNOWN) for key in ("adjusted_net", "luck")]
        return [*played_tiles(totals, unit, game), *unknown]
    adjusted, luck = roughly(totals.adjusted_net, unit), roughly(totals.luck, unit)
    return [
        *played_tiles(totals, unit, game),
        Tile(*RESULTS["adjusted_net"], gain(adjusted, unit), adjusted),
        Tile(*RESULTS["luck"], gain(luck, unit), luck),
    ]
