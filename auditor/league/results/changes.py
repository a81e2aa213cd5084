"""How one posting of a result differs from another."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from enum import Enum
from typing import NamedTuple

from auditor.league.journal import Posted, PostedLine
from auditor.league.people import People
from parser.money import format_money

MONEY_FIGURES = ("net", "prize", "balance")
POSTED_FIGURES = ("place", "points", *MONEY_FIGURES)
Value = int | Decimal | str | None


class ChangeKind(Enum):
    """Each with its wording."""

    SEASON = "The season goes from {old} to {new}."
    VENUE = "The venue goes from {old} to {new}."
    EVENT = "The event goes from {old} to {new}."
    CURRENCY = "The currency goes from {old} to {new}."
    FUND = "The fund's share goes from {old} to {new}."
    BANKER = "The banker goes from {old} to {new}."
    INTO_STANDINGS = "The game now counts in the standings."
    OUT_OF_STANDINGS = "The game no longer counts in the standings."
    INTO_BALANCES = "The game now counts in the balances."
    OUT_OF_BALANCES = "The game no longer counts in the balances."
    ADDED = "{player} is added."
    REMOVED = "{player} is no longer listed."
    MERGED = "{old} is now counted as one person with {new}."
    FIGURES = "{player}: {differences}."


class Difference(NamedTuple):
    name: str
    old: Value
    new: Value

    def worded(self, value: Value) -> str:
        if isinstance(value, int) and self.name in (*MONEY_FIGURES, "fund"):
            return format_money(value)
        return "none" if value in (None, "") else str(value)

    def __str__(self) -> str:
        return f"{self.name} {self.worded(self.old)} → {self.worded(self.new)}"


@dataclass(frozen=True)
class Change:
    """`str()` words it."""

    kind: ChangeKind
    differences: tuple[Difference, ...] = ()
    player: str = ""

    def __str__(self) -> str:
        words = {"player": self.player, "differences": ", ".join(map(str, self.differences))}
        if self.differences:
            first = self.differences[0]
            words.update(old=first.worded(first.old), new=first.worded(first.new))
        return self.kind.value.format_map(words)


def changes(old: Posted, new: Posted, people: People) -> list[Change]:
    return [*_game_changes(old, new), *_banker_changes(old, new, people), *_player_changes(old, new, people)]


def _differences(old: object, new: object, *names: str) -> tuple[Difference, ...]:
    pairs = (Difference(name, getattr(old, name), getattr(new, name)) for name in names)
    return tuple(pair for pair in pairs if pair.old != pair.new)


def _game_changes(old: Posted, new: Posted) -> Iterator[Change]:
    for difference in _differences(old, new, "season", "venue", "event", "currency"):
        yield Change(ChangeKind[difference.name.upper()], (difference,))
    if old.scores != new.scores:
        yield Change(ChangeKind.INTO_STANDINGS if new.scores else ChangeKind.OUT_OF_STANDINGS)
    if old.is_for_money != new.is_for_money:
        yield Change(ChangeKind.INTO_BALANCES if new.is_for_money else ChangeKind.OUT_OF_BALANCES)
    if fund := _differences(old, new, "fund"):
        yield Change(ChangeKind.FUND, fund)


def _banker_changes(old: Posted, new: Posted, people: People) -> Iterator[Change]:
    was, now = (people[each.banker] if each.banker else None for each in (old, new))
    if was != now:
        yield Change(ChangeKind.BANKER, (Difference("banker", was and was.name, now and now.name),))


def _player_changes(old: Posted, new: Posted, people: People) -> Iterator[Change]:
    later = successors(old, new, people)
    for was in old.lines:
        now = later.get(was.account)
        if now is None:
            yield Change(ChangeKind.REMOVED, player=was.player)
            continue
        others = [line.player for line in old.lines if line is not was and later.get(line.account) is now]
        if is_merged(was, now, old, people):
            into = others[0] if others and now.player == was.player else now.player
            yield Change(ChangeKind.MERGED, (Difference("player", was.player, into),))
        balance_repeats_net = (was.net, now.net) == (was.balance, now.balance)
        names = [name for name in POSTED_FIGURES if not (name == "balance" and balance_repeats_net)]
        if figures := _differences(was, now, *names, "knockouts"):
            yield Change(ChangeKind.FIGURES, figures, was.player if others else now.player)
    kept = {line.account for line in later.values()}
    for line in new.lines:
        if line.account not in kept:
            yield Change(ChangeKind.ADDED, player=line.player)


def successors(old: Posted, new: Posted, people: People) -> dict[str, PostedLine]:
    """The new line of each old account that still has one."""
    lines = {line.account: line for line in new.lines}
    found = {}
    for was in old.lines:
        if accounts := [each for each in (was.account, *people.accounts(was.account)) if each in lines]:
            found[was.account] = lines[accounts[0]]
    return found


def is_merged(was: PostedLine, now: PostedLine, old: Posted, people: People) -> bool:
    """Whether the line would be someone else's. One more account under the same name changes nothing posted."""
    if now.account == was.account:
        return False
    accounts = people.accounts(was.account)
    return now.player != was.player or sum(line.account in accounts for line in old.lines) > 1
