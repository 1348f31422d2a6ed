"""Made-up files of different shapes, each near one of the reader's limits."""

import io
import zipfile

import numpy as np
import pandas as pd

_WORDS = np.array(["north", "south", "east", "west", "über", "harbour", "old town", "uphill"])


def numbers(rows=100_000, columns=34):
    return _csv(_measurements(rows, columns))


def wide():
    return numbers(14_000, 250)


def words():
    """Categories, an identifier and free text, with one character that takes four bytes."""
    luck, rows = np.random.RandomState(0), 100_000
    frame = pd.DataFrame(luck.choice(_WORDS, (rows, 24))).add_prefix("place ")
    frame.insert(0, "x0", luck.normal(size=rows).round(2))
    frame["comment"] = [" ".join(some) + ", then 🌲" for some in luck.choice(_WORDS, (rows, 12))]
    frame["name"] = [f"Visitor {n}" for n in range(rows)]
    frame["label"] = np.where(frame.x0 > luck.normal(size=rows), "up", "down")
    return _csv(frame)


def digits():
    """One digit a cell: the most values that a file of the largest size can hold."""
    frame = pd.DataFrame(np.random.RandomState(0).randint(10, size=(59_000, 250))).add_prefix("x")
    return _csv(frame.assign(x249=(frame.x1 + frame.x249) // 10))


def workbook():
    frame = _measurements(100_000, 26)
    with zipfile.ZipFile(saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in _WORKBOOK.items():
            archive.writestr(name, text)
        rows = enumerate([frame.columns, *frame.itertuples(index=False)], 1)
        sheet = "".join(_row(number, cells) for number, cells in rows)
        archive.writestr(
            "xl/worksheets/sheet1.xml", f"<worksheet><sheetData>{sheet}</sheetData></worksheet>"
        )
    return saved.getvalue()


SHAPES = {make.__name__: make for make in (numbers, wide, words, workbook, digits)}


def _measurements(rows, columns):
    luck = np.random.RandomState(rows)
    frame = pd.DataFrame(luck.normal(size=(rows, columns - 2)).round(4)).add_prefix("x")
    frame["group"] = luck.choice(list("abcdef"), rows)
    frame["label"] = np.where(frame.x0 + frame.x1 * frame.x2 > luck.normal(size=rows), "up", "down")
    return frame


def _csv(frame):
    return frame.to_csv(index=False).encode()


def _row(number, cells):
    written = (
        f'<c r="{chr(65 + at)}{number}" t="{"str" if isinstance(cell, str) else "n"}">'
        f"<v>{cell}</v></c>"
        for at, cell in enumerate(cells)
    )
    return f'<row r="{number}">{"".join(written)}</row>'


_OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
_RELATION = '<Relationships><Relationship Id="r" Type="{}/{}" Target="{}"/></Relationships>'
_WORKBOOK = {
    "_rels/.rels": _RELATION.format(_OFFICE, "officeDocument", "xl/workbook.xml"),
    "xl/_rels/workbook.xml.rels": _RELATION.format(_OFFICE, "worksheet", "worksheets/sheet1.xml"),
    "xl/workbook.xml": f'<workbook xmlns:r="{_OFFICE}"><sheets>'
    '<sheet name="Data" sheetId="1" r:id="r"/></sheets></workbook>',
}
