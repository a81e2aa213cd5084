"""Whose turn it was."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.replay.playing import Replay
from auditor.replay.steps import WagerStep

PAST = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet", "raise": "raised"}
_DID = PAST | {"bring_in": "brought it in"}


def check(replay: Replay) -> Iterator[Finding]:
    for step in replay.wagers if replay.turn_faults else ():
        if step.turn:
            yield _out_of_turn(replay, step)
    for line, _, players in replay.cut_short:
        message = f"Play moved on while {listed(players)} still had to act."
        yield Finding.of("betting.round-closed-early", line, message, players[0])
    for event in replay.strangers[:1]:
        message = f"{event.player} takes part here, but was not dealt in."
        yield Finding.of("betting.not-in-hand", event.line, message, event.player)


def _out_of_turn(replay: Replay, step: WagerStep) -> Finding:
    player, line = step.event.player, step.event.line
    did = f"{player} {_DID[step.event.kind]}"
    if step.turn == "all-in" and _was_folded_while_away(replay, step):
        message = f"{player} was all-in from a forced bet but away from the table, so the hand was folded."
        return Finding.of("betting.absent-all-in", line, message, player)
    if step.turn == "early":
        message = f"{did} out of turn. {listed(step.skipped)} had to act first."
        return Finding.of("betting.out-of-turn", line, message, player)
    if step.turn == "again":
        acted = step.options is not None and step.options.faced is not None
        why = f"nobody had bet or raised since {player} last acted" if acted else "the betting was over"
        return Finding.of("betting.out-of-turn", line, f"{did}, but had no turn: {why}.", player)
    state = "had already folded" if step.turn == "folded" else "was already all-in"
    return Finding.of("betting.not-in-hand", line, f"{did}, but {state} and so had no turn.", player)


def _was_folded_while_away(replay: Replay, step: WagerStep) -> bool:
    player = step.event.player
    away = replay.seats[player].sitting_out or any(
        e.kind in ("away", "left") and e.player == player for e in replay.hand.events
    )
    acted = any(other.options and other.event.player == player and other is not step for other in replay.wagers)
    return away and not acted and step.event.kind == "fold" and step.street == 0
