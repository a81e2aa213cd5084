"""The answer to a typed hand: the rulings, then who acts next or who wins each pot."""

from auditor.errors import FloorcallError
from auditor.live.asking import QuestionBack, Reply, UnsaidError
from auditor.live.dealing import street_due
from auditor.live.headlines import headline
from auditor.live.offering import may_raise, offer
from auditor.live.outcome import Answer
from auditor.live.playing import LiveHand
from auditor.live.rulings import house_rule
from auditor.live.settling import settle
from auditor.rules.model import Rules
from parser.live import LONGEST_LINE, MOST_LINES, TypingError, read_live

__all__ = ["Answer", "MistypedHandError", "judge"]

_MOST_GUESSES = 4  # questions in a row whose replies are tried, before one is simply put


class MistypedHandError(FloorcallError):
    """A typing mistake. `pointer` is its line, with a caret under the place."""

    def __init__(self, error: TypingError, file: str, text: str) -> None:
        super().__init__(error.cause, file=file, line=error.at.line)
        typed = text.split("\n")[error.at.line - 1][: LONGEST_LINE + 1].replace("\t", " ")
        self.pointer = f"  {typed}\n  {'^'.rjust(error.at.column)}"

    @property
    def message(self) -> str:
        return f"{super().message}\n{self.pointer}"


def judge(text: str, rules: Rules, file: str) -> Answer:
    """Plays a typed hand under the house's rules. Raises `MistypedHandError` for a typing mistake."""
    try:
        return _judge(text, rules, _MOST_GUESSES)
    except TypingError as error:
        raise MistypedHandError(error, file, text) from None


def _judge(text: str, rules: Rules, guesses: int) -> Answer:
    try:
        return _answer(LiveHand(read_live(text), rules))
    except UnsaidError as unsaid:
        question = unsaid.question
        is_worth_trying = guesses and not unsaid.always and text.count("\n") + 1 < MOST_LINES
    agreed = _whatever_the_reply(text, rules, question, guesses - 1) if is_worth_trying else None
    return agreed or Answer([], [], {}, "asks", headline=question.text, question=question)


def _whatever_the_reply(text: str, rules: Rules, question: QuestionBack, guesses: int) -> Answer | None:
    """The answer to which every reply leads, if there is one. A reply that cannot be played is ruled out."""
    answers: list[tuple[Reply, Answer]] = []
    mistakes = []
    for reply in question.replies:
        try:
            answers.append((reply, _judge(f"{text}\n{reply.line}", rules, guesses)))
        except TypingError as mistake:
            mistakes.append(mistake)
        if answers and _gist(answers[-1][1]) != _gist(answers[0][1]):
            return None
    if not answers:
        if mistakes[0].at.line > text.count("\n") + 1:
            return None
        raise mistakes[0]
    (reply, first), *others = answers
    if any((first.summary, first.rulings) != (other.summary, other.rulings) for _, other in others):
        first.notes.append(f'The details take it as "{reply.line}". The ruling does not depend on that.')
    return first


def _gist(answer: Answer) -> object:
    verdict = answer.headline.rpartition(": it is ")[2]  # without the retelling that comes before it
    return verdict, [each.code for each in answer.rulings], answer.pot_lines()


def _answer(hand: LiveHand) -> Answer:
    table = hand.table
    answer = Answer(table.rulings, table.play, {}, notes=table.notes)
    answer.moments, answer.variant = hand.moments, table.variant
    answer.button = hand.betting.players[-1].name if table.seated else ""
    behind = {player.name: player.stack for player in hand.betting.players}
    answer.stacks = {name: behind[name] for name in table.starting}
    if hand.unplayed:
        answer.unplayed_from = hand.unplayed[0].start.line
    player = hand.betting.to_act()
    asked = table.player(table.setup.asked) if table.setup.asked else None
    if table.void:
        answer.status = "void"
        answer.why_void = table.void
        answer.stacks = table.starting
    elif table.question:
        answer.status = "floor decides"
        answer.question = QuestionBack("What does the floor decide?", table.question.replies)
    elif table.setup.is_only_incidents or (table.is_split and not table.seated):
        answer.status = "ruled"
    elif player and street_due(table) != hand.betting.street:
        waiting = hand.betting.waiting
        if asked and asked in waiting and not hand.early:
            offer(answer, table, asked if not table.seated else player)
        elif table.seated or table.must_raise or len(waiting) == 1:
            offer(answer, table, table.must_raise or player)
        else:
            answer.status, answer.waiting = "to act", [each.name for each in waiting]
            replies = tuple(Reply(name, f"May {name} raise?") for name in answer.waiting)
            answer.question = QuestionBack("Who is next?", replies)
    else:
        settle(answer, table)
        if len(answer.pots) > 1:
            answer.basis.append(house_rule(table.rules, "pot.wrong-split"))
    is_order_in_doubt = hand.early.keys() - hand.bound
    is_open = not (table.void or table.question or is_order_in_doubt or answer.status == "ruled")
    answer.headline = may_raise(answer, hand, asked) if asked and is_open else headline(answer, hand)
    unknown = {each.name for each in table.unknown_stacks}
    answer.stacks = {name: stack for name, stack in answer.stacks.items() if name not in unknown}
    return answer
