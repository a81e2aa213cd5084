"""Reads one Poker Hand History. Its awards are not written, and follow from its stacks or its winnings."""

from itertools import pairwise

from parser.errors import DamageError
from parser.events import Action, Header, Mark, Payment, Post, Seat, Total
from parser.hands import TOURNAMENT_CHIPS, Hand, RawHand
from parser.money import CURRENCY_OF_SIGN
from parser.phh import splitting
from parser.phh.playing import Play
from parser.phh.schema import GAMES, Document, History
from parser.structured.values import chip_of


def read(raw: RawHand) -> Hand:
    document = Document(raw)
    history = document.read()
    seats = _seats(history, document)
    variant, limit = GAMES.get(history.variant, ("", "no-limit"))
    play = Play(history, document, seats, variant, calls_in_full=True)
    # Writers differ on what it costs to call a big blind who is all-in for less, so the stacks have to tell.
    if play.is_short and not _adds_up(play):
        other = Play(history, document, seats, variant, calls_in_full=False)
        play = other if _adds_up(other) else play
    line = document.line("variant")
    events = [Header(line=line, kind="header", number=raw.number, game=history.variant), *seats, *play.events]
    hand = Hand(raw, line, events, seats, end=None, limit=limit, level=history.level)
    if play.dealer.is_stud:
        hand.big_blind, hand.bring_in = history.small_bet, history.bring_in
    else:
        hand.small_blind, hand.big_blind, hand.button = play.small_blind, play.big_blind, seats[-1].position
    hand.ante = max(history.antes)
    hand.table_size = history.seat_count
    hand.time_doubt = splitting.time_doubt(raw.text)
    # Hands that name no table or no players cannot be known to follow each other.
    hand.fast_fold = not (history.table and history.players)
    if raw.tournament:
        hand.unit = TOURNAMENT_CHIPS
    elif currency := history.currency or CURRENCY_OF_SIGN.get(history.currency_symbol):
        hand.unit = "play money" if currency == "XPM" else currency
    hand.game = f"{limit} {variant}" if variant else f'the variant "{history.variant}"'
    if variant and (oddity := play.oddity(limit)):
        hand.game += f" with {oddity}"
    elif variant:
        hand.variant = variant
    _add_result(hand, document, play)
    amounts = [event.amount for event in events if isinstance(event, Post | Action | Payment)]
    hand.chip = chip_of(history.starting_stacks + amounts)
    return hand


def _seats(history: History, document: Document) -> list[Seat]:
    count = len(history.starting_stacks)
    positions = history.seats or list(range(1, count + 1))
    if sum(seat >= following for seat, following in pairwise([*positions, positions[0]])) > 1:
        raise DamageError("Its seats do not go round the table in the players' order", document.line("seats"))
    lines = document.lines("starting_stacks", count)
    names = history.players or [""] * count
    return [
        Seat(line=lines[index], kind="seat", player=names[index] or f"p{index + 1}", position=seat, stack=stack)
        for index, (seat, stack) in enumerate(zip(positions, history.starting_stacks, strict=True))
    ]


def _add_result(hand: Hand, document: Document, play: Play) -> None:
    history, awards = play.history, _awards(play)
    if not (history.finishing_stacks or any(history.winnings or ())):
        hand.unstated = "result"
        return
    if not play.is_finished() or max(awards) <= 0 < play.tally.called:
        hand.unstated = "ending"
        return
    lines = document.lines("finishing_stacks" if history.finishing_stacks else "winnings", len(awards))
    hand.events += [
        Payment(line=line, kind="collect", player=seat.player, amount=award)
        for line, seat, award in zip(lines, hand.seats, awards, strict=True)
        if award
    ]
    pot = play.tally.called
    rake = history.rake
    line = document.line("_rake")
    if rake is None:
        line = lines[0]
        if history.finishing_stacks and (won := sum(history.winnings or ())):
            has_uncalled_bet = won == sum(awards) + play.tally.uncalled()[1]
            rake = max(pot - (sum(awards) if has_uncalled_bet else won), 0)
        elif not hand.is_tournament and min(awards) >= 0 and sum(awards) < pot:
            rake = pot - sum(awards)
            hand.unstated = "rake"
    hand.events += [Total(line=line, kind="total", amount=pot, rake=rake or 0), Mark(line=lines[0], kind="ended")]
    hand.end = len(hand.events)


def _awards(play: Play) -> list[int]:
    """What each player is said to have taken from the pots."""
    history, tally = play.history, play.tally
    owner, excess = tally.uncalled()
    returned = [excess if seat.player == owner else 0 for seat in play.seats]
    if history.finishing_stacks:
        ends = zip(play.seats, history.finishing_stacks, returned, strict=True)
        return [stack - tally.stacks[seat.player] - back for seat, stack, back in ends]
    winnings = history.winnings or [0] * len(returned)
    # Some writers count the uncalled bet as won.
    less_returned = [won - back for won, back in zip(winnings, returned, strict=True)]
    is_included = tally.called < sum(winnings) + (history.rake or 0) <= tally.pot and min(less_returned) >= 0
    return less_returned if is_included else winnings


def _adds_up(play: Play) -> bool:
    awards = _awards(play)
    return min(awards) >= 0 and sum(awards) + (play.history.rake or 0) == play.tally.called


class Reader:
    recognises = staticmethod(splitting.recognises)
    split = staticmethod(splitting.split)
    read = staticmethod(read)
