"""Random legal hands, played and paid by this file's own arithmetic."""

import random
import re

import pytest
from support.hands import HOLES, deal, judged, named, pokernow_log, verdict


def legal_hand(seed):
    rng = random.Random(seed)
    names = list(HOLES)[: rng.randint(2, 5)]
    hand = deal({name: rng.randrange(200, 3000) for name in names}, button=rng.choice(names), ante=rng.choice((0, 10)))
    order = hand.from_button()
    first = 1 if len(order) == 2 else 2
    _bet(hand, rng, order[first:] + order[:first], 100)
    for street in (hand.flop, hand.turn, hand.river):
        if len(hand.live()) > 1:
            street()
            _bet(hand, rng, order, 0)
    if len(hand.live()) == 1:
        return hand.win(hand.live()[0])
    hand.showdown()
    staked = {name: hand.before[name] - hand.stacks[name] for name in names}
    for name in names:  # best hand first
        if name in hand.live() and (cut := staked[name]):
            hand.win(name, sum(min(cut, stake) for stake in staked.values()))
            staked = {other: max(stake - cut, 0) for other, stake in staked.items()}
    return hand


def _bet(hand, rng, order, bet):
    size, faced, queue = 100, {}, list(order)
    while queue and len(hand.live()) > 1:
        name = queue.pop(0)
        rivals = [other for other in hand.live() if other != name and hand.room(other)]
        if name not in hand.live() or not hand.room(name) or (not rivals and hand.bets[name] >= bet):
            continue
        most, roll = hand.bets[name] + hand.room(name), rng.random()
        can_answer = any(hand.bets[other] + hand.room(other) > bet for other in rivals)
        if roll < 0.3 and most > bet and can_answer and bet - faced.get(name, -size) >= size:
            total = min(most, bet + size + rng.choice((0, 50, 700)))
            (hand.raise_to if bet else hand.bet)(name, total)
            size, bet = max(size, total - bet), total
            queue = order[order.index(name) + 1 :] + order[: order.index(name)]
        elif hand.bets[name] == bet:
            hand.check(name)
        else:
            (hand.fold if roll > 0.75 else hand.call)(name)
        faced[name] = bet


@pytest.mark.parametrize("form", ["text", "csv"])
def test_legal_hands_are_clean_and_conserve_chips(form):
    for seed in range(150):
        hand = legal_hand(seed)
        _, settlement, findings = judged(getattr(hand, form), "tda")
        assert findings == [], seed
        assert sum(settlement.nets.values()) == 0
        assert settlement.nets == {name: 100 * (hand.stacks[name] - hand.before[name]) for name in hand.before}


def _changes(line, players, rng):
    """The line with another actor, and with each amount changed."""
    actor = next(player for player in players if player in line)
    yield line.replace(actor, rng.choice([player for player in players if player != actor]))
    for amount in re.finditer(r"(?<=[ (])\d+\b", line):
        yield f"{line[: amount.start()]}{int(amount[0]) + rng.choice((-1, 1, 100))}{line[amount.end() :]}"


@pytest.mark.parametrize("form", ["text", "csv"])
def test_any_changed_amount_actor_or_winner_is_reported_or_legal(form):
    tried = 0
    for seed in range(25):
        hand, rng = legal_hand(seed), random.Random(seed)
        lines = hand.text.splitlines() if form == "text" else hand.entries
        players = list(hand.before if form == "text" else map(named, hand.before))
        for index, line in enumerate(lines):
            if not re.search("posts|folds|checks|calls|bets|raises|returned|from pot", line):
                continue
            for changed in _changes(line, players, rng):
                log = [*lines[:index], changed, *lines[index + 1 :]]
                tried += 1
                if verdict("\n".join(log) if form == "text" else pokernow_log(log), "tda") != "violating":
                    assert form == "csv", (seed, changed)
                    assert _leaves_no_trace(lines, index, changed), (seed, changed)
    assert tried > 500


def _leaves_no_trace(entries, index, changed):
    """PokerNow states each amount once, so another size is legal for chips that a later raise swallows.

    Its hands do not state the stakes either, so the same goes for a blind.
    """
    actor = entries[index].partition('" ')[0]
    later = [entry for entry in entries[index + 1 :] if entry.startswith(actor)]
    was_topped = bool(later) and re.search("calls|raises", later[0])
    return changed.startswith(actor) and re.search("bets|raises|blind", changed) and was_topped
