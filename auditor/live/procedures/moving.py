"""Who moves to which seat, when tables are balanced or one is broken."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from auditor.engine.seating import between, clockwise
from auditor.live.procedures.advice import Advice
from auditor.live.procedures.seat_draw import BY_HAND, shuffled
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules

_BEHIND_BUTTON = "between the button and the small blind"


@dataclass(frozen=True)
class Table:
    """One that takes players in. Its seats are numbered clockwise from 1."""

    seats: int
    free: frozenset[int]
    last_small: int = 1  # the seats of the last hand's blinds, which may be empty now
    last_big: int = 2

    @property
    def taken(self) -> list[int]:
        return [seat for seat in range(1, self.seats + 1) if seat not in self.free]

    def seating(self, seat: int) -> "Table":
        return replace(self, free=self.free - {seat})

    def button_and_small(self, rules: Rules) -> tuple[int, int]:
        """Their seats in the next hand."""
        if rules.button == "dead" or len(self.taken) < 2:
            return self.last_small, self.last_big
        button, small, *_ = clockwise(self.taken, self.last_small - 1)
        return button, small

    def admitting(self, seats: Collection[int], rules: Rules) -> "Table":
        """Since the TDA's 2026 edition, a dead button skips ahead to newcomers who would have to wait behind it."""
        is_dead = rules.button == "dead" and self.last_small in self.free
        if rules.tda_edition != "2026" or not is_dead or "button" in rules.newcomer_waits_on:
            return self
        behind = between(seats, self.last_small, self.last_big)
        return replace(self, last_small=behind[-1]) if behind else self

    def position(self, seat: int, rules: Rules) -> str:
        """What a newcomer to this seat would be in the next hand, if anything."""
        if len(self.taken) < 2:  # no hand could be dealt without them
            return ""
        button, small = self.button_and_small(rules)
        if seat in (button, small):
            return "button" if seat == button else "small blind"
        if seat in between([seat], button, small):
            return _BEHIND_BUTTON
        return "big blind" if seat == clockwise([*self.taken, seat], small)[0] else ""


def _waits(position: str, rules: Rules) -> bool:
    if position == _BEHIND_BUTTON:
        return rules.newcomer_between_blinds != "allow"
    return position in rules.newcomer_waits_on


def _first_hand(position: str, *, waits: bool) -> str:
    if waits:
        return "waits until the button has passed"
    if position == "button":
        return "has the button"
    return f"posts the {position}" if position.endswith("blind") and position != _BEHIND_BUTTON else "plays at once"


def is_uneven(fuller: int, short: Table) -> bool:
    return bool(short.free) and fuller - len(short.taken) >= 2


def balance(fuller: int, short: Table, rules: Rules) -> Advice:
    """One move, from a table of `fuller` players."""
    rule = house_rule(rules, "balancing")
    if not is_uneven(fuller, short):
        return Advice("Nobody moves: the tables are as even as they can be.", [], rule)

    def position(seat: int) -> str:
        return short.admitting([seat], rules).position(seat, rules)

    def waits(seat: int) -> bool:
        return position(seat) == "small blind" or _waits(position(seat), rules)

    small = short.button_and_small(rules)[1]
    seat = min(clockwise(short.free, small), key=waits)  # the worst in which they can play
    if rules.moving_another_player != "allow":
        mover = "The fuller table's next big blind"
    elif rule.book == "ppt":
        mover = "Whoever draws the lowest card at the fuller table"
    else:
        mover = "A player of the director's choice"
    detail = [f"That player {_first_hand(position(seat), waits=waits(seat))}."]
    if rule.book == "lvpl" and not waits(seat) and (after_big := len(between(short.taken, small, seat))):
        seats = "seat" if after_big == 1 else "seats"
        detail.append(f"For a like position, take whoever is {after_big} {seats} left of the next big blind.")
    detail += _what_else(fuller, short, rules)
    return Advice(f"{mover} moves to seat {seat}.", detail, rule)


def _what_else(fuller: int, short: Table, rules: Rules) -> Iterator[str]:
    difference = fuller - len(short.taken)
    if not rules.largest_table_difference:
        yield "No move is required, and both tables play on."
    elif difference > rules.largest_table_difference and house_rule(rules, "balancing").book == "tda":
        when = "once its blinds are affected" if rules.tda_edition == "2026" else "until then"
        yield f"The short table stops {when}."
    if fuller <= len(short.free):
        yield "Everyone would fit at one table, so you could break one instead."
    elif difference >= 4:
        yield "The tables are still uneven after that: ask again for the next move."


def redraws_final_table(rules: Rules) -> bool:
    return house_rule(rules, "breaking").book == "home-game"


def draw_free_seats(
    players: Collection[str], tables: Sequence[Table], seed: str, rules: Rules
) -> dict[str, tuple[int, int]]:
    """Each player's table, as an index, and seat. The shortest table is filled first."""
    chance = Random(seed)
    keeps_out_of_blinds = house_rule(rules, "breaking").book == "lvpl"
    filling = list(tables)
    places = {}
    for player in shuffled(players, chance):
        free = [(index, seat) for index, table in enumerate(filling) for seat in sorted(table.free)]
        chance.shuffle(free)
        index, seat = places[player] = min(
            free,
            key=lambda place: (
                len(filling[place[0]].taken),
                keeps_out_of_blinds and _waits(tables[place[0]].position(place[1], rules), rules),
            ),
        )
        filling[index] = filling[index].seating(seat)
    return places


def break_table(players: Collection[str], tables: Sequence[Table], seed: str, rules: Rules) -> Advice:
    rule = house_rule(rules, "breaking")
    free = sum(len(table.free) for table in tables)
    if len(players) > free:
        return Advice(
            f"The table cannot break yet: it has {len(players)} players, and the others have room for {free}.", [], rule
        )
    places = draw_free_seats(players, tables, seed, rules)
    detail = []
    for index, table in enumerate(tables):
        newcomers = {seat: player for player, (where, seat) in places.items() if where == index}
        if newcomers:
            arrivals = _arrivals(table, newcomers, rules)
            detail.append(f"Table {index + 1}: {arrivals}" if len(tables) > 1 else arrivals)
    return Advice("The free seats are drawn.", [*detail, BY_HAND] if free > 1 else detail, rule)


def _arrivals(table: Table, newcomers: dict[int, str], rules: Rules) -> str:
    if len(newcomers) > 1 and house_rule(rules, "breaking").book == "lvpl":
        seated = "; ".join(f"{newcomers[seat]} to seat {seat}" for seat in sorted(newcomers))
        return f"{seated}. All then draw a card, and the highest deals."
    table = table.admitting(newcomers, rules)
    sentences = {}
    # In the order of the blinds, since a newcomer who takes the big blind spares the next one.
    for seat in clockwise(newcomers, table.button_and_small(rules)[1]):
        position = table.position(seat, rules)
        waits = _waits(position, rules)
        sentences[seat] = f"{newcomers[seat]} to seat {seat}, and {_first_hand(position, waits=waits)}."
        if position == "big blind" and not waits:
            table = table.seating(seat)
    return " ".join(sentences[seat] for seat in sorted(sentences))
