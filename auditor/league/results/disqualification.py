"""What a disqualification takes from a player. Their money is dealt with in `prizes`, and their points in `points`."""

from collections.abc import Mapping
from fractions import Fraction

from auditor.league.games import LeagueGame
from auditor.league.people import People, Person
from auditor.league.results.model import PlayerResult, Result
from auditor.league.results.notes import Note, NoteKind


def disqualified_in(game: LeagueGame, people: People) -> dict[Person, str]:
    """With the organiser's reason, which may be empty."""
    reasons = {}
    for entry in game.declarations:
        for account, is_out in entry.disqualified.items():
            if is_out:
                reasons[people[account]] = entry.note
            else:
                reasons.pop(people[account], None)
    return reasons


def disqualify(result: Result, reasons: Mapping[Person, str]) -> None:
    """Comes before the prizes, so that they follow the new places."""
    best_first = sorted((each for each in result.players if each.person in reasons), key=lambda each: each.place or 0)
    for player in best_first:
        player.disqualified = True
        if result.kind == "tournament":
            _put_last(result, player)
    if best_first:
        kind = NoteKind.DISQUALIFIED if result.kind == "tournament" else NoteKind.DISQUALIFIED_FROM_CASH
        result.notes.append(Note(kind, [player.person for player in best_first]))
    for player in best_first:
        if reason := reasons[player.person]:
            result.notes.append(Note(NoteKind.WHY_DISQUALIFIED, [player.person], reason=reason))
    if in_chop := [person for person in reasons if person in result.chop]:
        result.chop = {}
        result.notes.append(Note(NoteKind.CHOP_LAPSED, in_chop))


def _put_last(result: Result, player: PlayerResult) -> None:
    vacated = player.place or _lowest_open_place(result)
    for other in result.players:
        if other.place and other.place > vacated:
            other.place -= 1
    player.place = result.field_size
    player.place_from = "ruling"


def _lowest_open_place(result: Result) -> int:
    taken: set[int] = set()
    for place in sorted(player.place for player in result.players if player.place):
        taken.add(max(place, max(taken, default=0) + 1))  # a tie covers the places below it too
    return max(set(range(1, result.field_size + 1)) - taken, default=result.field_size)


def take_knockouts(result: Result) -> None:
    """Comes after the prizes, which need to know whose bounties are forfeited."""
    for player in result.players:
        if player.disqualified:
            player.knockouts = Fraction(0)
