"""Writes stud hands as PokerStars does. Like `Deal`, it writes what it is told, legal or not.

    hand = Stud(Ana="Ah Kh 2c 5d 9s Js 3h", Ben="Qd Qc 8d 7c 4s Td 6h").bring_in("Ana").call("Ben").street()

Each player's seven cards are given in the order dealt: two down, four up and one down. The limits are 40/80.
"""

from support.hands import Deal

# In stud Ana brings it in, Ben opens every later street, and Ana's aces win. In razz Ben brings it in, and Cy wins.
CARDS = {"Ana": "Ah Ad 2c 5d 9s Js Qh", "Ben": "Qd Qc Kd 7c 4s Td 6h", "Cy": "3c 4c 8d 6s 2h Jc Ks"}
RAZZ, HIGH_LOW = "Razz", "7 Card Stud Hi/Lo"
_STREETS = ("3rd Street", "4th Street", "5th Street", "6th Street", "River")


class Stud(Deal):
    """The first player saved the log, so it gives their down-cards too."""

    def __init__(self, game="7 Card Stud", *, stacks=None, ante=5, settings=None, **cards):
        self.cards = {player: held.split() for player, held in (cards or CARDS).items()}
        self.round = 0
        stacks = dict.fromkeys(self.cards, 1000) | (stacks or {})
        super().__init__(stacks, blinds=(20, 40), posts=False, game=game, limit="Limit", **settings or {})
        self.lines[1] = self.lines[1].partition(" Seat #")[0]
        self.button, self._dealt = 0, True
        for player in self.cards:
            self.post(player, "ante", min(ante, self.stacks[player]))
        self._write("*** 3rd STREET ***")
        for player in self.cards:
            self._write(f"Dealt to {player} [{' '.join(self._seen(player, 3))}]")

    def _seen(self, player, count):
        cards = self.cards[player][:count]
        return cards if player == next(iter(self.cards)) else cards[2:6]

    def bring_in(self, player, amount=12):
        return self._pay(player, amount, f"brings in for {self._money(amount)}", "")

    def fold(self, *players):
        super().fold(*players)
        self._folds |= dict.fromkeys(players, f"on the {_STREETS[min(self.round, 4)]}")
        return self

    def street(self, shared=""):
        """Deals the next street, or else a card for all to share."""
        self._end_round().round += 1
        name = _STREETS[min(self.round, 4)].replace("Street", "STREET").replace("River", "RIVER")
        if shared:
            self.board = [shared]
            return self._write(f"*** {name} *** [{shared}]")
        self._write(f"*** {name} ***")
        for player in self.live():
            before, now = self._seen(player, self.round + 2), self._seen(player, self.round + 3)
            if now != before:
                self._write(f"Dealt to {player} [{' '.join(before)}] [{now[-1]}]")
        return self

    def check_round(self, opener):
        order = self.live()
        start = order.index(opener)
        able = [player for player in order[start:] + order[:start] if self.room(player)]
        return self.check(*able) if len(able) > 1 else self

    def checked_from(self, *openers):
        """One more street for each opener, checked round."""
        for opener in openers:
            self.street().check_round(opener)
        return self

    def show_all(self, **described):
        for player in self.live():
            self.show(player, " ".join(self.cards[player]), described.get(player, ""))
        return self


def brought_in(game="7 Card Stud", **options):
    """Three players have paid the bring-in."""
    if game == RAZZ:
        return Stud(game, **options).bring_in("Ben").call("Cy", "Ana")
    return Stud(game, **options).bring_in("Ana").call("Ben", "Cy")


def full_table(players):
    """Nobody folds up to sixth street. P0 brings it in, and the last player's up-cards are the best throughout."""
    ups = ["2c 3d 4h 6c", "2d 3h 4s 6d", "2h 3s 5c 6h", "2s 4c 5d 6s", "3c 4d 5h 7c", "5s 7d 8c 9c", "7h 8d 9d Tc"]
    ups = [*ups[: players - 1], "Ac Ad Ah As"]
    downs = iter(["7s 8h", "8s 9h", "9s Td", "Th Ts", "Jc Qc", "Jd Qd", "Jh Qh", "Js Qs"])
    cards = {f"P{index}": f"{next(downs)} {up}" for index, up in enumerate(ups)}
    first, *others = cards
    return Stud(**cards).bring_in(first).call(*others).checked_from(*[others[-1]] * 3)
