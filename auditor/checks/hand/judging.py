"""Runs every check on a hand, and keeps one finding for each fault.

Given several hands, it takes all of them through one stage before the next, which keeps the processor's caches warm.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import NamedTuple

from auditor.checks.findings import Finding, listed, weigh
from auditor.checks.hand import awards, blinds, cards, draws, fees, openers, showdown, sizes, summary, turns
from auditor.checks.hand.echoes import without_echoes
from auditor.checks.hand.habits import with_habits
from auditor.replay.context import Context
from auditor.replay.playing import Replay, play
from auditor.replay.readings import other_readings
from auditor.replay.settlement import Settlement
from auditor.rules.model import Rules
from parser.events import Event
from parser.hands import Hand

MOST_PLAYERS = 10
MOST_EVENTS = 2_000
_QUOTED_CHARACTERS = 120


class Judged(NamedTuple):
    replay: Replay
    settlement: Settlement | None  # None for a hand whose chips cannot be counted
    findings: list[Finding]


Case = tuple[Hand, Context, Rules]


def judge(hand: Hand, context: Context, rules: Rules) -> Judged:
    return judge_each([(hand, context, rules)])[0]


def judge_each(cases: Sequence[Case]) -> list[Judged]:
    return [_best_reading(judged, *case) for judged, case in zip(_judge_readings(cases), cases, strict=True)]


def _best_reading(best: Judged, hand: Hand, context: Context, rules: Rules) -> Judged:
    """Accuses a hand only if every reading of it breaks a rule, and then by the reading that breaks fewest."""
    if best.findings and _violations(best):
        for reading in other_readings(hand, context):
            best = min(best, _judge_reading(hand, reading, rules), key=_violations)
            if not _violations(best):
                break
        if best.replay.played_as.order_of_hands:
            return _allowing_for_other_order(best)
    return best


def in_other_order(replay: Replay) -> Judged:
    """The hand at a house that ranks three of a kind and a straight the other way round."""
    rules = replay.rules.model_copy(update={"trips_beat_straights": not replay.rules.trips_beat_straights})
    return _judge_reading(replay.hand, replay.context, rules)


def _allowing_for_other_order(judged: Judged) -> Judged:
    """What would be right under the other order is a departure from a habit."""
    anywhere = {(finding.code, finding.line) for finding in in_other_order(judged.replay).findings}
    findings = []
    for finding in judged.findings:
        if finding.severity == "violation" and (finding.code, finding.line) not in anywhere:
            findings += weigh([replace(finding, habit="trips_against_straight")], judged.replay.rules)
        else:
            findings.append(finding)
    return judged._replace(findings=findings)


def _violations(judged: Judged) -> int:
    return sum(finding.severity == "violation" for finding in judged.findings)


@dataclass(slots=True)
class _Trial:
    """One reading of a hand, on its way through the checks."""

    replay: Replay
    obstacles: list[Finding]
    findings: list[Finding]
    settlement: Settlement | None = None


def _judge_reading(hand: Hand, context: Context, rules: Rules) -> Judged:
    return _judge_readings([(hand, context, rules)])[0]


def _judge_readings(cases: Sequence[Case]) -> list[Judged]:
    trials = [_replayed(*case) for case in cases]
    checkable = []
    for trial in trials:
        replay, obstacles = trial.replay, trial.obstacles
        is_damaged = obstacles and any(finding.code == "log.damaged-hand" for finding in obstacles)
        if replay.hand.end is not None and len(replay.players) > 1 and not is_damaged:
            trial.settlement = Settlement(replay)
        if not (obstacles and any(finding.entry.stops_replay for finding in obstacles)):
            checkable.append(trial)
    _check_play(checkable)
    _check_results(checkable)
    return [_concluded(trial) for trial in trials]


def _replayed(hand: Hand, context: Context, rules: Rules) -> _Trial:
    if len(hand.events) > MOST_EVENTS:
        reason = f"The hand has more than {MOST_EVENTS} lines, so it was not replayed."
        empty = play(Hand(hand.raw, hand.line, [], [], None), context, rules)
        return _Trial(empty, weigh([Finding.of("log.damaged-hand", hand.line, reason, cards=())], rules), [])
    replay = play(hand, context, rules)
    return _Trial(replay, weigh(_obstacles(replay), rules), [])


def _check_play(trials: list[_Trial]) -> None:
    for check in (blinds.check, turns.check, sizes.check, cards.check):
        for trial in trials:
            trial.findings += check(trial.replay)
    for trial in trials:
        replay = trial.replay
        if replay.played_as.has_bring_in:
            trial.findings += openers.check(replay)
        if replay.draws or replay.played_as.draws:
            trial.findings += draws.check(replay)
        if trial.settlement:
            trial.findings += fees.check(trial.settlement)
        if trial.findings:
            trial.findings = weigh(with_habits(trial.findings, replay), replay.rules)


def _check_results(trials: list[_Trial]) -> None:
    """The awards are judged in the light of what was found in the play."""
    settled = [(trial, trial.settlement) for trial in trials if trial.settlement]
    of_awards = [list(awards.check(settlement, trial.findings)) for trial, settlement in settled]
    for (trial, settlement), found in zip(settled, of_awards, strict=True):
        found.extend(showdown.check(settlement))
        found.extend(summary.check(settlement))
        if found:
            trial.findings += weigh(with_habits(found, trial.replay), trial.replay.rules)


def _concluded(trial: _Trial) -> Judged:
    replay, obstacles, findings, settlement = trial.replay, trial.obstacles, trial.findings, trial.settlement
    if len(findings) > 1:
        findings = without_echoes(sorted(findings, key=_playing_order(replay.hand)), replay)
    if findings:
        findings = _without_doubts(findings, replay)
    if settlement and settlement.missing and obstacles:
        settlement = None
    findings = sorted(obstacles + findings, key=_playing_order(replay.hand)) if findings else obstacles
    return Judged(replay, settlement, findings)


def _playing_order(hand: Hand) -> Callable[[Finding | Event], int]:
    index = {event.line: index for index, event in enumerate(hand.events)}
    return lambda each: index.get(each.line, 0)


def _without_doubts(findings: list[Finding], replay: Replay) -> list[Finding]:
    """A line that could not be read, or was cut in two, may be the very one that makes the hand legal."""
    hand = replay.hand
    if hand.end is None and not hand.unstated:  # a post that is missing may lie just past the cut
        played = replay.opened_at is not None
        findings = [f for f in findings if f.line != hand.events[-1].line and (played or f.entry.family != "blinds")]
    if replay.unknown and not all(f.entry.self_evident or f.severity != "violation" for f in findings):
        order = _playing_order(hand)
        first = order(replay.unknown[0])
        return [f for f in findings if order(f) < first and f.entry.family == "betting" and f.entry.self_evident]
    return findings


def _obstacles(replay: Replay) -> Iterator[Finding]:
    """Whatever keeps a hand from being checked in full."""
    hand = replay.hand
    if hand.unstated == "amounts":
        yield Finding.of("log.uncountable", hand.line, f"{hand.damage}, so the hand was not replayed.")
        return
    if hand.time_doubt:
        yield Finding.of("log.time-unread", hand.line, hand.time_doubt)
    if replay.unknown:
        first = replay.unknown[0]
        more = len(replay.unknown) - 1
        others = f" Nor {'is' if more == 1 else 'are'} {more} more in this hand." if more else ""
        quoted = first.text[:_QUOTED_CHARACTERS]
        message = f'This line is not understood: "{quoted}".{others} The hand could not be checked in full.'
        yield Finding.of("log.unknown-line", first.line, message)
    if hand.unstated == "result":
        message = "The file does not say who won what, so the play was checked but the result could not be."
        yield Finding.of("log.no-result", hand.line, message)
    elif hand.unstated == "ending":
        message = "The file's actions stop before the pot is paid, so the play was checked but the result could not be."
        yield Finding.of("log.no-result", hand.line, message)
    elif hand.unstated == "rake" and replay.total:
        message = (
            f"{hand.money(replay.total.rake)} of the pot went to no player, and the file does not say what the rake "
            "was, so the result could not be checked in full."
        )
        yield Finding.of("log.no-result", replay.total.line, message)
    elif hand.end is None:
        message = "The log stops before this hand is over, or the site abandoned it, so no result could be checked."
        yield Finding.of("log.cut-off", hand.events[-1].line, message)
    if assumed := replay.context.assumed_waiting | replay.context.assumed_new:
        message = (
            f"Play passes over {listed(sorted(assumed))}. That is legal only for a player who has just come to the "
            "table, and the log does not show who had."
        )
        yield Finding.of("log.assumed-seating", hand.line, message, min(assumed))
    if replay.openings and (blind := next((each for each in replay.openings if each.unseen), None)):
        street = replay.played_as.street(blind.street).name
        message = (
            f"The log does not give every up-card of {listed(blind.unseen)} on {street}, "
            "so who had to act first could not be checked."
        )
        yield Finding.of("log.up-cards-missing", blind.event.line, message, blind.unseen[0])
    if "cancelled" in replay.kinds and not any(step.options for step in replay.wagers) and not replay.payments:
        message = "The site cancelled this hand before the deal, and the blinds went back."
        yield Finding.of("log.cancelled", hand.line, message)
    elif damage := _damage(replay):
        message = f"{damage}, so the hand could not be replayed."
        cards = None if hand.damage else ()  # a reader's own words may quote the log
        yield Finding.of("log.damaged-hand", hand.line, message, cards=cards)
    elif replay.variant is None:
        game = hand.game or "a hand whose first line it does not understand"
        message = f"floorcall cannot judge {game}. Its chips are counted, but its play is not checked."
        yield Finding.of("log.unsupported-game", hand.line, message)
    elif not replay.context.big_blind or replay.context.open.big_blinds:
        message = "Neither this hand nor those before it give the big blind, so the minimum bets could not be checked."
        yield Finding.of("log.stakes-unknown", hand.line, message)


def _has_unread_header(hand: Hand) -> bool:
    """Whether its first line is there, with a number and a time, and only its game or stakes are not understood."""
    raw = hand.raw
    before_seats = takewhile(lambda event: event.kind != "seat", hand.events)
    return bool(raw.number and raw.time and not raw.partial) and any(event.kind == "unknown" for event in before_seats)


def _damage(replay: Replay) -> str:
    hand = replay.hand
    seats = hand.seats
    if hand.damage:
        return hand.damage
    if "header" not in replay.kinds and not _has_unread_header(hand):
        return "Its first line is missing or damaged"
    if not 2 <= len(replay.seats) <= len(seats) <= MOST_PLAYERS:
        return f"It deals in {len(replay.seats)} players, where a hand has 2 to {MOST_PLAYERS}"
    if len({seat.position for seat in seats}) < len(seats) or len({seat.player for seat in seats}) < len(seats):
        return "It lists a seat or a player twice"
    if "cancelled" in replay.kinds:
        return "It was cancelled after play had begun"
    lacks_button = hand.raw.table and hand.button is None and replay.variant and replay.variant.has_blinds
    if lacks_button or ("table" not in replay.kinds and "summary" in replay.kinds):
        return "It does not say where the button was"
    if replay.contradicts_itself:
        return "It gives two different buttons or totals"
    if replay.unknown and replay.strangers:
        return f"No seat could be read for {listed(dict.fromkeys(event.player for event in replay.strangers))}"
    return ""
