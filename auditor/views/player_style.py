"""A player's statistics beside the league's, and their style in a sentence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from auditor.stats.by_game import rounds_of, statistics_of
from auditor.stats.catalogue import STATISTICS, Statistic
from auditor.stats.counting import FEW, Figures, Rate
from auditor.stats.players import PlayerRow
from auditor.stats.ranges import FEWEST_PLAYERS, Leaning, Range
from auditor.views.figures import rate_text, sample_text
from auditor.views.wording import count

HANDS_FOR_A_STYLE = 100
FAINT = f"A figure is faint if the player was in that situation fewer than {FEW} times."
HOW_TO_READ = (
    "The band runs from the league's lowest figure to its highest, and the line marks the middle player. "
    f"{FAINT} Such figures are left out of the band. Open a statistic for its "
    "meaning and the hands behind it. One marked † is counted differently by some poker trackers."
)
LEAVES_RULINGS_OUT = "Statistics count each hand as it was played and paid, and leave rulings out."
LOGGED_HANDS_ONLY = (
    "These are the logged hands only, as the site paid them after its rake. A night's result can differ, since it also "
    "counts hands that the log lacks, rake that was given back and rulings, and turns chips into money."
)
_MOST_TRAITS = 3
# What more and less of a statistic say about a player, the most telling first.
_TRAITS = {
    "vpip": ("plays more hands", "plays fewer hands"),
    "pfr": ("raises more often {first}", "raises less often {first}"),
    "aggression": ("bets and raises more {later}", "bets and raises less {later}"),
    "wtsd": ("goes to showdown more often", "goes to showdown less often"),
    "three_bet": ("re-raises more often", "re-raises less often"),
    "limp": ("limps in more often", "limps in less often"),
    "fold_to_cbet": ("gives up more often on the flop", "gives up less often on the flop"),
    "steal": ("attacks the blinds more often", "attacks the blinds less often"),
    "fold_to_steal": ("defends the blinds less often", "defends the blinds more often"),
    "check_raise": ("check-raises more often", "check-raises less often"),
}

Ranges = Mapping[str, Range | None]  # by the statistic's key


class Measure(NamedTuple):
    """One statistic of one player."""

    statistic: Statistic
    rate: Rate
    range: Range | None

    @property
    def text(self) -> str:
        return rate_text(self.rate)

    @property
    def sample(self) -> str:
        return sample_text(self.rate) if self.rate.tries else "has not come up"

    @property
    def leaning(self) -> Leaning | None:
        return self.range.leaning(self.rate) if self.range else None

    @property
    def range_text(self) -> str:
        if not self.range:
            return ""
        return f"{rate_text(self.range.lowest).removesuffix('%')}\N{EN DASH}{rate_text(self.range.highest)}"

    def across(self, share: float) -> int:
        """How far along a track, in percent, on which the league's range runs from 10 to 90."""
        if not self.range:
            return 50
        low, high = self.range.lowest.share, self.range.highest.share
        along = (share - (low + high) / 2) / (high - low or 1)
        return round(min(max(50 + 80 * along, 3), 97))


class Style(NamedTuple):
    sentence: str
    measures: dict[str, Measure]  # by the statistic's key
    game: str | None  # in whose words they are

    @property
    def groups(self) -> dict[str, list[Measure]]:
        groups: dict[str, list[Measure]] = {}
        for measure in self.measures.values():
            groups.setdefault(measure.statistic.group, []).append(measure)
        return groups


def league_ranges(rows: Sequence[PlayerRow], unit: str) -> Ranges:
    everyone = [row.figures for row in rows if row.unit == unit]
    return {key: Range.of([figures.rates[key] for figures in everyone]) for key in STATISTICS}


def style_of(player: str, figures: Figures, ranges: Ranges, game: str | None = None) -> Style:
    measures = {key: Measure(each, figures.rates[key], ranges[key]) for key, each in statistics_of(game).items()}
    return Style(_sentence(player, figures.hands, measures, game), measures, game)


def _sentence(player: str, hands: int, measures: Mapping[str, Measure], game: str | None) -> str:
    if hands < HANDS_FOR_A_STYLE:
        return f"Too few hands to describe a style: {player} has {hands}, and it takes {HANDS_FOR_A_STYLE}."
    if not measures["vpip"].range:
        return f"It takes {FEWEST_PLAYERS} players with enough hands to compare styles."
    traits = [
        (more if measures[key].leaning == "more" else less).format_map(rounds_of(game)._asdict())
        for key, (more, less) in _TRAITS.items()
        if key in measures and measures[key].leaning
    ][:_MOST_TRAITS]
    if not traits:
        return f"Over {count(hands, 'hand')}, {player}'s style is not clearly different from the league's."
    listed = ", and ".join(filter(None, (", ".join(traits[:-1]), traits[-1])))
    return f"Compared with most of the league, {player} {listed}."
