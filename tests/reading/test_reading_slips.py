"""Slips in a file, and cells that change on the way in: each is refused or noted."""

import pytest
from support.making import UNCOMPUTED, noted, workbook

from forest_walk import read_table

HEADER = "name,age,buys\n"
ROWS = "Lee,20,yes\nKim,31,no\n" * 10


def read(text, **told):
    return read_table(text.encode(), **told)


def column(*cells, separator=","):
    rows = [(cell, "ab"[at % 2], "nnyy"[at % 4]) for at, cell in enumerate(cells)]
    return read("\n".join(map(separator.join, [("x", "k", "label"), *rows])))


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (f'{HEADER}{ROWS}"Big Al,31,yes\n{ROWS}Tiny",40,no\n{ROWS}', 22),
        (f'{HEADER}"Big Al,31,yes\nTiny",40,no\n{ROWS}', 2),
        (f'{HEADER}Al,"31,yes\n{ROWS}Tiny,40,no"\n{ROWS}', 2),
        ('x, y\n"a, 1\nb, 2\nc", 3\nd, 4\ne, 5\n', 2),
    ],
)
def test_a_quotation_that_swallows_rows_is_refused(text, line):
    with pytest.raises(ValueError, match=f"Line {line} has a quotation mark"):
        read(text)


def test_a_cell_of_several_lines_is_noted():
    table = read(f'{HEADER}"Al, of\n1 High St, Leeds, UK\nEurope",31,yes\n{ROWS}')
    assert len(table) == 21
    assert noted(table, "join lines 2–4 into 1 row")


@pytest.mark.parametrize(
    ("above", "line"), [(HEADER, 2), (f"{HEADER}Lee,5,no\n", 3), (f"Sales\n{HEADER}", 3)]
)
def test_an_early_row_with_too_many_cells_is_not_the_header(above, line):
    with pytest.raises(ValueError, match=f"Line {line} has more cells than the header’s 3"):
        read(f"{above}Smith, J,31,yes\n{ROWS}{ROWS}")


def test_unquoted_decimal_commas_are_not_row_names():
    with pytest.raises(ValueError, match=r"all different, and line 4 repeats “57”.*as in 1,5"):
        read("weight,y\n57,4,a\n61,2,b\n57,9,a\n70,1,b\n")
    assert noted(read("weight,y\n57,4,a\n61,2,b\n58,9,a\n70,1,b\n"), "as in 1,5")


@pytest.mark.parametrize("separator", ",;")
def test_digits_that_are_lost_are_noted(separator):
    table = column("9007199254740992", "9007199254740993", "007", "5", separator=separator)
    assert noted(table, "“9007199254740993” loses its last digits")
    assert noted(table, "“007” loses its leading zero")
    assert not column("9007199254740992", "1e30", "7", "5", separator=separator).notes


def test_times_are_hours():
    table = column("9:30", "10:15", "1:45 PM", "12:00 am", "08:00:36")
    assert table.X["x"].tolist() == [9.5, 10.25, 13.75, 0, 8.01]
    assert noted(table, "“9:30” is 9.5")


def test_a_column_is_left_out_for_its_real_reason():
    doses = column(*[str(n) if n % 5 else "<1" for n in range(30)])
    assert noted(doses, "Left out “x”: “<1” is not a number")
    dates = column("13/02/2020", "03/14/2020", "05/06/2020", "15/08/2020")
    assert noted(dates, "mixed: “13/02/2020” has the day first, and “03/14/2020” the month")


def test_merged_cells_and_formulas_without_results():
    rows = [["Title"], ["group", "n", "twice", "y"]]
    rows += [[g, 7, UNCOMPUTED, "ab"[n % 2]] for n, g in enumerate(["A", None, "B", None, None])]
    cells = {
        f"{letter}{line}": cell
        for line, row in enumerate(rows, 2)
        for letter, cell in zip("BCDE", row, strict=False)
    }
    merged = cells | dict.fromkeys(["B2:E2", "B4:B5", "B6:B7"])
    table = read_table(workbook(Other={"A1": UNCOMPUTED}, Data=merged))
    assert table.X["group"].fillna("").tolist() == ["A", "A", "B", "B", ""]
    assert noted(table, "merged down give their value to every row: 2 places, first on line 4")
    assert noted(table, "Left out “twice”: its formulas have no saved results")
    assert noted(table, "Formulas in column D have")
