"""The static site's pages of players, and the parts of them that the dashboard draws too."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from auditor.html.pages import macro, render
from auditor.stats.profile import GRID, RunningTotal
from auditor.views import figures
from auditor.views.player import PlayerPage
from auditor.views.player_record import MAY_CHANGE
from auditor.views.player_style import HOW_TO_READ, LEAVES_RULINGS_OUT, LOGGED_HANDS_ONLY
from auditor.views.side_by_side import HOW_TO_COMPARE, figure_lines
from parser.money import WHOLE, format_money

_CHART_HEIGHT = 180
_LABEL_HEIGHT = 14


class WinningsChart(NamedTuple):
    height: int
    hands: int
    rules: dict[str, float]  # each label, and how far down it is
    lines: dict[str, str]  # each line's class, and its points as SVG writes them


def player_part(name: str, *arguments: Any) -> Markup:
    return macro("player_parts.html", name, *arguments)


def player_html(page: PlayerPage, **values: Any) -> str:
    return render(
        "site_player.html",
        page=page,
        chart=_winnings_chart(page.profile.winnings),
        grid=GRID,
        words=figures,
        may_change=MAY_CHANGE,
        logged_hands_only=LOGGED_HANDS_ONLY,
        how_to_read=f"{HOW_TO_READ} {LEAVES_RULINGS_OUT} Hold'em, Omaha and other games are counted together.",
        **values,
    )


def comparison_html(pages: Sequence[PlayerPage], unit: str, **values: Any) -> str:
    columns = [page.column for page in sorted(pages, key=lambda page: page.player.casefold())]
    lines = figure_lines(columns, unit)
    return render("site_compare.html", columns=columns, lines=lines, unit=unit, how_to_read=HOW_TO_COMPARE, **values)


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
