"""What one hand tells of the player who saved the log, where the log gives their cards but not their name."""

from typing import NamedTuple

from auditor.checks.findings import Finding
from auditor.checks.hand.untabled import best_hand_unpaid
from auditor.replay.settlement import Settlement
from parser.events import Holding


class OwnCards(NamedTuple):
    dealt: Holding
    shows: list[Holding]
    unpaid: dict[str, Finding]  # for each live player who never showed, what is wrong if the cards were theirs


def own_cards(settlement: Settlement) -> OwnCards | None:
    replay = settlement.replay
    if "dealt" not in replay.kinds or "show" not in replay.kinds or replay.variant is None:
        return None
    holdings = [step.event for step in replay.holdings]
    deals = [event for event in holdings if event.kind == "dealt"]
    if len(deals) != 1 or deals[0].player:
        return None
    dealt = deals[0]
    shows = [event for event in holdings if event.kind == "show"]
    unpaid = {}
    if len(dealt.cards) == replay.variant.shown and not settlement.hidden_winners():
        known = settlement.untabled()
        for player in replay.betting.live:
            is_hidden = player.name not in settlement.shown and player.name not in known
            if is_hidden and (finding := best_hand_unpaid(settlement, known | {player.name: dealt})):
                unpaid[player.name] = finding
    return OwnCards(dealt, shows, unpaid)
