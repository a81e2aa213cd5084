"""One payment on a line, with its button beside it even on a phone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import streamlit as st
from markupsafe import Markup

from auditor.league.people import Person
from auditor.league.results.model import FUND
from auditor.views.wording import count
from dashboard.widgets import joined, line, note, player_link
from dashboard.writing import Act, Question, button


def style() -> None:
    st.html(Path(__file__).with_name("money.css"))


def who(person: Person) -> object:
    return person.name if person.key == FUND.key else player_link(person.name, person.key)


@contextmanager
def row(key: str, *words: object, amount: str, detail: Sequence[object] = (), done: bool = False) -> Iterator[None]:
    """What is drawn inside goes at the end of the line."""
    figure = Markup('<b class="sum">{}</b>').format(amount)
    name = f"sum-{'done' if done else 'due'}-{key}"
    with st.container(horizontal=True, vertical_alignment="center", gap="small", key=name):
        with st.container(width="stretch"):
            line("✓" if done else "", *words, figure, note(joined(*detail, by=" · ")))
        yield


def mark_all(act: Act, payments: Sequence[str], key: str) -> None:
    """For a list of several. It shows them all before it records any."""

    def ask() -> Question:
        warning = act.ask() if callable(act.ask) else act.ask
        lines = [*payments, *(warning.lines if warning else ())]
        return Question(f"Have all {count(len(payments), 'payment')} been made?", lines, "Yes, all are paid")

    if len(payments) > 1:
        all_paid = Act(act.do, f"Recorded {count(len(payments), 'payment')}.", ask)
        button("Mark all as paid", all_paid, key=f"all-{key}-{payments}")
