"""Small made-up tables for the reader's tests."""

import io
import zipfile
from pathlib import Path

import pandas as pd

CASES, FIELD = (Path(__file__).parents[1] / "reading" / name for name in ("cases", "field"))
UNCOMPUTED = "a formula with no saved result"
CLEAN = """city,height,price,ok,label
Zürich,1.75,1234.5,true,yes
Köln,1.62,20500.25,false,no
Zürich,-1.8,310,true,no
Köln,,4000,false,yes
Málaga,1.91,75.5,true,yes
Köln,0.55,1200,false,no
"""


def workbook(**sheets):
    """The least that makes an .xlsx file. A sheet is a list of rows, or cells by address.

    An address such as A2:A4, given None, merges those cells.
    """
    numbered = list(enumerate(sheets, 1))
    names = "".join(f'<sheet name="{name}" sheetId="{n}" r:id="s{n}"/>' for n, name in numbered)
    relation = '<Relationship Id="s{0}" Type="{1}/worksheet" Target="worksheets/sheet{0}.xml"/>'
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    parts = {
        "_rels/.rels": f'<Relationships><Relationship Id="w" Type="{office}/officeDocument" '
        'Target="xl/workbook.xml"/></Relationships>',
        "xl/workbook.xml": f'<workbook xmlns:r="{office}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": "<Relationships>"
        + "".join(relation.format(n, office) for n, _ in numbered)
        + "</Relationships>",
    } | {f"xl/worksheets/sheet{n}.xml": _sheet(sheets[name]) for n, name in numbered}
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in parts.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED)
    return saved.getvalue()


def _sheet(cells):
    if isinstance(cells, list):
        rows = enumerate(cells, 1)
        cells = {f"{chr(65 + c)}{r}": cell for r, row in rows for c, cell in enumerate(row)}
    merges = "".join(f'<mergeCell ref="{at}"/>' for at in cells if ":" in at)
    kinds = {str: "str", int: "n", float: "n"}
    written = [
        f'<row><c r="{at}" t="{kinds.get(type(cell), "d")}"><v>{_text(cell)}</v></c></row>'
        if cell != UNCOMPUTED
        else f'<row><c r="{at}"><f>1+1</f><v/></c></row>'
        for at, cell in cells.items()
        if cell is not None
    ]
    merges = merges and f"<mergeCells>{merges}</mergeCells>"
    return f"<worksheet><sheetData>{''.join(written)}</sheetData>{merges}</worksheet>"


def _text(cell):
    return cell.isoformat() if hasattr(cell, "isoformat") else cell


def assert_same(table, other):
    assert table.task == other.task
    pd.testing.assert_frame_equal(table.X, other.X, check_exact=True, check_dtype=False)
    pd.testing.assert_series_equal(table.y, other.y, check_exact=True)


def noted(table, words):
    return any(words in note for note in table.notes)
