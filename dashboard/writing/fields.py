"""One input of a form: what was drawn in it, what was typed, and what that means."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from auditor.errors import FloorcallError


@dataclass(eq=False)
class Field:
    key: str
    drawn: Any
    typed: Any
    read: Callable[[Any], Any] | None = None
    required: bool = False
    rows: Sequence[Mapping[str, Any]] | None = None  # of a table

    @property
    def changed(self) -> bool:
        return bool(self.typed != self.drawn)

    @property
    def value(self) -> Any:
        """Raises `FieldError` if what was typed cannot be read."""
        if self.required and (self.typed.strip() if isinstance(self.typed, str) else self.typed) in (None, "", []):
            raise FieldError(self, "Fill this in." if isinstance(self.typed, str) else "Choose this first.")
        try:
            return self.read(self.typed) if self.read else self.typed
        except FloorcallError as error:
            raise FieldError(self, error.reason) from None

    def take(self, state: Any) -> None:
        """Takes what the browser sent with the click. For a table, that is a list of edits."""
        if self.rows is None:
            self.typed = state
            return
        edits = {int(index): cells for index, cells in state["edited_rows"].items()}
        kept = [
            {**row, **edits.get(index, {})} for index, row in enumerate(self.rows) if index not in state["deleted_rows"]
        ]
        blank = dict.fromkeys(self.rows[0] if self.rows else ())
        self.typed = kept + [blank | row for row in state["added_rows"]]


class FieldError(FloorcallError):
    """Is shown beside its field."""

    def __init__(self, field: Field, cause: str) -> None:
        super().__init__(cause)
        self.field = field
