"""Writes hands for tests, in both sites' formats, and judges them.

    hand = deal(Ana=5000, Ben=5000, Cy=5000).raise_to("Cy", 150).fold("Ana", "Ben").win("Cy")
    assert violations(hand) == ["betting.raise-too-small"]

The builder writes what it is told, legal or not, and does its own arithmetic: it shares nothing with the engine.
Its amounts are in the log's unit. A hand may stop anywhere: its text is then that of a log that is cut off.
"""

import csv
import io
from collections import Counter
from datetime import UTC, datetime, timedelta
from decimal import Decimal
from functools import cache

from auditor.checks.findings import verdict as verdict_of
from auditor.checks.hand.judging import judge
from auditor.replay.context import STAKES, TableMemory, context_alone, posted_stakes
from auditor.rules.loading import for_site, load_rules, site_rules
from parser.sites import read, split

START = datetime(2025, 3, 7, 20, 0, tzinfo=UTC)
BOARD = "2c 7d 9h Js 3s"
# On BOARD, each of these beats the next.
HOLES = {"Ana": "Ah Ad", "Ben": "Kh Kd", "Cy": "Qh Qd", "Di": "Th Td", "Ed": "8h 8d", "Flo": "6h 6d"}

_STREETS = ("before Flop", "on the Flop", "on the Turn", "on the River")
_RUNS = ("", "FIRST ", "SECOND ")
_POSTS = {  # the words of PokerStars and of PokerNow, and whether the chips count towards the player's bet
    "ante": ("the ante", "an ante", False),
    "small blind": ("small blind", "a small blind", True),
    "big blind": ("big blind", "a big blind", True),
    "straddle": ("straddle", "a straddle", True),
    "missed small blind": ("small blind", "a missing small blind", False),
    "missed big blind": ("big blind", "a missed big blind", True),
}
_POKERNOW_GAMES = {"Hold'em": "Texas Hold'em", "Omaha": "Omaha Hi", "Omaha Hi/Lo": "Omaha Hi/Lo 8 or Better"}


def _exact(amount):
    return Decimal(str(amount))


def named(player):
    """A player as PokerNow writes one, with an id made from the name."""
    return f'"{player} @ {"".join(filter(str.isalnum, player)).ljust(10, "0")[:10]}"'


def _suited(cards):
    return ", ".join(card[0].replace("T", "10") + "♣♦♥♠"["cdhs".index(card[1])] for card in cards)


class Deal:
    """One hand. Players sit in the order given, from seat 1 unless `seats` lists their numbers.

    `button` is a player or a seat number, by default the last player. Antes and blinds are posted unless `posts` is
    false. `tournament` is its number, or None for a cash game, which is in play money unless it has a `sign`.
    """

    def __init__(
        self,
        stacks=None,
        /,
        *,
        blinds=(50, 100),
        ante=0,
        button=None,
        seats=None,
        posts=True,
        game="Hold'em",
        limit="No Limit",
        tournament=900,
        level="I",
        sign="",
        cap=None,
        club="",
        table=None,
        number=1,
        time=START,
        **more_stacks,
    ):
        self.before = {name: _exact(stack) for name, stack in ((stacks or {}) | more_stacks).items()}
        self.stacks = dict(self.before)  # as they stand, so the final ones once the pot is paid
        self.seats = dict(zip(self.before, seats or range(1, len(self.before) + 1), strict=True))
        self.button = self.seats.get(button, button) or max(self.seats.values())
        self.small_blind, self.big_blind = map(_exact, blinds)
        self.sign, self.cap, self.number, self.time = sign, cap and _exact(cap), number, time
        self.lines, self._entries = [], []
        self.bets, self.won = Counter(), Counter()
        self.pot = self.raked = self._to_call = 0
        self.board = []
        self._boards, self._folds, self._shown, self._roles = {}, {}, {}, {}
        self._dealt = self._ended = False
        self._write_head(game, limit, None if sign or club else tournament, level, club, table)
        if posts:
            self._post_all(ante)

    def _write_head(self, game, limit, tournament, level, club, table):
        low, high = (self.big_blind, 2 * self.big_blind) if limit == "Limit" else (self.small_blind, self.big_blind)
        stakes = f"{self._money(low)}/{self._money(high)}"
        if tournament:
            what = f"Tournament #{tournament}, $10+$1 USD {game} {limit} - Level {level} ({stakes})"
        else:
            cap = f" - {self._money(self.cap)} Cap -" if self.cap else ""
            what = f"{f'{{{club}}}' if club else ''} {game} {limit} ({stakes}{cap}{' USD' if self.sign else ''})"
        dealer = next((f"dealer: {named(p)}" for p, seat in self.seats.items() if seat == self.button), "dead button")
        self._write(
            f"PokerStars {'Home Game ' if club else ''}Hand #{self.number}: {what} - {self.time:%Y/%m/%d %H:%M:%S} ET",
            f"-- starting hand #{self.number}  ({limit} {_POKERNOW_GAMES.get(game, game)}) ({dealer}) --",
        )
        table = table or (f"{tournament} 1" if tournament else "Kitchen")
        row = " | ".join(f"#{seat} {named(p)} ({self._bare(self.before[p])})" for p, seat in self.seats.items())
        self._write(f"Table '{table}' 10-max Seat #{self.button} is the button", f"Player stacks: {row}")
        for player, seat in self.seats.items():
            self._write(f"Seat {seat}: {player} ({self._money(self.before[player])} in chips)")

    def _post_all(self, ante):
        order = self.from_button()
        small, big = order[::-1] if len(order) == 2 else order[:2]
        for player in self.seats if ante else ():
            self.post(player, "ante", min(_exact(ante), self.stacks[player]))
        for player, what in ((small, "small blind"), (big, "big blind")):
            if self.stacks[player]:
                self.post(player, what)

    def from_button(self):
        return sorted(self.seats, key=lambda player: (self.seats[player] <= self.button, self.seats[player]))

    def live(self):
        return [player for player in self.from_button() if player not in self._folds]

    def room(self, player):
        """What the player can still put in."""
        return self.stacks[player] - (max(self.before[player] - self.cap, 0) if self.cap else 0)

    # ---- Writing

    def _bare(self, amount):
        return f"{amount:.2f}" if self.sign else f"{amount:.0f}"

    def _money(self, amount):
        return self.sign + self._bare(amount)

    def _write(self, line=None, entry=None):
        self.lines += [line] if line else []
        self._entries += [entry] if entry else []
        return self

    def say(self, line):
        """Any line, as it is, in either format."""
        return self._write(line, line)

    def _pay(self, player, amount, line, entry, *, live=True):
        self.stacks[player] -= amount
        self.pot += amount
        if live:
            self.bets[player] += amount
            self._to_call = max(self._to_call, self.bets[player])
        if not self.stacks[player]:
            line, entry = f"{line} and is all-in", f"{entry} and go all in"
        elif not self.room(player):
            line += f" and has reached the {self._money(self.cap)} cap"
        return self._write(f"{player}: {line}", f"{named(player)} {entry}")

    # ---- Before the cards

    def post(self, player, what, amount=None):
        """`what` is one of _POSTS. The amount is by default that blind's, or all of a smaller stack."""
        stake = self.small_blind if "small" in what else self.big_blind * (2 if what == "straddle" else 1)
        amount = min(stake, self.room(player)) if amount is None else _exact(amount)
        stars, now, live = _POSTS[what]
        if what in ("small blind", "big blind"):
            self._roles.setdefault(what, player)
        line, entry = f"posts {stars} {self._money(amount)}", f"posts {now} of {self._bare(amount)}"
        return self._pay(player, amount, line, entry, live=live)

    def dead_small_blind(self):
        return self._write(None, "Dead Small Blind")

    def bomb(self, amount, *players):
        """PokerNow only. By default everyone pays."""
        for index, player in enumerate(players or self.from_button()):
            paid = min(_exact(amount), self.stacks[player])
            self._pay(player, paid, "", f"{'calls' if index else 'posts a bet of'} {self._bare(paid)} (bomb pot bet)")
        return self

    def _deal(self):
        if not self._dealt:
            self._dealt, self._to_call = True, max(self._to_call, self.big_blind)
            self._write("*** HOLE CARDS ***")
        return self

    def dealt(self, player, cards=None):
        cards = cards or HOLES[player]
        return self._deal()._write(f"Dealt to {player} [{cards}]", f"Your hand is {_suited(cards.split())}")

    # ---- Betting

    def fold(self, *players):
        for player in players:
            self._folds[player] = _STREETS[max(len(self.board) - 2, 0)]
            self._deal()._write(f"{player}: folds", f"{named(player)} folds")
        return self

    def check(self, *players):
        for player in players:
            self._deal()._write(f"{player}: checks", f"{named(player)} checks")
        return self

    def call(self, *players, to=None):
        """Matches the bet, before the flop a whole big blind at least; or else makes the total for the round `to`."""
        self._deal()
        for player in players:
            had = self.bets[player]
            added = min(self._to_call - had, self.room(player)) if to is None else _exact(to) - had
            to_call = self._to_call
            self._pay(player, added, f"calls {self._money(added)}", f"calls {self._bare(had + added)}")
            self._to_call = to_call
        return self

    def bet(self, player, amount):
        amount = _exact(amount)
        return self._deal()._pay(player, amount, f"bets {self._money(amount)}", f"bets {self._bare(amount)}")

    def raise_to(self, player, total):
        total = _exact(total)
        line = f"raises {self._money(total - max(self.bets.values(), default=0))} to {self._money(total)}"
        return self._deal()._pay(player, total - self.bets[player], line, f"raises to {self._bare(total)}")

    def all_in(self, *players):
        for player in players:
            total = self.bets[player] + self.room(player)
            if total <= self._deal()._to_call:
                self.call(player)
            else:
                (self.raise_to if self._to_call else self.bet)(player, total)
        return self

    def limp(self):
        """Everyone calls the big blind, who checks."""
        order = self.from_button()
        after = order.index(self._roles["big blind"]) + 1
        for player in order[after:] + order[:after]:
            if self.room(player):
                (self.check if self.bets[player] == self._deal()._to_call else self.call)(player)
        return self

    def give_back(self, player, amount):
        """Returns a bet, in place of the return that the builder makes by itself when a round ends."""
        amount = _exact(amount)
        self.stacks[player] += amount
        self.pot -= amount
        self.bets.clear()
        if amount:
            line = f"Uncalled bet ({self._money(amount)}) returned to {player}"
            self._write(line, f"Uncalled bet of {self._bare(amount)} returned to {named(player)}")
        return self

    def _end_round(self):
        self._deal()._to_call = 0
        if bets := self.bets.most_common(2):
            self.give_back(bets[0][0], bets[0][1] - (bets[1][1] if len(bets) > 1 else 0))
        return self

    # ---- The board

    def _street(self, name, start, stop, cards, run, double_board):
        self._end_round()
        board = self.board if run < 2 else self._boards.setdefault(run, self.board[:start])
        new = cards.split() if cards else BOARD.split()[start:stop]
        earlier = f"[{' '.join(board)}] " if board else ""
        which = f" (second {'board' if double_board else 'run'})" if run == 2 else ""
        line = f"*** {_RUNS[run]}{name.upper()} *** {earlier}[{' '.join(new)}]"
        self._write(line, f"{name}{which}: {_suited(board)} [{_suited(new)}]")
        board += new
        return self

    def flop(self, cards=None, *, run=0, double_board=False):
        """`run` is 1 or 2 for a street that is dealt twice."""
        return self._street("Flop", 0, 3, cards, run, double_board)

    def turn(self, card=None, *, run=0, double_board=False):
        return self._street("Turn", 3, 4, card, run, double_board)

    def river(self, card=None, *, run=0, double_board=False):
        return self._street("River", 4, 5, card, run, double_board)

    def check_down(self, board=BOARD):
        """Deals the rest of `board`. Everyone checks each street that has had no action, if betting is possible."""
        able = [player for player in self.live() if self.room(player) > 0]
        checkers = able if len(able) > 1 else []
        if self.board and self.lines[-1].startswith(("*** FLOP", "*** TURN", "*** RIVER")):
            self.check(*checkers)
        for street, start, stop in ((self.flop, 0, 3), (self.turn, 3, 4), (self.river, 4, 5)):
            if len(self.board) == start:
                street(" ".join(board.split()[start:stop])).check(*checkers)
        return self

    # ---- The end

    def show(self, player, cards=None, described=""):
        if not self._shown:
            self._end_round()._write("*** SHOW DOWN ***")
        cards = self._shown[player] = cards or HOLES[player]
        line = f"{player}: shows [{cards}]{f' ({described})' if described else ''}"
        return self._write(line, f"{named(player)} shows a {_suited(cards.split())}.")

    def muck(self, player):
        self._shown[player] = ""
        return self._write(f"{player}: mucks hand")

    def showdown(self, board=BOARD, **holes):
        """Checks the hand down, and everyone left shows the cards given for them, or else those in HOLES."""
        self.check_down(board)
        for player in self.live():
            self.show(player, holes.get(player))
        return self

    def rake(self, amount):
        self.raked = _exact(amount)
        return self

    def win(self, player, amount=None, pot="pot"):
        """Pays the player, by default all that is left, and so ends the hand."""
        self._end_round()._ended = True
        amount = self.pot - self.raked - self.won.total() if amount is None else _exact(amount)
        self.won[player] += amount
        self.stacks[player] += amount
        line = f"{player} collected {self._money(amount)} from {pot}"
        return self._write(line, f"{named(player)} collected {self._bare(amount)} from pot")

    def pay(self, **amounts):
        for player, amount in amounts.items():
            self.win(player, amount)
        return self

    def _summary(self):
        yield "*** SUMMARY ***"
        yield f"Total pot {self._money(self.pot)} | Rake {self._money(self.raked)}"
        for run, board in {1: self.board, **self._boards}.items() if self.board else ():
            yield f"{_RUNS[run] if self._boards else ''}Board [{' '.join(board)}]"
        for player, seat in self.seats.items():
            roles = ["button"] * (seat == self.button) + [role for role, who in self._roles.items() if who == player]
            won = f"({self._money(self.won[player])})" if self.won[player] else ""
            if player in self._folds:
                fate = f"folded {self._folds[player]}"
            elif self._shown.get(player):
                fate = f"showed [{self._shown[player]}] and {f'won {won}' if won else 'lost'}"
            else:
                fate = f"collected {won}" if won else "mucked"
            yield " ".join([f"Seat {seat}: {player}", *(f"({role})" for role in roles), fate])

    @property
    def text(self):
        """The hand as PokerStars writes it."""
        return "\n".join([*self.lines, *(self._summary() if self._ended else ())]) + "\n"

    @property
    def entries(self):
        """The hand as PokerNow's rows, oldest first."""
        return [*self._entries, *[f"-- ending hand #{self.number} --"] * self._ended]

    @property
    def csv(self):
        return pokernow_log(self.entries, self.time)


deal = Deal


def pokerstars_log(hands):
    return "\n\n".join(hand.text for hand in hands)


def pokernow_log(entries, start=START):
    """A PokerNow CSV from entries in playing order, a second apart. A datetime among them sets the clock."""
    rows, time = [], start
    for entry in entries:
        if isinstance(entry, datetime):
            time = entry
        else:
            rows.append((entry, f"{time:%Y-%m-%dT%H:%M:%S}.000Z", int(time.timestamp()) * 100_000))
            time += timedelta(seconds=1)
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows([("entry", "at", "order"), *reversed(rows)])
    return out.getvalue()


# ---- Judging. `log` is a Deal or the text of one hand; `rules` is a profile's name, by default the site's own.

_house = cache(load_rules)


def _rules(site, rules, settings):
    house = _house(rules) if rules else site_rules(site)
    assert settings.keys() <= type(house).model_fields.keys(), "no such setting"
    return for_site(house.model_copy(update=settings), site)


def _hands(log):
    return [read(raw) for raw in split(log if isinstance(log, str) else log.text)]


def judged(log, rules=None, **settings):
    (hand,) = _hands(log)
    return judge(hand, context_alone(hand), _rules(hand.raw.site, rules, settings))


def findings_in_each_hand(log, rules=None, **settings):
    """For a log of one table: each hand is judged in the context of its neighbours."""
    hands = _hands(log)
    rules = _rules(hands[0].raw.site, rules, settings)
    table, posted = TableMemory(rules.log), [*map(posted_stakes, hands), dict.fromkeys(STAKES)]
    return [judge(hand, table.context(hand, *posted[i : i + 2]), rules).findings for i, hand in enumerate(hands)]


def findings(log, rules=None, **settings):
    return judged(log, rules, **settings).findings


def codes(log, rules=None, **settings):
    return [finding.code for finding in findings(log, rules, **settings)]


def violations(log, rules=None, **settings):
    return [finding.code for finding in findings(log, rules, **settings) if finding.severity == "violation"]


def verdict(log, rules=None, **settings):
    return verdict_of(findings(log, rules, **settings))


def edited(log, *changes):
    """The log with each old text, which must be there, changed to the new one that follows it."""
    text = log if isinstance(log, str) else log.text
    for old, new in zip(changes[::2], changes[1::2], strict=True):
        assert old in text, f"{old!r} is not in the log"
        text = text.replace(old, new, 1)
    return text
