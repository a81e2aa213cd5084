"""Rows of a CSV file, as a site writes it or a spreadsheet saves it again."""

import csv
import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple

_DELIMITERS = ",;\t|"
_SEARCHED_LINES = 30  # a title or a note may stand above the header
_LONGEST_ROW = 60  # physical lines


class Columns(NamedTuple):
    delimiter: str
    names: list[str]
    line: int


def find_columns(text: str, wanted: Collection[str], optional: Collection[str] = ()) -> Columns | None:
    """The first row near the top that names every `wanted` column, and one of the `optional` ones if any are given."""
    for columns in candidate_headers(text):
        names = columns.names
        if all(name in names for name in wanted) and (not optional or any(name in names for name in optional)):
            return columns
    return None


def candidate_headers(text: str) -> Iterator[Columns]:
    """Each row near the top, as each delimiter would split it."""
    for line, row in enumerate(text[:20_000].split("\n")[:_SEARCHED_LINES], 1):
        for delimiter in _DELIMITERS:
            names = [re.sub(r"[\s_-]+", "_", cell.strip(' "').lower()) for cell in _headings(row, delimiter)]
            yield Columns(delimiter, names, line)


def _headings(row: str, delimiter: str) -> list[str]:
    """A heading of the owner's own may hold the delimiter, in quotes. A whole row may be in quotes too."""
    with suppress(csv.Error):
        if '"' in row and len(cells := next(csv.reader([row], delimiter=delimiter, skipinitialspace=True))) > 1:
            return cells
    return row.split(delimiter)


def rows(text: str, columns: Columns) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header that is not empty, with its first physical line.

    Given the whole file, `csv` lets one open quote swallow the rows after it. So it is given a few lines at a time.
    """
    lines = [line + "\n" for line in text.split("\n")]
    start = columns.line
    while start < len(lines):
        first = start
        block = lines[first : first + _LONGEST_ROW]
        reader = csv.reader(block, delimiter=columns.delimiter, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(cells):
                    yield start + 1, cells
                start = first + reader.line_num
        except csv.Error:
            if start == first:  # otherwise the row may only run past the block, and starts the next one
                yield start + 1, _cells_of_faulty_row(lines[start].removesuffix("\n"), columns)
                start += 1


def _cells_of_faulty_row(line: str, columns: Columns) -> list[str]:
    """One cell, unless a lenient reading gives one for each column."""
    with suppress(csv.Error):
        cells = next(csv.reader([line], delimiter=columns.delimiter, skipinitialspace=True))
        if len(cells) == len(columns.names):
            return cells
    return [line]
