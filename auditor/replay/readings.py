"""The other ways to read a hand, where the log leaves part of its context open."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product

from auditor.engine.seating import between, clockwise
from auditor.replay.context import Context
from parser.hands import Hand


def other_readings(hand: Hand, context: Context) -> Iterator[Context]:
    """Every other context that fits the log, those that assume least first."""
    for seated in _who_was_dealt_in(context):
        for staked, button in product(_stakes(seated), (context.button, *context.open.buttons)):
            reading = replace(staked, button=button)
            if reading != context:
                yield reading
            yield from _who_was_new(hand, reading)


def _who_was_dealt_in(context: Context) -> Iterator[Context]:
    yield context
    if waiting := context.open.waiting:
        yield replace(context, absent=context.absent | waiting, assumed_waiting=waiting)


def _stakes(context: Context) -> Iterator[Context]:
    yield context
    if posted := context.open.stakes:
        changed = replace(context, unannounced=context.unannounced | {kind: getattr(context, kind) for kind in posted})
        for kind, stake in posted.items():
            setattr(changed, kind, stake)
        yield changed
    for big_blind in context.open.big_blinds:
        yield replace(context, big_blind=big_blind)


def _who_was_new(hand: Hand, context: Context) -> Iterator[Context]:
    """Being new matters only for those whom the blinds passed over."""
    if not context.open.newcomers or context.button is None:
        return
    names = {seat.position: seat.player for seat in hand.seats if seat.player not in context.absent}
    posters = {post.kind: post.player for post in hand.posts}
    big = next((seat for seat in clockwise(names, context.button) if names[seat] == posters.get("big_blind")), None)
    if big is None:
        return
    passed = frozenset(names[seat] for seat in between(names, context.button, big)) - {posters.get("small_blind")}
    if passed:
        yield replace(context, newcomers=set(passed), assumed_new=passed)
