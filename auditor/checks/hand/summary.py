"""A summary repeats the hand, so it must agree with it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

from auditor.checks.card_words import cards_text
from auditor.checks.findings import Finding, listed
from auditor.engine.variants import HOLDEM, Variant
from auditor.replay.settlement import Settlement
from auditor.replay.steps import gains_from
from parser.events import Outcome

_STUD_STREETS = ("3rd street", "4th street", "5th street", "6th street", "river")
_DRAWS = ("1st", "2nd", "3rd")


def check(settlement: Settlement) -> Iterator[Finding]:
    replay = settlement.replay
    differences = _differences(settlement)
    if not replay.rules.log.restates_loosely:
        yield from differences
    elif replay.total and replay.total.rake and not settlement.rake:
        message = (
            f"The summary gives a rake of {replay.hand.money(replay.total.rake)}, but the whole pot was paid out. "
            "The winnings are counted as written, before any rake."
        )
        yield Finding.of("log.loose-summary", replay.total.line, message, cards=())
    elif first := next(differences, None):
        message = f"{first.message} The program that wrote this log words its summaries loosely, so the play counts."
        cards = () if first.entry.public else first.cards
        loose = Finding.of("log.loose-summary", first.line, message, first.player, cards=cards)
        yield replace(loose, expected=first.expected, actual=first.actual)


@cache
def fold_in_words(variant: Variant, street: int) -> str:
    """As a summary puts it."""
    if variant.has_bring_in:
        return f"folded on the {_STUD_STREETS[min(street, variant.last_street)]}"
    if variant.draws:
        which = f"{_DRAWS[min(street, variant.draws) - 1]} " if variant.draws > 1 else ""
        return f"folded after the {which}draw" if street else "folded before the draw"
    return f"folded on the {variant.street(street).name}" if street else f"folded before {variant.street(1).name}"


@lru_cache(maxsize=256)
def _tells_of_fold(said: str, variant: Variant, street: int | None) -> bool:
    """`street` is None for one who never folded. A game with one draw may be summed up in the words of hold'em."""
    if street is None:
        return not said
    said, fold = said.lower(), fold_in_words(variant, street)
    return said.startswith(fold) or (variant.draws == 1 and said.startswith(fold_in_words(HOLDEM, street)))


def _insured(settlement: Settlement, outcome: Outcome) -> Iterator[Finding]:
    """The summary may count a share of the pot as part of the cash-out, so only the sum is compared."""
    replay, player = settlement.replay, outcome.player
    won = settlement.collected.get(player, 0)
    insurance = [each for each in replay.payments if each.player == player and each.kind.startswith("insurance")]
    moved = won + sum(gains_from(payment)[player] for payment in insurance)
    said = sum(outcome.won) + outcome.cashed_out - outcome.premium
    if said != moved and (outcome.cashed_out or sum(outcome.won) == won):
        message = (
            f"With the insurance, the summary has {player} taking {replay.hand.money(said)} from this hand, "
            f"but its payments come to {replay.hand.money(moved)}."
        )
        yield Finding.of("pot.cash-out-differs", outcome.line, message, player, moved, said)


def _differences(settlement: Settlement) -> Iterator[Finding]:
    replay, money = settlement.replay, settlement.replay.hand.money
    if total := replay.total:
        if total.amount != settlement.paid_in:
            message = (
                f"The total pot is given as {money(total.amount)}, but the players put in {money(settlement.paid_in)}."
            )
            yield Finding.of("pot.summary-differs", total.line, message, None, settlement.paid_in, total.amount)
        elif total.pots and list(total.pots) != settlement.after_rake:
            given, made = (listed(map(money, pots)) for pots in (total.pots, settlement.after_rake))
            message = f"The pots are given as {given}, but the bets make {made}."
            yield Finding.of("pot.summary-differs", total.line, message)
    if not replay.outcomes:
        return
    folds = {step.event.player: step.street for step in replay.wagers if step.event.kind == "fold"}
    small, big = replay.blinds or (None, None)
    roles = {"(button)": replay.button, "(small blind)": small, "(big blind)": big, "(button blind)": big}
    showers = {step.event.player for step in replay.holdings if step.event.kind == "show"}
    if replay.rules.log.shows_lone_winner_in_summary and len(replay.betting.live) == 1:
        showers.add(replay.betting.live[0].name)
    for outcome in replay.outcomes:
        player = outcome.player
        said = sum(outcome.won) if outcome.won else 0
        won = settlement.collected.get(player, 0)
        if outcome.unpaid:
            won = sum(share.amount for share in settlement.shares() or () if share.player == player)
        if outcome.cashed_out or outcome.premium:
            yield from _insured(settlement, outcome)
        if said != won and not (outcome.cashed_out and said < won):
            message = f"The summary has {player} winning {money(said)}, but the hand gives {money(won)}."
            yield Finding.of("pot.summary-differs", outcome.line, message, player, won, said)
        elif not _tells_of_fold(outcome.folded, replay.played_as, folds.get(player)):
            fold = fold_in_words(replay.played_as, folds[player]) if player in folds else "never folded"
            stated = f'says "{outcome.folded}"' if outcome.folded else "has no fold"
            message = f"The summary {stated} for {player}, who {fold}."
            yield Finding.of("log.summary-differs", outcome.line, message, player, cards=())
        elif outcome.showed and player not in showers:
            message = f"The summary has {player} showing {cards_text(outcome.cards)}, but the hand has no such line."
            yield Finding.of("log.summary-differs", outcome.line, message, player, cards=outcome.cards)
        elif outcome.roles and (wrong := [role for role in outcome.roles if roles[role] != outcome.position]):
            message = f"The summary marks {player} as the {wrong[0][1:-1]}, which the hand does not."
            yield Finding.of("blinds.summary-differs", outcome.line, message, player)
