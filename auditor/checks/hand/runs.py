"""Second boards: a board run twice is held to the players' votes, and a double board is dealt from the flop on."""

from collections.abc import Iterator

from auditor.checks.findings import Finding
from auditor.engine.variants import FLOP
from auditor.replay.playing import Replay
from auditor.replay.steps import BoardStep, WagerStep


def check(replay: Replay) -> Iterator[Finding]:
    again = [deal for deal in replay.deals if deal.event.run > 1]
    if not again:
        yield from _run_once(replay)
    elif rerun := next((deal for deal in again if not deal.event.double_board), None):
        yield _second_run(replay, rerun)
    else:
        yield from _double_board(replay, again[0])


def _second_run(replay: Replay, deal: BoardStep) -> Finding:
    line = deal.event.line
    twice = f"The {deal.event.kind} was dealt a second time"
    if refusal := next((event for event in replay.hand.events if event.kind == "run_once"), None):
        return Finding.of("cards.wrong-street", line, f"{twice}, though {refusal.player or 'a player'} had declined.")
    if any(step.options and step.street >= deal.street for step in replay.wagers):
        return Finding.of("cards.wrong-street", line, f"{twice}, though there had been betting on that street.")
    return Finding.of("cards.run-twice", line, "The rest of the board was dealt twice.")


def _double_board(replay: Replay, first: BoardStep) -> Iterator[Finding]:
    if first.street != FLOP:
        message = f"A second board appears only at the {first.event.kind}. A double board has a flop of its own."
        yield Finding.of("cards.wrong-street", first.event.line, message)
        return
    bet_on = -1
    for step in replay.steps:
        if type(step) is WagerStep and step.options:
            bet_on = step.street
        elif type(step) is BoardStep and step.event.run > 1 and step.street <= bet_on:
            message = f"The second board's {step.event.kind} was dealt after there had been betting on that street."
            yield Finding.of("cards.wrong-street", step.event.line, message)
            return


def _run_once(replay: Replay) -> Iterator[Finding]:
    if replay.hand.end is None or not any(deal.betting_over for deal in replay.deals):
        return
    votes = {event.player: event for event in replay.hand.events if event.kind == "run_twice"}
    is_unanimous = "run_once" not in replay.kinds and all(player.name in votes for player in replay.betting.live)
    if "" in votes or is_unanimous:
        decision = votes.get("") or list(votes.values())[-1]
        message = "The board was to be run twice, each time for half the pot, but it was dealt only once."
        yield Finding.of("cards.second-run-missing", decision.line, message)
