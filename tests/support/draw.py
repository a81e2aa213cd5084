"""Writes draw and short-deck hands as PokerStars does. Like `Deal`, they write what they are told, legal or not.

hand = limped().next_draw().draw("Ana", "2c 5d 9s", "Js Qh 3h").pat("Ben").draw("Cy", 1).shown_down()
"""

from support.hands import Deal

FIVE_CARD, SINGLE, TRIPLE, BADUGI = "5 Card Draw", "Single Draw 2-7 Lowball", "Triple Draw 2-7 Lowball", "Badugi"
# Ana has the best high hand, and Cy the best low and, with the first four cards, the best badugi.
CARDS = {"Ana": "Ah Ad 2c 5d 9s", "Ben": "Qd Qc Kd 7c 4s", "Cy": "3c 4d 8h 6s 2h"}
_DRAWS = ("FIRST", "SECOND", "THIRD", "THIRD")
_FOLDS = ("before the Draw", "after the 1st Draw", "after the 2nd Draw", "after the 3rd Draw")


class DrawDeal(Deal):
    """The first player saved the log, and the last has the button."""

    def __init__(self, game=FIVE_CARD, *, limit="No Limit", stacks=None, **cards):
        size = 4 if game == BADUGI else 5
        self.cards = {player: held.split()[:size] for player, held in (cards or CARDS).items()}
        self.has_one_draw, self.round = game in (FIVE_CARD, SINGLE), 0
        super().__init__(dict.fromkeys(self.cards, 5000) | (stacks or {}), game=game, limit=limit)
        self._dealt, self._to_call = True, self.big_blind
        self._write("*** DEALING HANDS ***")
        owner = next(iter(self.cards))
        self._write(f"Dealt to {owner} [{' '.join(self.cards[owner])}]")

    def fold(self, *players):
        super().fold(*players)
        when = "after the Draw" if self.has_one_draw and self.round else _FOLDS[self.round]
        self._folds |= dict.fromkeys(players, when)
        return self

    def next_draw(self):
        self._end_round().round += 1
        return self if self.has_one_draw else self._write(f"*** {_DRAWS[self.round - 1]} DRAW ***")

    def pat(self, *players):
        for player in players or self.live():
            self._write(f"{player}: stands pat")
        return self

    def draw(self, player, thrown, received=""):
        """`thrown` is the cards, or only their number where the log does not show them."""
        if isinstance(thrown, int):
            return self._write(f"{player}: discards {thrown} card{'s' * (thrown > 1)}")
        count = len(thrown.split())
        kept = [card for card in self.cards[player] if card not in thrown]
        self.cards[player] = kept + received.split()
        self._write(f"{player}: discards {count} card{'s' * (count > 1)} [{thrown}]")
        earlier = f"[{' '.join(kept)}] " if kept else ""
        return self._write(f"Dealt to {player} {earlier}[{received}]")

    def check_round(self):
        able = [player for player in self.live() if self.room(player)]
        return self.check(*able) if len(able) > 1 else self

    def pat_rounds(self, count):
        for _ in range(count):
            self.next_draw().pat().check_round()
        return self

    def show_all(self, described=None, **hands):
        for player in self.live():
            self.show(player, hands.get(player, " ".join(self.cards[player])), (described or {}).get(player, ""))
        return self

    def shown_down(self, winner="Ana", **hands):
        return self.check_round().show_all(**hands).win(winner)


def limped(game=FIVE_CARD, **options):
    return DrawDeal(game, **options).limp()


def drawn():
    """Ana keeps her aces and draws three, Ben stands pat, and Cy draws one."""
    return limped().next_draw().draw("Ana", "2c 5d 9s", "Js Th 3h").pat("Ben").draw("Cy", 1)


class ShortDeck(Deal):
    """Everyone antes 100. By default Cy, on the button, then posts the button blind of 100."""

    def __init__(self, poster="Cy", amount=100, *, stacks=None, **options):
        stacks = stacks or {"Ana": 5000, "Ben": 5000, "Cy": 5000}
        super().__init__(stacks, posts=False, game="6+ Hold'em", tournament=None, **options)
        self.lines[0] = self.lines[0].replace("(50/100)", "(Button Blind 100 - Ante 100)")
        for player in stacks:
            self.post(player, "ante", 100)
        if poster:
            self._pay(poster, amount, f"posts button blind {amount}", "")

    def limp(self):
        *others, button = self.from_button()
        return self.call(*others).check(button)
