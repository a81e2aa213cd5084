"""The stored files, and taking out one that was added by mistake."""

from collections.abc import Sequence
from functools import partial

import streamlit as st

from auditor.errors import FloorcallError
from auditor.intake.stored_files import Kept, put_back, take_out
from auditor.store.database import database_path
from auditor.views.leaving import ListedFile, listed_files, without_files
from auditor.views.wording import count, file_name
from dashboard import writing
from dashboard.session import query
from dashboard.widgets import joined, line, night_link, note
from dashboard.writing import Act, Done, Question

_SHOWN = 20
_NIGHTS_LINKED = 3
_listed = query(listed_files)
_without = query(without_files)


def edit_files() -> None:
    writing.outcome("files")
    files = _listed()
    if not files:
        st.write("No file has been added yet.")
        return
    st.caption("What you decided about a file's games is kept when it is removed, and holds again if it comes back.")
    if len(files) > _SHOWN:
        wanted = st.text_input("Find a file", placeholder="Its name, or a night such as 2025-03", width=340).casefold()
        files = [file for file in files if wanted in " ".join(map(str, [file.name, *file.nights])).casefold()]
        st.caption(f"The latest {_SHOWN} of {len(files)}." if files[_SHOWN:] else f"Found {count(len(files), 'file')}.")
    for file in files[:_SHOWN]:
        _show(file)


def _show(file: ListedFile) -> None:
    name = file_name(file.name)
    nights = [night_link(f"{day:%d %b %Y}", day) for day in file.nights[:_NIGHTS_LINKED]]
    if more := file.nights[_NIGHTS_LINKED:]:
        nights.append(joined(f"and {count(len(more), 'more night')}"))
    kind = "A log" if file.is_log else "Results"
    about = joined(kind, *(nights or [joined("of no night")]), f"added {file.added:%d %b %Y}", by=" · ")
    with st.container(horizontal=True, vertical_alignment="center", border=True):
        line(name, note(about))
        act = Act(partial(_remove, file), ask=lambda: Question(f"Remove {name}?", _without((file.source,))), alone=True)
        writing.button("Remove", act, key=f"remove-{file.source}", place="files")


def _remove(file: ListedFile) -> Done:
    name = file_name(file.name)
    copies = take_out(database_path(), [file.source])
    if not copies:
        raise FloorcallError(f"{name} has been removed already.")
    said = f"Removed {name}."
    return Done(said, undo=Act(partial(_put_back, name, copies), alone=True), record=said)


def _put_back(name: str, copies: Sequence[Kept]) -> Done:
    put_back(database_path(), copies)
    return Done(f"{name} is back.", undo=False, record=f"Put {name} back.")
