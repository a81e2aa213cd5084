"""What the log tells of each player's cards, in the games where they change from street to street."""

from dataclasses import dataclass

from auditor.replay.playing import Replay
from auditor.replay.steps import DrawStep, HoldingStep, RoundStep, Step
from parser.events import Action, Cards

UNKNOWN_CARD = "??"


@dataclass(slots=True)
class HeldCards:
    """One player's."""

    count: int  # known or not
    up: Cards = ()
    down: Cards = ()  # those that the log gives, shown or not
    shown: Cards = ()  # the down-cards that the table saw
    folded: bool = False

    @property
    def is_public(self) -> bool:
        return set(self.down) <= set(self.shown)

    def learn(self, cards: Cards) -> None:
        """A line with all the cards outweighs what earlier lines said."""
        down = self._face_down(cards)
        self.down = down if len(down + self.up) >= self.count else self._face_down(self.down + cards)

    def show(self, cards: Cards) -> None:
        self.learn(cards)
        self.shown = self._face_down(self.shown + cards)

    def draw(self, step: DrawStep) -> None:
        if step.event.count:
            self.down = self.shown = ()  # to keep some in sight would tell which were thrown
        self.learn(step.held)

    def _face_down(self, cards: Cards) -> Cards:
        return tuple(card for card in dict.fromkeys(cards) if card not in self.up)


class CardsAtTable:
    """Follows a replay's steps."""

    def __init__(self, replay: Replay) -> None:
        self._variant = replay.played_as
        self.of = {name: HeldCards(self._variant.dealt_by[0]) for name in replay.players}

    def follow(self, step: Step) -> None:
        event = step.event
        if isinstance(step, RoundStep):
            for each in self.of.values():
                if not each.folded:
                    each.count = self._variant.dealt_by[min(step.street, self._variant.last_street)]
        elif (held := self.of.get(event.player)) is None:
            return
        elif isinstance(step, DrawStep):
            held.draw(step)
        elif isinstance(event, Action) and event.kind == "fold":
            held.folded = True
            held.show(event.cards)
        elif isinstance(step, HoldingStep) and event.kind == "show":
            held.show(step.event.cards)
        elif isinstance(step, HoldingStep):
            held.up += step.up
            held.learn(step.event.earlier + step.event.cards)

    def in_order(self, player: str, *, private: bool) -> list[str]:
        """With the up-cards where they were dealt. Only with `private` are unshown cards named."""
        held = self.of[player]
        cards = list(held.down if private else held.shown)
        cards += [UNKNOWN_CARD] * (held.count - len(cards) - len(held.up))
        for index, card in zip(self._variant.face_up, held.up, strict=False):
            cards.insert(index, card)
        return cards


def final_cards(replay: Replay) -> tuple[dict[str, list[str]], set[str]]:
    """The cards with which each player ended, where any are known, and who showed all that is known of them."""
    table = CardsAtTable(replay)
    for step in replay.steps:
        table.follow(step)
    for outcome in replay.outcomes:
        if outcome.player in table.of:
            table.of[outcome.player].learn(outcome.cards)
    known = {name: table.in_order(name, private=True) for name, held in table.of.items() if held.up or held.down}
    return known, {name for name, held in table.of.items() if held.shown and held.is_public}
