"""What the organiser may want to declare. These are only ever shown: nothing is joined or merged on a guess."""

import re
import shlex
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from datetime import date
from difflib import SequenceMatcher
from enum import Enum
from itertools import combinations, product
from typing import TYPE_CHECKING, NamedTuple

from auditor.checks.findings import listed
from auditor.league.journal import AttachedSheet, Kind
from auditor.league.people import People, Person, distinct_names
from auditor.store.database import Row

if TYPE_CHECKING:
    from auditor.league.league import League

_ALIKE = 0.85
_YEAR = re.compile(r"(?:19|20)\d\d$")  # people put it after their name, and change it
_MOST_COMPARED = 200

Pair = frozenset[Person]
SAME_PERSON = " are the same person"


class Reason(Enum):
    """For taking two accounts for one person, the best first."""

    CARRIED_STACK = "one sat down with the stack that another had just left with"
    SAME_NAME = "they have used the same name"
    SIMILAR_NAMES = "their names are much alike"


class Candidate(NamedTuple):
    person: Person
    nights: tuple[date, ...]
    hands: int

    @property
    def played(self) -> str:
        hands = "1 hand" if self.hands == 1 else f"{self.hands:,} hands"
        if len(self.nights) > 1:
            return f"{hands} on {len(self.nights)} nights, {self.nights[0]} to {self.nights[-1]}"
        return f"{hands} on {self.nights[0]}" if self.nights else hands


@dataclass(frozen=True)
class LikelyMerge:
    """Several who are listed apart, and may be one person."""

    candidates: tuple[Candidate, ...]  # whoever played most comes first
    reasons: tuple[Reason, ...]
    rivals: tuple[Person, ...] = ()  # they fit one of the group too, but cannot be the same person as all of it

    @property
    def people(self) -> list[Person]:
        return [candidate.person for candidate in self.candidates]

    @property
    def keys(self) -> list[str]:
        return [person.key for person in self.people]

    @property
    def name(self) -> str:
        return self.people[0].name

    @property
    def _names(self) -> Mapping[Person, str]:
        return distinct_names([*self.people, *self.rivals])

    @property
    def names(self) -> list[str]:
        """No two are alike."""
        return [self._names[person] for person in self.people]

    @property
    def claim(self) -> str:
        return listed(self.names) + SAME_PERSON

    @property
    def why(self) -> str:
        return listed([*(reason.value for reason in self.reasons), "they never shared a hand"])

    @property
    def evidence(self) -> list[str]:
        """A line for each of them, and one for any rivals."""
        lines = [f"{name}: {each.played}" for name, each in zip(self.names, self.candidates, strict=True)]
        if self.rivals:
            rivals = listed([self._names[person] for person in self.rivals])
            lines.append(f"Left out, since a shared hand keeps them apart: {rivals}")
        return lines

    @property
    def command(self) -> str:
        return "floorcall people merge " + " ".join(map(_quoted, self.keys))


def _quoted(key: str) -> str:
    """In double quotes, which every shell reads, unless a shell would change what is between them."""
    return shlex.quote(key) if re.search(r'["$`!\\]', key) else f'"{key}"'


class LikelyGame(NamedTuple):
    keys: tuple[str, str]
    why: str
    kind: Kind | None = None  # if the reason tells that as well

    @property
    def what(self) -> str:
        return self.kind or "game"


def _carried_stacks(league: "League") -> list[Row]:
    """Someone left a room with an odd stack, and within the half hour a seat was bought for just that."""
    return league.database.rows("""
        SELECT a.game AS left_game, b.game AS joined_game, site || ':' || a.player_id AS leaver,
            site || ':' || b.player_id AS joiner, a.amount
        FROM room_events a JOIN room_events b USING (amount) JOIN games g ON g.game = a.game
        WHERE a.kind = 'quit' AND b.kind = 'buy_in' AND a.amount % 1000 <> 0
            AND b.happened_at BETWEEN a.happened_at - INTERVAL 10 MINUTE AND a.happened_at + INTERVAL 30 MINUTE
    """)


def _parts_of_one_table(league: "League") -> list[Row]:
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


def likely_games(league: "League") -> list[LikelyGame]:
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


def likely_merges(league: "League", among: Collection[Person] | None = None) -> list[LikelyMerge]:
    """One for each person, if one of `among` is in it. No two in a suggestion were ever dealt into one hand."""
    links = _links(league)
    if not links:
        return []
    met = _who_has_met(league, {person for pair in links for person in pair})
    groups = [
        group for group in _grouped(links, met) if len(group) > 1 and (among is None or not group.isdisjoint(among))
    ]
    candidates = _candidates(league, {person for group in groups for person in group})
    merges = []
    for group in groups:
        most_played_first = sorted(group, key=lambda person: (-candidates[person].hands, person))
        reasons = {reason for pair, reason in links.items() if pair <= group}
        rivals = {person for pair in links if pair & group for person in pair - group}
        merges.append(
            LikelyMerge(
                tuple(candidates[person] for person in most_played_first),
                tuple(reason for reason in Reason if reason in reasons),
                tuple(sorted(rivals)),
            )
        )
    return sorted(merges, key=lambda merge: (merge.name.casefold(), merge.keys))


def _links(league: "League") -> dict[Pair, Reason]:
    """The best reason to take each pair for one person."""
    links = {}
    for pair, name, other_name in _names_to_compare(league.people):
        if name == other_name:
            links[pair] = Reason.SAME_NAME
        elif _are_alike(name, other_name):
            links.setdefault(pair, Reason.SIMILAR_NAMES)
    for row in _carried_stacks(league):
        pair = frozenset({league.people[row["leaver"]], league.people[row["joiner"]]})
        if len(pair) == 2:
            links[pair] = Reason.CARRIED_STACK
    return links


def _grouped(links: Mapping[Pair, Reason], met: Collection[Pair]) -> set[frozenset[Person]]:
    """Follows the best reasons first, and passes over a link that would bring together two who have met."""
    group_of = {person: frozenset({person}) for pair in links for person in pair}
    best_first = list(Reason)
    for pair in sorted(links, key=lambda pair: (best_first.index(links[pair]), sorted(pair))):
        one, other = (group_of[person] for person in pair)
        if one != other and not any(frozenset(two) in met for two in product(one, other)):
            group_of |= dict.fromkeys(one | other, one | other)
    return set(group_of.values())


def _candidates(league: "League", people: set[Person]) -> dict[Person, Candidate]:
    day_of = {part: game.day for game in league.games.values() for part in game.part_keys}
    hands: Counter[Person] = Counter()
    nights: dict[Person, set[date | None]] = defaultdict(set)
    for row in league.database.rows(
        """SELECT site || ':' || player_id AS account, game, count(*) AS hands FROM seats JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts::VARCHAR[])) GROUP BY ALL""",
        accounts=[account for person in people for account in league.people.accounts(person.key)],
    ):
        person = league.people[row["account"]]
        hands[person] += row["hands"]
        nights[person].add(day_of.get(row["game"]))
    for sheet in league.journal.of(AttachedSheet):
        for account in sheet.accounts.values():
            nights[league.people[account]].add(sheet.day)
    return {person: Candidate(person, tuple(sorted(filter(None, nights[person]))), hands[person]) for person in people}


def _names_to_compare(people: People) -> Iterator[tuple[Pair, str, str]]:
    """Only names that start alike, since comparing every pair would not scale."""
    by_start: dict[str, list[tuple[Person, str]]] = defaultdict(list)
    for person in people.everyone():
        for name in {_letters(name) for name in people.known_as(person)} - {""}:
            by_start[name[:3]].append((person, name))
    for group in by_start.values():
        for (one, name), (other, other_name) in combinations(group[:_MOST_COMPARED], 2):
            if one != other:
                yield frozenset((one, other)), name, other_name


def _are_alike(name: str, other: str) -> bool:
    if _YEAR.sub("", name) == _YEAR.sub("", other) != "":
        return True
    matcher = SequenceMatcher(None, name, other)
    return matcher.quick_ratio() >= _ALIKE and matcher.ratio() >= _ALIKE


def _letters(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.casefold())


def _who_has_met(league: "League", people: set[Person]) -> set[Pair]:
    tables = league.database.column(
        """SELECT DISTINCT list(site || ':' || player_id ORDER BY player_id) FROM seats JOIN games USING (game)
           WHERE site || ':' || player_id IN (SELECT unnest($accounts)) GROUP BY hand""",
        accounts=[account for person in people for account in league.people.accounts(person.key)],
    )
    return {frozenset(pair) for table in tables for pair in combinations({league.people[each] for each in table}, 2)}
