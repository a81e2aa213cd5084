"""Reads one hand of PokerNow's JSON export."""

from collections.abc import Iterator
from typing import Any

from parser.events import Action, Event, Header, Holding, Mark, Payment, Post, Seat, Unknown
from parser.hands import Hand, RawHand
from parser.money import WHOLE
from parser.pokernow.reading import seat_names
from parser.pokernow_json import splitting
from parser.pokernow_json.schema import Entry, History, Payload, Type
from parser.structured.located import Document
from parser.structured.tally import STREETS, Tally

_INSTANT = 50  # milliseconds
_HOLDEM = "No Limit Texas Hold'em"
_POSTS: dict[int, Any] = {
    Type.SMALL_BLIND: "small_blind",
    Type.BIG_BLIND: "big_blind",
    Type.MISSED_SMALL_BLIND: "missed_small_blind",
    Type.MISSED_BIG_BLIND: "missed_big_blind",
}
_PASSES: dict[int, Any] = {Type.CHECK: "check", Type.FOLD: "fold"}


def read(raw: RawHand) -> Hand:
    document = Document(raw)
    history = document.read(History)
    play = _Play(history, document)
    # How the export writes these has not been seen.
    unseen = {
        f'the game "{history.game_type}"': history.game_type != "th",
        "an ante in PokerNow's JSON export": history.ante,
        "a straddle in PokerNow's JSON export": history.straddle_seat is not None,
        "a bomb pot in PokerNow's JSON export": history.bomb_pot,
        "a double board in PokerNow's JSON export": history.double_board,
    }
    game = next((name for name, present in unseen.items() if present), _HOLDEM)
    events = [Header(line=raw.line, kind="header", number=raw.number, game=game), *play.seats]
    events += [
        Holding(line=document.line(player, "hand"), kind="dealt", player=play.names[player.seat], cards=player.hand)
        for player in history.players
        if len(player.hand) > 1
    ]
    last = _last_of_play(history.events)
    end = None
    for index, entry in enumerate(history.events):
        events += play.events(entry.payload)
        if index == last:
            events.append(Mark(line=events[-1].line, kind="ended"))
            end = len(events)
    hand = Hand(raw, raw.line, events, play.seats, end, game=game, variant="holdem" if game == _HOLDEM else None)
    hand.small_blind, hand.big_blind = history.small_blind * play.scale, history.big_blind * play.scale
    hand.button = history.dealer_seat
    hand.chip = play.scale
    return hand


def _last_of_play(entries: list[Entry]) -> int | None:
    """Cards that come in the same instant as the awards are part of the showdown. Later ones are shown by choice."""
    last = None
    for index, entry in enumerate(entries):
        at_once = last == index - 1 and entry.at - entries[index - 1].at <= _INSTANT
        if entry.payload.type in (Type.OVER, Type.AWARD) or (entry.payload.type == Type.SHOW and at_once):
            last = index
    return last


class _Play:
    def __init__(self, history: History, document: Document) -> None:
        self.line = document.line
        self.scale = 1 if history.cents else WHOLE
        names = seat_names([[player.name, player.id] for player in history.players])
        self.names = {player.seat: names[player.id] for player in history.players}
        # A stack is listed after a missed small blind has come off it.
        dead = {e.payload.seat: e.payload.value for e in history.events if e.payload.type == Type.MISSED_SMALL_BLIND}
        self.seats = [
            Seat(
                line=self.line(player, "stack"),
                kind="seat",
                player=names[player.id],
                player_id=player.id,
                position=player.seat,
                stack=(player.stack + (dead.get(player.seat) or 0)) * self.scale,
            )
            for player in history.players
        ]
        self.tally = Tally(self.seats)
        self.shown: set[tuple[str, frozenset[str]]] = set()

    def _name(self, seat: int) -> str:
        return self.names.get(seat) or f"The player in seat {seat}"

    def events(self, payload: Payload) -> Iterator[Event]:
        kind, seat = payload.type, payload.seat
        shown_by = "cards" if payload.cards else "type"
        line = self.line(payload, shown_by if payload.value is None else "value")
        if seat is not None and kind in _PASSES:
            yield Action(line=line, kind=_PASSES[kind], player=self._name(seat))
        elif seat is not None and payload.value is not None:
            yield from self._chips(payload, line, self._name(seat), payload.value * self.scale)
        elif seat is not None and kind == Type.SHOW:
            yield from self._show(line, self._name(seat), payload)
        elif kind == Type.BOARD and payload.turn:
            yield self.tally.deal(line, STREETS[payload.turn - 1], payload.cards, payload.run)
        elif kind == Type.VOTE and payload.approved is not None:
            line = self.line(payload, "approved")
            for denier in payload.denied_seats:
                yield Mark(line=line, kind="run_once", player=self._name(denier))
            yield Mark(line=line, kind="run_twice" if payload.approved else "run_once")
        elif kind in (Type.VOTE, Type.OVER):
            yield Mark(line=line, kind="aside")
        elif kind == Type.BOUNTY and len(payload.received_bounties) == 1:
            ((seat, total),) = payload.received_bounties
            winner = self._name(seat)
            line = self.line(payload, "paidBounties")
            for payer, paid in payload.paid_bounties:
                amount = paid * self.scale
                yield Payment(line=line, kind="bounty_paid", player=self._name(payer), amount=amount, other=winner)
            line = self.line(payload, "receivedBounties")
            yield Payment(line=line, kind="bounty_collected", player=winner, amount=total * self.scale)
        else:
            yield self._unknown(payload)

    def _unknown(self, payload: Payload) -> Unknown:
        return Unknown(line=self.line(payload, "type"), text=f"an event of type {payload.type}")

    def _show(self, line: int, player: str, payload: Payload) -> Iterator[Holding]:
        if payload.cards and (held := (player, frozenset(payload.cards))) not in self.shown:
            self.shown.add(held)
            yield Holding(line=line, kind="show", player=player, cards=payload.cards)

    def _chips(self, payload: Payload, line: int, player: str, value: int) -> Iterator[Event]:
        tally = self.tally
        kind = payload.type
        if kind in (Type.CALL, Type.RAISE):
            # The export has one type for a bet and a raise, and calls a bet of one big blind a call.
            verb: Any = "call" if kind == Type.CALL else "raise"
            if tally.boards[1] and not tally.highest:
                verb = "bet"
            tally.pay(player, value - tally.bets[player])
            yield Action(line=line, kind=verb, player=player, to=value, all_in=payload.all_in)
        elif kind == Type.MISSED_BIG_BLIND:
            tally.pay(player, value - tally.bets[player])
            yield Post(line=line, kind=_POSTS[kind], player=player, to=value, all_in=payload.all_in)
        elif kind in _POSTS:
            tally.pay(player, value, live=kind != Type.MISSED_SMALL_BLIND)
            yield Post(line=line, kind=_POSTS[kind], player=player, amount=value, all_in=payload.all_in)
        elif kind == Type.RETURN:
            yield Payment(line=line, kind="returned", player=player, amount=value)
        elif kind == Type.AWARD:
            yield from self._show(self.line(payload, "cards"), player, payload)
            yield Payment(
                line=line,
                kind="collect",
                player=player,
                amount=value,
                run=payload.run_number,
                described=payload.hand_description,
                cards=payload.combination,
            )
        else:
            yield self._unknown(payload)


class Reader:
    recognises = staticmethod(splitting.recognises)
    split = staticmethod(splitting.split)
    read = staticmethod(read)
