"""The answer to a typed hand: the rulings, then who acts next or who wins each pot."""

import re

from auditor.engine.betting import Player
from auditor.errors import FloorcallError
from auditor.live.asking import QuestionBack, Reply, UnsaidError, blinds_unsaid
from auditor.live.dealing import street_due
from auditor.live.headlines import headline, in_reply
from auditor.live.offering import may_raise, offer
from auditor.live.outcome import Answer
from auditor.live.playing import LiveHand
from auditor.live.rulings import house_rule
from auditor.live.setting_up import ANYONE, NOMINAL_BLINDS, UNKNOWN_STACK
from auditor.live.settling import settle
from auditor.rules.model import Rules
from parser.live import LONGEST_LINE, MOST_LINES, TypingError, read_live

__all__ = ["Answer", "MistypedHandError", "judge"]

_MOST_GUESSES = 4  # questions in a row whose replies are tried, before one is simply put
_SUM = re.compile(r" \(([^()]* more, where [^()]*)\)")  # behind a barred raise; it may differ where the ruling does not
# Rulings that go by the size of a bet, or by whether there is one.
_SIZED = ("wrong-size", "not-reopened", "wrong-word", "binding-words")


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
    sums = {each.label: found[1] for each, answer in answers if (found := _SUM.search(answer.headline))}
    if len(set(sums.values())) > 1:
        first.headline = _SUM.sub("", first.headline)
        first.notes += [f"{label}, the all-in is {figures}." for label, figures in sums.items()]
    if any((first.summary, first.rulings) != (other.summary, other.rulings) for _, other in others):
        first.notes.append(f'The details take it as "{reply.line}". The ruling does not depend on that.')
    return first


def _gist(answer: Answer) -> object:
    verdict = answer.headline.rpartition(": it is ")[2]  # without the retelling that comes before it
    return _SUM.sub("", verdict), [each.code for each in answer.rulings], answer.pot_lines()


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
    asked = _asked_about(hand)
    is_rule_alone = _is_rule_alone(hand)
    if table.void:
        answer.status = "void"
        answer.why_void = table.void
        answer.stacks = table.starting
    elif table.question:
        answer.status = "floor decides"
        answer.question = QuestionBack("What does the floor decide?", table.question.replies)
    elif is_rule_alone or (table.is_split and not table.seated):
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
    if (question := table.setup.question) and not asked and is_open:
        answer.headline = in_reply(question, answer, hand)
    elif question and not is_open and not question.has("RULING"):
        answer.notes.append("This ruling comes before the question. Ask it again after the play that follows.")
    for each in table.setup.passed_over:
        answer.notes.append(f"The question on line {each.start.line} is not answered: type it alone, after the play.")
    typed = [name for name in answer.stacks if table.setup.stack_of(name) != UNKNOWN_STACK]
    answer.stacks = {name: answer.stacks[name] for name in typed}
    if is_rule_alone and not table.setup.is_only_incidents:
        answer.stacks, answer.moments = {}, []
    return answer


def _asked_about(hand: LiveHand) -> Player | None:
    """The player whose choices a question asks for."""
    table, question = hand.table, hand.table.setup.asked
    if question and question.has("NAME"):
        return table.player(question)
    if not question:
        return None
    return next((each for each in hand.betting.players if each.name == ANYONE), hand.betting.to_act())


def _is_rule_alone(hand: LiveHand) -> bool:
    """Whether the answer is a ruling that no size affects. Asks for the blinds if the answer depends on them."""
    table, setup = hand.table, hand.table.setup
    if setup.blinds or setup.is_only_incidents:
        return setup.is_only_incidents
    is_sized = any(each.code in _SIZED for each in table.rulings)
    has_slip = any(each.code not in (*_SIZED, "mucked-hand") for each in table.rulings)
    if setup.is_only_all_ins() and not (has_slip and hand.betting.to_act()):
        is_blind_lost = not table.first_street and any(
            each.folded and (each in setup.players[:2] or each.wagered in NOMINAL_BLINDS) for each in setup.players
        )
        if table.seated and (is_sized or is_blind_lost or "table_ante" in setup.given):
            raise blinds_unsaid()
        if table.seated and any(said.has("CALL") for each in setup.play for said in (each, *each.moves)):
            table.notes.append("No blinds were typed, so each bet that was called is taken to cover the big blind.")
        return False
    if is_sized or setup.asked or not has_slip:
        raise blinds_unsaid()
    if any(move.amounts for turn in setup.turns for move in turn.moves):
        table.notes.append('The bets are not checked against the blinds: for that, add "Blinds" and both amounts.')
    return True
