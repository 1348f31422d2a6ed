"""The survey of one sheet of an .xlsx workbook, made from its XML."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from xml.etree import ElementTree

from forest_walk.reading.limits import check_grid
from forest_walk.reading.surveys import Survey

_FILLED_CELL = re.compile(rb"""r=["']([A-Z]{1,3})(\d+)["'][^>/]*>""")
_WHOLE_CELL = re.compile(
    rb"""<(?:\w+:)?c [^>]*?r=["'](\w+)["'][^>/]*>.*?</(?:\w+:)?c>""", re.DOTALL
)
_CELL_END = re.compile(rb"</(?:\w+:)?c>")
_SHARED = re.compile(rb"""t=["']s["'][^>]*>\s*<(?:\w+:)?v>(\d+)""")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si(?:/>|>(.*?)</(?:\w+:)?si>)", re.DOTALL)
_TAG = re.compile(rb"<[^>]*>")
# A formula and its saved result. One of type "str" has been worked out, if only to an empty text.
_FORMULA = re.compile(
    rb'<c r="([A-Z]{1,3})(\d+)"(?![^<>]*t="str")[^<>]*><f[^<>]*>(?:[^<]*</f>)?'
    rb"(?:<v ?/>|<v>([^<]*)</v>)?</c>"
)
_ROW_OR_COLUMNS = re.compile(rb"<(?:\w+:)?(row|col) ([^>]*)>")
_ATTRIBUTE = re.compile(rb"""(\w+)=["']([^"']*)""")
_HIDING = re.compile(rb"""hidden=["'](?:1|true)| (?:width|ht)=["']0(?:\.0*)?["']""")
_TO_BE_RECALCULATED = re.compile(rb"""fullCalcOnLoad=["'](?:1|true)""")
_SHORT_TEXT = 40  # in every cell, it would take no more room than their XML does
_BYTES_AT_ONCE = 1_000_000


class Xlsx:
    def __init__(self, archive: zipfile.ZipFile) -> None:
        self._archive = archive

    def survey(self, sheet: str) -> tuple[Survey, bytes | None]:
        """With it comes the workbook without that sheet's far-off blank cells, if it has any."""
        survey, part, blanks = Survey(), self._part_of(sheet), {}
        formulas = defaultdict[int, dict[int, bytes]](dict)
        columns: dict[bytes, int] = {}
        for xml in self._pieces(part, b"row>"):
            for cell in _FILLED_CELL.finditer(xml):
                survey.filled += 1
                if (row := int(cell[2])) > survey.height or cell[1] not in columns:
                    column = _column_number(cell[1])
                    if self._is_blank(xml, cell):
                        blanks[cell[1] + cell[2]] = row, column
                        continue
                    columns[cell[1]] = column
                    survey.height, survey.width = max(survey.height, row), max(survey.width, column)
                    check_grid(survey.height, 1)
                    check_grid(1, survey.width)
            if self._has_long_texts:
                survey.characters += sum(map(self._length_of, _SHARED.findall(xml)))
            for name, row, result in _FORMULA.findall(xml):
                formulas[_column_number(name) - 1][int(row) - 1] = result
            _add_hidden(survey, xml)
        survey.check()
        check_grid(survey.height, survey.width)
        survey.uncomputed = self._uncomputed(formulas)
        far = {at for at, (r, c) in blanks.items() if r > survey.height or c > survey.width}
        return survey, self._without(part, far) if far else None

    def _uncomputed(self, formulas: dict[int, dict[int, bytes]]) -> dict[int, list[int]]:
        """Some programs save no results. Others save zeros, and ask Excel to work them out."""
        stale = _TO_BE_RECALCULATED.search(self._archive.read("xl/workbook.xml"))
        found = {}
        for column, results in sorted(formulas.items()):
            all_zero = stale and set(results.values()) <= {b"", b"0"}
            if rows := [row for row, result in results.items() if all_zero or not result]:
                found[column] = rows
        return found

    def _is_blank(self, xml: bytes, cell: re.Match[bytes]) -> bool:
        end = _CELL_END.search(xml, cell.end())
        whole = xml[xml.rfind(b"<", 0, cell.start()) : end.end() if end else len(xml)]
        shared = _SHARED.search(whole)
        return not (self._length_of(shared[1]) if shared else _TAG.sub(b"", whole).strip())

    def _length_of(self, shared: bytes) -> int:
        return self._shared_lengths[int(shared)]

    @cached_property
    def _has_long_texts(self) -> bool:
        return max(self._shared_lengths, default=0) > _SHORT_TEXT

    @cached_property
    def _shared_lengths(self) -> list[int]:
        """0 for a text that is only spaces."""
        parts = [name for name in self._archive.namelist() if name.endswith("sharedStrings.xml")]
        return [
            len(words) if (words := _TAG.sub(b"", text)).strip() else 0
            for part in parts
            for xml in self._pieces(part, b"si>")
            for text in _SHARED_TEXT.findall(xml)
        ]

    def _part_of(self, sheet: str) -> str:
        def entry(part: str, attribute: str, value: str) -> dict[str, str]:
            elements = ElementTree.fromstring(self._archive.read(part)).iter()
            found = next((e.attrib for e in elements if e.get(attribute) == value), {})
            return {name.rpartition("}")[2]: text for name, text in found.items()}

        relation = entry("xl/workbook.xml", "name", sheet)["id"]
        target = entry("xl/_rels/workbook.xml.rels", "Id", relation)["Target"].lstrip("/")
        return [name for name in self._archive.namelist() if name.endswith(target)][0]  # noqa: RUF015

    def _pieces(self, part: str, ending: bytes) -> Iterator[bytes]:
        """Whole elements at a time, since a sheet's XML is ten times the size of its file."""
        with self._archive.open(part) as xml:
            rest = b""
            while more := xml.read(max(_BYTES_AT_ONCE, len(rest))):
                rest += more
                cut = _after_last(rest, ending)
                yield rest[:cut]
                rest = rest[cut:]
            yield rest

    def _without(self, part: str, cells: set[bytes]) -> bytes:
        with zipfile.ZipFile(
            saved := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1
        ) as copy:
            for name in self._archive.namelist():
                with copy.open(name, "w") as written:
                    for xml in self._pieces(name, b"row>"):
                        if name == part:
                            xml = _WHOLE_CELL.sub(lambda c: b"" if c[1] in cells else c[0], xml)
                        written.write(xml)
        return saved.getvalue()


def _after_last(xml: bytes, ending: bytes) -> int:
    """The place after the last closing tag that ends so, or 0."""
    at = len(xml)
    while (at := xml.rfind(ending, 0, at)) >= 0:
        if xml.startswith(b"</", xml.rfind(b"<", 0, at)):
            return at + len(ending)
    return 0


def _add_hidden(survey: Survey, xml: bytes) -> None:
    for kind, attributes in _ROW_OR_COLUMNS.findall(xml) if _HIDING.search(xml) else ():
        if _HIDING.search(b" " + attributes):
            values = dict(_ATTRIBUTE.findall(attributes))
            if kind == b"col":
                survey.hidden_columns.append(range(int(values[b"min"]) - 1, int(values[b"max"])))
            elif b"r" in values:
                survey.hidden_rows.append(range(int(values[b"r"]) - 1, int(values[b"r"])))


def _column_number(name: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(name)))
