"""What the organiser has declared that bears on an audit: kinds of game, joined logs, and who is who."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple


class Joining(NamedTuple):
    keys: tuple[str, ...]  # of a hand in each game
    apart: bool  # each of these games leaves whatever it was joined to


class Bearing(NamedTuple):
    """The part of what was declared that bears on one game."""

    kind: str | None
    joined: list[list[str]]  # the keys that were joined to each other
    merged: dict[str, str]  # by player id: the first id of the same person

    @property
    def stamp(self) -> str:
        """Stored with the game, which is audited again when it no longer fits."""
        return json.dumps(self) if any(self) else ""


@dataclass(frozen=True)
class Declared:
    kinds: Sequence[tuple[str, str]] = ()  # a hand's key and its game's kind, the latest last
    joinings: Sequence[Joining] = ()  # the latest last
    people: Mapping[str, str] = field(default_factory=dict)  # by "site:id": a key that one person's accounts share

    @cached_property
    def joined_keys(self) -> list[list[str]]:
        return [group for group in joined_games(self.joinings, lambda key: key) if len(group) > 1]

    def kind_of(self, keys: Collection[str]) -> str | None:
        return next((kind for key, kind in reversed(self.kinds) if key in keys), None)

    def bearing_on(self, keys: Collection[str], site: str, player_ids: Iterable[str]) -> Bearing:
        """On the game that has hands of these keys, and these players."""
        ids_of: dict[str, list[str]] = defaultdict(list)
        for player_id in sorted(set(player_ids)):
            if person := self.people.get(f"{site}:{player_id}"):
                ids_of[person].append(player_id)
        return Bearing(
            kind=self.kind_of(keys),
            joined=[group for group in self.joined_keys if any(key in keys for key in group)],
            merged={player_id: ids[0] for ids in ids_of.values() if len(ids) > 1 for player_id in ids},
        )


NOTHING_DECLARED = Declared()


def joined_games(joinings: Iterable[Joining], game_of: Callable[[str], str | None]) -> list[list[str]]:
    """The games that were named, grouped as every joining and parting has left them."""
    group_of: dict[str, set[str]] = {}
    for keys, apart in joinings:
        named = {game for key in keys if (game := game_of(key))}
        if apart:
            for game in named:
                group_of.pop(game, set()).discard(game)
        else:
            joined = named.union(*(group_of.get(game, ()) for game in named))
            group_of |= dict.fromkeys(joined, joined)
    return sorted(map(sorted, set(map(frozenset, group_of.values()))))
