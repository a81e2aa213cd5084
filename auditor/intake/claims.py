"""Takes in summaries, ledgers and results files, and adds what they get wrong to the report."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import date
from pathlib import Path
from typing import NamedTuple

from auditor.errors import FloorcallError
from auditor.intake.files import File, the_one
from auditor.league.actions import NoSuchGameError, add_ledger, add_live_game, attach_results, declare, game_of_results
from auditor.league.games import StatedResult, summary_key
from auditor.league.journal import ClaimedLedger
from auditor.league.league import League
from auditor.league.stated.stored import game_of_ledger, store_stated
from auditor.report import Refusal, Report
from auditor.store.database import Database, reading, writing
from auditor.views.verdict import Verdicts
from parser.errors import UnreadableError
from parser.results.model import Claim
from parser.text import decode


class ClaimFile(NamedTuple):
    source: str
    name: str
    text: str
    claims: list[Claim]
    named: bool


def add_claims(path: Path, files: Sequence[ClaimFile], report: Report) -> None:
    for file in files:
        try:
            with writing(path) as database:  # one transaction each, so that a file that is refused changes nothing
                games = _take(database, file, report.games)
        except FloorcallError as error:
            if error.file != file.name:  # the fault is the database's or the league file's
                raise
            skipped = isinstance(error, NoSuchGameError) and not file.named
            refusal = Refusal(file.name, error.reason, error.line or 1, skipped, error.command)
            (report.skipped if skipped else report.unread).append(refusal)
            continue
        report.claims.append(file.name)
        report.games.extend(game for game in games if game not in report.games)


def with_verdict(path: Path, report: Report) -> Report:
    """Adds the findings on its games' results, and the verdict on those games."""
    if not report.games:
        return report
    with reading(path) as database:
        league = League(database, about=report.games)
        keys, results = league.holding(report.games), league.checked_results(report.games)
        verdicts = Verdicts(league, keys, results)
    given = {each.file for each in report.left_out}
    return replace(
        report,
        findings=report.findings + [found for result in results for found in result.findings],
        on_games=verdicts.of(keys, report.unread),
        left_out_earlier=[each for each in verdicts.files(keys) if each.file not in given],
    )


def _take(database: Database, file: ClaimFile, given: Sequence[str]) -> list[str]:
    """Stores the file, and returns the games that it is about."""
    store_stated(database, file.source, file.name, file.text, file.claims)
    league, claim = League(database), file.claims[0]
    if claim.kind == "summary":
        return [league.game_of(summary_key(each.site, each.tournament)) for each in file.claims]
    if claim.kind == "ledger":
        if claimed := [entry.game for entry in league.journal.of(ClaimedLedger) if entry.source == file.source]:
            return [league.game_of(claimed[-1])]
        if game := game_of_ledger(database, claim):
            return [game]
        cause = "this is a PokerNow ledger, and no audited log has its players and its time."
        command = "With no log, `floorcall claim FILE` makes a night of the ledger alone."
        raise NoSuchGameError(cause, file=file.name, line=1, advice="Add the game's log.", command=command)
    stored = StatedResult(file.source, file.name, claim)
    key = game_of_results(league, stored, league.holding(given))
    attach_results(league, stored, key)
    return [key]


def results_among(parts: Iterable[File | Refusal]) -> File:
    """A workbook may have other sheets beside its ledger or its results."""
    return the_one(parts, _states_results, "results")


def _states_results(file: File) -> bool:
    from parser.results.reading import read_claims  # slow to import, and an audit of logs does not need it

    try:
        return bool(read_claims(decode(file.data)))
    except UnreadableError as error:
        return not error.foreign  # faulty results, whose fault is then reported


def claim_results(
    league: League,
    file: File,
    game: str | None,
    day: date | None,
    title: str = "",
    *,
    new_players: bool = False,
    in_cents: bool | None = None,
    another: bool = False,
) -> str:
    """Stores a ledger, or a results file for a game or as a live game of that day, and returns the game's key."""
    from parser.results.reading import read_claims  # slow to import, and an audit of logs does not need it

    try:
        text = decode(file.data)
        claims = read_claims(text)
    except UnreadableError as error:
        raise FloorcallError(error.cause, file=file.name, line=error.line, advice=error.advice) from None
    if not claims or claims[0].kind == "summary":
        cause = "no row names a player column and a place, prize, points or net column, or buy-ins and cash-outs."
        raise FloorcallError(cause, file=file.name, line=1)
    stored = StatedResult(hashlib.sha256(file.data).hexdigest(), file.name, claims[0])
    store_stated(league.database, stored.source, file.name, text, claims)
    if stored.claim.kind == "ledger":
        return _claim_ledger(league, stored, game, day, title, in_cents)
    if in_cents is not None:
        raise FloorcallError("only a PokerNow ledger can be in cents, and this is none.", file=file.name, line=1)
    if not day and (title or new_players):
        raise FloorcallError("A title and new players are for a live game.", command="Add --live DAY.")
    if day:
        return add_live_game(league, stored, day, title, new_players=new_players, another=another)
    key = league.find_one(game) if game else game_of_results(league, stored, ())
    attach_results(league, stored, key)
    return key


def _claim_ledger(
    league: League, ledger: StatedResult, game: str | None, day: date | None, title: str, in_cents: bool | None
) -> str:
    key = add_ledger(league, ledger)
    league = league.reopened()
    found = league.games[key]
    if (game and league.find_one(game) != key) or day not in (None, found.day):
        cause = f"by its players and its times, this ledger is of {found.label}."
        raise FloorcallError(cause, file=ledger.file, line=1, command="Leave out --game and --live.")
    if title or in_cents is not None:
        declare(league, [key], title=title or None, in_cents=in_cents)
    return key
