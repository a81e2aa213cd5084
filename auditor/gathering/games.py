"""Gathers hands into tables and games by their content, whichever files they came in."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain

from auditor.gathering.clock import settle_repeated_hour
from auditor.gathering.parts import SESSION_BREAK, by_number, is_numbered, moment, with_parts_joined, without_overlap
from auditor.partition import Partition
from auditor.replay.declared import NOTHING_DECLARED, Declared, joined_games
from auditor.replay.game import Copy, Game, TableHands
from parser.hands import RawHand
from parser.sites import read


def links(raws: Sequence[RawHand]) -> list[str]:
    """The hands' keys, and marks of their games. Two files can hold one game only if they have a link in common."""
    marks = _marks(raws, lambda raw: (*_ties(raw), raw.table))
    keys = chain((raw.key for raw in raws), (key for raw in raws for key in raw.rough_keys))
    return [*dict.fromkeys(keys), *sorted(marks)]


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


def gather(sources: Mapping[str, Sequence[RawHand]], declared: Declared = NOTHING_DECLARED) -> list[Game]:
    """Those copies of a hand that are equally exact come in the order of `sources`."""
    hands = _hands(sources)
    settle_repeated_hour(hands)
    sessions = [session for table in _tables(hands) for session in _sessions(table)]
    tied: Partition[int | str] = Partition()
    for index, session in enumerate(sessions):
        raws = (copy.raw for hand in session for copy in hand if copy is hand[0] or not copy.raw.partial)
        for tie in _marks(raws, _ties):
            tied.join(tie, index)
    games = [_game([sessions[int(index)] for index in game]) for game in tied.sets(range(len(sessions)))]
    return _joined(games, declared) if declared.joinings and len(games) > 1 else games


def _game(tables: Iterable[TableHands]) -> Game:
    return Game(sorted(map(without_overlap, tables), key=_start))


def _hands(sources: Mapping[str, Sequence[RawHand]]) -> list[list[Copy]]:
    """Each as all of its copies."""
    exact_key = _exact_keys(list(chain.from_iterable(sources.values()))) | _keys_of_openings(sources)
    copies: dict[str, list[Copy]] = defaultdict(list)
    for source, raws in sources.items():
        for raw in raws:
            key = exact_key.get(raw.key, raw.key)
            copies[key].append(Copy(source, raw).under_key(key))
    return [hand if len(hand) == 1 else sorted(hand, key=_roughness) for hand in copies.values()]


def _exact_keys(raws: Sequence[RawHand]) -> dict[str, str]:
    """For each key made from a spoilt time, the one that the same hand has in the most exact copy."""
    keys = {raw.key for raw in raws}
    better = [(rough, raw) for raw in raws for rough in raw.rough_keys if rough != raw.key and rough in keys]
    spoilt = {rough for rough, _ in better}
    better.sort(key=lambda pair: (pair[1].key not in spoilt, pair[1].key))
    return {rough: raw.key for rough, raw in better}


def _keys_of_openings(sources: Mapping[str, Sequence[RawHand]]) -> dict[str, str]:
    """A text file may open with the last lines of a hand, of any table, that another file holds whole."""
    keys = {}
    for own in sources.values():
        if not (own and own[0].partial) or own[0].line_numbers:
            continue
        piece, text = own[0], own[0].text.strip()
        later = {raw.key for raw in own}  # a hand further down its own file may merely read the same
        whole = (raw for raws in sources.values() for raw in raws if not raw.partial and raw.key not in later)
        if holders := [raw.key for raw in whole if text in raw.text]:
            keys[piece.key] = min(holders)
    return keys


def _roughness(copy: Copy) -> tuple[bool, bool, bool, bool]:
    time = copy.raw.time
    return copy.raw.partial, bool(copy.raw.format), time is None, not (time and (time.second or time.microsecond))


def _tables(hands: Sequence[list[Copy]]) -> list[TableHands]:
    """Logs that share a hand are of one table, and so are the parts of a file that go on from each other."""
    logs: Partition[tuple[object, ...]] = Partition()
    for first, *others in hands:
        for other in others:
            if not first.raw.table:
                logs.join(_table_of(first), _table_of(other))
    by_log: dict[tuple[object, ...], TableHands] = defaultdict(list)
    for hand in hands:
        by_log[logs.root(_table_of(hand[0]))].append(hand)
    tables = list(map(_in_playing_order, by_log.values()))

    files: Partition[int | str] = Partition()
    for index, table in enumerate(tables):
        for source in {copy.source for hand in table for copy in hand}:
            files.join(source, index)
    in_one_file = ([tables[int(index)] for index in group] for group in files.sets(range(len(tables))))
    return [table for group in in_one_file for table in with_parts_joined(group)]


def _joined(games: list[Game], declared: Declared) -> list[Game]:
    """Games that the organiser has joined become one, as far as the same chips can have been in them."""
    by_key = {game.first.key: game for game in games}
    holder = {key: game.first.key for game in games for key in game.hand_keys()}
    for group in joined_games(declared.joinings, holder.get):
        by_chips: dict[tuple[str, ...], list[TableHands]] = defaultdict(list)
        for game in map(by_key.pop, group):
            first = game.first
            by_chips[first.site, first.origin, first.tournament, read(first).unit] += game.tables
        for tables in by_chips.values():
            joined = _game(with_parts_joined(tables))
            by_key[joined.first.key] = joined
    return list(by_key.values())


def _table_of(copy: Copy) -> tuple[object, ...]:
    raw = copy.raw
    if raw.table:
        return raw.site, raw.origin, raw.tournament, raw.table
    return copy.source, raw.origin, raw.tournament, raw.section


def _start(table: TableHands) -> tuple[float, str]:
    return moment(table[0]), table[0][0].raw.key


def _in_playing_order(table: TableHands) -> TableHands:
    raws = [hand[0].raw for hand in table]
    if not raws[0].table and is_numbered(table):
        return by_number(table)
    numbered = all(raw.number.isdecimal() for raw in raws)
    if numbered and len({raw.time for raw in raws}) == 1:  # the files give only the day
        return sorted(table, key=lambda hand: int(hand[0].raw.number))
    if not all(raw.time for raw in raws):
        return table
    if numbered:  # the numbers order the hands of one second, whichever files they are in
        return sorted(table, key=lambda hand: (moment(hand), int(hand[0].raw.number)))
    return sorted(table, key=moment)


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
