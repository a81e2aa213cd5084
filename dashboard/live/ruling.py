"""Puts a hand's notation to the engine, and draws the answer. Its questions back become buttons."""

from collections.abc import Sequence

import streamlit as st

from auditor.live.answer import Answer, judge
from auditor.live.asking import QuestionBack
from auditor.live.passing_on import Case
from dashboard.live.answers import show_answer
from dashboard.live.keeping import offer
from dashboard.live.notation import amount_word, name_word
from dashboard.live.taps import Taps
from dashboard.widgets import bullets
from parser.money import format_money

_RULES_IN_VIEW = 2  # the latest; the rest are under the answer


def give_ruling(taps: Taps, text: str) -> None:
    """Draws the whole answer to a typed hand, and asks whatever the engine asks."""
    while True:
        answer = judge(text, taps.rules, "The hand")
        if answer.status != "asks":
            draw_ruling(taps, text, answer, [answer.words.headline, *answer.words.detail])
        if not answer.question:
            return
        text += f"\n{reply_to(taps, answer.question)}"


def reply_to(taps: Taps, question: QuestionBack) -> str:
    """The line to add to the hand."""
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


def draw_ruling(taps: Taps, text: str, answer: Answer, said: Sequence[str]) -> None:
    """`said` is a headline and the paragraphs under it."""
    if taps.is_latest:
        _draw(taps, text, answer, said)


def _draw(taps: Taps, text: str, answer: Answer, said: Sequence[str]) -> None:
    headline, *detail = said
    show_answer(headline, detail, list(dict.fromkeys(answer.words.cited))[-_RULES_IN_VIEW:])
    offer(answer.words, Case.of(text, taps.rules), replay=answer.has_replay)
    with st.container(key="live-in-full"), st.expander("The hand in full"):
        st.code(text, language=None, line_numbers=True, wrap_lines=True)
        bullets("Rulings", [f"Line {each.line}: {each.message} {each.cited}" for each in answer.rulings])
        bullets("Hands", [f"{player}, {hand}" for player, hand in answer.hands.items()])
        bullets("The play", [f"Line {line}: {action}" for line, action in answer.play])
        bullets("Stacks", [f"{player} {format_money(stack)}" for player, stack in answer.stacks.items()])
