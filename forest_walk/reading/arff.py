"""Weka's ARFF: a line for each attribute, then the rows."""

import re
from itertools import chain

from forest_walk.reading.delimited import split_lines
from forest_walk.reading.grid import Grid, gather

_RELATION = re.compile(r"^[ \t]*@relation\s", re.IGNORECASE | re.MULTILINE)
_DATA = re.compile(r"^[ \t]*@data[ \t]*$", re.IGNORECASE | re.MULTILINE)
_ATTRIBUTE = re.compile(
    r"""^[ \t]*@attribute\s+(?:'((?:\\.|[^'\\\n])*)'|"([^"\n]*)"|([^\s{]+))\s*(\S)""",
    re.IGNORECASE | re.MULTILINE,
)
_COMMENT = re.compile(r"^[ \t]*%.*", re.MULTILINE)
_QUOTE = re.compile(r"""(?:^|,)[ \t]*(['"])""", re.MULTILINE)


def is_arff(text: str) -> bool:
    return _RELATION.search(text, 0, 200_000) is not None


def read_arff(text: str) -> Grid:
    data = _DATA.search(text)
    attributes = _ATTRIBUTE.findall(text, 0, data.start()) if data else []
    if not data or not attributes:
        raise ValueError("This ARFF file needs its @attribute lines, then a line that says @data.")
    rows = _COMMENT.sub("", text[data.end() :])
    if rows.lstrip().startswith("{"):
        raise ValueError(
            "This is a sparse ARFF file. In Weka, apply SparseToNonSparse and save it."
        )
    quote = _QUOTE.search(rows)
    separator = "," if "," in rows else " "
    lines = split_lines(rows, separator, quotechar=quote[1] if quote else "'", escapechar="\\")
    above = text.count("\n", 0, data.end())
    names = [re.sub(r"\\(.)", r"\1", "".join(attribute[:3])) for attribute in attributes]
    body = ((above + number, cells) for number, cells in lines if cells)
    kinds = {at: "category" for at, attribute in enumerate(attributes) if attribute[3] == "{"}
    return Grid(*gather(chain([(above, names)], body)), kinds=kinds, markers=("?",))
