"""Workbooks as the usual libraries write them."""

import io
import zipfile

import pytest
import xlsxwriter
import xlwt
from support.making import noted, workbook

from forest_walk import read_table
from forest_walk.visits.own.carrying import lesson_file, read_lesson
from forest_walk.visits.own.draft import Draft

ROWS = [["hours", "salary", "result"], *([n * 7 % 11, 51_000 + n, "ab"[n % 2]] for n in range(8))]
SECRETS = [["a", "b", "secret"], *ROWS[1:]]


def xlsx(fill):
    with xlsxwriter.Workbook(saved := io.BytesIO()) as book:
        fill(book, book.add_worksheet("First"))
    return saved.getvalue()


def put(sheet, rows):
    for at, row in enumerate(rows):
        for column, cell in enumerate(row):
            sheet.write(at, column, cell)


def hiding_xlsx():
    def fill(book, first):
        put(first, SECRETS)
        put(seen := book.add_worksheet("Seen"), ROWS)
        seen.activate()
        first.hide()
        seen.set_column(1, 1, None, None, {"hidden": True})
        seen.set_row(3, None, None, {"hidden": True})

    return xlsx(fill)


def hiding_xls():
    book = xlwt.Workbook()
    put(first := book.add_sheet("First"), SECRETS)
    put(seen := book.add_sheet("Seen"), ROWS)
    first.visibility = seen.col(1).hidden = seen.row(3).hidden = 1
    book.save(saved := io.BytesIO())
    return saved.getvalue()


def hiding_ods():
    """Written out, since no library that writes .ods and can hide a row comes as a wheel."""
    cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
    sheet = "".join(
        f'<table:table-column table:visibility="{seen}"/>'
        for seen in ("visible", "collapse", "visible")
    ) + "".join(
        f'<table:table-row table:visibility="{"collapse" if at == 3 else "visible"}">'
        f"{''.join(map(cell.format, cells))}</table:table-row>"
        for at, cells in enumerate(ROWS)
    )
    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text", "manifest")
    )
    with zipfile.ZipFile(saved := io.BytesIO(), "w") as book:
        book.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        book.writestr("META-INF/manifest.xml", f"<manifest:manifest {names}/>")
        book.writestr(
            "content.xml",
            f"<office:document-content {names}><office:body><office:spreadsheet>"
            f'<table:table table:name="Seen">{sheet}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return saved.getvalue()


@pytest.mark.parametrize("make", [hiding_xlsx, hiding_xls, hiding_ods])
def test_what_the_owner_hid_stays_out_unless_asked_for(make):
    table = read_table(make())
    assert (list(table.X), table.target, len(table)) == (["hours"], "result", 7)
    assert noted(table, "Left out 1 hidden row and 1 hidden column (B).")
    assert "5100" not in lesson_file("?", Draft.of_file(make(), "pay").table)
    assert read_table(make(), hidden=True).X.shape == (8, 2)


def test_a_hidden_sheet_can_be_named():
    assert read_table(hiding_xlsx(), sheet="First", target=-1).target == "secret"


def test_zeros_that_stand_for_formulas_are_not_numbers():
    def fill(book, sheet):
        put(sheet, [[*row, f"=A{at}*2" if at > 1 else "twice"] for at, row in enumerate(ROWS, 1)])

    table = read_table(xlsx(fill))
    assert "twice" not in table.X
    assert noted(table, "Formulas in column D have no saved results")


def test_lengths_of_time_past_a_day_are_hours():
    def fill(book, sheet):
        put(sheet, ROWS)
        for row in range(1, 9):
            sheet.write(row, 1, row * 7.5 / 24, book.add_format({"num_format": "[h]:mm"}))

    assert read_table(xlsx(fill)).X["salary"].tolist() == [row * 7.5 for row in range(1, 9)]


def test_a_space_in_the_last_row_is_no_row():
    def fill(book, sheet):
        put(sheet, ROWS)
        sheet.write("A1048576", " ")

    assert len(read_table(xlsx(fill))) == 8


def test_one_long_note_in_every_row_is_refused_before_it_is_unpacked():
    def fill(book, sheet):
        put(sheet, [[n, "note " * 6000, n % 2] for n in range(3000)])

    with pytest.raises(ValueError, match="more than 60 million characters"):
        read_table(xlsx(fill))


def test_one_far_cell_is_refused_by_its_place():
    with pytest.raises(ValueError, match="reaches to row 100,000 and column IO"):
        read_table(workbook(Data={"A1": "x", "B1": "y", "A2": 1, "B2": 2, "IO100000": 3}))


def test_a_file_of_brackets_is_refused():
    brackets = b"[" + b"[]," * 9_000_000 + b"[]]"
    for read in (read_table, read_lesson):
        with pytest.raises(ValueError, match=r"JSON|lesson"):
            read(brackets)
