from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Generic, TypeVar

Member = TypeVar("Member", bound=Hashable)


class Partition(Generic[Member]):
    """Sets that can be joined."""

    def __init__(self) -> None:
        self._parent: dict[Member, Member] = {}

    def root(self, member: Member) -> Member:
        while (parent := self._parent.get(member, member)) != member:
            self._parent[member] = self._parent.get(parent, parent)
            member = parent
        return member

    def join(self, one: Member, other: Member) -> None:
        self._parent[self.root(other)] = self.root(one)

    def sets(self, members: Iterable[Member]) -> list[list[Member]]:
        found: dict[Member, list[Member]] = defaultdict(list)
        for member in members:
            found[self.root(member)].append(member)
        return list(found.values())
