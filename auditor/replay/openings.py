"""Who acted first in a round that the up-cards open, beside who was due."""

from copy import copy
from itertools import product
from typing import NamedTuple, get_args

from auditor.engine.betting import Betting, Player
from auditor.engine.variants import Variant
from auditor.rules.model import Rules
from parser.events import Action, Cards, Holding, Post

# The settings that bear on it, each of which is also a habit of a site.
_SETTINGS = ("all_in_opener", "equal_boards")
_CHOICES = [get_args(Rules.model_fields[setting].annotation) for setting in _SETTINGS]


class Opening(NamedTuple):
    event: Post | Action  # the first of the round
    street: int
    named: str  # by the up-cards
    due: str  # the same player, or the next with chips
    boards: dict[str, Cards]  # of those still in the hand
    unseen: list[str]  # those of them whose up-cards the log does not give in full
    elsewhere: dict[str, str]  # who else would be due at another house, and by which habit
    is_contested: bool  # whether two players could still bet


def face_up(event: Holding, player: Player, variant: Variant, street: int) -> Cards:
    """The cards that a deal turns up. A line with the wrong number has none, since they may be private."""
    if street > variant.last_street or len(player.up) >= variant.up_by[street] or not is_whole(event, variant, street):
        return ()
    return event.cards[len(event.cards) - variant.streets[street].up_cards :]


def is_whole(deal: Holding, variant: Variant, street: int) -> bool:
    """Whether a line gives all the cards or all the up-cards, of this street alone or of the hand so far."""
    new = (variant.streets[street].hole_cards, variant.streets[street].up_cards)
    so_far = (variant.dealt_by[street], variant.up_by[street])
    if deal.earlier:
        return len(deal.cards) in new and len(deal.earlier + deal.cards) in so_far
    return len(deal.cards) in new + so_far


def opening(betting: Betting, event: Post | Action) -> Opening:
    """Called before the event is applied."""
    variant = betting.variant
    named, due = _first_to_act(betting)
    up_cards = variant.up_by[min(betting.street, variant.last_street)]
    return Opening(
        event,
        betting.street,
        named,
        due,
        boards={player.name: player.up for player in betting.live},
        unseen=[player.name for player in betting.live if len(player.up) < up_cards],
        elsewhere={name: habit for name, habit in _at_other_houses(betting).items() if name != due},
        is_contested=len(betting.waiting) > 1,
    )


def _first_to_act(betting: Betting) -> tuple[str, str]:
    index = betting.variant.street(betting.street).opener(betting)
    in_turn = betting.players[index:] + betting.players[:index]
    return in_turn[0].name, next(player.name for player in in_turn if player in betting.waiting)


def _at_other_houses(betting: Betting) -> dict[str, str]:
    other = copy(betting)
    ways = []
    for choices in product(*_CHOICES):
        changes = {
            name: way for name, way in zip(_SETTINGS, choices, strict=True) if way != getattr(betting.rules, name)
        }
        if changes:
            other.rules = betting.rules.model_copy(update=changes)
            ways.append((len(changes), _first_to_act(other)[1], next(iter(changes))))
    # Of two ways to the same player, the one that changes less names the habit.
    return {name: habit for _, name, habit in sorted(ways, reverse=True)}
