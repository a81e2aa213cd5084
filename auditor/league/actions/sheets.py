"""Tying the organiser's results file to a game, or making a live game of it."""

from collections.abc import Sequence
from datetime import date
from difflib import get_close_matches
from itertools import chain, count

from auditor.errors import FloorcallError
from auditor.league.account import LIVE, Account
from auditor.league.games import LIVE_KEY, StatedResult
from auditor.league.journal import AttachedSheet, Declaration, append_entry
from auditor.league.league import League
from auditor.league.people import Person
from parser.money import format_money
from parser.results.model import ClaimRow

_LIKELY_A_SLIP = 0.8


class NoSuchGameError(FloorcallError):
    """A file states the result of a game that has not been audited."""


def game_of_results(league: League, sheet: StatedResult, given: Sequence[str]) -> str:
    """The one game that a results file fits: among those that came with it, or else among all."""
    for key, game in league.games.items():
        if any(stated.source == sheet.source for stated in game.stated):
            return key
    rows = sheet.claim.rows
    names_known = {}
    for result in league.results(given or None, check=False):
        players = [player.person for player in result.players]
        names_known[result.game] = sum(bool(league.people.called(row.player, players)) for row in rows)
    most = max(names_known.values(), default=0)
    best = [key for key, known in names_known.items() if known == most and 2 * known >= len(rows)]
    advice = "Import the file together with its game's log, or add it as a night that was played live."
    command = "Use `floorcall claim FILE --game GAME`, or `--live DATE` for a night with no log."
    if not best:
        raise NoSuchGameError(
            "these results fit no audited game.", file=sheet.file, line=1, advice=advice, command=command
        )
    if len(best) > 1:
        raise FloorcallError(
            "these results fit several games.", file=sheet.file, line=1, advice=advice, command=command
        )
    return best[0]


def attach_results(league: League, sheet: StatedResult, key: str) -> None:
    """A later file for the same game takes the place of an earlier one."""
    players = [player.person for player in league.result(key).players]
    accounts: dict[str, str] = {
        row.player: league.people.find(row.player, players, file=sheet.file, line=row.line).key
        for row in sheet.claim.rows
    }
    _attach(league, sheet, AttachedSheet(source=sheet.source, game=key, accounts=accounts))


def live_key(day: date, title: str) -> str:
    return LIVE_KEY + "-".join([str(day), *title.lower().split()])


def _unused_key(league: League, key: str) -> str:
    """Not even a removed game's, whose posting and rulings are still on record."""
    used = {entry.game for entry in league.journal.of(AttachedSheet)}
    return next(each for each in chain([key], (f"{key}~{number}" for number in count(2))) if each not in used)


def add_live_game(
    league: League, sheet: StatedResult, day: date, title: str = "", *, new_players: bool = False, another: bool = False
) -> str:
    """A day and a title name one live game, so a corrected file replaces the first, unless this is `another` game."""
    key = _unused_key(league, live_key(day, title)) if another else live_key(day, title)
    rows = sheet.claim.rows
    accounts = {row.player: _live_account(league, sheet, row, new_players) for row in rows}
    total_net = sum(row.net or 0 for row in rows)
    if all(row.place is None for row in rows) and total_net != 0:
        cause = f"with no places this is a cash game, and its nets must add up to zero, not {format_money(total_net)}."
        raise FloorcallError(cause, file=sheet.file, line=rows[0].line)
    places = [row.place for row in rows if row.place]
    for row in rows:
        if row.place and row.place <= sum(place < row.place for place in places):
            raise FloorcallError(f"place {row.place} is covered by a tie above it.", file=sheet.file, line=row.line)
    _attach(league, sheet, AttachedSheet(source=sheet.source, game=key, accounts=accounts, day=day))
    if title:
        append_entry(league.database, Declaration(games=(key,), title=title))
    return key


def _live_account(league: League, sheet: StatedResult, row: ClaimRow, new_players: bool) -> str:
    everyone = league.people.everyone()
    if league.people.called(row.player, everyone):
        return league.people.find(row.player, file=sheet.file, line=row.line).key
    names = {person.name.casefold(): person.name for person in everyone}
    if not new_players and (close := get_close_matches(row.player.casefold(), names, n=1, cutoff=_LIKELY_A_SLIP)):
        raise FloorcallError(
            f'There is no player "{row.player}".',
            file=sheet.file,
            line=row.line,
            advice=f'Did you mean "{names[close[0]]}"? If they are new, say so.',
            command="Add --new-players to do that.",
        )
    return Account.of(LIVE, row.player)


def _attach(league: League, sheet: StatedResult, entry: AttachedSheet) -> None:
    first_names: dict[Person, str] = {}
    for row in sheet.claim.rows:
        first = first_names.setdefault(league.people[entry.accounts[row.player]], row.player)
        if first != row.player:
            raise FloorcallError(f'"{row.player}" and "{first}" are one person.', file=sheet.file, line=row.line)
    earlier = [(each.source, each.accounts) for each in league.journal.of(AttachedSheet) if each.game == entry.game]
    if not earlier or earlier[-1] != (entry.source, entry.accounts):
        append_entry(league.database, entry)
