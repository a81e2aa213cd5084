"""Gives a game its places: from the hands where they prove one, else from the site, else from the organiser."""

from fractions import Fraction

from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.entries import count_entries
from auditor.league.results.evidence import Evidence
from auditor.league.results.model import PlaceSource, PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.places import FinishingOrder, covered

Places = dict[Person, int]


def give_places(result: Result, evidence: Evidence) -> None:
    game = evidence.game
    declared = {
        evidence.people[account]: place for entry in game.declarations for account, place in entry.places.items()
    }
    if evidence.histories:
        _place_from_hands(result, evidence, declared)
    elif game.logged_games:  # none of whose hands could be counted
        result.whole_field = False
    else:
        _place_as_stated(result, evidence, evidence.summary or game.stated[-1])
        _give(result, declared, "organiser")


def _give(result: Result, places: Places, source: PlaceSource) -> None:
    for player in result.players:
        if player.place is None and player.person in places:
            player.place = places[player.person]
            player.place_from = source


def _place_from_hands(result: Result, evidence: Evidence, declared: Places) -> None:
    game, histories = evidence.game, evidence.histories
    count_entries(result, histories)
    order = FinishingOrder(histories, ties_by_seat=game.rule("equal_stacks_out_together") == "left of the button")
    by_site = {said.person: said.place for said in evidence.statements if said.place and said.speaker != "results"}
    by_sheet = {said.person: said.place for said in evidence.statements if said.place and said.speaker == "results"}
    entrants = (evidence.summary.claim.players or 0) if evidence.summary else 0

    proved = order.places()
    may_be_larger = entrants > len(histories)
    if game.logged_games[0]["tournament"] and not order.has_unseen_tables:
        may_be_larger = _may_be_one_table_of_many(order, by_site, entrants)
        if may_be_larger and not _is_last_table(order, proved, by_site):
            proved = {}
    result.whole_field = order.from_the_start and not order.has_unseen_tables and not may_be_larger
    result.played_out = order.played_out
    if may_be_larger and not order.has_unseen_tables:
        result.notes.append(Note(NoteKind.ONE_TABLE))

    _give(result, proved, "hands")
    taken = covered(proved)
    _give(result, {person: place for person, place in by_site.items() if place not in taken}, "site")
    _give(result, {person: place for person, place in (by_sheet | declared).items() if place not in taken}, "organiser")
    placed = {player.person: player.place for player in result.players if player.place}
    if placed and not may_be_larger:
        if len(placed) > len(proved):
            _give(result, order.places_around(placed), "hands")
        is_everyone = all(player.place and player.place <= len(histories) for player in result.players)
        if is_everyone and order.from_the_start and not order.strangers:
            result.whole_field = True

    for player in result.players:
        fate = order.fates[player.person]
        if fate.how in ("bust", "quit", "won"):
            player.deciding_hand = fate.stay.last
    result.notes += order.notes(unplaced={player.person for player in result.players if not player.place})
    result.field_size = max(len(histories), entrants, *(player.place or 0 for player in result.players))


def _may_be_one_table_of_many(order: FinishingOrder, by_site: Places, entrants: int) -> bool:
    """That looks just like a site's tournament of one table, until it is played out or a place is named."""
    seen = len(order.histories)
    places = [place for person, place in by_site.items() if person in order.histories]
    if entrants > seen:
        return True
    if not places:
        return not (order.played_out or entrants)
    return (min(places) if order.played_out else max(places)) > seen


def _is_last_table(order: FinishingOrder, proved: Places, by_site: Places) -> bool:
    """In a larger field it is, only if someone who went out here is said to have got that far."""
    return any(proved.get(person, 0) > 1 and place <= len(order.histories) for person, place in by_site.items())


def _place_as_stated(result: Result, evidence: Evidence, stated: StatedResult) -> None:
    """A result with no log behind it."""
    for person, row in evidence.last_entries(stated).items():
        player = PlayerResult(person, place=row.place, knockouts=Fraction(row.knockouts or 0))
        if row.place:
            player.place_from = "site" if stated.claim.kind == "summary" else "organiser"
        if result.kind == "cash":
            player.net = row.net or 0
        else:
            player.entries = row.entries or row.entry
        result.players.append(player)
    result.field_size = max(len(result.players), stated.claim.players or 0)
    result.whole_field = len(result.players) == result.field_size
    knockouts = int(sum(player.knockouts for player in result.players))
    for player in sorted(result.players, key=lambda player: -(player.place or 0)):  # those out first are who fell
        player.knocked_out = min(player.entries or 0, knockouts)
        knockouts -= player.knocked_out
    result.notes.append(Note(NoteKind.NOT_AUDITED, file=stated.file))
