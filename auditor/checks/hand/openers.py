"""Games in which the up-cards say who acts first: the bring-in, and the opener of each later round."""

from collections.abc import Iterator
from dataclasses import replace

from auditor.checks.card_words import cards_text
from auditor.checks.findings import Finding
from auditor.replay.openings import Opening
from auditor.replay.playing import Replay
from auditor.replay.steps import WagerStep


def check(replay: Replay) -> Iterator[Finding]:
    for opening in replay.openings:
        player = opening.event.player
        if player != opening.due and not opening.unseen:
            yield replace(_wrong_opener(replay, opening), habit=opening.elsewhere.get(player, ""))
    if dodged := _dodged_bring_in(replay):
        yield dodged
    has_bet = False
    for step in replay.wagers:
        if step.event.kind == "bring_in" and (finding := _bring_in(replay, step, is_late=has_bet or step.street > 0)):
            yield finding
        has_bet = has_bet or step.to > 0


def _wrong_opener(replay: Replay, opening: Opening) -> Finding:
    event, named, due = opening.event, opening.named, opening.due
    shown, best = (cards_text(opening.boards[name]) for name in (event.player, named))
    cards = opening.boards[event.player] + opening.boards[named]
    is_high = "high" in replay.played_as.rankings
    duty = "open the betting" if opening.street else "bring it in"
    who = f"so {named} had to {duty}" if named == due else f"and as {named} was all-in, {due} was next to the left"
    if not opening.street:
        rank = "lowest" if is_high else "highest"
        message = f"{event.player} started the betting, showing {shown}. {named} had the {rank} card, {best}, {who}."
        return Finding.of("blinds.wrong-bring-in", event.line, message, event.player, cards=cards)
    why = f"the {'highest' if is_high else 'lowest'} up-cards"
    if sorted(card[0] for card in opening.boards[event.player]) == sorted(card[0] for card in opening.boards[named]):
        why = f"equal up-cards and {replay.rules.equal_boards}"
    street = replay.played_as.street(opening.street).name
    message = f"{event.player} acted first on {street}, showing {shown}. {named} had {why}, {best}, {who}."
    return Finding.of("betting.wrong-opener", event.line, message, event.player, cards=cards)


def _dodged_bring_in(replay: Replay) -> Finding | None:
    """Nobody may check before it is in. Those who stand in for an all-in player may fold."""
    opening = replay.openings[0] if replay.openings else None
    if opening is None or opening.street or not opening.is_contested:
        return None
    for step in replay.wagers:
        event = step.event
        if step.street or step.to:
            break
        is_owed = event.player == opening.named and not opening.unseen
        is_contested = step.options is not None and step.options.cover > 0
        if is_contested and (event.kind == "check" or (event.kind == "fold" and is_owed)):
            did = "checked" if event.kind == "check" else "folded"
            message = f"{event.player} {did}, but had to bring it in{'' if is_owed else ' or fold'}."
            return Finding.of("blinds.not-posted", event.line, message, event.player, replay.context.bring_in, 0)
    return None


def _bring_in(replay: Replay, step: WagerStep, *, is_late: bool) -> Finding | None:
    player, line, money = step.event.player, step.event.line, replay.hand.money
    if is_late:
        message = f"{player} posted the bring-in after the betting had begun."
        return Finding.of("blinds.out-of-order", line, message, player)
    stake, full_bet, reach = replay.context.bring_in, replay.betting.big_blind, step.to + step.stack
    is_all_in_for_less = step.stack <= 0 and step.to < full_bet
    if is_all_in_for_less or step.to == full_bet or (0 < step.to < full_bet and stake in (None, step.to)):
        return None
    due = min(stake or full_bet, reach)
    allowed = f"It was {money(stake)}, or" if stake else "It is more than nothing, and at most"
    message = f"{player} brought it in for {money(step.to)}. {allowed} a full bet of {money(full_bet)}."
    return Finding.of("blinds.wrong-amount", line, message, player, due, step.to)
