"""The static site's pages of players."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from auditor.html.pages import render
from auditor.stats.catalogue import STATISTICS
from auditor.stats.profile import GRID, RunningTotal
from auditor.views import figures
from auditor.views.player import PlayerPage
from parser.money import WHOLE, format_money

_CHART_HEIGHT = 180
_LABEL_HEIGHT = 14


class WinningsChart(NamedTuple):
    height: int
    hands: int
    rules: dict[str, float]  # each label, and how far down it is
    lines: dict[str, str]  # each line's class, and its points as SVG writes them


def player_html(page: PlayerPage, **values: Any) -> str:
    chart = _winnings_chart(page.profile.winnings)
    return render("site_player.html", page=page, chart=chart, statistics=STATISTICS, grid=GRID, words=figures, **values)


def _winnings_chart(totals: Sequence[RunningTotal]) -> WinningsChart:
    hands, nets, adjusted_nets = zip(*totals, strict=True)
    high, low = max(nets + adjusted_nets), min(nets + adjusted_nets)
    scale = _CHART_HEIGHT / (high - low or 1)

    def points(amounts: Sequence[int]) -> str:
        return " ".join(f"{x},{(high - amount) * scale:.1f}" for x, amount in zip(hands, amounts, strict=True))

    labelled = [0, *(amount for amount in (high, low) if abs(amount) * scale > _LABEL_HEIGHT)]
    rules = {_axis_label(amount): round((high - amount) * scale, 1) for amount in labelled}
    return WinningsChart(_CHART_HEIGHT, hands[-1], rules, {"adjusted_net": points(adjusted_nets), "net": points(nets)})


def _axis_label(amount: int) -> str:
    """The margin has no room for the hundredths of a large amount."""
    return format_money(round(amount, -2) if abs(amount) >= 1000 * WHOLE else amount)
