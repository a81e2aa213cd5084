"""Cards that are dealt street by street, some of them face up, and the shared card when the deck runs short."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from auditor.checks.card_words import cards_text
from auditor.checks.findings import Finding
from auditor.engine.ranking import CARD_IDS
from auditor.replay.openings import is_whole
from auditor.replay.playing import Replay
from auditor.replay.steps import BoardStep, HoldingStep, RoundStep
from parser.events import Cards

_SPARE_CARDS = 2  # a dealer burns one and keeps the last, once the earlier burns are shuffled back
_BURNS = 4  # which a site might leave out of the deck instead


def deal_faults(replay: Replay) -> Iterator[Finding]:
    variant = replay.played_as
    folds = _fold_streets(replay)
    known: dict[str, set[str]] = defaultdict(set)
    up: dict[str, Cards] = defaultdict(tuple)
    served: set[tuple[str, int]] = set()
    for step in replay.holdings:
        event, player = step.event, step.event.player
        if step.street > variant.last_street:
            return  # that street is the fault
        if event.kind == "dealt" and event.cards:
            if wrong := _miscounted(replay, step, folds, served):
                yield Finding.of("cards.wrong-count", event.line, f"{player} was dealt {wrong}.", player, cards=())
            elif event.earlier and not set(up[player]) <= set(event.earlier):
                yield _changed(step, up[player])
            served.add((player, step.street))
            up[player] += step.up
        cards = {*event.earlier, *event.cards}
        held = variant.dealt_by[min(step.street, folds.get(player, step.street))]
        if len(cards) > held:
            message = f"{player} holds {len(cards)} cards, but had been dealt only {held}."
            yield Finding.of("cards.wrong-count", event.line, message, player, cards=())
        elif len(known[player] | cards) > held:
            yield _changed(step, tuple(sorted(known[player] - cards)))
        known[player] |= cards


def _fold_streets(replay: Replay) -> dict[str, int]:
    return {step.event.player: step.street for step in reversed(replay.wagers) if step.event.kind == "fold"}


def _miscounted(replay: Replay, step: HoldingStep, folds: dict[str, int], served: set[tuple[str, int]]) -> str:
    event, street = step.event, replay.played_as.streets[step.street]
    if folds.get(event.player, step.street) < step.street:
        return f"a card on {street.name}, after folding"
    if (event.player, step.street) in served:
        return f"cards twice on {street.name}"
    if not is_whole(event, replay.played_as, step.street):
        held, up = replay.played_as.dealt_by[step.street], replay.played_as.up_by[step.street]
        return f"the wrong number of cards on {street.name}, where a player has {held}, with {up} face up"
    return ""


def _changed(step: HoldingStep, before: Cards) -> Finding:
    event = step.event
    now = event.earlier + event.cards
    message = f"{event.player} had been dealt {cards_text(before)}, but holds {cards_text(now)} here."
    return Finding.of("cards.hand-changed", event.line, message, event.player, cards=before + now)


def cards_left(replay: Replay) -> int:
    """In the deck before the last street, with the burnt cards."""
    variant, folds = replay.played_as, _fold_streets(replay)
    before_last = variant.last_street - 1
    dealt = sum(variant.dealt_by[min(folds.get(name, before_last), before_last)] for name in replay.players)
    return len(CARD_IDS) - dealt


def last_card(replay: Replay) -> Iterator[Finding]:
    """It is shared if the deck cannot give one to each player, and only then."""
    last = replay.played_as.last_street
    streets: list[BoardStep | RoundStep] = [*replay.deals, *replay.rounds]
    step = next((step for step in streets if step.street == last), None)
    if step is None:
        return
    left, line = cards_left(replay), step.event.line
    deck = f"{max(left, 0)} cards were left for {step.live} players"
    if replay.deals and left >= step.live + _SPARE_CARDS:
        finding = Finding.of("cards.community-card", line, f"The last card was shared, though {deck}.")
        yield replace(finding, habit="community_card" if left < step.live + _BURNS else "")
    elif not replay.deals and left < step.live:
        yield Finding.of("cards.community-card", line, f"Each player was dealt a last card, though only {deck}.")
