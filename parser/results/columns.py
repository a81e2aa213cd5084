"""The rows of a sheet of players, by the meaning of its columns and without what people add around them."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, TypeVar

from parser.errors import BadValueError, UnreadableError
from parser.spreadsheet import Columns, candidate_headers, rows

_Value = TypeVar("_Value")
_UNIT_IN_HEADING = re.compile(r"\(.*\)|\[.*\]|_(?:in_)?(?:usd|eur|gbp|chf|cad|aud)$")
TOTAL = re.compile(r"(?:grand |sub-?)?(?:totals?|sum)(?::|\s.*)?", re.IGNORECASE)
_RULE = re.compile(r"[-=_:+ ]*|```\w*")
_KEPT_AS_TEXT = re.compile(r"'(.*[^'])|=\"(.*)\"")  # two ways to stop a spreadsheet from converting a cell


class Row(NamedTuple):
    line: int
    text: str
    cells: dict[str, str]  # by field

    def read(self, field: str, convert: Callable[[str], _Value]) -> _Value | None:
        """None for an empty cell."""
        cell = self.cells.get(field)
        if not cell:
            return None
        try:
            return convert(cell)
        except BadValueError as error:
            raise UnreadableError(f'{field} "{cell[:60]}" {error.cause}', self.line, advice=error.advice) from None


class Sheet(NamedTuple):
    columns: Columns
    positions: dict[str, list[int]]  # of each field's columns, the likeliest first

    def rows(self, text: str, key: str) -> Iterator[Row]:
        """The players' rows. A row of totals has nothing in its `key` column, which tells it from a player Total."""
        lines = text.split("\n")
        width = len(self.columns.names)
        for line, written in rows(text, self.columns):
            cells = [_plain(cell) for cell in written]
            filled = [cell for cell in cells if not _RULE.fullmatch(cell)]
            if not filled or list(map(_heading, cells)) == self.columns.names:
                continue
            cells += [""] * (width - len(cells))
            row = Row(line, lines[line - 1], {field: cells[at[0]] for field, at in self.positions.items()})
            if TOTAL.fullmatch(filled[0]) and row.cells.get(key, "") in ("", "-", filled[0]):
                continue
            if any(cells[width:]):
                advice = f'put quotes around any cell that holds a "{self.columns.delimiter}"'
                raise UnreadableError(f'"{row.text[:80]}" has more cells than the header', line, advice=advice)
            if len(written) == 1 and '"' in written[0] and self.columns.delimiter in written[0]:
                raise UnreadableError(
                    f"{row.text[:80]} has a quote that is not closed", line, advice="close or remove it"
                )
            if any(row.cells.values()):
                yield row


def find_sheet(text: str, headings: Mapping[str, str], is_enough: Callable[[set[str]], bool]) -> Sheet | None:
    """The first header with enough of the fields. `headings` lists each field's spellings, the likeliest first."""
    for columns in candidate_headers(text):
        if not 1 < len(columns.names) < 200:
            continue
        names = list(map(_heading, columns.names))
        positions = {
            field: found
            for field, spellings in headings.items()
            if (found := [at for spelling in spellings.split() for at, name in enumerate(names) if name == spelling])
        }
        if is_enough(set(positions)):
            return Sheet(columns._replace(names=names), positions)
    return None


def _heading(cell: str) -> str:
    """The letters that matter: "Prize (€)" is "prize", and "Buy-in" is "buyin"."""
    return re.sub(r"[\W_]", "", _UNIT_IN_HEADING.sub("", cell[:80].lower()))


def _plain(cell: str) -> str:
    cell = cell.replace("\n", " ").strip()
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2]).strip() if kept else cell
