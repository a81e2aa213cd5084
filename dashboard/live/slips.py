"""What the dealer got wrong. Only as much of the hand is asked for as the ruling needs."""

from collections.abc import Callable
from functools import partial

from dashboard.live.hand import ANOTHER_GAME, ROUNDS, STREETS, TappedHand, last_ruling
from dashboard.live.taps import Taps

_ORDINALS = ("First", "Second", "Third", "Fourth")
_ACTIONS_THAT_COUNT = 3  # by then the action is substantial, whatever it was
_LATER = "Someone had already acted"


def ask(taps: Taps) -> None:
    slips: dict[str, Callable[[TappedHand], None]] = {
        "Exposed a card in the deal": partial(_one_card, words="exposes {}'s {} card"),
        "Dealt a card off the table": partial(_one_card, words="deals {}'s {} card off the table"),
        "Gave too many or too few cards": _wrong_count,
        "Left a player out": partial(_in_the_deal, words="skips {}", who="Who was left out?"),
        "Started at the wrong seat": _wrong_start,
        "Dealt an extra hand": partial(_in_the_deal, words="deals an extra hand"),
        "Dealt the board too early": _early_street,
        "Turned up too many cards": _extra_card,
        "Did not burn": _no_burn,
        "Two cards face up in the deck": partial(_in_the_deal, words="finds two face up"),
        "The same card twice": _twins,
        "A joker or a strange card": partial(_in_the_deal, words="finds a joker"),
    }
    hand = TappedHand(taps)
    taps.pick("What went wrong?", slips)(hand)
    hand.rule(last_ruling)


def _seat_by_place(hand: TappedHand) -> list[str]:
    """A misdeal goes by the places at the table, so nobody need be named."""
    count = hand.taps.number("How many players are in this hand?", range(2, 11))
    seats = ["Small blind", "Big blind", *(f"Player {place}" for place in range(3, count))]
    seats += ["Button"] if count > 2 else []
    hand.seat(seats)
    return seats


def _whose(hand: TappedHand, prompt: str, seats: list[str]) -> str:
    return hand.word(hand.taps.choose(f"{prompt} The players count clockwise from the small blind.", seats, columns=3))


def _found(hand: TappedHand, seats: list[str], slip: str) -> None:
    if hand.taps.yes("Had anyone called, raised or folded when it was noticed?"):
        _ask_actions(hand, seats)
    hand.lines.append(f"Dealer {slip}")


def _ask_actions(hand: TappedHand, seats: list[str]) -> None:
    """It is too late for a misdeal once enough players have acted."""
    if not hand.big_blind:
        hand.ask_stakes()
    by_word = {hand.word(seat): seat for seat in seats}
    not_yet = "Had not acted"
    for _ in range(_ACTIONS_THAT_COUNT):
        answer = hand.judge()
        name = by_word.get(answer.to_act or "")
        prompt = f"{name} is {'next' if hand.acted else 'first'} to act. What had they done by then?"
        may_check = any(choice.action == "check" for choice in answer.choices)
        without = ["Bets", "Calls" if may_check else "Checks"]
        if not name or hand.ask_action(name, [not_yet], prompt, without) == not_yet:
            break


def _in_the_deal(hand: TappedHand, words: str, who: str = "") -> None:
    """Most are noticed at once, so the ruling comes before any question about the play."""
    hand.lines.append(f"Dealer {words.format(hand.word(hand.taps.name(who))) if who else words}")
    hand.rule(lambda answer: [*last_ruling(answer), *answer.notes])
    hand.taps.choose("", [_LATER], columns=1, marked=[_LATER])
    hand.lines.clear()
    seats = _seat_by_place(hand)
    slip = words.format(_whose(hand, who, seats)) if who else words
    _ask_actions(hand, seats)
    hand.lines.append(f"Dealer {slip}")


def _hole_cards(hand: TappedHand) -> int:
    return 4 if "Omaha" in hand.game else 3 if "Pineapple" in hand.game else 2


def _one_card(hand: TappedHand, words: str) -> None:
    seats = _seat_by_place(hand)

    def which(prompt: str) -> tuple[str, str]:
        whose = _whose(hand, prompt, seats)
        while True:
            other = [] if hand.game or hand.big_blind else [ANOTHER_GAME]
            card = hand.taps.choose("Which of their cards?", [*_ORDINALS[: _hole_cards(hand)], *other])
            if card != ANOTHER_GAME:
                return whose, card.lower()
            hand.ask_game()

    _found(hand, seats, words.format(*which("Whose card?")))
    if hand.judge().status != "void":
        hand.rule(last_ruling)
        hand.taps.choose("", ["Another card was exposed too"], columns=1)
        hand.lines.append("Dealer exposes {}'s {} card".format(*which("Whose was the other card?")))


def _wrong_count(hand: TappedHand) -> None:
    seats = _seat_by_place(hand)
    hand.ask_stakes()  # for the game, which says how many are right
    whose = _whose(hand, "To whom?", seats)
    count = hand.taps.number("How many cards?", (count for count in range(1, 6) if count != _hole_cards(hand)))
    _found(hand, seats, f"gives {whose} {count} cards")


def _wrong_start(hand: TappedHand) -> None:
    seats = _seat_by_place(hand)
    wrong = seats[1:] if len(seats) > 2 else seats[:1]  # heads-up, the big blind is dealt to first
    _found(hand, seats, f"starts with {_whose(hand, 'Who got the first card?', wrong)}")


def _twins(hand: TappedHand) -> None:
    hand.lines += [f"Dealer finds two {hand.ask_cards('Which card?', 1)}"]


def _round_before(hand: TappedHand, prompt: str) -> str:
    """Asks for a street, and starts the hand in the round before it."""
    street = hand.taps.choose(prompt, STREETS, columns=3)
    hand.lines.append(ROUNDS[list(STREETS).index(street)])
    return street


def _early_street(hand: TappedHand) -> None:
    street = _round_before(hand, "Which came too early?")
    hand.lines.append(f"{street} comes before {hand.word(hand.taps.name('Who had yet to act?'))} acts")


def _extra_card(hand: TappedHand) -> None:
    street = _round_before(hand, "Which had a card too many?")
    hand.lines.append(f"{street} {hand.ask_cards('Tap the cards turned up.', STREETS[street] + 1)}")


def _no_burn(hand: TappedHand) -> None:
    hand.deal(_round_before(hand, "Before which?"))
    nobody = "Nobody"
    if (name := hand.taps.name("Who has acted on it?", also=[nobody])) != nobody:
        hand.ask_action(name, without=["Calls", "Raises"])
    hand.lines.append("Dealer misses the burn")
