"""Each sheet of a workbook as the text that it was made from, with one line for each row."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from parser.errors import UnreadableError

LARGEST_WORKBOOK = 128 * 2**20  # unpacked
MOST_CELLS = 10_000_000  # up to a sheet's last row and column, empty ones included: all are held at once
_OLD_EXCEL = b"\xd0\xcf\x11\xe0"
_OLD_EXCEL_STREAMS = tuple(f"{name}\0".encode("utf-16-le") for name in ("Workbook", "Book"))
_OLD_SHEET_START = b"\x09\x08\x10\x00\x00\x06\x10\x00"
# The type and length of a record that holds a number, a short number or a text; then its row and its column.
_OLD_CELL = re.compile(rb"(?:\x03\x02\x0e|\x7e\x02\x0a|\xfd\x00\x0a)\x00(..)(.)\x00", re.DOTALL)
_OPEN_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"
_MOST_PARTS = 10_000
_CELL_ROW = re.compile(rb""" r=["'][A-Za-z]{0,7}([0-9]{1,10})["']""")
_CELL_COLUMN = re.compile(rb""" r=["']([A-Za-z]{1,7})[0-9]""")
_EMPTY_CELL_OR_ROW = re.compile(rb"<[^<>]*+(?<=/)>|<(?:\w+:)?row [^<>]*+>")  # formats alone take no memory
_TABLE_TAG = re.compile(rb"<table:(?:covered-)?table(|-row|-cell)(?=[\s/>])([^<>]*+)")
_REPEATS = re.compile(rb"""-repeated=["']([0-9]{1,20})""")
_SEARCHED_COLUMNS = 10
_SEARCHED_ROWS = 1_000
_SAVE_AS_CSV = "save each sheet as CSV"


def is_workbook(data: bytes) -> bool:
    """Whether this is an .xlsx, .xls or .ods file, whatever its name."""
    if data.startswith(_OLD_EXCEL):  # so do Word's documents and Outlook's messages
        return any(name in data for name in _OLD_EXCEL_STREAMS)
    if not data.startswith(b"PK\x03\x04") or data.count(b"PK\x01\x02") > _MOST_PARTS:
        return False
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            names = archive.namelist()
            if "mimetype" not in names:
                return "xl/workbook.xml" in names
            with archive.open("mimetype") as kind:
                return kind.read(len(_OPEN_SPREADSHEET)) == _OPEN_SPREADSHEET
    except Exception:  # `zipfile` and `zlib` have many errors, and list none
        return False


def unpacked_size(workbook: bytes) -> int:
    if workbook.startswith(_OLD_EXCEL):
        return len(workbook)
    return sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(workbook)).infolist())


def sheets(workbook: bytes, is_log: Callable[[str], bool]) -> dict[str, str]:
    """The text of each sheet that is not empty, by name. Raises `UnreadableError`."""
    if unpacked_size(workbook) > LARGEST_WORKBOOK:
        cause = f"this workbook holds more than {LARGEST_WORKBOOK // 2**20} MB"
        raise UnreadableError(cause, advice=_SAVE_AS_CSV)
    try:
        return {name: _as_text(rows, is_log) for name, rows in _cells(workbook).items() if any(map(any, rows))}
    except (UnreadableError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # a panic in the library is no `Exception`
        cause = "this workbook is damaged, or has a password"
        raise UnreadableError(cause, advice=f"open it and {_SAVE_AS_CSV}") from None


def _cells(workbook: bytes) -> dict[str, list[list[str]]]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum  # few nights need it

    if workbook.startswith(_OLD_EXCEL):
        _check_cells(sum(map(_span_in_old_excel, workbook.split(_OLD_SHEET_START)[1:])))
    else:
        _check_parts(workbook)
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    found = {}
    cells = 0
    for name in (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet):
        sheet = book.get_sheet_by_name(name, load_merged_cells=False)
        if sheet.end:
            cells += (sheet.end[0] + 1) * (sheet.end[1] + 1)
            _check_cells(cells)
            found[name] = [list(map(_written, row)) for row in sheet.to_python(skip_empty_area=False)]
    return found


def _check_parts(workbook: bytes) -> None:
    """One stray value in a far corner would have the library ask for more memory than there is, and end the program."""
    archive = zipfile.ZipFile(io.BytesIO(workbook))
    for part in archive.infolist():
        if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise zipfile.BadZipFile
        with archive.open(part) as stream:
            content = stream.read(part.file_size + 1)  # fails for a part that is larger than it claims
        if b"sheetData" in content:
            _check_cells(_span_in_excel(content))
        elif part.filename == "content.xml":
            _check_cells(_span_in_open_document(content))


def _span_in_excel(sheet: bytes) -> int:
    filled = _EMPTY_CELL_OR_ROW.sub(b"", sheet)
    rows = max(map(int, _CELL_ROW.findall(filled)), default=0)
    return rows * max(map(_column_number, set(_CELL_COLUMN.findall(filled))), default=0)


def _span_in_old_excel(sheet: bytes) -> int:
    """Of the typed values alone. The library would take a gigabyte to find the same."""
    height = width = 0
    for cell in _OLD_CELL.finditer(sheet):
        height = max(height, int.from_bytes(cell[1], "little") + 1)
        width = max(width, ord(cell[2]) + 1)
    return height * width


def _span_in_open_document(content: bytes) -> int:
    """It numbers nothing, but says how often a row or a cell repeats."""
    earlier = row = column = height = width = 0
    for tag in _TABLE_TAG.finditer(content):
        kind, attributes = tag.groups()
        times = int(repeats[1]) if (repeats := _REPEATS.search(attributes)) else 1
        if not kind:
            earlier += height * width
            row = height = width = 0
        elif kind == b"-row":
            row, column = row + times, 0
        else:
            column += times
            if b"value" in attributes:
                height, width = row, max(width, column)
    return earlier + height * width


def _column_number(letters: bytes) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + letter - ord("A") + 1
    return number


def _check_cells(count: int) -> None:
    if count > MOST_CELLS:
        cause = f"this workbook spans more than {MOST_CELLS:,} cells"
        raise UnreadableError(cause, advice=f"delete any stray cells far from the rest, or {_SAVE_AS_CSV}")


def _written(value: object) -> str:
    if isinstance(value, float):
        number = f"{Decimal(f'{value:.15g}'):f}"  # a spreadsheet keeps 15 digits; the rest is binary noise
        return f"{number}0" if number[-4:-3] == "." else number  # 1.234 could be taken for thousands
    if isinstance(value, datetime):  # kept as a fraction of a day, so it may fall just short of its millisecond
        return (value + timedelta(microseconds=500)).isoformat(timespec="milliseconds") + "Z"
    return re.sub(r"[\r\n]+", " ", str(value))


def _as_text(rows: Sequence[Sequence[str]], is_log: Callable[[str], bool]) -> str:
    """As CSV, unless whole lines of a file were pasted into one column."""
    filled = [column for column in zip(*rows, strict=True) if any(column)]
    for column in filled[:_SEARCHED_COLUMNS]:
        if len(filled) == 1 or is_log("\n".join(column[:_SEARCHED_ROWS])):
            return "\n".join(column) + "\n"
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
