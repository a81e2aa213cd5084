"""Who had to show, and when."""

from collections.abc import Iterator

from auditor.checks.findings import Finding, listed
from auditor.replay.settlement import Settlement
from parser.events import Holding, Outcome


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
    if not tabled:
        return
    hidden = [player.name for player in live if player.name not in settlement.shown]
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
        if tabled[0].player != first and first in settlement.shown:
            did = "showed" if tabled[0].kind == "show" else "mucked"
            message = f"{tabled[0].player} {did} first, but {first} {why} and had to show first."
            yield Finding.of("cards.shown-out-of-order", tabled[0].line, message, tabled[0].player)
    if hidden:
        yield from _mucked_winner(settlement, hidden)


def _mucked_winner(settlement: Settlement, hidden: list[str]) -> Iterator[Finding]:
    replay = settlement.replay
    claims: list[Holding | Outcome] = [shown.event for shown in replay.holdings if shown.late]
    for event in claims + replay.outcomes:
        if (
            event.player in hidden
            and event.player not in settlement.collected
            and len(event.cards) == replay.played_as.shown
        ):
            shares = settlement.shares(shown={**settlement.shown, event.player: event.cards}) or []
            if won := [share for share in shares if share.player == event.player]:
                message = (
                    f"{event.player} did not table {' '.join(event.cards)}, which would have won "
                    f"{replay.hand.money(sum(share.amount for share in won))} with {won[0].hand or 'no rival'}. "
                    "A hand given up is dead."
                )
                yield Finding.of("pot.mucked-winner", event.line, message, event.player, cards=event.cards)
                return
