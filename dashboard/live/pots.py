"""How the pots are made, and who wins them."""

from dataclasses import replace

from auditor.engine.showdown import Share
from auditor.live.answer import Answer
from auditor.live.outcome import listed
from dashboard.live.answers import show_answer
from dashboard.live.brief import in_brief
from dashboard.live.hand import ROUNDS, STREETS, TappedHand, messages
from dashboard.live.notation import amount_word
from dashboard.live.taps import SEATS, Taps
from parser.money import format_money

_WHO_WINS = "Who wins?"
_EARLIER = "Add earlier bets"
_CALLED = "Someone called"
_BY_MOVES = "Some bet, then folded or bet on"
_NO_CARDS = "Just tap the best hand"
_HOLE_CARDS = {"Hold'em": 2, "Omaha": 4, "Omaha hi-lo": 4}


def ask(taps: Taps) -> None:
    hand = TappedHand(taps)
    name = taps.name("Who is all-in?", also=[_BY_MOVES])
    if name == _BY_MOVES:
        _move_by_move(hand)
        return
    all_ins = [_all_in(hand, name)]
    calls: list[str] = []
    earlier: list[str] = []
    while True:
        hand.lines[:] = [*earlier, *all_ins, *calls]
        also = [_CALLED]
        if len(hand.words) > 1:
            answer = hand.rule(_pots)
            also = [_WHO_WINS, *([] if earlier else [_EARLIER]), _CALLED]
        if len(hand.words) < len(SEATS):
            name = taps.name("Who else is all-in?", without=hand.words, also=also)
        else:
            name = taps.choose("", also[:-1])
        if name == _WHO_WINS:
            _who_wins(hand, answer)
            return
        if name == _EARLIER:
            earlier.append(_earlier_bets(hand))
        elif name == _CALLED:
            calls.append(f"{hand.word(taps.name('Who called the largest all-in?', without=hand.words))} calls")
        else:
            all_ins.append(_all_in(hand, name))


def _all_in(hand: TappedHand, name: str) -> str:
    return f"{hand.word(name)} goes all-in for {amount_word(hand.ask_amount(f'{name} is all-in for how much?'))}"


def _earlier_bets(hand: TappedHand) -> str:
    prompt = "How much was in the middle, from earlier rounds and from folded blinds and antes?"
    return f"The pot is {amount_word(hand.ask_amount(prompt))}"


def _move_by_move(hand: TappedHand) -> None:
    """A folded player's chips, and bets made after an all-in, can go into any of the pots."""
    taps = hand.taps
    hand.ask_stakes()
    first = taps.choose("When was the first all-in? Tap the betting from the start of that round.", ROUNDS)
    hand.lines.append(first)
    streets = list(STREETS)[ROUNDS.index(first) :]
    done = "Make the pots"
    while True:
        also = []
        if len(hand.words) > 1:
            is_round_over = bool(hand.acted) and hand.judge().status == "to deal"
            also = [done, *streets[:1]] if is_round_over else [done]
        name = hand.ask_who(also=also)
        if name == done:
            break
        if name in also:
            hand.deal(streets.pop(0))
        else:
            hand.ask_action(name)
    answer = hand.rule(_pots)
    if answer.pots and answer.status != "finished":
        is_counted = any(line.startswith("The pot is") for line in hand.lines)
        if taps.choose("", [_WHO_WINS] if is_counted else [_WHO_WINS, _EARLIER]) == _EARLIER:
            hand.lines.append(_earlier_bets(hand))
            answer = hand.rule(_pots)
            taps.choose("", [_WHO_WINS])
        _who_wins(hand, answer)


def _pots(answer: Answer) -> list[str]:
    if not any(pot.amount for pot in answer.pots):
        return ["The pots are made once the round of betting is over.", *messages(answer), answer.summary]
    lines = [line.replace(": undecided", "") for line in answer.pot_lines()]
    returned = len(answer.returned)
    lines = lines[returned:] + lines[:returned]  # the pots come first
    count = {1: "There is no side pot.", 2: "There is one side pot."}.get(len(answer.pots))
    headline = answer.headline if answer.status == "finished" else count
    return [headline or f"There are {len(answer.pots) - 1} side pots.", *lines, *messages(answer), *answer.notes]


def _by_best_hand(hand: TappedHand, answer: Answer) -> None:
    """Whoever wins a pot also wins each later one that they are in."""
    prompt = "Whose hand is the best of these? For a tie or a low hand, take back and go by the cards."
    names = {word: name for name, word in hand.words.items()}
    winner, shares = "", []
    for index, pot in enumerate(answer.pots):
        if winner not in pot.eligible:
            able = {names.get(word, word): word for word in pot.eligible}
            winner = hand.taps.pick(prompt, able, columns=3) if len(able) > 1 else pot.eligible[0]
        shares.append(Share(winner, pot.amount, index))
    won = replace(answer, shares=shares, status="finished")
    wins = [f"{name} wins {format_money(amount)}" for name, amount in won.winnings.items()]
    headline, *detail = in_brief(_pots(replace(won, headline=f"{listed(wins, 'and')}.")))
    show_answer(headline, detail, answer.words.cited)


def _who_wins(hand: TappedHand, answer: Answer) -> None:
    named = next((line for line in hand.lines if line.startswith("Game ")), "")
    games = [game for game in _HOLE_CARDS if not named or ("Omaha" in game) == ("Omaha" in named)]
    game = hand.taps.choose("To go by the cards, which game is it?", [*games, _NO_CARDS], marked=[_NO_CARDS])
    if game == _NO_CARDS:
        _by_best_hand(hand, answer)
        return
    if named:
        hand.lines[hand.lines.index(named)] += " hi-lo" if game == "Omaha hi-lo" else ""
    elif game != "Hold'em":
        hand.lines.insert(0, f"Game {game}")
    for street, count in STREETS.items():
        dealt = f"{street} {hand.ask_cards(f'The {street.lower()}.', count)}"
        if street in hand.lines:
            hand.lines[hand.lines.index(street)] = dealt
        else:
            hand.lines.append(dealt)
    for name, word in hand.words.items():
        if any(word in pot.eligible for pot in answer.pots):
            hand.add(name, f"shows {hand.ask_cards(f'What does {name} hold?', _HOLE_CARDS[game])}")
    hand.rule(_pots)
