"""Puts a hand's notation to the engine, and draws the answer. Its questions back become buttons."""

from collections.abc import Sequence

import streamlit as st

from auditor.live.answer import Answer, judge
from auditor.live.asking import QuestionBack
from auditor.live.passing_on import Case
from dashboard.live.answers import show_answer
from dashboard.live.brief import in_brief
from dashboard.live.keeping import offer
from dashboard.live.notation import amount_word, name_word
from dashboard.live.taps import Taps
from dashboard.widgets import bullets
from parser.money import format_money

_RULES_IN_VIEW = 2  # the latest; the rest are under the answer


def settled(taps: Taps, text: str) -> tuple[str, Answer]:
    """The hand with the replies to whatever the engine had to ask, and its answer."""
    while (answer := judge(text, taps.rules, "The hand")).question:
        if answer.status == "to act" and taps.story:
            break  # a tapped question asks for the next player itself
        if answer.status != "asks":
            is_the_floors = answer.status == "floor decides" and taps.story
            draw_ruling(taps, text, answer, [answer.rulings[-1].message] if is_the_floors else ())
        text += f"\n{_reply(taps, answer.question)}"
    return text, answer


def give_ruling(taps: Taps, text: str) -> None:
    draw_ruling(taps, *settled(taps, text))


def _reply(taps: Taps, question: QuestionBack) -> str:
    reply, prompt = question.replies[0], f"{question.text} {question.replies[0].label}."
    if len(question.replies) > 1 or not reply.needs:
        reply = taps.pick(question.text, {each.label: each for each in question.replies})
        prompt = f"{reply.line}…"
    match reply.needs:
        case "amount":
            words = [amount_word(taps.amount(prompt))]
        case "blinds":
            words = [amount_word(blind) for blind in taps.blinds()]
        case "names":
            words = [name_word(name) for name in taps.names(prompt)]
        case "":
            words = []
    return " ".join([reply.line, *words])


def draw_ruling(taps: Taps, text: str, answer: Answer, said: Sequence[str] = ()) -> None:
    """`said` is the part of the answer that the question was after. By default it is all of it."""
    if taps.is_latest:
        said = said or [answer.headline, *(each.message for each in answer.rulings), *answer.detail]
        _draw(taps, text, answer, in_brief(said, is_tapped=bool(taps.story)))


def _draw(taps: Taps, text: str, answer: Answer, brief: list[str]) -> None:
    headline, *detail = brief
    show_answer(headline, detail, [each.cited for each in answer.rulings[-_RULES_IN_VIEW:]])
    offer(answer.words, Case.of(text, taps.rules), replay=answer.has_replay)
    with st.expander("The hand in full"):
        st.code(text, language=None, line_numbers=True, wrap_lines=True)
        bullets("Rulings", [f"Line {each.line}: {each.message} {each.cited}" for each in answer.rulings])
        bullets("Hands", [f"{player}, {hand}" for player, hand in answer.hands.items()])
        bullets("The play", [f"Line {line}: {action}" for line, action in answer.play])
        bullets("Stacks", [f"{player} {format_money(stack)}" for player, stack in answer.stacks.items()])
