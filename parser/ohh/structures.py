"""The forced bets of an Open Hand History, which has few words for them and lets a writer use them freely."""

from dataclasses import replace

from parser.events import Action, Board, Event, Post
from parser.hands import Hand

_BLINDS = ("small_blind", "big_blind")


def with_bomb_pot(events: list[Event], *, is_flagged: bool) -> list[Event]:
    """A bomb pot is written as antes or extra blinds, and then a flop with no betting before it."""
    first = next((event for event in events if type(event) in (Action, Board)), None)
    posts = [event for event in events if type(event) is Post]
    kinds = {post.kind for post in posts}
    if type(first) is not Board or "small_blind" in kinds:
        return events
    if not is_flagged and ("big_blind" in kinds or sum(not post.all_in for post in posts) < 2):
        return events
    stakes = kinds - {"ante"} or kinds
    return [replace(e, kind="bomb", to=None) if type(e) is Post and e.kind in stakes else e for e in events]


def oddity(hand: Hand, *, is_bomb_pot: bool) -> str:
    """A structure that the format allows and the rules of play here do not cover."""
    kinds = {post.kind for post in hand.posts}
    if _has_two_boards(hand):
        return "two boards"
    if "bomb" in kinds:
        return ""
    first = next((event for event in hand.events if type(event) in (Action, Board)), None)
    if is_bomb_pot and type(first) is Board:
        return "blinds in a bomb pot"
    if not hand.big_blind and kinds.isdisjoint(_BLINDS):
        return "no blinds"
    order = _from_the_button(hand)
    big = next((post.player for post in hand.posts if post.kind == "big_blind"), "")
    if not hand.small_blind and "small_blind" not in kinds and (len(order) == 2 or order[:1] != [big]):
        return "no small blind"
    return _odd_antes(hand, order, big) or _odd_extra_blinds(hand) or _odd_order(hand, order, big)


def _from_the_button(hand: Hand) -> list[str]:
    seats = sorted(hand.seats, key=lambda seat: (seat.position <= (hand.button or 0), seat.position))
    return [seat.player for seat in seats if seat.player not in hand.absent]


def _has_two_boards(hand: Hand) -> bool:
    """A second run comes only after the betting."""
    second = next((at for at, event in enumerate(hand.events) if type(event) is Board and event.run > 1), None)
    return second is not None and any(type(event) is Action for event in hand.events[second:])


def _odd_antes(hand: Hand, order: list[str], big: str) -> str:
    antes = [post for post in hand.posts if post.kind == "ante"]
    payers = [post.player for post in antes]
    if payers in ([], [big]):
        return ""
    if payers == order[-1:]:
        return "a button ante"
    is_equal = len({post.amount for post in antes if not post.all_in}) < 2 and len(antes) >= len(order)
    return "" if is_equal or hand.ante else "unequal antes"


def _odd_extra_blinds(hand: Hand) -> str:
    posted = {post.kind: post.amount for post in hand.posts if post.kind in _BLINDS}
    small, big = hand.small_blind or posted.get("small_blind"), hand.big_blind or posted.get("big_blind", 0)
    for post in hand.posts:
        stake = {"missed_small_blind": small, "missed_big_blind": big}.get(post.kind)
        if stake and post.amount != stake and not (post.all_in and post.amount < stake):
            return "an extra blind"
        if post.kind == "straddle" and post.amount < 2 * big and not post.all_in:
            return "a straddle of less than twice the big blind"
    return ""


def _odd_order(hand: Hand, order: list[str], big: str) -> str:
    """Houses differ on whether play starts after a straddle from a late seat, or after a third blind."""
    extra = [post for post in hand.posts if post.kind in ("straddle", "missed_big_blind")]
    opener = next((event.player for event in hand.events if type(event) is Action), "")
    if not extra or opener not in order:
        return ""
    before = order[order.index(opener) - 1]
    straddlers = [post.player for post in extra if post.kind == "straddle"]
    if straddlers:
        is_late = order[order.index(straddlers[-1]) - 1] != big if straddlers[-1] in order else False
        return "a straddle that does not move the first turn" if is_late and before == big != straddlers[-1] else ""
    return "a third blind" if before == extra[-1].player != big else ""
