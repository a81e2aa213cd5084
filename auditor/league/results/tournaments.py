"""Gives a game its places: from the hands where they prove one, else from the site, else from the organiser."""

from fractions import Fraction

from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.entries import count_entries
from auditor.league.results.evidence import Evidence
from auditor.league.results.field import add_stated_players, add_unnamed_players, size_field
from auditor.league.results.model import PlaceSource, PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.open_places import ask_open_places
from auditor.league.results.places import FinishingOrder, covered
from parser.sites import SITES

Places = dict[Person, int]


def give_places(result: Result, evidence: Evidence) -> None:
    game, declared = evidence.game, evidence.stated_places()
    order = None
    if evidence.histories:
        order = FinishingOrder(evidence.histories, game.rules, _places_by_site(evidence))
        _place_from_hands(result, evidence, order, declared)
    else:
        if game.logged_games:  # none of whose hands could be counted
            result.whole_field = False
        else:
            _place_as_stated(result, evidence, evidence.summary or game.stated[-1])
        if result.kind == "cash":
            return
        add_stated_players(result, evidence)
        _give(result, declared, "organiser")
        size_field(result, evidence, None)
    if overruled := [each.person for each in result.players if declared.get(each.person, each.place) != each.place]:
        result.notes.append(Note(NoteKind.PLACES_SET_ASIDE, overruled))
    ask_open_places(result, order)
    add_unnamed_players(result, evidence)


def _places_by_site(evidence: Evidence) -> Places:
    return {said.person: said.place for said in evidence.statements if said.place and said.speaker != "results"}


def _give(result: Result, places: Places, source: PlaceSource) -> None:
    for player in result.players:
        if player.place is None and player.person in places:
            player.place = places[player.person]
            player.place_from = source


def _place_from_hands(result: Result, evidence: Evidence, order: FinishingOrder, declared: Places) -> None:
    game, seen = evidence.game, len(evidence.histories)
    count_entries(result, evidence.histories)
    by_site = _places_by_site(evidence)
    by_sheet = {said.person: said.place for said in evidence.statements if said.place and said.speaker == "results"}
    entrants = (evidence.summary.claim.players or 0) if evidence.summary else 0
    stated_field = game.declared("field_size") or 0

    is_one_table = bool(game.logged_games[0]["tournament"]) and not order.has_unseen_tables
    may_be_larger = _may_be_one_table_of_many(order, by_site, entrants) if is_one_table else entrants > seen
    shows_everyone = order.from_the_start and not order.has_unseen_tables
    is_proved = shows_everyone and order.played_out and not may_be_larger
    if not is_proved:
        add_stated_players(result, evidence)
        if stated_field or len(result.players) > seen:
            entrants = max(entrants, stated_field, len(result.players), *by_site.values())
            may_be_larger = entrants > seen

    proved = order.places()
    others_may_play_on = is_one_table or (shows_everyone and not order.played_out)
    if may_be_larger and others_may_play_on and not _is_last_table(order, proved, by_site):
        proved = {}
    result.whole_field = shows_everyone and not may_be_larger
    result.played_out = order.played_out
    if may_be_larger and not order.has_unseen_tables and not stated_field:
        result.notes.append(Note(NoteKind.ONE_TABLE))

    _give(result, proved, "hands")
    taken = covered(proved)
    _give(result, {person: place for person, place in by_site.items() if place not in taken}, "site")
    _give(result, {person: place for person, place in (by_sheet | declared).items() if place not in taken}, "organiser")
    placed = {player.person: player.place for player in result.players if player.place}
    if placed and not may_be_larger:
        if len(placed) > len(proved):
            _give(result, order.places_around(placed), "hands")
        is_everyone = all(player.place and player.place <= seen for player in result.players)
        if is_everyone and order.from_the_start and not order.strangers:
            result.whole_field = True

    for player in result.players:
        fate = order.fates.get(player.person)
        if fate and fate.how in ("bust", "quit", "won"):
            player.deciding_hand = fate.stay.last
    unplaced = {player.person for player in result.players if not player.place}
    result.notes += order.notes(unplaced)
    if unplaced:
        result.notes.append(_how_to_fill_places(game.logged_games[0]["site"]))
    if is_proved:
        _keep_to_the_logs(result, evidence)
    else:
        size_field(result, evidence, order)


def _how_to_fill_places(site: str) -> Note:
    if site in SITES and SITES[site].hides_names:
        return Note(NoteKind.NAMES_HIDDEN, setting=SITES[site].title)
    return Note(NoteKind.ASK_FOR_LOGS)


def _keep_to_the_logs(result: Result, evidence: Evidence) -> None:
    """They show the whole game, so the organiser's word has no hole to fill."""
    result.field_size = len(result.players)
    buy_ins = {player.person: player.buy_ins for player in result.players}
    adds_some = any(count > buy_ins.get(person, 0) for person, count in evidence.stated_entrants().items())
    if adds_some or evidence.game.declared("field_size") not in (None, 0, result.field_size):
        result.notes.append(Note(NoteKind.FIELD_SET_ASIDE))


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
            player.net, player.bought_in, player.cashed_out = row.net or 0, row.buy_in, row.buy_out
        else:
            player.entries = row.entries or row.entry
        result.players.append(player)
    result.field_size = len(result.players)
    knockouts = int(sum(player.knockouts for player in result.players))
    for player in sorted(result.players, key=lambda player: -(player.place or 0)):  # those out first are who fell
        player.knocked_out = min(player.entries or 0, knockouts)
        knockouts -= player.knocked_out
    result.notes.append(Note(NoteKind.NOT_AUDITED, file=stated.file))
