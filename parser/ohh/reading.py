"""Reads one Open Hand History."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from parser.errors import DamageError
from parser.events import Action, Event, Header, Holding, Mark, Payment, Post, RoomEvent, Seat, Total, Unknown
from parser.hands import TOURNAMENT_CHIPS, Hand, Limit, RawHand
from parser.ohh import splitting, structures
from parser.ohh.schema import Act, File, History, Round
from parser.structured.dealing import STUD_GAMES, Dealer
from parser.structured.located import Document
from parser.structured.tally import STREETS, Tally
from parser.structured.values import chip_of, seen

_LIMITS: dict[str, Limit] = {"NL": "no-limit", "PL": "pot-limit", "FL": "fixed-limit"}
_GAMES = {"holdem": "holdem", "stud": "stud", "studhilo": "stud-hilo", "draw": "draw5"}
_PLAY_MONEY = ("XPM", "PPC")
_POSTS = {
    "post ante": "ante",
    "post sb": "small_blind",
    "post bb": "big_blind",
    "straddle": "straddle",
    "post dead": "missed_small_blind",
    "post extra blind": "missed_big_blind",
    "bring in": "bring_in",
    "post bring in": "bring_in",
}
_DRAWS = ("discard", "stand pat")
_ACTIONS = ("fold", "check", "call", "bet", "raise")
_ASIDES = ("sits down", "added chips", "payout")


def read(raw: RawHand) -> Hand:
    document = Document(raw)
    history = document.read(File).ohh
    play = _Play(history, document, raises_to=False)
    # Early versions left it open whether a raise gives what it adds or its total, so the pot has to tell.
    if not play.adds_up() and (other := _Play(history, document, raises_to=True)).adds_up():
        play = other
    game = f"{history.bet_limit.bet_type} {history.game_type}"
    is_bomb_pot = "bomb_pot" in _flags(history)
    played = play.events if play.is_stud else structures.with_bomb_pot(play.events, is_flagged=is_bomb_pot)
    events = [Header(line=raw.line, kind="header", number=raw.number, game=game), *play.seats, *played]
    hand = Hand(raw, raw.line, events, play.seats, end=None, game=game, button=history.dealer_seat)
    if any(pot.player_wins for pot in history.pots):
        events += play.result()
        hand.end = len(events)
    else:
        hand.unstated = "result"
    _describe(hand, history)
    _set_stakes(hand, history, play)
    oddity = "" if play.is_stud else structures.oddity(hand, is_bomb_pot=is_bomb_pot)
    if hand.variant == "draw5" and play.dealer.round and (play.dealer.round > 1 or "draw" not in hand.kinds):
        oddity = "draws that the file does not give, or more than one"
    if hand.variant and oddity:
        hand.variant, hand.game = None, f"{game} with {oddity}"
    return hand


def _flags(history: History) -> set[str]:
    return {flag.lower() for flag in history.flags or ()}


def _set_stakes(hand: Hand, history: History, play: "_Play") -> None:
    hand.small_blind, hand.big_blind = history.small_blind_amount or None, history.big_blind_amount or None
    hand.ante = history.ante_amount or None
    antes = [post.amount for post in hand.posts if post.kind == "ante"]
    if not antes and any(post.kind == "bomb" for post in hand.posts):
        hand.ante = 0
    elif hand.ante and antes == [hand.ante * (len(hand.seats) - len(hand.absent))]:  # one player paid for all
        hand.ante = antes[0]
    if play.is_stud:
        # The two blinds may stand for the bring-in and the small bet, or for the small and the big bet.
        if play.first_bet and play.first_bet == hand.small_blind:
            hand.big_blind = play.first_bet
        hand.small_blind = hand.button = None


def _describe(hand: Hand, history: History) -> None:
    if limit := _LIMITS.get(history.bet_limit.bet_type.upper()):
        hand.variant, hand.limit = _variant(history.game_type.lower(), hand.events), limit
    if history.start_date_utc and not hand.raw.time:
        hand.time_doubt = f'The date "{history.start_date_utc}" is not understood, so the hand has none.'
    hand.cap = history.bet_limit.bet_cap or None
    hand.table_size = history.table_size
    # Hands that name no table, or hide who played, cannot be known to follow each other.
    hand.fast_fold = not hand.raw.table or not _flags(history).isdisjoint(("fast", "anonymous"))
    currency = (history.currency or "").upper()
    if history.tournament:
        hand.unit = TOURNAMENT_CHIPS
    elif currency in _PLAY_MONEY:
        hand.unit = "play money"
    elif len(currency) == 3:
        hand.unit = currency
    if hand.unit == currency:
        hand.chip = 1
    else:
        amounts = [event.amount for event in hand.events if isinstance(event, Post | Action | Payment)]
        hand.chip = chip_of(amounts + [seat.stack for seat in hand.seats])
    # In a tournament the absent are dealt in and pay their blinds.
    hand.absent = {
        seat.player for seat in hand.seats if not seat.stack or (seat.sitting_out and not history.tournament)
    }


def _variant(game: str, events: list[Event]) -> str | None:
    if game not in ("omaha", "omahahilo"):
        return _GAMES.get(game)
    # Five- and six-card Omaha show only in the number of cards.
    held = min((len(e.cards) for e in events if type(e) is Holding and len(e.cards) >= 4), default=4)
    return f"omaha{held if held in (5, 6) else ''}{'-hilo' if game == 'omahahilo' else ''}"


class _Play:
    def __init__(self, history: History, document: Document, *, raises_to: bool) -> None:
        self.history = history
        self.line = document.line
        self.raises_to = raises_to
        self.names = {player.id: player.name for player in history.players}
        if len(self.names) < len(history.players):
            raise DamageError("It gives two players the same id", self.line(history, "players"))
        self.seats = [
            Seat(
                line=self.line(player, "starting_stack"),
                kind="seat",
                player=player.name,
                position=player.seat,
                stack=player.starting_stack,
                bounty=player.player_bounty or 0,
                sitting_out=bool(player.is_sitting_out),
            )
            for player in history.players
        ]
        self.tally = Tally(self.seats)
        self.events: list[Event] = []
        self.blinds: dict[str, str] = {}  # who first posted each
        self.short_call = False
        self.first_bet = 0  # in stud, the first whole one on a street of small bets
        self.variant = _GAMES.get(history.game_type.lower(), "")
        self.is_stud = self.variant in STUD_GAMES
        self.dealer = Dealer(self.variant, self.tally, self.events)
        self.runs: Counter[str] = Counter()
        for index, round_ in enumerate(history.rounds):
            self._start(round_, is_first=index == 0)
            for act in round_.actions:
                self._read(act)
        self.dealer.finish_hand()

    def _start(self, round_: Round, *, is_first: bool) -> None:
        street: Any = round_.street.lower()
        line = self.line(round_, "cards" if round_.cards else "street")
        if street == "showdown" or not (round_.cards or round_.actions or self.is_stud):
            return
        if self.is_stud and round_.cards:
            self.dealer.share(line, round_.cards)
        elif self.is_stud or self.variant == "draw5":  # the format has no names for their streets, so any will do
            if not is_first:
                self.dealer.next_round(line)
        elif street in STREETS:
            self.runs[street] += 1
            self.dealer.add(self.tally.deal(line, street, round_.cards, self.runs[street]))
        elif street != "preflop":
            self.dealer.add(Unknown(line=self.line(round_, "street"), text=round_.street))

    def adds_up(self) -> bool:
        stated = sum(pot.amount for pot in self.history.pots)
        return not self.short_call and stated == self.tally.called

    def _name(self, player_id: int | None) -> str:
        return self.names.get(-1 if player_id is None else player_id) or f"The player with id {player_id}"

    def _read(self, act: Act) -> None:
        word = act.action.lower().replace("-", " ")
        player = self._name(act.player_id)
        shown_by = "cards" if act.cards else "action"
        line = self.line(act, "amount" if act.amount else shown_by)
        if word == "dealt cards":
            held = self.dealer.held[player]
            repeats = self.is_stud and len(act.cards) > len(held) and act.cards[: len(held)] == held
            self.dealer.deal(line, player, act.cards[len(held) :] if repeats else act.cards)
        elif word == "shows cards":
            self.dealer.show(line, player, act.cards)
        elif word in _DRAWS and self.variant == "draw5":
            self.dealer.draw(line, player, act.cards if word == "discard" else ())
        else:
            self.dealer.add(self._event(act, line, word, player))

    def _event(self, act: Act, line: int, word: Any, player: str) -> Event:
        amount = act.amount or 0
        if self._is_bring_in(word, amount):
            return self._post(line, "bring_in", player, amount)
        if word in _ACTIONS:
            if word == "raise" and self.raises_to:
                amount -= self.tally.bets[player]
            elif word == "fold":
                amount = 0
            emptied = self.tally.pay(player, amount)
            self.short_call |= word == "call" and not emptied and self.tally.bets[player] < self.tally.highest
            all_in = bool(amount) and (emptied if act.is_allin is None else act.is_allin)
            if word in ("bet", "raise") and self.dealer.round < 2 and not (self.first_bet or emptied):
                self.first_bet = self.tally.bets[player]
            return Action(line=line, kind=word, player=player, amount=amount, all_in=all_in, cards=seen(act.cards))
        if word in _POSTS:
            return self._post(line, _POSTS[word], player, amount)
        if word == "mucks cards":
            return Holding(line=line, kind="muck", player=player, cards=seen(act.cards))
        if word == "added chips" and self.history.tournament:
            return RoomEvent(line=line, kind="rebuy", player=player, amount=amount)
        if word == "add to pot":
            self.tally.pot += amount
            return Payment(line=line, kind="pot_added", amount=amount)
        if word == "stands up":
            return RoomEvent(line=line, kind="left", player=player)
        if word in _ASIDES:
            return Mark(line=line, kind="aside")
        return Unknown(line=line, text=act.action)

    def _is_bring_in(self, word: str, amount: int) -> bool:
        """The format has no word for it, so it is whatever blind or small bet comes first in stud."""
        if not self.is_stud or self.dealer.round or self.tally.highest:
            return False
        is_small_bet = word == "bet" and amount < (self.history.big_blind_amount or 0)
        return is_small_bet or (word in _POSTS and word != "post ante")

    def _post(self, line: int, kind: Any, player: str, amount: int) -> Post:
        small, big = self.history.small_blind_amount or 0, self.history.big_blind_amount or 0
        if kind in ("small_blind", "big_blind") and self.blinds.setdefault(kind, player) != player:
            kind = f"missed_{kind}"  # some sites word a newcomer's post like the blind proper
        if kind.startswith("missed") and small and big and amount == small + big:
            kind = "both_blinds"
        dead = {"ante": amount, "missed_small_blind": amount, "both_blinds": small}.get(kind, 0)
        self.tally.pay(player, dead, live=False)
        self.tally.pay(player, amount - dead)
        to = self.tally.bets[player] if kind == "missed_big_blind" else None
        return Post(line=line, kind=kind, player=player, amount=amount, to=to, all_in=self.tally.stacks[player] == 0)

    def result(self) -> Iterator[Event]:
        pots = self.history.pots
        after_rake: Counter[int] = Counter()
        for pot in sorted(pots, key=lambda pot: pot.number):
            after_rake[pot.number] += pot.amount - pot.taken
        # Nothing says which run a pot is for, so the pots of a board dealt twice count only as a sum.
        named = list(after_rake) if len(after_rake) > 1 and len(self.tally.boards) == 1 else []
        sold = {win.player_id for pot in pots for win in pot.player_wins if win.cashout_amount}
        for pot in pots:
            label = "pot"
            if named:
                index = named.index(pot.number)
                label = f"side pot-{index}" if index else "main pot"
            for win in pot.player_wins:
                player = self._name(win.player_id)
                if win.cashout_amount:
                    line = self.line(win, "cashout_amount")
                    fee = win.cashout_fee or 0
                    yield Payment(line=line, kind="cash_out", player=player, amount=win.cashout_amount, fee=fee)
                elif win.win_amount and win.player_id not in sold:
                    line = self.line(win, "win_amount")
                    yield Payment(line=line, kind="collect", player=player, amount=win.win_amount, pot=label)
        line = self.line(pots[0], "amount")
        yield Total(
            line=line,
            kind="total",
            amount=sum(pot.amount for pot in pots),
            rake=sum(pot.rake or 0 for pot in pots),
            fees=tuple(pot.jackpot for pot in pots if pot.jackpot),
            pots=tuple(after_rake[number] for number in named),
        )
        yield Mark(line=line, kind="ended")


class Reader:
    recognises = staticmethod(splitting.recognises)
    split = staticmethod(splitting.split)
    read = staticmethod(read)
