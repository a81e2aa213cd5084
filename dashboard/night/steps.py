"""Moving between a night's steps. Whatever was typed on the way is saved first, or the step is not left."""

from collections.abc import Collection
from dataclasses import replace
from datetime import date
from functools import partial
from typing import Any, NamedTuple

import streamlit as st

from auditor.views.night_progress import NightProgress, Step
from dashboard.widgets import plain
from dashboard.writing import Act, Form

PLACE = "night"  # where every act on this page says what it did
TITLES: dict[Step, str] = {
    "logs": "Logs",
    "questions": "Questions",
    "verdict": "Verdict",
    "share": "Post and share",
    "payments": "Payments",
}


class Unsaved(NamedTuple):
    """A live form on the page, and the act that saves it."""

    form: Form
    save: Act


def go(day: date | None, step: str | None, **query: str) -> None:
    """With no step, to the first open question, or else to the verdict."""
    st.query_params.from_dict({"night": str(day), **({"step": step} if step else {}), **query})


def step_button(
    label: str, day: date | None, step: str, unsaved: Unsaved | None = None, *, query: Any = (), **options: Any
) -> None:
    move = partial(go, day, step, **dict(query))
    if unsaved:
        unsaved.form.submit(label, replace(unsaved.save, then=move), if_changed=True, **options)
    else:
        st.button(label, on_click=move, **options)


def step_bar(night: NightProgress, current: str, unsaved: Unsaved | None, offered: Collection[str]) -> None:
    steps = {step: state for step, state in night.steps.items() if step in offered}
    for number, (step, (is_done, words)) in enumerate(steps.items(), 1):
        mark = ":green[✓]" if is_done else f"{number}\\."
        with st.container(key=f"step-{step}{'-current' if step == current else ''}"):
            label = f"**{mark} {TITLES[step]}** :small[{plain(words)}]"
            step_button(label, night.day, step, unsaved, width="stretch")
