"""What happens at a step of a replay, in words that any player may read."""

from auditor.engine.variants import Street
from auditor.replay.playing import Replay
from auditor.replay.steps import BoardStep, HoldingStep, PaymentStep, RoundStep, Step, WagerStep
from auditor.views.wording import count
from parser.events import Draw, Event, Outcome, Unknown
from parser.hands import Hand

RECORDER = "Whoever saved the log"
_POSTS = {
    "ante": "an ante",
    "small_blind": "the small blind",
    "big_blind": "the big blind",
    "button_blind": "the button blind",
    "straddle": "a straddle",
    "bomb": "a bomb-pot bet",
    "bring_in": "the bring-in",
    "missed_small_blind": "a missed small blind",
    "missed_big_blind": "a missed big blind",
    "both_blinds": "both blinds",
}
_PAYMENTS = {
    "returned": "{amount}, which nobody called, goes back to {player}",
    "collect": "{player} is paid {amount}",
    "cash_out": "{player} cashes out for {amount}",
    "bounty_paid": "{player} pays {other} a bounty of {amount}",
    "insurance_paid": "{player} pays the site {amount} for insurance",
    "insurance_received": "{player} is paid {amount} of insurance by the site",
    "pot_added": "The site adds {amount} to the pot",
}
_HOLDINGS = {"dealt": "is dealt cards", "show": "shows", "muck": "does not show", "discard": "discards"}


def narrate(replay: Replay, event: Event, step: Step | None, *, with_cards: bool = False) -> str:
    """Empty for an event that changes nothing at the table. `with_cards` adds those that are turned face up."""
    if isinstance(event, Draw):
        return f"{event.player} draws {count(event.count, 'card')}" if event.count else f"{event.player} stands pat"
    match step:
        case WagerStep():
            return _wager(replay, step)
        case PaymentStep():
            return _payment(replay.hand, step)
        case RoundStep():
            street = street_of(replay, step)
            return beginning(street) if street else "The next round begins"
        case HoldingStep() if step.up:
            return f"{event.player} is dealt {' '.join(step.up)} face up"
        case BoardStep():
            board = f" on board {step.event.run}" if step.event.run > 1 else ""
            words = f"The {event.kind} is dealt{board}"
        case HoldingStep():
            if event.kind == "dealt" and not step.event.cards:
                return ""
            words = f"{event.player or RECORDER} {_HOLDINGS[event.kind]}"
            if event.kind != "show":
                return words
        case _:
            return "This line is not understood" if isinstance(event, Unknown) else ""
    return f"{words}: {' '.join(step.event.cards)}" if with_cards else words


def street_of(replay: Replay, step: RoundStep) -> Street | None:
    """None for a round that the game does not have."""
    variant = replay.played_as
    return variant.streets[step.street] if variant.hands_change and step.street <= variant.last_street else None


def beginning(street: Street) -> str:
    return f"The {street.name} begins" if street.draw else f"{street.name.capitalize()} is dealt"


def completes(replay: Replay, step: WagerStep) -> bool:
    """Whether it makes the bring-in up to a full bet."""
    if not (replay.played_as.has_bring_in and step.options and step.street == 0 and step.event.kind == "raise"):
        return False
    return step.options.bet < step.to == replay.betting.big_blind


def _wager(replay: Replay, step: WagerStep) -> str:
    hand, kind = replay.hand, step.event.kind
    if kind in _POSTS:
        did = f"posts {_POSTS[kind]} of {hand.money(step.paid)}"
    elif completes(replay, step):
        did = f"completes to {hand.money(step.to)}"
    elif kind == "raise":
        did = f"raises to {hand.money(step.to)}"
    elif kind in ("call", "bet"):
        did = f"{kind}s {hand.money(step.paid)}"
    else:
        did = f"{kind}s"
    return f"{step.event.player} {did} and is all-in" if step.is_all_in else f"{step.event.player} {did}"


def _payment(hand: Hand, step: PaymentStep) -> str:
    event = step.event
    if isinstance(event, Outcome):
        gain = event.side_received - event.side_paid
        verb = "receives" if gain > 0 else "pays"
        return f"{event.player} {verb} {hand.money(abs(gain))} outside the pot" if gain else ""
    words = _PAYMENTS.get(event.kind, "")
    return words.format(player=event.player, other=event.other, amount=hand.money(event.amount))
