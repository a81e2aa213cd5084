"""How far apart a league's players are in each statistic, and who lies clearly to one side."""

from collections.abc import Collection
from math import sqrt
from statistics import median
from typing import Literal, NamedTuple

from auditor.stats.counting import Rate

FEWEST_PLAYERS = 3  # with enough chances, to make a range
_STANDARD_ERRORS = 2.58  # chance goes this far 1 time in 100
_WORTH_SAYING = 0.05  # as a share of the chances

Leaning = Literal["more", "less"]


class Range(NamedTuple):
    """Of the players who have had enough chances."""

    lowest: Rate
    highest: Rate
    middle: float  # the median share
    done: int
    tries: int

    @classmethod
    def of(cls, rates: Collection[Rate]) -> "Range | None":
        enough = sorted((rate for rate in rates if not rate.is_few), key=lambda rate: rate.share)
        if len(enough) < FEWEST_PLAYERS:
            return None
        middle = median(rate.share for rate in enough)
        done, tries = sum(rate.done for rate in enough), sum(rate.tries for rate in enough)
        return cls(enough[0], enough[-1], middle, done, tries)

    def leaning(self, rate: Rate) -> Leaning | None:
        """For one of the league's own rates: well to one side of the median, and further from the rest than chance."""
        if rate.is_few or abs(rate.share - self.middle) < _WORTH_SAYING:
            return None
        others = self.tries - rate.tries
        gap = rate.share - (self.done - rate.done) / others
        overall = self.done / self.tries
        by_chance = _STANDARD_ERRORS * sqrt(overall * (1 - overall) * (1 / rate.tries + 1 / others))
        if rate.share > self.middle:
            return "more" if gap > by_chance else None
        return "less" if -gap > by_chance else None
