"""Who moves to which seat, when tables are balanced or one is broken."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from auditor.engine.seating import between, clockwise
from auditor.live.procedures.advice import Advice
from auditor.live.procedures.seat_draw import shuffled
from auditor.live.rulings import house_rule
from auditor.rules.model import Rules

_BEHIND_BUTTON = "between the button and the small blind"


@dataclass(frozen=True)
class Table:
    """One that takes players in. Its seats are numbered clockwise from 1."""

    seats: int
    free: frozenset[int]
    last_small: int  # the seats of the last hand's blinds, which may be empty now
    last_big: int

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

    def position(self, seat: int, rules: Rules) -> str:
        """What a newcomer to this seat would be in the next hand, if anything."""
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


def balance(fuller: int, short: Table, rules: Rules) -> Advice:
    """One move, from a table of `fuller` players."""
    rule = house_rule(rules, "balancing")
    difference = fuller - len(short.taken)
    if difference < 2 or not short.free:
        return Advice("Nobody moves: the tables are as even as they can be.", [], rule)

    def waits(seat: int) -> bool:
        position = short.position(seat, rules)
        return position == "small blind" or _waits(position, rules)

    worst_first = clockwise(short.free, short.button_and_small(rules)[1])
    seat = min(worst_first, key=waits)
    if rules.moving_another_player != "allow":
        mover = "The fuller table's next big blind"
    elif rule.book == "ppt":
        mover = "Whoever draws the lowest card at the fuller table"
    else:
        mover = "A player of the director's choice"
    detail = [f"That player {_first_hand(short.position(seat, rules), waits=waits(seat))}."]
    if not rules.largest_table_difference:
        detail.append("No move is required, and both tables play on.")
    elif difference > rules.largest_table_difference and rule.book == "tda":
        detail.append("The short table stops until then.")
    if fuller <= len(short.free):
        detail.append("Everyone would fit at one table, so you could break one instead.")
    elif difference >= 4:
        detail.append("The tables are still uneven after that: ask again for the next move.")
    return Advice(f"{mover} moves to seat {seat}.", detail, rule)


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
            detail.append(f"Table {index + 1}: {_arrivals(table, newcomers, rules)}")
    return Advice("The free seats are drawn.", detail, rule)


def _arrivals(table: Table, newcomers: dict[int, str], rules: Rules) -> str:
    if len(newcomers) > 1 and house_rule(rules, "breaking").book == "lvpl":
        seated = "; ".join(f"{newcomers[seat]} to seat {seat}" for seat in sorted(newcomers))
        return f"{seated}. All then draw a card, and the highest deals."
    sentences = {}
    # In the order of the blinds, since a newcomer who takes the big blind spares the next one.
    for seat in clockwise(newcomers, table.button_and_small(rules)[1]):
        position = table.position(seat, rules)
        waits = _waits(position, rules)
        sentences[seat] = f"{newcomers[seat]} to seat {seat}, and {_first_hand(position, waits=waits)}."
        if position == "big blind" and not waits:
            table = table.seating(seat)
    return " ".join(sentences[seat] for seat in sorted(sentences))
