"""What both fair-play questions share: which games are asked about, who is who, and how far chance can stray."""

import json
from itertools import accumulate
from math import exp, lgamma, log, sqrt

from auditor.league.league import League
from auditor.league.people import distinct_names
from auditor.stats.filters import ACCOUNTS, accounts_as_json

FALSE_ALARM_RATE = 0.01  # of fair leagues in which a question gives any signal at all

# `$games` and `$accounts` come from `scope`.
IN_SCOPE = """game IN (SELECT unnest(from_json($games, '["VARCHAR"]')))"""
SEATED = f"""
    chosen AS (SELECT * FROM hands WHERE replayed AND {IN_SCOPE}),
    seated AS NOT MATERIALIZED (
        SELECT seats.*, coalesce(person, site || ':' || player_id) AS person
        FROM seats JOIN games USING (game) LEFT JOIN {ACCOUNTS} USING (site, player_id) WHERE net IS NOT NULL
    )
"""


def scope(league: League, season: str | None) -> dict[str, str]:
    """The values that `SEATED` needs, for one season or for all games."""
    merged = [person for person in league.people.everyone() if len(league.people.accounts(person.key)) > 1]
    games = league.logged_keys(league.in_season(season))
    return {"games": json.dumps(games), "accounts": accounts_as_json(league, merged)}


def names_of(league: League, keys: set[str]) -> dict[str, str]:
    names = distinct_names(league.people.everyone())
    return {person.key: names.get(person, person.name) for person in (league.people[key] for key in keys)}


def chance_range(tries: int, chance: float, tail: float) -> tuple[int, int]:
    """The least and the most successes that chance gives, but for at most `tail` of the time on each side."""
    if not 0 < chance < 1:
        return (0, 0) if chance <= 0 else (tries, tries)
    mean = tries * chance
    reach = 8 * sqrt(mean * (1 - chance)) + 20  # beyond lies next to nothing
    counts = range(max(int(mean - reach), 0), min(int(mean + reach), tries) + 1)
    masses = [_binomial(tries, successes, chance) for successes in counts]
    too_few = sum(total <= tail for total in accumulate(masses))
    too_many = sum(total <= tail for total in accumulate(reversed(masses)))
    return counts[too_few], counts[-1 - too_many]


def _binomial(tries: int, successes: int, chance: float) -> float:
    """In logarithms, since the number of ways soon outgrows a float."""
    failures = tries - successes
    ways = lgamma(tries + 1) - lgamma(successes + 1) - lgamma(failures + 1)
    return exp(ways + successes * log(chance) + failures * log(1 - chance))
