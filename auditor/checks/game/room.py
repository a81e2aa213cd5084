"""What the room did from outside the hands: the host's changes and spectator mode."""

from collections.abc import Iterator, Sequence

from auditor.checks.findings import Finding
from auditor.checks.game import log_owner, terms
from auditor.checks.game.played import PlayedHand
from auditor.rules.model import Rules
from parser.events import RoomEvent
from parser.hands import TOURNAMENT_CHIPS


def check(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    yield from terms.check(hands)
    yield from log_owner.check(hands)
    owner = ""
    spectators: dict[str, int] = {}  # by name or identity, with the line that made them one
    for hand in hands:
        for part in hand.room:
            if part is hand.room.during and spectators:
                yield from _spectators_playing(hand, spectators)
            for event in part:
                if event.kind == "owner" or event.founder:
                    owner = event.other or event.player
                elif event.kind == "spectator_on" and (who := event.identity or owner):
                    spectators.setdefault(who, event.line)
                elif event.kind == "id_changed" and event.old_id in spectators:
                    spectators[event.identity] = spectators.pop(event.old_id)
                elif event.kind == "stack_set" and event.amount != event.before:
                    before_first_deal = hand is hands[0] and part is hand.room.before
                    yield _host_change(hand, event, owner, rules, started=not before_first_deal)


def _host_change(hand: PlayedHand, event: RoomEvent, owner: str, rules: Rules, *, started: bool) -> Finding:
    host = f"The host, {owner}," if owner else "The host"
    whose = "their own" if owner == event.player else f"{event.player}'s"
    message = f"{host} changed {whose} stack from {hand.money(event.before)} to {hand.money(event.amount)}"
    code = "tournament.chips-changed" if started and hand.unit == TOURNAMENT_CHIPS else "stacks.host-change"
    # In a hand that was never finished, every later line seems to fall inside it.
    is_mid_hand = event in hand.room.during and "log.cut-off" not in hand.codes
    if is_mid_hand and hand.deals_in(event.player) and rules.chips_added_during_hand != "allow":
        code = "stacks.changed-during-hand"
        message += " during the hand"
    return hand.finding(code, event.line, f"{message}.", event.player, event.before, event.amount)


def _spectators_playing(hand: PlayedHand, spectators: dict[str, int]) -> Iterator[Finding]:
    for who, seat in hand.dealt.items():
        if since := spectators.get(who) or spectators.get(seat.player):
            spectators[who] = spectators[seat.player] = 0  # said once
            message = (
                f"{seat.player} plays this hand after being given spectator mode on line {since}, "
                "which shows all hole cards whenever they are not seated."
            )
            yield hand.finding("cards.spectator-played", seat.line, message, seat.player)
