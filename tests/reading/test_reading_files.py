"""Files as people save them give the table that a clean file gives."""

import datetime
import io
import re
import subprocess
import sys
import zipfile

import pytest
from support.making import CLEAN, assert_same, noted, workbook

from forest_walk import read_table
from forest_walk.reading import limits

HEADER, *ROWS = CLEAN.splitlines()
EUROPEAN = CLEAN.replace(",", ";").replace(".", ",")


def lines(*parts):
    return "\n".join(parts)


def quote_all(text):
    return lines(*['"' + line.replace(",", '","') + '"' for line in text.splitlines()])


SPELLINGS = {
    "semicolons": (CLEAN.replace(",", ";"), None),
    "tabs": (CLEAN.replace(",", "\t"), None),
    "bars": (CLEAN.replace(",", "|"), None),
    "spaces": (CLEAN.replace(",,", ",NA,").replace(",", "   "), "“NA” taken as missing"),
    "windows lines": (CLEAN.replace("\n", "\r\n"), None),
    "old mac lines": (CLEAN.replace("\n", "\r"), None),
    "quotes": (quote_all(CLEAN), None),
    "padding": (CLEAN.replace(",", " , "), "Trimmed"),
    "loose accents": (CLEAN.replace("ü", "u\u0308", 1), "Trimmed"),
    "decimal commas": (EUROPEAN, "“1,75” is read as 1.75"),
    "thousands points": (EUROPEAN.replace("4000", "4.000").replace("20500", "20.500"), "read as"),
    "thousands spaces": (EUROPEAN.replace("20500", "20\xa0500"), "read as"),
    "thousands commas": (CLEAN.replace("1234.5", '"1,234.5"'), "read as 1234.5"),
    "accountant's minus": (CLEAN.replace("-1.8", "(1.8)"), "read as -1.8"),
    "currency": (CLEAN.replace(",310", ",$310").replace(",4000", ",$4000"), "in $"),
    "letter case": (CLEAN.replace("true", "TRUE", 1).replace("false", "False"), "True or False"),
    "question mark": (CLEAN.replace(",,", ",?,"), "“?” taken as missing"),
    "spreadsheet error": (CLEAN.replace(",,", ",#N/A,"), "“#N/A” taken as missing"),
    "dash": (CLEAN.replace(",,", ",-,"), "“-” taken as missing"),
    "one word": (CLEAN.replace(",,", ",tall,"), "“tall” is not a number"),
    "empty rows": (lines(HEADER, "", *ROWS, ",,,,", ",,,,"), "3 empty rows"),
    "empty column": (lines(*[f",{line}" for line in [HEADER, *ROWS]]), "1 empty column"),
    "trailing separators": (CLEAN.replace("\n", ",\n"), "1 empty column"),
    "title": (lines("Survey of 2024, part 1", "", CLEAN), "1 line above"),
    "padded title": (lines("Survey,,,,", CLEAN), "“Survey”"),
    "export details": (lines("Exported,2024-05-01", "Rows,6", "", CLEAN), "2 lines above"),
    "comments": (lines("# a, b, c, d, e", "# more", CLEAN), "2 lines above"),
    "group names": (lines("Place,Measures,,Answers,", CLEAN), "1 line above"),
    "units": (lines(HEADER, ",m,EUR,,", *ROWS), "units"),
    "totals": (CLEAN + "Total,4.03,27320.25,,", "“Total”"),
    "header again": (lines(HEADER, *ROWS[:3], HEADER, *ROWS[3:]), "repeated the header"),
    "separator line": (lines("sep=;", EUROPEAN), None),
    "code fence": (lines("```csv", CLEAN, "```"), None),
    "write.table": (
        lines(HEADER, *[f'"{n}",{row}' for n, row in enumerate(ROWS, 1)])
        .replace(",,", ",NA,")
        .replace(",", " "),
        "one cell short",
    ),
}


def test_the_clean_file():
    table = read_table(CLEAN.encode())
    assert table.X["city"].tolist()[:2] == ["Zürich", "Köln"]
    assert table.X["price"].tolist() == [1234.5, 20500.25, 310, 4000, 75.5, 1200]
    assert table.X["height"].isna().tolist() == [False, False, False, True, False, False]
    assert (table.target, table.task) == ("label", "classification")


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_another_spelling_gives_the_same_table_and_says_what_it_changed(spelling):
    text, note = SPELLINGS[spelling]
    table = read_table(text.encode())
    assert_same(table, read_table(CLEAN.encode()))
    assert note is None or noted(table, note)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_encodings(encoding):
    assert_same(read_table(CLEAN.encode(encoding)), read_table(CLEAN.encode()))


def test_a_path_or_an_open_file(tmp_path):
    path = tmp_path / "my towns.CSV"
    path.write_text(CLEAN, encoding="utf-8")
    assert read_table(path).story.title == "my towns"
    assert_same(read_table(str(path)), read_table(io.StringIO(CLEAN)))
    with pytest.raises(ValueError, match="Cannot open"):
        read_table(tmp_path / "absent.csv")


@pytest.mark.parametrize(
    "text, rows, target",
    [
        (lines(*ROWS), 6, "Column 5"),
        ("a,x,yes\nb,x,no\na,z,no\nb,z,yes", 4, "Column 3"),
        ("sky,wind,go\na,x,yes\nb,x,no\na,z,no", 3, "go"),
        ("land,2019,2020,rich\nA,5,7,no\nB,6,9,yes\nC,7,8,no", 3, "rich"),
        ("0,1,2\n0.5,7,1\n0.7,9,0\n0.1,8,1", 3, "2"),
        ("By,Ann\n\nsky,wind,go\na,x,yes\nb,x,no\na,z,no", 3, "go"),
        ("Made,today\nRows,3\n\nx,y\n1,a\n2,b\n3,a", 3, "y"),
        ("x,y\n\n1,a\n2,b\n3,a", 3, "y"),
        ("5,7,1\n6,9,0\n4,8,1", 3, "Column 3"),
    ],
)
def test_whether_there_is_a_header(text, rows, target):
    table = read_table(text.encode())
    assert (len(table), table.target) == (rows, target)


def test_the_header_can_be_told():
    data = b"5,7,1\n6,9,0\n4,8,1\n3,2,0"
    assert read_table(data, header=True).target == "1"
    assert read_table(data, header=1).y.tolist() == ["1", "0"]
    assert len(read_table(CLEAN.encode(), header=False)) == 7


def test_arff():
    table = read_table(
        b"% made up\n@RELATION t\n@attribute 'leaf size' real\n@attribute code {1,2}\n"
        b"@attribute kind {'a, b',NA}\n@data\n1.5,1,'a, b'\n% aside\n?,2,NA\n"
    )
    assert table.X["leaf size"].fillna(-1).tolist() == [1.5, -1]
    assert table.categories == {"code": ["1", "2"]}
    assert table.y.tolist() == ["a, b", "NA"]


def test_a_workbook_its_sheets_and_its_dates():
    days = [datetime.date(2024, 1, 31), datetime.datetime(2024, 2, 1, 14, 30)]
    data = workbook(
        About=[["Read me"]],
        Data=[
            [],
            [None, "when", "sum", "y"],
            [None, days[0], 0.1 + 0.2, "a"],
            [None, days[1], 2, "b"],
        ],
        Other=[["p", "q"], [1, "u"], [2, "v"]],
    )
    table = read_table(data)
    assert table.X.to_dict("list") == {"when": [20240131, 20240201.143], "sum": [0.3, 2]}
    assert noted(table, "sheet “Data”")
    assert read_table(data, sheet="Other").target == read_table(data, sheet=2).target == "q"
    with pytest.raises(ValueError, match="no sheet “Lost”"):
        read_table(data, sheet="Lost")


@pytest.mark.parametrize(
    "data, cause",
    [
        (b"", "empty"),
        (b" \n\t\n", "every cell is empty"),
        (b"a,b\n", "0 rows"),
        (b"a\nb\nc", "one column"),
        (b"a,b\n1,x\n2,5,y\n3,z\n", "Line 3 has more cells"),
        (b'a,b,c\n1,"x,p\n2,y,q\n3,z,r\n', "Line 2 has a quotation mark"),
        (b'[{"a": 1, "b": 2}]', "JSON"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "neither text nor a workbook"),
        (b"PK\x03\x04 cut short", "damaged"),
        (b"@relation r\n@attribute a real\n@data\n{0 1}", "sparse"),
    ],
)
def test_a_refusal_names_the_cause(data, cause):
    with pytest.raises(ValueError, match=re.escape(cause)):
        read_table(data)


def test_the_limits():
    assert len(read_table(b"x,y\n" + b"1,a\n2,b\n" * 50_000)) == 100_000
    wide = lines(",".join(f"c{n}" for n in range(201)), *[",".join([v] * 201) for v in "57"])
    assert read_table(wide.encode()).X.shape == (2, 200)
    for data, cause in [
        (b"x,y\n" + b"1,a\n" * 100_001, "100,000 rows"),
        ((b"1," * 300 + b"1\n") * 3, "301 columns"),
        (b"1" * (limits.MOST_BYTES + 1), "30 MB"),
    ]:
        with pytest.raises(ValueError, match=cause):
            read_table(data)


def test_a_workbook_that_would_fill_the_memory_is_not_opened(monkeypatch):
    with pytest.raises(ValueError, match="limit"):
        read_table(workbook(Far={"A1": 1, "Z200000": 1}))

    monkeypatch.setattr("forest_walk.reading.workbook.MOST_UNPACKED", 10**6)
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/workbook.xml", " " * 3 * 10**6)
    with pytest.raises(ValueError, match="unpacks to 3 MB"):
        read_table(packed.getvalue())


def test_reading_needs_no_streamlit():
    script = (
        "import sys, forest_walk; assert 'pandas' not in sys.modules;"
        "forest_walk.read_table(b'x,y\\n1,a\\n2,b'); assert 'streamlit' not in sys.modules"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
