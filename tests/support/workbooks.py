"""Writes the smallest .xlsx and .ods files that hold some rows. The .xls format is too intricate, so one is kept."""

import io
import zipfile
from datetime import datetime, timedelta
from pathlib import Path
from xml.sax.saxutils import escape

OLD_EXCEL = Path(__file__).with_name("results.xls").read_bytes()
_RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_STYLES = '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="22"/></cellXfs></styleSheet>'


def zipped(parts):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return data.getvalue()


def _excel_cell(place, value):
    if isinstance(value, datetime):
        return f'<c r="{place}" s="1"><v>{(value - datetime(1899, 12, 30)) / timedelta(days=1)}</v></c>'
    if isinstance(value, str):
        return f'<c r="{place}" t="inlineStr"><is><t>{escape(value)}</t></is></c>' if value else f'<c r="{place}"/>'
    return f'<c r="{place}"><v>{value}</v></c>'


def xlsx(stray="", **sheets):
    """`stray` names a cell that has a value too."""
    parts = {"xl/styles.xml": _STYLES}
    listed = related = ""
    for number, (name, rows) in enumerate(sheets.items(), 1):
        body = ""
        for at, row in enumerate(rows, 1):
            cells = "".join(_excel_cell(f"{chr(ord('A') + column)}{at}", value) for column, value in enumerate(row))
            body += f'<row r="{at}">{cells}</row>'
        body += f"<row>{_excel_cell(stray, 1)}</row>" if stray else ""
        parts[f"xl/worksheets/{number}.xml"] = f"<worksheet><sheetData>{body}</sheetData></worksheet>"
        listed += f'<sheet name="{name}" sheetId="{number}" r:id="r{number}"/>'
        related += f'<Relationship Id="r{number}" Type="{_RELATIONS}/worksheet" Target="worksheets/{number}.xml"/>'
    parts["xl/workbook.xml"] = f'<workbook xmlns:r="{_RELATIONS}"><sheets>{listed}</sheets></workbook>'
    parts["xl/_rels/workbook.xml.rels"] = f"<Relationships>{related}</Relationships>"
    book = f'<Relationship Id="r" Type="{_RELATIONS}/officeDocument" Target="xl/workbook.xml"/>'
    return zipped(parts | {"_rels/.rels": f"<Relationships>{book}</Relationships>"})


def _open_cell(value, times):
    start = f'<table:table-cell table:number-columns-repeated="{times}"'
    if isinstance(value, datetime):
        return f'{start} office:value-type="date" office:date-value="{value.isoformat()}"/>'
    if not isinstance(value, str):
        return f'{start} office:value-type="float" office:value="{value}"/>'
    text = f"<text:p>{escape(value)}</text:p></table:table-cell>"
    return f'{start} office:value-type="string">{text}' if value else f"{start}/>"


def ods(times=1, **sheets):
    """Each row and each cell repeats so many `times`."""
    body = ""
    for name, rows in sheets.items():
        body += f'<table:table table:name="{name}">'
        for row in rows:
            cells = "".join(_open_cell(value, times) for value in row or [""])
            body += f'<table:table-row table:number-rows-repeated="{times}">{cells}</table:table-row>'
        body += "</table:table>"
    return zipped(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": "<manifest:manifest/>",
            "content.xml": f"<office:document-content>{body}</office:document-content>",
        }
    )
