"""The players' pages as plain data, for the dashboard and the static site alike.

Amounts and rates are exact decimals, and None is unknown. Names are raw text: whoever draws them escapes them.
"""

from typing import Any

from auditor.league.league import League
from auditor.league.people import Person, distinct_names
from auditor.stats.catalogue import HEADLINE, RATIOS, RESULTS, STATISTICS
from auditor.stats.filters import EVERYTHING, Filter, choices
from auditor.stats.players import table_of_players
from auditor.stats.profile import Profile
from auditor.stats.tournaments import Finish, finishes, record
from auditor.store.games import local
from parser.money import exact

FEW = 20  # a rate from fewer opportunities than this says little


def player_names(league: League) -> dict[str, str]:
    """Of everyone, by account, in alphabetical order."""
    return {person.key: name for person, name in distinct_names(league.people.everyone()).items()}


def players_data(league: League, filter: Filter = EVERYTHING) -> list[dict[str, Any]]:
    """The rows of `floorcall stats`, with its headline figures only. Nothing in them is private."""
    return _told_apart(table_of_players(league, filter, keys=HEADLINE, with_luck=False))


def player_data(
    league: League, person: Person, filter: Filter = EVERYTHING, *, private: bool, most: int = 25
) -> dict[str, Any]:
    """One person in one unit: the filter's, or else the one of most hands. `choices` tells which others there are.

    Each list of hands holds up to `most` keys of `hands`. Without `private`, the only hole cards are those shown.
    """
    played = choices(league, filter._replace(unit=None), person)
    unit = filter.unit or next(iter(played), "")
    profile = Profile(league, person, filter._replace(unit=unit), private=private)
    totals, behind, notable, grid = profile.totals(), profile.behind(most), profile.notable(most), profile.grid(most)
    lists = [*notable.values(), *(cell["hands"] for cell in grid)]
    lists += [side for sides in behind.values() for side in sides.values()]
    hands = profile.hands({number for each in lists for number in each})
    for hand in hands.values():
        hand["started_at"] = hand["started_at"] and local(hand["started_at"], league.zone)

    def keys(numbers: list[int]) -> list[str]:
        return [hands[number]["hand"] for number in numbers]

    tournaments = finishes(league, person, filter)
    return {
        "player": person.name, "account": person.key, "known_as": league.people.known_as(person)[1:],
        "unit": unit, "games": list(played.get(unit, ())), "choices": played, "private": private,
        "totals": totals,
        "results": [
            {"key": key, "title": title, "meaning": meaning, "value": totals[key]}
            for key, (title, meaning) in RESULTS.items()
        ],
        "statistics": [
            {
                "key": key, "title": each.title, "group": each.group, "meaning": each.meaning,
                "value": totals[key], "is_ratio": key in RATIOS, "done": totals[f"{key}_done"],
                "opportunities": totals[f"{key}_opportunities"], "few": totals[f"{key}_opportunities"] < FEW,
                "hands_done": keys(behind[key]["done"]), "hands_passed": keys(behind[key]["passed"]),
            }
            for key, each in STATISTICS.items()
        ],
        "positions": profile.by_position(),
        "over_time": profile.over_time(),
        "winnings": profile.winnings(),
        "notable": {name: keys(numbers) for name, numbers in notable.items()},
        "grid": [cell | {"hands": keys(cell["hands"])} for cell in grid],
        "head_to_head": _told_apart(profile.head_to_head()),
        "tournaments": record(tournaments) | {"finishes": [_finish(each) for each in reversed(tournaments)]},
        "hands": {hand["hand"]: hand for _, hand in sorted(hands.items())},
    }  # fmt: skip


def _told_apart(rows: list[dict[str, Any]]) -> list[dict[str, Any]]:
    names = distinct_names({Person(row["account"], row["player"]) for row in rows})
    return [row | {"player": names[Person(row["account"], row["player"])]} for row in rows]


def _finish(finish: Finish) -> dict[str, Any]:
    result, own = finish
    amounts = {"cost": own.cost, "prize": own.prize, "net": own.net}
    return {
        "game": result.game, "day": result.day, "title": result.title, "place": own.place, "field": result.field_size,
        "entries": own.entries, "currency": result.currency,
    } | {name: None if amount is None else exact(amount) for name, amount in amounts.items()}  # fmt: skip
