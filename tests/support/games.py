"""Writes whole games for tests, in both sites' formats, and audits them.

    night = Night(Ana=5000, Ben=5000, Cy=5000).play(3).change(Ana=-200).play()
    assert codes(night.stars) == ["stacks.mismatch"]

Like the hand builder, it writes what it is told and shares nothing with the checks.
"""

from datetime import timedelta
from types import SimpleNamespace

from support.hands import START, Deal, named, pokernow_log, pokerstars_log

from auditor.gathering.games import gather
from auditor.pipeline import audit_game
from auditor.replay.declared import NOTHING_DECLARED
from auditor.rules.loading import load_rules
from auditor.store.rows import audit_games
from parser.sites import split

_LEVELS = ("I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII")
FOUR = ("Ana", "Ben", "Cy", "Di")


class Night:
    """One table, with a deal every minute. Players sit in every other seat from 1, and the first has the button.

    It is a tournament unless `tournament` is None. Other keywords in `options` go to each Deal.
    """

    def __init__(self, players=FOUR, stack=5000, *, blinds=(25, 50), tournament=900, options=None, **stacks):
        self.stacks = dict.fromkeys(players, stack) | stacks
        self.seats = {player: 2 * index + 1 for index, player in enumerate(self.stacks)}
        if len(self.seats) > 5:
            self.seats = {player: index for index, player in enumerate(self.stacks, 1)}
        self.blinds, self.level, self.time, self.button, self.number = blinds, 1, START, 0, 0
        self.options = {"tournament": tournament} | (options or {})
        self.hands, self.entries = [], [START - timedelta(minutes=1)]
        for player, chips in self.stacks.items() if tournament else ():
            self.tell(player, f"is in the tournament with a stack of {chips}.")

    def _after(self, seat):
        return sorted(self.stacks, key=lambda player: (self.seats[player] <= seat, self.seats[player]))

    def deal(self, button=None, small=None, big=None):
        """Posts the blinds. By default the button moves on one player; naming only `big` makes the small blind dead."""
        self.button = self.seats.get(button, button) or self.seats[self._after(self.button)[0]]
        self.number += 1
        players = self._after(0)
        hand = Deal(
            {player: self.stacks[player] for player in players},
            seats=[self.seats[player] for player in players],
            blinds=self.blinds,
            level=_LEVELS[self.level - 1],
            button=self.button,
            posts=not big,
            number=self.number,
            time=self.time,
            **self.options,
        )
        if big:
            (hand.post(small, "small blind") if small else hand.dead_small_blind()).post(big, "big blind")
        order = self._after(self.button)
        big = big or order[len(order) > 2]
        return hand, self._after(self.seats[big])

    def keep(self, hand):
        self.hands.append(hand)
        self.entries += [self.time, *hand.entries]
        self.stacks = dict(hand.stacks)
        return self.wait(1)

    def play(self, hands=1, **positions):
        """Everyone folds to the big blind."""
        for _ in range(hands):
            hand, order = self.deal(**positions)
            self.keep(hand.fold(*order[:-1]).win(order[-1]))
        return self

    def bust(self, loser, winner, *, place=True):
        """The two go all-in, and the loser leaves. The winner must have at least as many chips."""
        hand, order = self.deal()
        for player in order:
            (hand.all_in if player in (loser, winner) else hand.fold)(player)
        self.keep(hand.showdown(**{winner: "Ah Ad", loser: "Kh Kd"}).win(winner))
        if place:
            hand.lines.append(f"{loser} finished the tournament in {len(self.stacks)}th place")
        assert not self.stacks.pop(loser)
        return self.tell(loser, "quits the game with a stack of 0.")

    def wait(self, minutes):
        self.time += timedelta(minutes=minutes)
        return self

    def lose(self, hands=1):
        """Plays hands that the log leaves out."""
        kept, entries = self.hands[:], self.entries[:]
        self.play(hands)
        self.hands, self.entries = kept, entries
        return self

    def change(self, **differences):
        """With no line to say so, like `seat` and `remove`."""
        for player, difference in differences.items():
            self.stacks[player] += difference
        return self

    def seat(self, player, seat, stack):
        self.seats[player], self.stacks[player] = seat, stack
        return self

    def remove(self, player):
        del self.stacks[player]
        return self

    def say(self, entry):
        """A PokerNow row between hands."""
        self.entries.append(entry)
        return self

    def tell(self, player, what):
        return self.say(f"The player {named(player)} {what}")

    def buy_in(self, player, seat, stack):
        self.entries.append(self.time - timedelta(seconds=5))
        self.say(f"The admin approved the player {named(player)} participation with a stack of {stack}.")
        return self.tell(player, f"joined the game with a stack of {stack}.").seat(player, seat, stack)

    def host_sets(self, player, stack):
        self.say(f"The admin updated the player {named(player)} stack from {self.stacks[player]} to {stack}.")
        return self.change(**{player: stack - self.stacks[player]})

    def raise_blinds(self, small, big, *, levels=1):
        for name, old, new in zip(("small", "big"), self.blinds, (small, big), strict=True):
            self.say(f"The game's {name} blind was changed from {old} to {new}.")
        self.blinds, self.level = (small, big), self.level + levels
        return self

    @property
    def stars(self):
        return pokerstars_log(self.hands)

    @property
    def now(self):
        return pokernow_log(self.entries)


def findings(logs, rules=None, **settings):
    """Audits one log's text, or a list of them, under a built-in profile with any settings changed."""
    texts = [logs] if isinstance(logs, str) else logs
    house = rules and load_rules(rules).model_copy(update=settings)
    games = gather({f"log {n}": split(text) for n, text in enumerate(texts, 1)})
    tables = audit_games((game, house) for game in games)
    return [SimpleNamespace(**row) for row in tables["findings"].to_pylist()]


def audited(log):
    """The one game of a log, under its site's rules."""
    (game,) = gather({"log": split(log)})
    return audit_game(game, None, NOTHING_DECLARED, lambda *_: None)


def codes(logs, rules=None, **settings):
    return [finding.code for finding in findings(logs, rules, **settings)]


def violations(logs, rules=None, **settings):
    return [finding.code for finding in findings(logs, rules, **settings) if finding.severity == "violation"]
