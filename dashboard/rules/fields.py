"""An input for each setting of the rules, chosen by the setting's type."""

from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from functools import partial
from typing import Any, get_args

import streamlit as st

from auditor.errors import FloorcallError
from auditor.league.user_input import read_money, read_numbers
from auditor.rules.explaining import choices, in_words, is_amount, meanings, title_of
from auditor.rules.levels import read_levels
from auditor.rules.model import Level, Rules
from auditor.settings_file import Settings, validated
from dashboard.widgets import plain
from dashboard.writing import Form
from parser.money import exact

_SPELLINGS = {"holdem": "hold'em", "omaha": "Omaha", "pineapple": "Pineapple", "-hilo": " hi-lo", "ppt": "PPT"}
Cells = Mapping[str, Any]
Reading = Callable[[], Any]  # gives the value that is on screen, or raises `FieldError`


def worded(setting: str, value: Any) -> str:
    words = in_words(setting, value)
    for written, spelt in _SPELLINGS.items():
        words = words.replace(written, spelt)
    return words


def is_table(setting: str) -> bool:
    return _row_type(setting) is not None


def _row_type(setting: str) -> type[Settings] | None:
    held = next(iter(get_args(Rules.model_fields[setting].annotation)), None)
    return held if isinstance(held, type) and issubclass(held, Settings) else None


def ask_setting(form: Form, setting: str, value: Any) -> Reading:
    label, valid = title_of(setting), choices(setting)
    if row_type := _row_type(setting):
        st.markdown(f"**{plain(label)}**")
        st.caption(plain(meanings()[setting]))
        if row_type is Level:
            return _ask_levels(form, setting, value)
        return _ask_rows(form, setting, row_type, value)

    def words(choice: Any) -> str:
        text = worded(setting, choice)
        return text[0].upper() + text[1:]

    if isinstance(value, tuple):
        field = form.field(
            st.multiselect, label, valid, default=value, format_func=words, read=tuple, placeholder="None chosen"
        )
    elif valid or isinstance(value, bool):
        options: list[Any] = valid or [True, False]
        field = form.field(st.selectbox, label, options, index=options.index(value), format_func=words)
    else:
        field = form.field(st.text_input, label, in_words(setting, value), read=partial(_read_figure, setting))
    st.caption(plain(meanings()[setting]))
    return lambda: field.value


def _read_figure(setting: str, text: str) -> int | Decimal:
    label = title_of(setting)
    if is_amount(setting):
        return read_money(text.strip() or "0", label)
    numbers = read_numbers(text.strip() or "0", label)
    is_whole = Rules.model_fields[setting].annotation is int
    most = next(limit.le for limit in Rules.model_fields[setting].metadata if hasattr(limit, "le"))
    if len(numbers) != 1 or not 0 <= numbers[0] <= most or numbers[0] != round(numbers[0], 0 if is_whole else 4):
        raise FloorcallError(f"Give one {'whole ' if is_whole else ''}number, from 0 to {most:,}.")
    return int(numbers[0]) if is_whole else numbers[0]


def _ask_levels(form: Form, setting: str, levels: tuple[Level, ...]) -> Reading:
    """Whatever is typed in the box fills the table, where it can be changed further."""
    table_column, text_column = st.columns([3, 2])
    with text_column:
        text = form.field(
            st.text_area,
            f"Or type the {title_of(setting).lower()}",
            placeholder="10/20 for 5 minutes\n20/40 for 5 minutes\nbreak for 10 minutes",
            read=read_levels,
        )
    try:
        typed = read_levels(text.typed)
    except FloorcallError:
        typed = ()
    with table_column:
        table = _ask_rows(form, setting, Level, typed or levels)
        st.caption("A row with minutes and no blinds is a break.")

    def value() -> Any:
        # A click can come with the text, before the table has been filled from it.
        return table() if text.value == typed else text.value or levels

    return value


def _ask_rows(form: Form, setting: str, row_type: type[Settings], rows: Sequence[Settings]) -> Reading:
    """Figures are typed as text, since a number cell would give a float. An empty row is passed over."""
    columns = {
        name: (st.column_config.CheckboxColumn if field.annotation is bool else st.column_config.TextColumn)(
            field.title or name.replace("_", " ").capitalize()
        )
        for name, field in row_type.model_fields.items()
    }

    def read(table: Sequence[Cells]) -> tuple[Settings, ...]:
        filled = ((number, cells) for number, cells in enumerate(table, 1) if any(cells.values()))
        return tuple(_read_row(row_type, cells, f"Row {number}") for number, cells in filled)

    field = form.table(
        setting,
        [_cells(row) for row in rows or [row_type()]],
        read=read,
        column_config=columns,
        column_order=sorted(columns, key=lambda name: name == "minutes"),
        num_rows="dynamic",
        hide_index=True,
    )
    return lambda: field.value if field.changed else tuple(rows)


def _cells(row: Settings) -> Cells:
    return {name: term if isinstance(term, bool) else in_words(name, term) if term else "" for name, term in row}


def _read_row(row_type: type[Settings], cells: Cells, where: str) -> Settings:
    values: dict[str, Any] = {}
    for name, cell in cells.items():
        if not isinstance(cell, str):
            values[name] = bool(cell) if row_type.model_fields[name].annotation is bool else 0
        elif is_amount(name):
            values[name] = exact(read_money(cell.strip() or "0", where))
        elif not cell.strip() or (cell.strip().isdecimal() and len(cell.strip()) <= 4):
            values[name] = int(cell.strip() or 0)
        else:
            raise FloorcallError(f'{where}: "{cell}" is not a whole number below 10,000.')
    row = validated(row_type, values)
    if isinstance(row, Level) and row.small_blind > row.big_blind:
        raise FloorcallError(f"{where}: the big blind must be at least the small blind. A break has neither.")
    return row
