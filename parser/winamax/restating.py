"""Puts Winamax's raises, awards and summary in the terms that the other sites use."""

import re
from collections import Counter

from parser.events import Action, Board, Event, Outcome, Payment, Post, Total, Unknown, Wager
from parser.hands import Hand
from parser.money import WHOLE

_ROUNDED_TOTAL = re.compile(r"Total pot [\d.]+([kM])")
_SCALES = {"k": 1_000, "M": 1_000_000}
_DEAD_POSTS = ("ante", "missed_small_blind")
_BEFORE_FLOP = "folded before flop"


def restate_first_round(hand: Hand) -> None:
    """Mends how the first raise is worded. What a raise among the blinds means is not known, so it stays unread."""
    is_dealt = "hole_cards" not in hand.kinds
    for index, event in enumerate(hand.events):
        if event.kind == "flop":
            return
        if event.kind == "hole_cards":
            is_dealt = True
        elif type(event) is Action and event.kind in ("bet", "raise"):
            if is_dealt:
                _restate_first_raise(hand, event)
                return
            hand.events[index] = Unknown(event.line, text=dict(hand.raw.lines())[event.line].strip())


def _restate_first_raise(hand: Hand, first: Action) -> None:
    if first.by is not None:  # it may be counted from a call and a dead small blind together
        dead = max((post.amount for post in hand.posts if post.kind == "missed_small_blind"), default=0)
        if first.to == first.by + dead + (hand.big_blind or 0):
            first.by += dead
    elif any(post.player == first.player and post.kind.endswith("big_blind") for post in hand.posts):
        # The big blind's raise was once worded as a bet, and the site then missed that player's last chip.
        first.kind = "raise"
        wagers = [event for event in hand.events if isinstance(event, Wager) and event.player == first.player]
        if any(seat.stack == sum(each.amount for each in wagers) for seat in hand.seats if seat.player == first.player):
            wagers[-1].all_in = True


def restate_summary(hand: Hand) -> None:
    """One line for each seat, where a winner of two halves has two; and a fold's street, where that is left out."""
    folds: dict[str, str] = {}
    fold_now = _BEFORE_FLOP
    outcomes: dict[str, Outcome] = {}
    events: list[Event] = []
    for event in hand.events:
        if event.kind == "fold":
            folds[event.player] = fold_now
        elif type(event) is Board:
            fold_now = f"folded on the {event.kind}"
        elif type(event) is Outcome:
            if event.folded == "folded":  # also said of those who were not dealt in
                event.folded = "" if event.player in hand.absent else folds.get(event.player, event.folded)
            elif event.folded.endswith("pre-flop"):
                event.folded = _BEFORE_FLOP
            first = outcomes.setdefault(event.player, event)
            if first is not event and first.showed and first.cards == event.cards:
                first.won += event.won
                first.described = ("; ".join(dict.fromkeys(first.described + event.described)),)
                continue
        events.append(event)
    hand.events = events


def restate_pots(hand: Hand) -> None:
    """The site pays an uncalled bet as part of a pot, and gives the total without the rake."""
    awards = [event for event in hand.events if type(event) is Payment]
    paid = sum(award.amount for award in awards)
    returned = _return_uncalled_bet(hand, awards)
    for award in awards:
        award.pot = "pot"  # pots with one winner are paid as one, so their names say nothing
    for total in hand.events:
        if type(total) is Total:
            if rounded := _ROUNDED_TOTAL.search(hand.raw.text):
                scale = _SCALES[rounded[1]]  # and the last digit is worth a hundredth of that
                total.amount = paid if abs(total.amount * scale - paid) <= scale else total.amount * scale
            total.amount += total.rake - returned


def _return_uncalled_bet(hand: Hand, awards: list[Payment]) -> int:
    """Takes it out of its owner's awards, and gives how much they lost. Awards too small to hold it stay as written."""
    owner, uncalled = _uncalled_bet(hand.events)
    # Tournaments once had half chips, which an award rounded up.
    written = -(-uncalled // WHOLE) * WHOLE if hand.is_tournament else uncalled
    own = [award for award in awards if award.player == owner]
    if not uncalled or sum(award.amount for award in own) < written:
        return 0
    own.sort(key=lambda award: award.pot if award.pot.startswith("side") else "", reverse=True)
    hand.events.insert(hand.events.index(awards[0]), Payment(own[0].line, "returned", uncalled, player=owner))
    left = written
    for award in own:
        part = min(left, award.amount)
        award.amount -= part
        left -= part
        if not award.amount:
            hand.events.remove(award)
    for event in hand.events:
        if type(event) is Outcome and event.player == owner and event.won:
            won = sum(event.won) - written
            event.won = (won,) if won else ()
    return written


def _uncalled_bet(events: list[Event]) -> tuple[str, int]:
    wagered: Counter[str] = Counter()
    earlier: dict[str, int] = {}  # before this round
    for event in events:
        if type(event) is Action and event.to is not None:
            wagered[event.player] = earlier.get(event.player, 0) + event.to
        elif type(event) is Action or (type(event) is Post and event.kind not in _DEAD_POSTS):
            wagered[event.player] += event.amount
        elif type(event) is Board:
            earlier = dict(wagered)
    (owner, most), (_, second), *_ = [*wagered.most_common(2), ("", 0), ("", 0)]
    return owner, most - second
