"""What the organiser may want to declare. These are only ever shown: nothing is joined or merged on a guess."""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import combinations
from typing import NamedTuple

from auditor.league.journal import Kind
from auditor.league.league import League
from auditor.league.people import People, Person
from auditor.store.database import Row

_ALIKE = 0.85
_MOST_COMPARED = 200


class LikelyMerge(NamedTuple):
    one: Person
    other: Person
    why: str


class LikelyGame(NamedTuple):
    keys: tuple[str, str]
    why: str
    kind: Kind | None = None  # if the reason tells that as well

    @property
    def what(self) -> str:
        return self.kind or "game"


def _carried_stacks(league: League) -> list[Row]:
    """Someone left a room with an odd stack, and within the half hour a seat was bought for just that."""
    return league.database.rows("""
        SELECT a.game AS left_game, b.game AS joined_game, site || ':' || a.player_id AS leaver,
            site || ':' || b.player_id AS joiner, a.amount
        FROM room_events a JOIN room_events b USING (amount) JOIN games g ON g.game = a.game
        WHERE a.kind = 'quit' AND b.kind = 'buy_in' AND a.amount % 1000 <> 0
            AND b.happened_at BETWEEN a.happened_at - INTERVAL 10 MINUTE AND a.happened_at + INTERVAL 30 MINUTE
    """)


def _parts_of_one_table(league: League) -> list[Row]:
    """One PokerNow log stops at the hand at which another begins, or at the one before, with a player in both."""
    return league.database.rows("""
        WITH ends AS (
            SELECT game, min(n) AS first, max(n) AS last, min(h.started_at) AS began, max(h.started_at) AS stopped
            FROM (SELECT game, table_number, started_at, try_cast(number AS INTEGER) AS n FROM hands
                  SEMI JOIN (FROM games WHERE site = 'pokernow') USING (game)) h
            GROUP BY game, table_number
        )
        SELECT DISTINCT a.game AS earlier, b.game AS later, a.last FROM ends a JOIN ends b
            ON b.first > 1 AND b.first - a.last IN (0, 1) AND b.began BETWEEN a.stopped AND a.stopped + INTERVAL 1 HOUR
        WHERE EXISTS (FROM stays x JOIN stays y USING (player_id) WHERE x.game = a.game AND y.game = b.game)
        ORDER BY ALL
    """)


def likely_games(league: League) -> list[LikelyGame]:
    key_of = {part: key for key, game in league.games.items() for part in game.part_keys}
    carried: dict[tuple[str, str], set[int]] = defaultdict(set)
    for row in _carried_stacks(league):
        left, joined = key_of[row["left_game"]], key_of[row["joined_game"]]
        if left != joined:
            carried[left, joined].add(row["amount"])
    moves = "players left one room and sat down in the other with the same stacks"
    likely = {
        pair: LikelyGame(pair, f"{len(stacks)} {moves}", "tournament")
        for pair, stacks in carried.items()
        if len(stacks) > 1
    }
    for row in _parts_of_one_table(league):
        pair = key_of[row["earlier"]], key_of[row["later"]]
        if pair[0] != pair[1]:
            likely[pair] = LikelyGame(pair, f"one log stops at hand {row['last']}, and the other goes on from there")
    return list(likely.values())


def likely_merges(league: League, among: list[Person] | None = None) -> list[LikelyMerge]:
    """Pairs with one of `among` in them. Two who were ever dealt into one hand are never suggested."""
    reasons = {}
    for row in _carried_stacks(league):
        pair = frozenset({league.people[row["leaver"]], league.people[row["joiner"]]})
        if len(pair) == 2:
            reasons[pair] = "one sat down with the stack that the other had just left with"
    for pair, name, other_name in _names_to_compare(league.people):
        if name == other_name:
            reasons[pair] = "they have used the same name"
        elif SequenceMatcher(None, name, other_name).ratio() >= _ALIKE:
            reasons.setdefault(pair, "their names are much alike")
    pairs = {pair: why for pair, why in reasons.items() if among is None or pair.intersection(among)}
    met = _who_has_met(league, {person for pair in pairs for person in pair}) if pairs else set()
    return sorted(LikelyMerge(min(pair), max(pair), why) for pair, why in pairs.items() if pair not in met)


def _names_to_compare(people: People) -> Iterator[tuple[frozenset[Person], str, str]]:
    """Only names that start alike, since comparing every pair would not scale."""
    by_start: dict[str, list[tuple[Person, str]]] = defaultdict(list)
    for person in people.everyone():
        for name in {_letters(name) for name in people.known_as(person)} - {""}:
            by_start[name[:3]].append((person, name))
    for group in by_start.values():
        for (one, name), (other, other_name) in combinations(group[:_MOST_COMPARED], 2):
            # A PokerStars name is one account for good, so two that merely look alike there are two people.
            if one != other and not one.key.site == other.key.site == "pokerstars":
                yield frozenset((one, other)), name, other_name


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _who_has_met(league: League, people: set[Person]) -> set[frozenset[Person]]:
    tables = league.database.column(
        """SELECT DISTINCT list(site || ':' || player_id ORDER BY player_id) FROM seats JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts)) GROUP BY hand""",
        accounts=[account for person in people for account in league.people.accounts(person.key)],
    )
    return {frozenset(pair) for table in tables for pair in combinations({league.people[each] for each in table}, 2)}
