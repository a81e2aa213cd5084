"""Tells the faults of a hand that only depart from a site's habit from those that are wrong everywhere."""

from collections.abc import Sequence
from dataclasses import replace

from auditor.checks.findings import Finding
from auditor.checks.hand.winners import winners_by_prize
from auditor.engine.betting import Options
from auditor.engine.showdown import Share
from auditor.replay.playing import Replay
from auditor.replay.steps import WagerStep

_BY_CODE = {
    "blinds.newcomer-between": "button_after_joining",
    "betting.small-raise-over-all-in": "raise_over_short_all_in",
    "betting.not-reopened": "reopening",
    "betting.raise-after-checking": "reopening_after_check",
    "betting.trimmed-bet": "trimmed_bet",
    "betting.over-cap": "limit_cap",
    "pot.rake-without-flop": "rake_without_flop",
}


def with_habits(findings: list[Finding], replay: Replay) -> list[Finding]:
    return [replace(each, habit=habit) if (habit := _habit(each, replay)) else each for each in findings]


def _habit(finding: Finding, replay: Replay) -> str:
    code = finding.code
    if finding.habit:
        return finding.habit
    if code == "blinds.dead-small-blind":
        return "button_after_leaving" if len(replay.players) > 2 else ""
    if code == "pot.wrong-rake":
        return rake_habit(replay)
    if code == "pot.summary-differs":
        return summary_habit(replay)
    if code in _BY_CODE:
        return _BY_CODE[code]
    on_line = [step for step in replay.wagers if step.event.line == finding.line]  # a file may put several on one
    step = next((step for step in reversed(on_line) if step.event.player == finding.player), next(iter(on_line), None))
    if step is None:
        return ""
    if code in ("blinds.wrong-player", "blinds.wrong-amount"):
        return post_habit(replay, step)
    if code == "betting.wrong-call":
        return call_habit(replay, step)
    if code in ("betting.raise-too-small", "betting.over-limit", "betting.over-pot"):
        return raise_habit(replay, step)
    return ""


def odd_chip_habit(replay: Replay, shares: Sequence[Share]) -> str:
    """With no button, sites break a tie in a way of its own. The chip between two halves goes as in any game."""
    has_tie = any(len(winners) > 1 for winners in winners_by_prize(shares))
    return "stud_odd_chip" if has_tie and replay.played_as.has_bring_in else "odd_chip"


def rake_habit(replay: Replay) -> str:
    hand = replay.hand
    if hand.is_tournament:
        return ""
    return "club_rake_rate" if hand.club and hand.unit == "play money" else "rake_rate"


def summary_habit(replay: Replay) -> str:
    if not replay.kinds.isdisjoint(("cash_out", "insurance_paid", "insurance_received")):
        return "cash_outs_in_summary"
    return "fees_in_summary" if replay.total and any(replay.total.fees) else ""


def post_habit(replay: Replay, step: WagerStep) -> str:
    """The habit that decides a post, if some house would take it."""
    kind, player = step.event.kind, replay.players[step.event.player]
    if kind == "straddle" and (step.to >= 2 * replay.betting.big_blind or not step.stack):
        return "straddle"
    posted_all = any(
        each.options is None and each.event.player == player.name and not each.stack for each in replay.wagers
    )
    if kind in ("ante", "big_blind") and replay.big_blind_antes and posted_all:
        return "short_big_blind_ante"
    return ""


def call_habit(replay: Replay, step: WagerStep) -> str:
    """The habit that decides a call, if some house would take it: of a short all-in as it is, or in full."""
    options, big_blind = step.options, replay.betting.big_blind
    if options and replay.played_as.has_bring_in and not step.street:
        stake = replay.context.bring_in or 0
        is_short = any(each.event.kind == "bring_in" and not each.stack and each.to < stake for each in replay.wagers)
        return "short_big_blind" if is_short and options.bet <= stake and step.to in (options.highest, stake) else ""
    if options is None or not 0 < options.bet <= big_blind or step.to not in (options.highest, big_blind):
        return ""
    if step.street:
        return "short_opening_bet" if options.highest < big_blind else ""
    posted = max((each.to for each in replay.wagers if each.event.kind in ("big_blind", "button_blind")), default=0)
    return "short_big_blind" if posted < big_blind else ""


def _doubles_on_open_pair(replay: Replay, step: WagerStep, options: Options) -> bool:
    if not replay.played_as.street(step.street).open_pair or options.raise_size != replay.betting.big_blind:
        return False
    boards = [board for each in replay.openings if each.street == step.street for board in each.boards.values()]
    single, double = options.full_bet + options.raise_size, options.full_bet + 2 * options.raise_size
    is_double = step.to == double or (not step.stack and single < step.to < double)
    return is_double and any(len({card[0] for card in board}) < 2 for board in boards)


def raise_habit(replay: Replay, step: WagerStep) -> str:
    """The habit that decides a raise at the edge of what is allowed, if some house would take it."""
    options, betting = step.options, replay.betting
    if options is None or step.to <= options.bet:
        return ""
    if replay.played_as.has_bring_in:
        if not step.street and options.bet <= (replay.context.bring_in or 0):
            return ""  # the bring-in is no short all-in
        if not step.street and options.bet < step.to == options.raise_size:
            return "raise_over_short_all_in"  # completed, where an all-in of half a bet may count as a whole one
        if _doubles_on_open_pair(replay, step, options):
            return "open_pair"
    if options.bet > options.full_bet:
        # Houses count from the last full bet, from the all-in, or by what the all-in added.
        least = min(options.full_bet + options.raise_size, 2 * options.bet - options.full_bet)
        most = options.bet + options.raise_size
        if replay.hand.limit == "fixed-limit":  # no house takes a size between the two
            is_taken = step.to in (options.full_bet + options.raise_size, most)
        else:
            is_taken = least <= step.to <= most
        if step.stack and is_taken:
            return "raise_over_short_all_in"
    if step.street:
        return ""
    over_straddle = any(each.event.kind == "straddle" and each.to == options.bet for each in replay.wagers)
    if over_straddle and step.stack and options.bet + betting.big_blind <= step.to <= 2 * options.bet:
        return "raise_over_straddle"
    posted = sum(each.paid for each in replay.wagers if each.event.kind in ("small_blind", "big_blind"))
    unposted = betting.small_blind + betting.big_blind - posted
    if replay.hand.limit == "pot-limit" and unposted > 0 and step.stack and 0 <= step.to - options.maximum <= unposted:
        return "pot_limit_blinds"
    return ""
