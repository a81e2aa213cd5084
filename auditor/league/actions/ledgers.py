"""Making a game of a PokerNow ledger that has no log."""

from auditor.errors import FloorcallError
from auditor.league.account import Account
from auditor.league.games import LEDGER_KEY, StatedResult
from auditor.league.journal import ClaimedLedger, append_entry
from auditor.league.league import League
from auditor.league.stated.stored import log_of_ledger, opened_at
from parser.money import format_money


def add_ledger(league: League, ledger: StatedResult) -> str:
    """Returns the key of its log's game, or else of its own. A later download takes the place of an earlier one."""
    if logged := log_of_ledger(league.database, ledger.claim):
        return league.holding([logged])[0]
    rows, opened = ledger.claim.rows, opened_at(ledger.claim)
    if opened is None:
        cause = "this ledger has no session times, so its night is not known."
        raise FloorcallError(cause, file=ledger.file, line=rows[0].line, advice="Download it again.")
    _check_sums(ledger)
    key = f"{LEDGER_KEY}{opened:%Y%m%d-%H%M%S}"
    earlier = [each.source for each in league.journal.of(ClaimedLedger) if each.game == key]
    if earlier[-1:] != [ledger.source]:
        names: dict[str, str] = {Account.in_ledger(row.player_id, row.player): row.player for row in reversed(rows)}
        append_entry(league.database, ClaimedLedger(source=ledger.source, game=key, names=names))
    return key


def _check_sums(ledger: StatedResult) -> None:
    """With no log to hold it against, it must at least agree with itself."""
    advice = "Download it again, or audit it together with the game's log."
    rows = ledger.claim.rows
    for row in rows:
        due = (row.buy_out or 0) - (row.buy_in or 0)
        if row.net != due:
            cause = f"{row.player} has a net of {format_money(row.net)}, but the row's sums make {format_money(due)}."
            raise FloorcallError(cause, file=ledger.file, line=row.line, advice=advice)
    if (excess := sum(row.net or 0 for row in rows)) > 0:
        cause = f"the nets add up to {format_money(excess)}, where winnings and losses must cancel out."
        raise FloorcallError(cause, file=ledger.file, line=rows[0].line, advice=advice)
