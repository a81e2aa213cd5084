"""The questions about the betting."""

from functools import partial

from auditor.live.answer import Answer
from dashboard.live.hand import ROUNDS, TappedHand, messages
from dashboard.live.notation import amount_word
from dashboard.live.taps import DONE, Taps, so_far
from parser.money import WHOLE, format_money

_CHIPS = (1, 5, 10, 25, 50, 100, 500, 1000, 5000, 10000, 25000)
_WANTS_TO_RAISE = "Wants to raise"
_ONE_CHIP = "Pushed one chip in silence"
_IN_DOUBT = (_ONE_CHIP, "Other chips or words in doubt")
# What was said first, and whether chips followed.
_WORDS = {'Said "raise", then pushed': "says raise, ", 'Said "call", then pushed': "says call, "}


def may_raise(taps: Taps) -> None:
    hand = TappedHand(taps)
    hand.ask_stakes()
    while True:
        again = {f"May {name} raise?": name for name in hand.acted if name not in hand.out | hand.answered}
        name = hand.ask_who(also=list(again))
        if name in again or hand.ask_action(name, also=[_WANTS_TO_RAISE]) == _WANTS_TO_RAISE:
            break
    if not hand.acted:
        hand.lines.append(taps.choose("When in the hand is this?", ROUNDS))
    hand.lines.append(f"May {hand.word(again.get(name, name))} raise?")
    hand.rule(lambda answer: [answer.headline, *messages(answer), *answer.notes])


def call_or_raise(taps: Taps) -> None:
    hand = TappedHand(taps)
    hand.ask_stakes()
    while (move := hand.ask_action(name := hand.ask_who(), also=_IN_DOUBT)) not in _IN_DOUBT:
        pass
    if not hand.acted:
        hand.lines.append(taps.choose("When in the hand was this?", ROUNDS))
    did = f"pushes {_chips(taps, 'the push', only_one=True)}" if move == _ONE_CHIP else _move_in_doubt(hand, name)
    hand.add(name, did)
    hand.rule(partial(_what_it_was, line=len(hand.lines)))


def _what_it_was(answer: Answer, line: int) -> list[str]:
    """A plain move gets no ruling, so the verdict is taken from the play."""
    moves = [action.replace(": ", "'s move counts as ", 1) for at, action in answer.play if at == line]
    verdict = f"{moves[0]}." if moves else answer.headline
    return [verdict, *messages(answer), *([answer.summary] if answer.to_act and not moves else [])]


def _move_in_doubt(hand: TappedHand, name: str) -> str:
    taps = hand.taps
    moves = ["Pushed chips in silence", "Went back for more chips", *_WORDS, 'Pushed, then said "raise"']
    move = taps.choose(f"What was {name}'s move?", [*moves, "Said only an amount", 'Said only "raise"', 'Said "pot"'])
    match move:
        case "Said only an amount":
            return f"says {amount_word(hand.ask_amount(f'What did {name} say?'))}"
        case 'Said only "raise"':
            return "says raise"
        case 'Said "pot"':
            return "says pot"
        case "Went back for more chips":
            first = _chips(taps, "the first motion")
            return f"pushes {first} then {amount_word(hand.ask_amount('How much more came after it?'))}"
        case 'Pushed, then said "raise"':
            return f"pushes {_chips(taps, 'the push')} then says raise"
        case _:
            return f"{_WORDS.get(move, '')}pushes {_chips(taps, 'the push')}"


def _chips(taps: Taps, motion: str, *, only_one: bool = False) -> str:
    """Each chip counts, since the same total can be a call in large chips and a raise in small ones."""
    chips: list[int] = []
    values = {format_money(chip * WHOLE): chip * WHOLE for chip in _CHIPS}
    while not (only_one and chips):
        prompt = so_far(
            "Which chip?" if only_one else f"Tap each chip of {motion}.", [format_money(chip) for chip in chips]
        )
        label = taps.choose(prompt, [*values, "Another value", *([DONE] if chips else [])], columns=3)
        if label == DONE:
            break
        chips.append(values.get(label) or taps.amount("What is the chip worth?"))
    chips.sort(reverse=True)  # a small number before a large one would read as a count of chips
    return " ".join(map(amount_word, chips)) if len(chips) > 1 else f"a {amount_word(chips[0])} chip"


def out_of_turn(taps: Taps) -> None:
    hand = TappedHand(taps)
    hand.ask_stakes()
    when = taps.choose("When in the hand was this?", ROUNDS)
    hand.lines.append(when)
    if when == ROUNDS[0]:
        names = seats = taps.names("Tap the small blind, the big blind, then the others still in, clockwise.")
    else:
        names = taps.names("Tap those still in, in the order in which they should act.")
        seats = names[::-1] if len(names) == 2 else names  # of two seats, the first is the button's
    hand.seat(seats)
    able, prompt = names, "Who acted first in this round, in turn or not?"
    known = 0
    while able:
        hand.ask_action(taps.choose(prompt, able, columns=3))
        prompt = "Who acted next?"
        answer = hand.rule(partial(_since, known=known))
        known, is_over = len(answer.rulings), answer.status != "to act"
        hand.bet = next((choice.minimum for choice in answer.choices if choice.action == "call"), 0)
        # A player whose early action no longer binds acts again.
        may_act = {name for name in names if name not in hand.out | hand.answered or hand.word(name) == answer.to_act}
        able = [] if is_over else [name for name in names if name in may_act and hand.can_act(name)]


def _since(answer: Answer, known: int) -> list[str]:
    """The rulings that the latest action brought, and whose turn it is now."""
    fresh = messages(answer, known) or ["That was in turn."]
    return [*fresh, answer.summary if answer.status == "to act" else "This round of betting is over."]
