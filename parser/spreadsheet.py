"""Rows of a CSV file, as a site writes it or a spreadsheet saves it again."""

import csv
import re
from collections.abc import Collection, Iterator
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from _csv import Reader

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
    """Each row near the top, as each delimiter would part it."""
    for line, row in enumerate(text[:20_000].split("\n")[:_SEARCHED_LINES], 1):
        for delimiter in _DELIMITERS:
            names = [re.sub(r"[\s_-]+", "_", cell.strip(' "').lower()) for cell in row.split(delimiter)]
            yield Columns(delimiter, names, line)


def rows(text: str, columns: Columns) -> Iterator[tuple[int, list[str]]]:
    """Each row below the header that is not empty, with its first physical line.

    A row with a stray quote comes as one cell, and costs no other row.
    """
    lines = [line + "\n" for line in text.split("\n")]
    start = columns.line
    reader = _reader(lines[start:], columns)
    try:
        for cells in reader:
            end = columns.line + reader.line_num
            if end - start > _LONGEST_ROW:
                break
            if any(cells):
                yield start + 1, cells
            start = end
    except csv.Error:
        pass
    while start < len(lines):  # past a fault, each row is read by itself, so that no quote reaches far
        reader = _reader(lines[start : start + _LONGEST_ROW], columns)
        try:
            cells, length = next(reader), reader.line_num
        except csv.Error:
            cells, length = _cells_of_one_line(lines[start][:-1], columns), 1
        if any(cells):
            yield start + 1, cells
        start += length


def _reader(lines: list[str], columns: Columns) -> "Reader":
    return csv.reader(lines, delimiter=columns.delimiter, strict=True, skipinitialspace=True)


def _cells_of_one_line(line: str, columns: Columns) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=columns.delimiter, skipinitialspace=True))
    except csv.Error:
        return [line]
    return cells if len(cells) == len(columns.names) else [line]
