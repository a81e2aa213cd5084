"""A site's prizes against its own prize pool."""

from dataclasses import replace

from auditor.checks.findings import listed
from auditor.league.games import StatedResult
from auditor.league.results.evidence import PLAY_MONEY, Evidence
from auditor.league.results.model import Result
from parser.money import WHOLE, format_money

_WRONG_PRIZE = "tournament.wrong-prize"
_SPIN_SEATS = 3  # a Spin & Go's pool is a multiple of the buy-in, drawn by lot
_ROUND_POOL = 25 * WHOLE  # a guarantee is a round sum, and the log does not mention it


def check_logged_pool(result: Result, evidence: Evidence) -> None:
    """The finishing lines of a whole freeze-out pay out what its entries put in."""
    lines = [said for said in evidence.statements if said.speaker == "log"]
    paid = [said for said in lines if said.prize]
    buy_in = evidence.logged_buy_in()
    if not (paid and buy_in and sum(buy_in.parts) and result.complete):
        return
    bought_more = any(player.rebuys or player.add_ons or player.entries != 1 for player in result.players)
    lacks_prizes = sum(said.prize is not None for said in lines) < result.field_size
    if bought_more or lacks_prizes or any(finding.code == _WRONG_PRIZE for finding in result.findings):
        return
    pool = buy_in.parts[0] * len(lines)
    total = sum(said.prize or 0 for said in paid)
    rounding = len(paid) * (WHOLE if buy_in.currency == PLAY_MONEY else 1)
    is_drawn = len(lines) == _SPIN_SEATS and total % sum(buy_in.parts) == 0
    if is_drawn or abs(total - pool) < rounding:
        return

    def money(amount: int | None) -> str:
        return format_money(amount or 0, buy_in.currency)

    shares = listed(f"{said.person.name} {money(said.prize)}" for said in paid)
    message = (
        f"The finishing lines pay {money(total)} in all ({shares}), "
        f"but {len(lines)} entries of {money(buy_in.parts[0])} make a pool of {money(pool)}."
    )
    first = min(paid, key=lambda said: said.place or 0)
    winner = result.player(first.person)
    hand = winner.deciding_hand if winner else None
    result.add_finding(_WRONG_PRIZE, first.at, message, hand=hand, expected=pool, actual=total)
    if total > pool and total % _ROUND_POOL == 0:
        message += " That is right only if the pool was guaranteed."
        result.findings[-1] = replace(result.findings[-1], severity="warning", message=message)


def check_summary_shares(result: Result, summary: StatedResult) -> None:
    """A summary gives each prize's share of the pool too, so it can be held to its own figures."""
    pool, unit = summary.claim.prize_pool, summary.claim.unit
    by_name = {player.person.name: player for player in result.players}
    reported = {finding.line for finding in result.findings if finding.file == summary.file}
    for row in summary.claim.rows:
        if not (pool and row.prize and row.percent) or row.line in reported:
            continue
        due = int(pool * row.percent / 100)
        if abs(row.prize - due) <= pool // 10_000 + 1:  # the share is rounded to a hundredth of a percent
            continue
        message = (
            f"The summary gives {row.player} {format_money(row.prize, unit)}, "
            f"but {row.percent}% of its pool of {format_money(pool, unit)} is {format_money(due, unit)}."
        )
        player = by_name.get(row.player)
        person, hand = (player.person, player.deciding_hand) if player else (None, None)
        result.add_finding(_WRONG_PRIZE, summary.at(row), message, person, hand, expected=due, actual=row.prize)
