"""What both fair-play questions share: which games are asked about, who is who, and how far chance can stray."""

import json
from itertools import accumulate
from math import exp, lgamma, log, sqrt

from auditor.league.league import League
from auditor.league.people import distinct_names

FALSE_ALARM_RATE = 0.01  # of fair leagues in which a question gives any signal at all

# `$games` and `$merged` come from `scope`.
IN_SCOPE = """game IN (SELECT unnest(from_json($games, '["VARCHAR"]')))"""
SEATED = f"""
    chosen AS (SELECT * FROM hands WHERE replayed AND {IN_SCOPE}),
    merged AS (SELECT unnest(from_json($merged, '[{{"account": "VARCHAR", "person": "VARCHAR"}}]'), recursive := true)),
    seated AS NOT MATERIALIZED (
        SELECT seats.*, coalesce(person, site || ':' || player_id) AS person
        FROM seats JOIN games USING (game) LEFT JOIN merged ON account = site || ':' || player_id WHERE net IS NOT NULL
    )
"""


def scope(league: League, season: str | None) -> dict[str, str]:
    """The values that `SEATED` needs, for one season or for all games. JSON binds far quicker than a list."""
    firsts = {account: league.people.accounts(account)[0] for account in league.people.names}
    merged = [{"account": account, "person": first} for account, first in firsts.items() if account != first]
    return {"games": json.dumps(league.logged_keys(league.in_season(season))), "merged": json.dumps(merged)}


def names_of(league: League, keys: set[str]) -> dict[str, str]:
    return {person.key: name for person, name in distinct_names(league.people[key] for key in keys).items()}


def chance_range(tries: int, chance: float, tail: float) -> tuple[int, int]:
    """The least and the most successes that chance gives, but for at most `tail` of the time on each side."""
    if not 0 < chance < 1:
        return (0, 0) if chance <= 0 else (tries, tries)
    mean, reach = tries * chance, 8 * sqrt(tries * chance * (1 - chance)) + 20  # beyond lies next to nothing
    counts = range(max(int(mean - reach), 0), min(int(mean + reach), tries) + 1)
    whole, hit, miss = lgamma(tries + 1), log(chance), log(1 - chance)
    masses = [exp(whole - lgamma(k + 1) - lgamma(tries - k + 1) + k * hit + (tries - k) * miss) for k in counts]
    below, above = (sum(total <= tail for total in accumulate(side)) for side in (masses, masses[::-1]))
    return counts[below], counts[-1 - above]
