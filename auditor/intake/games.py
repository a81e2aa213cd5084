"""Gathers hands into tables and games by their content, whichever files they came in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import timedelta

from auditor.partition import Partition
from auditor.replay.game import Copy, Game, TableHands
from parser.hands import RawHand

SESSION_BREAK = timedelta(hours=4)  # a table or tournament that is idle for longer starts another game


def links(raws: Sequence[RawHand]) -> list[str]:
    """The hands' keys, and marks of their games. Two files can hold one game only if they have a link in common."""
    marks = _marks(raws, lambda raw: (*_ties(raw), raw.table))
    return [*dict.fromkeys(raw.key for raw in raws), *sorted(marks)]


def _ties(raw: RawHand) -> tuple[str, ...]:
    """What a hand shares with the other tables of its tournament."""
    return (f"tournament {raw.tournament}{raw.origin and f' at {raw.origin}'}",) if raw.tournament else raw.ties


def _marks(raws: Iterable[RawHand], names: Callable[[RawHand], Iterable[str]]) -> set[str]:
    """Each name with its period and the next, so that hands close in time share a mark, and a reused name does not."""
    length = SESSION_BREAK.total_seconds()
    periods = {
        (raw.site, int(raw.time.timestamp() // length) if raw.time else 0, name)
        for raw in raws
        for name in names(raw)
        if name
    }
    return {f"{site} {period + step} {name}" for site, period, name in periods for step in (0, 1)}


def gather(sources: Mapping[str, Sequence[RawHand]]) -> list[Game]:
    """A hand's copies come in the order of `sources`."""
    copies: dict[str, list[Copy]] = defaultdict(list)
    tables: Partition[tuple[object, ...]] = Partition()
    for source, raws in sources.items():
        for raw in raws:
            copies[raw.key].append(Copy(source, raw))
    for first, *others in copies.values():
        for other in others:
            if not first.raw.table:
                tables.join(_table_of(first), _table_of(other))
    by_table: dict[tuple[object, ...], TableHands] = defaultdict(list)
    for hand in copies.values():
        by_table[tables.root(_table_of(hand[0]))].append(hand)

    sessions = [session for table in by_table.values() for session in _sessions(_in_playing_order(table))]
    games: Partition[int | str] = Partition()
    for index, session in enumerate(sessions):
        for tie in _marks((hand[0].raw for hand in session), _ties):
            games.join(tie, index)
    return [
        Game(sorted((sessions[int(index)] for index in game), key=_start)) for game in games.sets(range(len(sessions)))
    ]


def _table_of(copy: Copy) -> tuple[object, ...]:
    raw = copy.raw
    if raw.table:
        return raw.site, raw.origin, raw.tournament, raw.table
    return copy.source, raw.origin, raw.tournament, raw.section


def _moment(hand: list[Copy]) -> float:
    time = hand[0].raw.time
    return time.timestamp() if time else 0


def _start(table: TableHands) -> tuple[float, str]:
    return _moment(table[0]), table[0][0].raw.key


def _in_playing_order(table: TableHands) -> TableHands:
    raws = [hand[0].raw for hand in table]
    numbered = all(raw.number.isdecimal() for raw in raws)
    if numbered and not raws[0].table:
        return sorted(table, key=lambda hand: (int(hand[0].raw.number), _moment(hand)))
    if numbered and len({raw.time for raw in raws}) == 1:  # the files give only the day
        return sorted(table, key=lambda hand: int(hand[0].raw.number))
    # The sort is stable, so hands of one second keep the file's order.
    return sorted(table, key=_moment) if all(raw.time for raw in raws) else table


def _sessions(table: TableHands) -> list[TableHands]:
    first = table[0][0].raw
    if not first.table:
        return [table]
    sessions: list[TableHands] = [[]]
    last = first.time
    for hand in table:
        time = hand[0].raw.time
        if time and last and time - last > SESSION_BREAK:
            sessions.append([])
        sessions[-1].append(hand)
        last = time or last
    return sessions
