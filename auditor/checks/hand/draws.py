"""Who draws, when, and how many cards."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.replay.playing import Replay
from auditor.replay.steps import DrawStep, RoundStep, Step, WagerStep


def check(replay: Replay) -> Iterator[Finding]:
    if fault := next(_turns(replay), None):
        yield fault
    most = replay.rules.most_cards_drawn
    for step in replay.draws:
        event = step.event
        if 0 < most < event.count <= replay.played_as.dealt:
            message = f"{event.player} changed {event.count} cards. The house allows {most} at most."
            yield Finding.of("cards.too-many-drawn", event.line, message, event.player)


def _turns(replay: Replay) -> Iterator[Finding]:
    """Each player in the hand, all-in or not, draws once before the round's betting, from the button's left."""
    variant = replay.played_as
    live = [name for name in replay.players if name not in replay.passed_over]
    waiting: list[str] = []
    for step in replay.steps:
        if type(step) is DrawStep:
            player = step.event.player
            if waiting[:1] == [player]:
                del waiting[0]
            elif player not in replay.passed_over:
                yield _out_of_turn(replay, step, waiting, live)
            continue
        if type(step) is WagerStep and step.event.kind == "fold" and step.event.player in live:
            live.remove(step.event.player)
            if step.event.player in waiting:  # giving up the hand in place of drawing
                waiting.remove(step.event.player)
                continue
        if waiting and len(live) > 1 and _ends_the_draw(step):
            message = f"Play moved on before {listed(waiting)} had drawn or stood pat."
            yield Finding.of("cards.wrong-draw", step.event.line, message, waiting[0])
        if type(step) is RoundStep:
            if step.street > variant.last_street or step.live < 2 or step.after_award:
                return  # that round is the fault
            waiting = live.copy() if variant.streets[step.street].draw else []


def _ends_the_draw(step: Step) -> bool:
    return type(step) in (WagerStep, RoundStep) or step.event.kind == "collect"


def _out_of_turn(replay: Replay, step: DrawStep, waiting: list[str], live: list[str]) -> Finding:
    event, variant = step.event, replay.played_as
    player = event.player
    if player in waiting:
        why = f"{listed(waiting[: waiting.index(player)])} had to draw first"
    elif not variant.draws:
        why = f"{variant.title} has no draw"
    elif player not in live:
        why = "had already folded"
    elif not step.street:
        why = "the first round of betting was not over"
    else:
        why = "had already had a turn in this draw"
    message = f"{player} {'drew' if event.count else 'stood pat'}, but {why}."
    return Finding.of("cards.wrong-draw", event.line, message, player)
