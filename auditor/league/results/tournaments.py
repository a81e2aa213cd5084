"""Gives a tournament its places: from the hands where they prove one, else from the site, else from the organiser."""

from collections.abc import Sequence
from fractions import Fraction

from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.entries import count_entries
from auditor.league.results.model import PlaceSource, PlayerResult, Result
from auditor.league.results.places import Finish, covered
from auditor.league.results.stays import Histories
from auditor.league.stated.places import Statement
from parser.results.model import ClaimRow


def place_from_hands(
    result: Result, histories: Histories, statements: Sequence[Statement], declared: dict[Person, int], *,
    site_runs_it: bool, entrants: int | None, ties_by_seat: bool,
) -> None:  # fmt: skip
    """`entrants` is the size of the field, if a summary gives it."""
    count_entries(result, histories)
    finish = Finish(histories, ties_by_seat=ties_by_seat)
    by_site = {said.person: said.place for said in statements if said.speaker != "results" and said.place}
    seen = len(histories)
    derived = finish.places()
    larger = (entrants or 0) > seen
    if site_runs_it and not finish.has_unseen_tables:
        # One table of many looks just like a tournament of one table, until it is played out or a place is named.
        places = [place for person, place in by_site.items() if person in histories]
        larger = (
            larger or (bool(places) and min(places) > seen) or (not finish.played_out and max(places, default=0) > seen)
        )
        unconfirmed = not (finish.played_out or places or entrants)
        # In a larger field this is the last table only if someone who went out here is said to have got that far.
        last_table = any(place > 1 and by_site.get(person, seen + 1) <= seen for person, place in derived.items())
        if (larger and not last_table) or unconfirmed:
            derived = {}
        larger = larger or unconfirmed
    result.whole_field = finish.from_the_start and not finish.has_unseen_tables and not larger
    if larger and not finish.has_unseen_tables:
        result.notes.append("This log shows one table, and the tournament may have had more.")

    by_organiser = {
        said.person: said.place for said in statements if said.speaker == "results" and said.place
    } | declared
    give(result, derived, "hands")
    proved = covered(derived)
    give(result, {person: place for person, place in by_site.items() if place not in proved}, "site")
    give(result, {person: place for person, place in by_organiser.items() if place not in proved}, "organiser")
    if not larger and (placed := {player.person: player.place for player in result.players if player.place}):
        give(result, finish.places_around(placed) if len(placed) > len(derived) else {}, "hands")
        everyone = all(player.place and player.place <= seen for player in result.players)
        result.whole_field = result.whole_field or (everyone and finish.from_the_start and not finish.strangers)
    for player in result.players:
        if finish.fates[player.person].how in ("bust", "quit", "won"):
            player.deciding_hand = finish.fates[player.person].stay.last
    result.notes += finish.explain(result)
    result.field_size = max(seen, entrants or 0, *(player.place or 0 for player in result.players))


def give(result: Result, places: dict[Person, int], source: PlaceSource) -> None:
    for player in result.players:
        if player.place is None and player.person in places:
            player.place, player.place_from = places[player.person], source


def place_from_claim(result: Result, stored: StatedResult, rows: Sequence[tuple[Person, ClaimRow]]) -> None:
    """A result with no log behind it. A player who entered again has the place of their last entry."""
    claim = stored.claim
    players: dict[Person, PlayerResult] = {}
    for person, row in sorted(rows, key=lambda each: each[1].entry):
        players[person] = player = PlayerResult(person, entries=row.entries or row.entry)
        if result.kind == "cash":
            player.net, player.entries = row.net or 0, None
        player.place, player.knockouts = row.place, Fraction(row.knockouts or 0)
        player.place_from = ("site" if claim.kind == "summary" else "organiser") if row.place else None
    result.players = list(players.values())
    result.field_size = max(len(players), claim.players or 0)
    result.whole_field = len(players) >= result.field_size
    knockouts = int(sum(player.knockouts for player in result.players))
    for player in sorted(result.players, key=lambda player: -(player.place or 0)):  # those out first are who fell
        player.knocked_out = min(player.entries or 0, knockouts)
        knockouts -= player.knocked_out
    result.notes.append(f"Not audited: this result is as {stored.file} states it, with no log behind it.")
