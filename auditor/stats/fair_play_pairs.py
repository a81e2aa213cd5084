"""Is someone dumping chips or soft-playing? Each pair, beside how the two of them play everyone else."""

from datetime import datetime
from math import sqrt
from typing import Literal, NamedTuple

from auditor.league.league import League
from auditor.stats.fair_play import FALSE_ALARM_RATE, SEATED, chance_range, names_of, scope
from auditor.store.database import Row

LEAST_TOGETHER = 15
BIG_LOSS_BLINDS = 20
_LEAST_WITH_OTHERS = 15
_STYLE = 1.5  # seats and styles throw some honest pairs together, so the odds may be this many times higher
_HANDS_LISTED = 8

# Each kind gives `chances`: a row for each hand in which the thing could have happened between `one` and `other`.
# With two at the table a loss can go only one way, and tells nothing.
_BIG_LOSSES = f"""
    losses AS (
        SELECT hand, person AS one, -net / big_blind AS blinds FROM seated JOIN chosen USING (hand)
        WHERE net < 0 AND big_blind > 0 AND -net >= least({BIG_LOSS_BLINDS} * big_blind, stack / 2)
    ),
    present AS (SELECT hand, person, net FROM seated SEMI JOIN losses USING (hand)),
    takers AS (
        SELECT hand, arg_max(person, net) AS taker, count(*) - 1 AS opponents FROM present GROUP BY hand
        HAVING count(*) FILTER (net > 0) = 1 AND count(*) > 2
    ),
    chances AS (
        SELECT hand, one, person AS other, person = taker AS happened, 1 / opponents AS even_share, blinds
        FROM losses JOIN takers USING (hand) JOIN present USING (hand) WHERE one <> person
    )
"""
# Checking down is the custom when a third player is all-in, so those hands are left out.
_CHECK_DOWNS = """
    duels AS (
        SELECT hand, min(player) FILTER (street = 1) AS first, max(player) FILTER (street = 1) AS second,
            sum(paid) FILTER (street > 0) = 0 AS happened
        FROM actions SEMI JOIN chosen USING (hand) WHERE street > 0 OR all_in GROUP BY hand
        HAVING min(street) = 1 AND count(DISTINCT player) = 2
    ),
    sides AS (SELECT hand, person, happened FROM seated JOIN duels USING (hand) WHERE player IN (first, second)),
    chances AS (
        SELECT hand, a.person AS one, b.person AS other, a.happened, 0 AS even_share,
            pot / nullif(big_blind, 0) AS blinds
        FROM sides a JOIN sides b USING (hand) JOIN chosen USING (hand) WHERE a.person <> b.person
    )
"""
_PAIRS = f"""
    pairs AS (
        SELECT one, other, count(*) AS tries, count(*) FILTER (happened) AS seen, sum(even_share) AS even
        FROM chances GROUP BY ALL
    )
    SELECT *,
        sum(tries) OVER ones - tries AS ones_tries, sum(seen) OVER ones - seen AS ones_seen,
        sum(tries) OVER theirs - tries AS others_tries, sum(seen) OVER theirs - seen AS others_seen,
        sum(even) OVER theirs - even AS others_even,
        sum(tries) OVER () AS all_tries, sum(seen) OVER () AS all_seen
    FROM pairs WINDOW ones AS (PARTITION BY one), theirs AS (PARTITION BY other)
    QUALIFY tries >= {LEAST_TOGETHER} AND least(ones_tries, others_tries) >= {_LEAST_WITH_OTHERS} ORDER BY one, other
"""

Kind = Literal["dumping", "soft play"]
_CHANCES: dict[Kind, str] = {"dumping": _BIG_LOSSES, "soft play": _CHECK_DOWNS}


class Example(NamedTuple):
    hand: str
    number: str
    started_at: datetime | None
    blinds: float | None  # the loss, or the pot that was checked down


class Signal(NamedTuple):
    kind: Kind
    one: str  # in dumping, who lost
    other: str
    tries: int
    seen: int
    expected: float
    most: int
    hands: list[Example]  # the largest

    def __str__(self) -> str:
        one, other = self.one, self.other
        what = (
            f"Of {self.tries} big losses by {one} with {other} at the table, {self.seen} went to {other}."
            if self.kind == "dumping"
            else f"Of {self.tries} flops that {one} and {other} played alone, {self.seen} were checked to the end."
        )
        return (
            f"{what} From their play with others, about {self.expected:.0f} would be usual, "
            f"and chance and style could explain up to {self.most}."
        )


class Pairs(NamedTuple):
    compared: int  # pairs of people with enough hands for either question
    signals: list[Signal]


def check_pairs(league: League, season: str | None = None, *, rate: float = FALSE_ALARM_RATE) -> Pairs:
    """For the organiser alone."""
    values = scope(league, season)
    comparisons = [
        (kind, row)
        for kind, chances in _CHANCES.items()
        for row in league.database.rows(f"WITH {SEATED}, {chances}, {_PAIRS}", **values)
        if kind == "dumping" or (row["one"] < row["other"] and _without_either(row, "tries") >= _LEAST_WITH_OTHERS)
    ]
    signals, compared = [], set()
    for kind, row in comparisons:
        generous = _STYLE * _usual_odds(kind, row, doubt=1)
        most = chance_range(row["tries"], generous / (1 + generous), rate / len(comparisons))[1]
        if most < row["tries"]:  # otherwise nothing that the two did could stand out
            compared.add(frozenset((row["one"], row["other"])))
        if row["seen"] > most:
            odds, names = _usual_odds(kind, row, doubt=0), names_of(league, {row["one"], row["other"]})
            figures = (row["tries"], row["seen"], row["tries"] * odds / (1 + odds), most)
            hands = _examples(league, values, kind, row)
            signals.append(Signal(kind, names[row["one"]], names[row["other"]], *figures, hands))
    return Pairs(len(compared), signals)


def _usual_odds(kind: Kind, row: Row, doubt: int) -> float:
    """Of it happening in one of this pair's hands, going by their other hands, plus `doubt` standard errors."""

    def odds(seen: float, tries: float, doubt: int = 0) -> float:
        hits, misses = seen + 0.5, tries - seen + 0.5
        return hits / misses * (1 + doubt * sqrt(1 / hits + 1 / misses))

    others = odds(row["others_seen"], row["others_tries"], doubt)
    if kind == "dumping":
        # An even share of the losses, times how much more than that `other` takes from the rest. It is never less:
        # one who only calls may take little from most players, and plenty from a bluffer.
        pull = others / min(
            odds(row["others_even"], row["others_tries"]), odds(row["others_seen"], row["others_tries"])
        )
        return odds(row["even"], row["tries"]) * pull
    ones = odds(row["ones_seen"], row["ones_tries"], doubt)
    seen, tries = _without_either(row, "seen"), _without_either(row, "tries")
    return ones * others * odds(tries - seen, tries, doubt)  # each one's odds, against those of the rest


def _without_either(row: Row, count: str) -> int:
    """Among flops that neither of the two played. The total has each flop twice, once from each side."""
    return int(row[f"all_{count}"] // 2 - row[f"ones_{count}"] - row[f"others_{count}"] - row[count])


def _examples(league: League, values: dict[str, str], kind: Kind, pair: Row) -> list[Example]:
    rows = league.database.rows(
        f"""
        WITH {SEATED}, {_CHANCES[kind]}
        SELECT hand, number, started_at, blinds FROM chances JOIN chosen USING (hand)
        WHERE happened AND one = $one AND other = $other ORDER BY blinds DESC, hand LIMIT {_HANDS_LISTED}
        """,
        **values,
        one=pair["one"],
        other=pair["other"],
    )
    return [Example(**row) for row in rows]
