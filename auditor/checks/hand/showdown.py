"""Who had to show, and when."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.checks.hand.payments import award_line
from auditor.replay.settlement import Settlement


def check(settlement: Settlement) -> Iterator[Finding]:
    replay = settlement.replay
    live = replay.betting.live
    if len(live) < 2:
        return
    tabled = [
        step.event
        for step in replay.holdings
        if step.event.kind in ("show", "muck") and not step.late and not replay.players[step.event.player].folded
    ]
    hidden = [player.name for player in live if player.name not in settlement.shown]
    if hidden and replay.ran_out:
        yield from _hidden_all_in(settlement, hidden, is_tabled=bool(tabled))
    if not tabled:
        return
    if any(player.stack <= 0 for player in live):
        if hidden and replay.hand.is_tournament:
            message = f"{listed(hidden)} did not show, though a player was all-in and the betting was over."
            yield Finding.of("cards.all-in-not-shown", tabled[-1].line, message, hidden[0])
    else:
        last_street = replay.played_as.last_street
        bettors = [
            step.event.player
            for step in replay.wagers
            if step.street == last_street and step.event.kind in ("bet", "raise")
        ]
        first = bettors[-1] if bettors else live[0].name
        why = "made the last bet or raise" if bettors else "sat first left of the button"
        if replay.openings and not bettors:
            first, why = replay.openings[-1].event.player, "was first to act in the last round"
        if tabled[0].player != first and first in settlement.shown:
            did = "showed" if tabled[0].kind == "show" else "mucked"
            message = f"{tabled[0].player} {did} first, but {first} {why} and had to show first."
            yield Finding.of("cards.shown-out-of-order", tabled[0].line, message, tabled[0].player)


def _hidden_all_in(settlement: Settlement, hidden: list[str], *, is_tabled: bool) -> Iterator[Finding]:
    """With cards to come, nobody gives up a hand knowing that it has lost, so a hidden one may have been the best."""
    replay = settlement.replay
    is_tournament = replay.hand.is_tournament
    if is_tabled and is_tournament and replay.rules.all_in_hand_not_shown == "forbid":
        return  # the house's own rule says it
    habit = replay.rules.log.shows_all_ins
    is_always_shown = habit == "always" or (habit == "in tournaments" and is_tournament)
    if not is_always_shown:
        accounted_for = {*settlement.untabled(), *settlement.hidden_winners()}
        hidden = [player for player in hidden if player not in accounted_for]
        if not hidden:
            return
    mucks = [step.event for step in replay.holdings if step.event.kind == "muck" and step.event.player in hidden]
    line = mucks[0].line if mucks else award_line(settlement, list(settlement.collected))
    fact = f"An all-in ended the betting with cards to come, and {listed(hidden)} did not show."
    if is_always_shown:
        message = f"{fact} This site turns up every such hand."
        yield Finding.of("cards.all-in-withheld", line, message, hidden[0])
    else:
        message = f"{fact} Whether the best hand was paid could not be checked."
        yield Finding.of("pot.all-in-hidden", line, message, hidden[0])
