"""Who has a seat in the `badger` league's finals."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from auditor.league.people import Person
from auditor.league.results.model import Result, ordinal
from auditor.league.season.standings import rank
from auditor.league.settings import Season

SEATS_BY_POINTS = 80
WINNERS_WITHIN = 120


class Seat(NamedTuple):
    final: str
    person: Person
    why: str


def qualifiers(results: Sequence[Result], season: Season) -> list[Seat]:
    """Each player once for each final, for the first reason that they earned."""
    seats: dict[tuple[str, Person], Seat] = {}
    for seat in _seats(results, season):
        seats.setdefault((seat.final, seat.person), seat)
    order = list(dict.fromkeys(final for final, _ in seats))
    return sorted(seats.values(), key=lambda seat: order.index(seat.final))


def _seats(results: Sequence[Result], season: Season) -> Iterator[Seat]:
    quarters: dict[tuple[str, str], list[Result]] = defaultdict(list)
    champions = []
    for result in results:
        if result.kind != "tournament" or result.day is None:
            continue
        day = result.day
        winners = [player for player in result.players if player.place == 1 and not player.guest]
        if result.is_final and result.event != "yearly final":
            champions += [
                Seat(f"Yearly final, {day.year}", p.person, f"won the {result.event} of {day}") for p in winners
            ]
        elif result.scores:
            next_month = date(day.year, day.month, 1) + timedelta(days=31)
            yield from (
                Seat(f"Tournament of Champions, {next_month:%B %Y}", p.person, f"won on {day}") for p in winners
            )
            for venue in {"", result.venue}:
                quarters[f"{day.year} Q{(day.month + 2) // 3}", venue].append(result)
    for (quarter, venue), played in sorted(quarters.items()):
        final = f"Quarterly final at {venue}, {quarter}" if venue else f"Quarterly final, {quarter}"
        for each in rank(played, season):
            if each.points > 0 and each.rank <= SEATS_BY_POINTS:
                yield Seat(final, each.person, f"{ordinal(each.rank)} by points")
            elif each.wins and each.rank <= WINNERS_WITHIN:
                yield Seat(final, each.person, f"won a night, and is {ordinal(each.rank)} by points")
    yield from champions
