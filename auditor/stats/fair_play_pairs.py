"""Is someone dumping chips or soft-playing? Each pair, beside how the two of them play everyone else."""

from datetime import datetime
from math import sqrt
from typing import Literal, NamedTuple

from auditor.league.league import League
from auditor.stats.equity import WITH_ODDS
from auditor.stats.fair_play import FALSE_ALARM_RATE, SEATED, chance_range, names_of, scope

MINIMUM_TOGETHER = 15
BIG_LOSS_BLINDS = 20
_MINIMUM_WITH_OTHERS = 15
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
# So are the other games, in which it has quite another frequency.
_CHECK_DOWNS = f"""
    duels AS (
        SELECT hand, min(player) FILTER (street = 1) AS first, max(player) FILTER (street = 1) AS second,
            sum(paid) FILTER (street > 0) = 0 AS happened
        FROM actions SEMI JOIN (FROM chosen WHERE {WITH_ODDS}) USING (hand) WHERE street > 0 OR all_in GROUP BY hand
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
    QUALIFY tries >= {MINIMUM_TOGETHER} AND least(ones_tries, others_tries) >= {_MINIMUM_WITH_OTHERS}
    ORDER BY one, other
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
    accounts: tuple[str, str]  # of `one` and `other`


class Pairs(NamedTuple):
    compared: int  # pairs of people with enough hands for either question
    signals: list[Signal]


class _Pair(NamedTuple):
    """A row of _PAIRS. Beside the two together are `one` with the rest, `other` with the rest, and everybody."""

    kind: Kind
    one: str
    other: str
    tries: int
    seen: int
    even: float  # how many would be seen if each loss went to any opponent alike
    ones_tries: int
    ones_seen: int
    others_tries: int
    others_seen: int
    others_even: float
    all_tries: int
    all_seen: int

    # Among flops that neither of the two played. The total has each flop twice, once from each side.
    @property
    def rest_tries(self) -> int:
        return self.all_tries // 2 - self.ones_tries - self.others_tries - self.tries

    @property
    def rest_seen(self) -> int:
        return self.all_seen // 2 - self.ones_seen - self.others_seen - self.seen

    @property
    def is_compared(self) -> bool:
        """Soft play has no direction, so each pair is taken once."""
        return self.kind == "dumping" or (self.one < self.other and self.rest_tries >= _MINIMUM_WITH_OTHERS)


def check_pairs(league: League, season: str | None = None, *, rate: float = FALSE_ALARM_RATE) -> Pairs:
    """For the organiser alone."""
    values = scope(league, season)
    pairs = []
    for kind, chances in _CHANCES.items():
        table = _table(kind)
        league.database.run(f"CREATE OR REPLACE TEMP TABLE {table} AS WITH {SEATED}, {chances} FROM chances", **values)
        pairs += [_Pair(kind, **row) for row in league.database.rows(f"WITH chances AS (FROM {table}), {_PAIRS}")]
    pairs = [pair for pair in pairs if pair.is_compared]
    signals = []
    compared = set()
    for pair in pairs:
        generous = _STYLE * _usual_odds(pair, doubt=1)
        _, most = chance_range(pair.tries, generous / (1 + generous), rate / len(pairs))
        if most < pair.tries:  # otherwise nothing that the two did could stand out
            compared.add(frozenset((pair.one, pair.other)))
        if pair.seen > most:
            signals.append(_signal(league, pair, most))
    return Pairs(len(compared), signals)


def _table(kind: Kind) -> str:
    """Keeps its chances, for the examples, until the connection closes."""
    return f"chances_of_{kind.replace(' ', '_')}"


def _signal(league: League, pair: _Pair, most: int) -> Signal:
    odds = _usual_odds(pair, doubt=0)
    names = names_of(league, {pair.one, pair.other})
    return Signal(
        kind=pair.kind,
        one=names[pair.one],
        other=names[pair.other],
        tries=pair.tries,
        seen=pair.seen,
        expected=pair.tries * odds / (1 + odds),
        most=most,
        hands=_examples(league, pair),
        accounts=(pair.one, pair.other),
    )


def _odds(seen: float, tries: float, doubt: int = 0) -> float:
    hits, misses = seen + 0.5, tries - seen + 0.5
    return hits / misses * (1 + doubt * sqrt(1 / hits + 1 / misses))


def _usual_odds(pair: _Pair, doubt: int) -> float:
    """Of it happening in one of this pair's hands, going by their other hands, plus `doubt` standard errors."""
    others = _odds(pair.others_seen, pair.others_tries, doubt)
    if pair.kind == "dumping":
        # An even share of the losses, times how much more than that `other` takes from the rest. It is never less:
        # one who only calls may take little from most players, and plenty from a bluffer.
        pull = others / _odds(min(pair.others_even, pair.others_seen), pair.others_tries)
        return _odds(pair.even, pair.tries) * pull
    ones = _odds(pair.ones_seen, pair.ones_tries, doubt)
    against_the_rest = _odds(pair.rest_tries - pair.rest_seen, pair.rest_tries, doubt)
    return ones * others * against_the_rest


def _examples(league: League, pair: _Pair) -> list[Example]:
    rows = league.database.rows(
        f"""
        SELECT hand, number, started_at, blinds FROM {_table(pair.kind)} JOIN hands USING (hand)
        WHERE happened AND one = $one AND other = $other ORDER BY blinds DESC, hand LIMIT {_HANDS_LISTED}
        """,
        one=pair.one,
        other=pair.other,
    )
    return [Example(**row) for row in rows]
