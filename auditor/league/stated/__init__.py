"""Checks of the results that a site or the organiser states: finishing lines, summaries, ledgers and sheets."""

from dataclasses import replace

from auditor.checks.findings import citation_of
from auditor.league.games import LIVE_KEY, LeagueGame
from auditor.league.results.evidence import Evidence
from auditor.league.results.model import Result
from auditor.league.results.notes import Note, NoteKind
from auditor.league.stated.ledgers import check_ledger
from auditor.league.stated.pools import check_logged_pool, check_summary_shares
from auditor.league.stated.statements import check_statements
from auditor.rules.citing import HOUSE
from auditor.store.database import Database


def check_stated(result: Result, evidence: Evidence, database: Database) -> None:
    """Adds a finding to the result for each thing that is stated otherwise than it was calculated."""
    check_statements(result, evidence)
    check_logged_pool(result, evidence)
    for stated in evidence.game.stated:
        if stated.claim.kind == "ledger" and evidence.game.logged_games:
            check_ledger(result, stated, evidence, database)
        elif stated.claim.kind == "summary":
            check_summary_shares(result, stated)
        elif result.audited and stated.about.startswith(LIVE_KEY):
            result.notes.append(Note(NoteKind.SHEET_OF_THIS_GAME, file=stated.file))
    result.findings = [replace(each, citation=_citation(each.code, evidence.game)) for each in result.findings]


def _citation(code: str, game: LeagueGame) -> str:
    own_points = game.season.points if game.season else ""
    if code == "tournament.wrong-points" and own_points and own_points != game.rules.points:
        return HOUSE
    return citation_of(code, game.rules).text
