"""Puts a result in its season: whether it scores, who is a guest, and by which scheme."""

from auditor.league.people import People
from auditor.league.results.model import Result
from auditor.league.results.points import score
from auditor.league.settings import LeagueSettings, Season


def give_points(
    result: Result, settings: LeagueSettings, season: Season | None, people: People, profile_scheme: str
) -> None:
    """A game outside any season takes its points from the profile that it was audited under, if that has a scheme."""
    scheme = profile_scheme if result.kind == "tournament" else ""
    if season:
        scheme = (season.points or scheme) if result.kind == "tournament" else season.cash_points
        for player in result.players:
            member = people.member(player.person)
            player.guest = member.guest if member else settings.others_are_guests
    why_not = ""
    if result.left_out or (
        season and not {str(result.day), result.game, *result.logged_keys}.isdisjoint(season.left_out)
    ):
        why_not = "it has been left out"
    elif result.is_final:
        why_not = "it is a final"
    elif season and result.field_size < season.least_field:
        why_not = f"it had fewer than {season.least_field} players"
    if scheme and why_not:
        result.notes.append(f"This game scores no points: {why_not}.")
    elif scheme:
        result.scores = True
        score(result, scheme)
