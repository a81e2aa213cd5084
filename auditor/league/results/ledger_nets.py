"""A ledger says what was bought and cashed out where the log cannot, if it agrees with the log wherever that can."""

from collections import defaultdict
from collections.abc import Sequence

from auditor.league.account import Account
from auditor.league.games import StatedResult
from auditor.league.people import Person
from auditor.league.results.evidence import Evidence
from auditor.league.results.gaps import Gap, GapKind
from auditor.league.results.model import PlayerResult, Result, Trace
from auditor.league.results.notes import Note, NoteKind
from auditor.league.results.units import Units
from parser.money import WHOLE
from parser.results.model import ClaimRow

_UNSEEN_PLAY = (GapKind.LATE_START, GapKind.MISSING_HANDS)
Rows = dict[Person, list[ClaimRow]]


def answer_by_ledger(result: Result, evidence: Evidence, in_doubt: Sequence[Gap]) -> bool:
    """Gives the players the sums of the latest ledger that fits, and says whether one did."""
    if not in_doubt or any(gap.kind not in _UNSEEN_PLAY for gap in in_doubt):
        return False
    for ledger in reversed([each for each in evidence.game.stated if each.claim.kind == "ledger"]):
        rows = _rows(ledger, evidence)
        for scale in (1, WHOLE):  # a ledger may be in cents
            if _ends_with_log(rows, scale, evidence) and _differs_only_in_doubt(rows, scale, result, in_doubt):
                _take_sums(result, rows, scale, in_doubt[0])
                result.notes.append(Note(NoteKind.LEDGER_ANSWERS, file=ledger.file))
                return True
    return False


def _rows(ledger: StatedResult, evidence: Evidence) -> Rows:
    rows: Rows = defaultdict(list)
    for row in ledger.claim.rows:
        account = Account.of("pokernow", row.player_id)
        evidence.people.introduce(account, row.player)
        rows[evidence.people[account]].append(row)
    return dict(rows)


def _net(rows: Sequence[ClaimRow], scale: int) -> int:
    return sum((row.buy_out or 0) - (row.buy_in or 0) for row in rows) // scale


def _ends_with_log(rows: Rows, scale: int, evidence: Evidence) -> bool:
    """Whether it has the log's last stacks. One may differ, by chips taken off: more play would have changed two."""
    units = Units(evidence.histories)
    agreeing = differing = 0
    for person, history in evidence.histories.items():
        last = history.stays[-1]
        if not last.closes_table:
            continue
        stacks = {units.played(last.final_stack, last.last.table, last.last.began[1])}
        stacks |= {each.after or each.before for each in history.bookings if each.since == last.last.key}
        stated = stacks.intersection((row.buy_out or 0) // scale for row in rows.get(person, ()))
        agreeing += any(stated)  # an empty stack says nothing of the scale
        differing += not stated
    return agreeing > 0 and differing <= 1


def _differs_only_in_doubt(rows: Rows, scale: int, result: Result, in_doubt: Sequence[Gap]) -> bool:
    if sum(_net(own, scale) for own in rows.values()) or any(player.person not in rows for player in result.players):
        return False
    late_starts = [gap.hand.began[0] for gap in in_doubt if gap.kind == GapKind.LATE_START]
    for person, own in rows.items():
        player = result.player(person)
        logged = (player.net or 0) + player.unlogged if player else 0
        starts = [row.started_at.replace(tzinfo=None) for row in own if row.started_at]
        played_before = any(start < log_start for start in starts for log_start in late_starts)
        if _net(own, scale) != logged and not (played_before or person in result.added_in_doubt):
            return False
    return True


def _take_sums(result: Result, rows: Rows, scale: int, first: Gap) -> None:
    for person, own in rows.items():
        player = result.player(person)
        if player is None:
            if not _net(own, scale):
                continue
            player = PlayerResult(person, net=0)
            result.players.append(player)
        net = _net(own, scale) - player.unlogged
        if difference := net - (player.net or 0):
            player.trace.insert(0, Trace("more play outside the log, by the ledger", difference, first.hand))
        player.net = net
        player.bought_in = sum(row.buy_in or 0 for row in own) // scale
        player.cashed_out = player.bought_in + net + player.unlogged
        player.inferred = 0
    result.field_size = len(result.players)
