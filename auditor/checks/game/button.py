"""How the button and the blinds move from one hand to the next."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from auditor.checks.findings import Finding, catalogue
from auditor.checks.game.played import PlayedHand
from auditor.engine.seating import between, clockwise
from auditor.rules.model import Rules


class WrongMove(NamedTuple):
    code: str
    message: str
    player: str


def check(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    """After one wrong move the next is not judged: it may be the game going back to where it should have been."""
    settled = True
    yield from _after_stud(hands, rules)
    for index in range(1, len(hands)):
        last, hand = hands[index - 1], hands[index]
        codes = last.codes | hand.codes
        in_doubt = any(catalogue()[code].blinds_in_doubt for code in codes)
        judged = settled and not (hand.after_gap or in_doubt or _lacks_blinds(last) or _lacks_blinds(hand))
        fault = wrong_move(last, hand, rules.button) if judged else None
        if fault and _is_unfinished(last) and _may_follow_unfinished(hands, index, rules.button):
            fault = None
        settled = fault is None or fault.code != "blinds.wrong-move"
        if not fault or hand.is_redrawn_after(last):
            continue
        if not settled and "blinds.dead-small-blind" in codes:
            continue
        if _restarted(last, hand) or any(catalogue()[code].restarts_blinds for code in codes):
            fault = fault._replace(code="blinds.reset")
            settled = True
        finding = hand.finding(fault.code, hand.blinds_line, fault.message, fault.player)
        yield replace(finding, habit=_habit_departed_from(last, hand))


def _after_stud(hands: Sequence[PlayedHand], rules: Rules) -> Iterator[Finding]:
    """The button waits while a game without one is played, and then makes the move that it was due to make."""
    with_button = [index for index, hand in enumerate(hands) if hand.has_button]
    for before, after in pairwise(with_button):
        if after == before + 1:
            continue
        last, hand = hands[before], hands[after]
        # Nothing says where the button belongs once the players whom it waited for have changed.
        is_unbroken = all(_same_seats(last, each) and not each.after_gap for each in hands[before + 1 : after + 1])
        in_doubt = any(catalogue()[code].blinds_in_doubt for code in last.codes | hand.codes)
        if not is_unbroken or in_doubt or _is_unfinished(last) or _lacks_blinds(hand):
            continue
        if fault := wrong_move(last, hand, rules.button):
            message = f"After stud, the blinds go on from hand {last.raw.number}. {fault.message}"
            yield hand.finding("blinds.moved-during-stud", hand.blinds_line, message, fault.player)


def _same_seats(last: PlayedHand, hand: PlayedHand) -> bool:
    return len(_stayed(last, hand)) == len(last.dealt) == len(hand.dealt)


def _is_unfinished(hand: PlayedHand) -> bool:
    return "log.cut-off" in hand.codes or "log.cancelled" in hand.codes


def _lacks_blinds(hand: PlayedHand) -> bool:
    """Whether a hand stops before the lines that would show where its blinds were."""
    return not hand.live_posters and _is_unfinished(hand)


def _may_follow_unfinished(hands: Sequence[PlayedHand], index: int, button_rule: str) -> bool:
    """The site may have dealt the unfinished hand again, with a button that has not moved on."""
    abandoned, hand = hands[index - 1], hands[index]
    if "log.cut-off" in abandoned.codes and not hand.habits.numbers_hands_in_a_row:
        return True  # more hands may have been lost with its end
    if (abandoned.button, abandoned.big) == (hand.button, hand.big):
        return True
    if abandoned.dealt.keys() == hand.dealt.keys():
        return False
    if index < 2 or abandoned.after_gap or _is_unfinished(hands[index - 2]):
        return True  # the hand that it should follow from is not known
    return abandoned.button == hand.button or wrong_move(hands[index - 2], hand, button_rule) is None


def move_habit(last: PlayedHand, hand: PlayedHand) -> str:
    """The habit that decides this move, if someone came or went where it matters to the button or the blinds."""
    before = {seat.position for seat in last.dealt.values()}
    after = {seat.position for seat in hand.dealt.values()}
    if len(before) > 2 == len(after):
        return "button_into_heads_up"
    if len(before) == 2 < len(after):
        return "button_out_of_heads_up"
    stayed = set(_stayed(last, hand))
    if len(stayed) < 2 or last.big is None:
        return ""
    first = last.button or last.small or last.big
    next_big = clockwise(stayed, last.big)[0]
    near = {first, *between(before | after, first, last.big), last.big, *between(before | after, last.big, next_big)}
    if near & (before - stayed):
        return "button_after_leaving"
    return "button_after_joining" if near & (after - stayed) else ""


def _habit_departed_from(last: PlayedHand, hand: PlayedHand) -> str:
    """A dead button and a moving one can still differ a hand after somebody left."""
    fits_either_rule = any(wrong_move(last, hand, rule) is None for rule in ("dead", "moving"))
    return move_habit(last, hand) or ("button_after_leaving" if fits_either_rule else "")


def _restarted(last: PlayedHand, hand: PlayedHand) -> bool:
    since = last.room.during if _is_unfinished(last) else last.room.after
    joined = {event.identity for event in (*since, *hand.room.before) if event.kind == "joined"}
    return joined >= hand.dealt.keys()


def _stayed(last: PlayedHand, hand: PlayedHand) -> list[int]:
    """The seats whose player is in both hands. Someone who logs in gets a new id, so the name will do as well."""
    old_seats = {seat.position: seat for seat in last.dealt.values()}
    return [
        seat.position
        for who, seat in hand.dealt.items()
        if (was := old_seats.get(seat.position)) and (was.player == seat.player or was.identity == who)
    ]


def wrong_move(last: PlayedHand, hand: PlayedHand, button_rule: str) -> WrongMove | None:
    """What is wrong, if `hand` does not follow from `last`."""
    seats = [seat.position for seat in hand.dealt.values()]
    old_seats = {seat.position for seat in last.dealt.values()}
    stayed = _stayed(last, hand)
    if len(stayed) < 2 or not (last.has_button and hand.has_button):
        return None
    unchanged = len(stayed) == len(seats) == len(old_seats)
    if last.big is hand.big is None and last.live_posters and hand.live_posters:  # a button blind is never dead
        return _button_fault(last, hand, stayed)
    if last.big is None or hand.big is None:  # no blinds were posted, so only the button can be followed
        both_live = last.button in seats and hand.button in seats and (last.small or last.big is None)
        return _button_fault(last, hand, stayed) if unchanged and both_live else None
    heads_up_begins = len(seats) == 2 and len(old_seats) > 2
    heads_up_ends = len(old_seats) == 2 and len(seats) > 2
    if button_rule == "moving" and not heads_up_begins:
        fault = None if heads_up_ends and hand.button == last.button else _button_fault(last, hand, stayed)
        return fault._replace(code="blinds.reset") if fault and heads_up_ends else fault

    due = clockwise(seats, last.big)[0]
    poster = hand.name_at(hand.big)
    if hand.big == due:
        if len(seats) > 2 and last.big in stayed and hand.small != last.big:
            name = hand.name_at(last.big)
            message = f"{name} had the big blind in the last hand, and now owed the small blind."
            return WrongMove("blinds.wrong-move", message, name)
        if len(seats) > 2 and len(old_seats) > 2 and hand.small == last.small and hand.small in stayed:
            name = hand.name_at(hand.small)
            message = f"{name} posted the small blind twice running. The big blind had left, so none was due."
            return WrongMove("blinds.wrong-move", message, name)
        return None
    if hand.big == last.big and last.big in stayed:
        code = "blinds.big-blind-twice" if heads_up_begins or heads_up_ends else "blinds.wrong-move"
        return WrongMove(
            code, f"{poster} posted the big blind twice running. It was {hand.name_at(due)}'s turn.", poster
        )
    excused = heads_up_begins or heads_up_ends or (not unchanged and _button_fault(last, hand, stayed) is None)
    message = f"The big blind went from {last.name_at(last.big)} to {poster}, passing {hand.name_at(due)} by."
    return WrongMove("blinds.big-blind-skipped" if excused else "blinds.wrong-move", message, hand.name_at(due))


def _button_fault(last: PlayedHand, hand: PlayedHand, stayed: list[int]) -> WrongMove | None:
    """A moving button goes to the next player who was in the last hand, or to a newcomer on the way there."""
    if last.button is None:
        return None
    seats = [seat.position for seat in hand.dealt.values()]
    due = clockwise(stayed, last.button)[0]
    if hand.button == due or hand.button in between(seats, last.button, due):
        return None
    went = f"went to {hand.name_at(hand.button)}" if hand.button in seats else "was dead"
    if hand.button == last.button:
        went = "stayed where it was"
    name = hand.name_at(due)
    return WrongMove("blinds.wrong-move", f"The button {went}. It was due to move on to {name}.", name)
