"""An answer in one sentence."""

from auditor.live.outcome import Answer, listed, sentences
from auditor.live.playing import LiveHand
from auditor.live.rulings import Ruling
from parser.live import Statement
from parser.money import format_money

# Rulings that are the answer, whatever else they lead to.
_HEADLINES = (
    "clock",
    "absent-player",
    "touched-deck",
    "dropped-card",
    "card-off-table",
    "foreign-card",
    "wrong-count",
    "short-button",
    "shown-hand",
    "replaced-card",
    "skipped-player",
    "missed-burn",
    "pot.wrong-split",
    "pot.odd-chip",
)


def headline(answer: Answer, hand: LiveHand) -> str:
    """The ruling on the last thing typed, or else the winners, the pots or the next to act."""
    if answer.status == "void":
        return sentences(answer.why_void)[0]
    if answer.status == "floor decides":
        return f"The floor decides: {_after_colon(sentences(answer.rulings[-1].message)[0], hand)}"
    latest = answer.rulings[hand.earlier_rulings :]
    if leading := [each for each in latest if each.code in _HEADLINES or answer.status == "ruled"]:
        return _in_one_sentence(leading[-1], hand)
    if answer.status == "finished":
        wins = [f"{name} wins {format_money(amount)}" for name, amount in answer.winnings.items()]
        if not wins:
            return f"{hand.betting.live[0].name} is the last player left of those named."
        return f"{listed(wins, 'and')}."
    is_side_pots = len(answer.pots) > 1
    if hand.early:
        since = min(turn.start.line for turn in hand.early.values())
        latest = [each for each in answer.rulings if each.line >= since]
    elif answer.status == "ruled" or not (hand.table.seated or is_side_pots):
        latest = answer.rulings  # the lines were typed for the sake of whatever went wrong in them
    if latest:
        outcomes = [each for each in latest[1:] if _is_outcome(each, hand)]
        return _in_one_sentence((latest[:1] + outcomes)[-1], hand)
    return _pots(answer) if is_side_pots else sentences(answer.summary)[0]


def in_reply(question: Statement, answer: Answer, hand: LiveHand) -> str:
    """The headline for a question about the hand as a whole."""
    stands = _after_colon(sentences(answer.summary)[0], hand) if answer.summary else ""
    if question.has("WINNER") and answer.status != "finished":
        if answer.status == "to deal":
            answer.notes.append('For the winners, add the board and the hands, such as "Ana shows Ah Kd".')
        return f"No winner can be named yet: {stands}"
    if question.has("POTS") and answer.status != "finished":
        return _pots(answer) if answer.pots else f"The pots are made when the round is over: {stands}"
    if question.has("NEXT") and answer.summary:
        return sentences(answer.summary)[0]
    if question.has("RULING") and answer.rulings and answer.headline in answer.summary:
        return _in_one_sentence(answer.rulings[-1], hand)
    if question.has("RULING") and not answer.rulings:
        named = f"{hand.table.player(question).name}: " if question.has("NAME") else ""
        moves = [action for _, action in answer.play if ": " in action and action.startswith(named)]
        last = moves[-1].replace(": ", "'s move is ") + "." if moves else stands
        return f"Nothing typed breaks a rule: {last}"
    return answer.headline


def _is_outcome(ruling: Ruling, hand: LiveHand) -> bool:
    """Whether it says what a move counts as, or what became of an early one."""
    return sentences(ruling.message)[-1].startswith("It is ") or (ruling.code == "out-of-turn" and not hand.early)


def _pots(answer: Answer) -> str:
    main, *sides = (f"{format_money(pot.amount)} ({', '.join(pot.eligible)})" for pot in answer.pots)
    if not sides:
        return f"The pot is {main}."
    side_pots = "the side pots are" if len(sides) > 1 else "the side pot is"
    return f"The main pot is {main}, and {side_pots} {listed(sides, 'and')}."


def _in_one_sentence(ruling: Ruling, hand: LiveHand) -> str:
    first, *rest = sentences(ruling.message)
    return f"{first.removesuffix('.')}: {_after_colon(rest[0], hand)}" if rest else first


def _after_colon(sentence: str, hand: LiveHand) -> str:
    is_name = sentence.split()[0].removesuffix("'s") in hand.table.starting
    return sentence if is_name else sentence[0].lower() + sentence[1:]
