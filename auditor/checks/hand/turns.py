"""Whose turn it was."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.engine.betting import PREFLOP
from auditor.replay.playing import Replay, Step

PAST = {"fold": "folded", "check": "checked", "call": "called", "bet": "bet", "raise": "raised"}


def check(replay: Replay) -> Iterator[Finding]:
    """A player who is passed over, or who plays on after leaving the hand, is reported once."""
    reported: set[str] = set()
    streets: set[int] = set()
    for step in replay.steps:
        if not step.turn:
            continue
        player, line = step.event.player, step.event.line
        did = f"{player} {PAST[step.event.kind]}"
        about = set(step.skipped) or {player}
        if step.turn == "all-in" and _was_folded_while_away(replay, step):
            message = f"{player} was all-in from a forced bet but away from the table, so the hand was folded."
            yield Finding("betting.absent-all-in", line, message, player)
        elif about <= reported or (step.turn == "again" and step.street in streets):
            continue
        elif step.turn == "early":
            yield Finding(
                "betting.out-of-turn", line, f"{did} out of turn. {listed(step.skipped)} had to act first.", player
            )
        elif step.turn == "again":
            yield Finding(
                "betting.out-of-turn",
                line,
                f"{did}, but had no turn: nobody had bet or raised since {player} last acted.",
                player,
            )
        else:
            after = "folding" if step.turn == "folded" else "going all-in"
            yield Finding("betting.not-in-hand", line, f"{did} after {after}, and so had no turn.", player)
        reported |= about
        streets.add(step.street)
    for line, street, players in replay.cut_short:
        if street not in streets and (fresh := [player for player in players if player not in reported]):
            message = f"Play moved on while {listed(fresh)} still had to act."
            yield Finding("betting.round-closed-early", line, message, fresh[0])
        reported.update(players)
    for event in replay.strangers[:1]:
        yield Finding(
            "betting.not-in-hand", event.line, f"{event.player} takes part here, but was not dealt in.", event.player
        )


def _was_folded_while_away(replay: Replay, step: Step) -> bool:
    player = step.event.player
    away = replay.seats[player].sitting_out or any(
        e.kind in ("away", "left") and e.player == player for e in replay.hand.events
    )
    acted = any(other.options and other.event.player == player and other is not step for other in replay.steps)
    return away and not acted and step.event.kind == "fold" and step.street == PREFLOP
