"""Files that take a while to make, and so are made first and downloaded after."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import streamlit as st

from dashboard.widgets import plain
from dashboard.writing import Act, Done, Form


class Download(NamedTuple):
    name: str
    data: bytes
    notes: Sequence[str] = ()


def submit_to_make(form: Form, label: str, make: Callable[[], Download], key: str) -> None:
    made: list[Download] = []

    def do() -> Done:
        made.append(make())
        return Done(" ".join([f"{made[-1].name} is ready to download.", *made[-1].notes]), undo=False)

    form.submit(label, Act(do, alone=True, then=lambda: st.session_state.update({f"made-{key}": made[-1]})))


def offer_download(key: str) -> None:
    """Only beside the word that it is ready, so that a file made before some later change is never offered."""
    if download := st.session_state.pop(f"made-{key}", None):
        label = plain(f"Download {download.name}")
        st.download_button(label, download.data, download.name, "application/zip", type="primary", on_click="ignore")
