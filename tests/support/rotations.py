"""Writes mixed games in PokerStars' text.

night = Rotation("HORSE").round(HOLDEM, 2).round(RAZZ, 4)
assert codes(night.stars) == ["betting.game-out-of-order"]
"""

from types import SimpleNamespace

from support.games import Night

HOLDEM = "Hold'em Limit"
NO_LIMIT = "Hold'em No Limit"
OMAHA_8 = "Omaha Hi/Lo Limit"
RAZZ = "Razz Limit"
STUD = "7 Card Stud Limit"
STUD_8 = "7 Card Stud Hi/Lo Limit"
_UP_CARDS = ("2c", "5d", "8h", "Ks")


class Rotation(Night):
    """A table of up to four. With no `mix`, its headers name only each hand's own game."""

    def __init__(self, mix="", **options):
        super().__init__(**{"blinds": (50, 100)} | options)
        self.mix = mix

    def round(self, game, hands=1, *, ante=10, **positions):
        for _ in range(hands):
            if game in (RAZZ, STUD, STUD_8):
                self._stud(game, ante)
            else:
                self.play(**positions)
                self.hands[-1].lines[0] = self._header(game, self.hands[-1].time)
        return self

    def level_up(self, small=50, big=100, *, levels=1):
        return self.raise_blinds(small, big, levels=levels)

    def _header(self, game, time):
        small, big = self.blinds
        stakes = f"{small}/{big}" if "No Limit" in game else f"{big}/{2 * big}"
        if self.options["tournament"]:
            title = f"{self.mix} ({game})" if self.mix else game
            what = f"Tournament #900, $10+$1 USD {title} - Level {self.level} ({stakes})"
        else:
            what = f"{self.mix} ({game}, {stakes})" if self.mix else f"{game} ({stakes})"
        return f"PokerStars Hand #{self.number}: {what} - {time:%Y/%m/%d %H:%M:%S} ET"

    def _stud(self, game, ante):
        """The first player has the card that owes the bring-in, and everyone folds to it."""
        self.number += 1
        players = self._after(0)
        winner, *others = players
        bring_in, pot = self.blinds[1] * 3 // 10, ante * len(players)
        up_cards = _UP_CARDS[::-1] if game == RAZZ else _UP_CARDS
        lines = [
            self._header(game, self.time),
            f"Table '{'900 1' if self.options['tournament'] else 'Kitchen'}' 10-max",
            *(f"Seat {self.seats[player]}: {player} ({self.stacks[player]} in chips)" for player in players),
            *(f"{player}: posts the ante {ante}" for player in players),
            "*** 3rd STREET ***",
            *(f"Dealt to {player} [{card}]" for player, card in zip(players, up_cards, strict=False)),
            f"{winner}: brings in for {bring_in}",
            *(f"{player}: folds" for player in others),
            f"Uncalled bet ({bring_in}) returned to {winner}",
            f"{winner} collected {pot} from pot",
            "*** SUMMARY ***",
            f"Total pot {pot} | Rake 0",
            f"Seat {self.seats[winner]}: {winner} collected ({pot})",
            *(f"Seat {self.seats[player]}: {player} folded on the 3rd Street (didn't bet)" for player in others),
        ]
        self.hands.append(SimpleNamespace(text="\n".join(lines) + "\n"))
        self.change(**dict.fromkeys(players, -ante)).change(**{winner: pot}).wait(1)
