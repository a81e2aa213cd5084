"""Buttons and forms that write."""

import hashlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import streamlit as st

from dashboard.widgets import plain
from dashboard.writing.acts import Act, may
from dashboard.writing.clicks import Click, desk, pressed
from dashboard.writing.fields import Field
from dashboard.writing.outcomes import draw_button, show_outcome

_DEFAULTS = ("value", "index", "default", "options")


def button(label: str, act: Act, *, key: str, place: str | None = None, **options: Any) -> None:
    """`key` names what is acted on, never a row's position. Whoever may not do the act sees nothing."""
    if may(act):
        draw_button(st.button, label, Click(act, key, place, desk().drawn_at), key, **options)
        show_outcome(lambda click: click.key == key)


class Form:
    def __init__(self, key: str, place: str | None, live: bool) -> None:
        self._key = key
        self._place = place
        self._live = live
        self._desk = desk()
        self._fields: list[Field] = []
        self.prefix = f"{key}-{self._desk.accepted[key]}"  # new widgets forget what was typed in the old

    @property
    def changed(self) -> bool:
        return any(each.changed for each in self._fields)

    def field(
        self,
        widget: Callable[..., Any],
        label: str,
        *arguments: Any,
        name: str = "",
        read: Callable[[Any], Any] | None = None,
        required: bool = False,
        act: Act | None = None,
        **options: Any,
    ) -> Field:
        """Draws any of Streamlit's inputs. In a live form, `act` is done as soon as the input changes."""
        key = self._field_key(name or label, arguments, [options.get(each) for each in _DEFAULTS])
        is_new = key not in st.session_state
        if act:
            options |= {"on_change": pressed, "args": (self._desk, self._click(act, label))}
        # A column's own method draws in that column, and the error belongs there too.
        holder = getattr(widget, "__self__", None)
        in_column = holder is not None and holder is not getattr(st.text_input, "__self__", None)
        width = options.get("width", "content" if widget.__name__ in ("checkbox", "toggle") else "stretch")
        box = (holder if holder and in_column else st).container(width=width, gap="xsmall")
        with box:
            draw = getattr(st, widget.__name__) if in_column else widget
            typed = draw(label, *arguments, key=key, **options)
            if is_new or key not in self._desk.defaults:
                self._desk.defaults[key] = typed
            return self._add(Field(key, self._desk.defaults[key], typed, read, required))

    def table(
        self, label: str, rows: Sequence[Mapping[str, Any]], *, read: Callable[[Any], Any] | None = None, **options: Any
    ) -> Field:
        """An editable table, whose value is a list of rows. The label only names it."""
        key = self._field_key(label, rows)
        st.data_editor([dict(row) for row in rows], key=key, **options)
        field = Field(key, [dict(row) for row in rows], None, read, rows=rows)
        field.take(st.session_state[key])
        return self._add(field)

    def submit(self, label: str, act: Act, *, if_changed: bool = False, **options: Any) -> None:
        """With `if_changed`, a form in which nothing was changed goes straight to the act's `then`."""
        if not may(act):
            options["disabled"] = True
        widget = st.button if self._live else st.form_submit_button
        click = replace(self._click(act, label), if_changed=if_changed)
        draw_button(widget, label, click, f"{self.prefix}-{label}", **options)

    def _click(self, act: Act, label: str) -> Click:
        return Click(act, self._key, self._place, self._desk.drawn_at, label, self._fields)

    def _field_key(self, name: str, *defaults: object) -> str:
        """It changes with the defaults, or else a field would keep a value that is no longer the one to start from."""
        described = re.sub(r" at 0x\w+", "", repr((name, defaults)))
        return f"field-{self.prefix}-{hashlib.sha256(described.encode()).hexdigest()[:12]}"

    def _add(self, field: Field) -> Field:
        self._fields.append(field)
        outcome = self._desk.outcome
        if outcome and field.key in outcome.errors:
            with st.container(key=f"mistake-{field.key}"):
                st.markdown(f":red[{plain(outcome.errors[field.key])}]")
        return field


@contextmanager
def form(key: str, *, place: str | None = None, live: bool = False, border: bool = False) -> Iterator[Form]:
    """A `live` form draws the page again as each field changes, for a preview or for fields that depend on others."""
    made = Form(key, place, live)
    with st.container(border=border, key=f"form-{key}") if live else st.form(f"form-{made.prefix}", border=border):
        yield made
    show_outcome(lambda click: click.key == key)
