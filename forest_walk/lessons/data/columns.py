"""How the table was read, column by column, with a control to correct each decision."""

from collections import Counter

from forest_walk.lessons.data.view import DataView, text_box
from forest_walk.reading.columns import KINDS
from forest_walk.stage.controls import field, select
from forest_walk.stage.panels import aside, definitions, heading, panel, stacked
from forest_walk.stage.pictures.out_of_bag import giveaway_offer
from forest_walk.stage.pictures.tokens import answer, class_bar, histogram
from forest_walk.tables.doubts import giveaway, giveaway_note
from forest_walk.tables.table import Table
from forest_walk.text.markup import Content, Html, bold, classes, el
from forest_walk.text.phrases import capital, count, listed
from forest_walk.visits.own.draft import Draft
from forest_walk.visits.visit import Visit

_TASKS = {"classification": "A class (classification)", "regression": "A number (regression)"}
_HIDDEN = {"no": "Leave out hidden cells", "yes": "Take hidden cells too"}
_ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "cp1252": "Western European (cp1252)",
    "cp1250": "Central European (cp1250)",
    "cp1257": "Baltic (cp1257)",
    "cp1254": "Turkish (cp1254)",
    "cp1253": "Greek (cp1253)",
    "cp1251": "Cyrillic (cp1251)",
    "cp1255": "Hebrew (cp1255)",
    "cp1256": "Arabic (cp1256)",
    "cp1258": "Vietnamese (cp1258)",
    "cp874": "Thai (cp874)",
    "gb18030": "Simplified Chinese (gb18030)",
    "cp950": "Traditional Chinese (cp950)",
    "cp932": "Japanese (cp932)",
    "cp949": "Korean (cp949)",
    "mac-roman": "Old Macintosh (mac-roman)",
}
_HEADS = ("Column", "Kind", "Values", "Missing", "Means missing")
_LINES_OFFERED = 10
_LINES_IN_PANEL = 11
_MOST_CLASSES_NAMED = 12


def columns_view(visit: Visit, draft: Draft) -> DataView:
    rows = [_column_row(visit, draft, key) for key in draft.reading.columns]
    head = el("tr", [el("th", text, scope="col") for text in _HEADS])
    columns = panel(
        "Columns",
        f"{len(rows)} in all · correct anything that was misread",
        el("table.data-columns", el("thead", head), el("tbody", rows)),
        _first_rows(visit.table, _LINES_IN_PANEL - len(rows)),
        foot=definitions("Feature", "Target"),
    )
    side = stacked(_target_panel(draft), _notes_panel(visit))
    return DataView(
        visit.to(view="columns"), _narration(draft, visit.table), [columns, side], "9 4"
    )


def _narration(draft: Draft, table: Table) -> str:
    left_out = [column.name for column in draft.reading.columns.values() if column.left_out]
    classes = len(table.classes)
    what = f"The target has {classes} classes." if classes > 1 else "The target has only one class."
    what = "The target is a number." if table.is_regression else what
    unused = draft.cells.body.height - len(table)
    parts = [
        f"The forest will learn from {bold(count(len(table), 'row'))} and "
        f"{bold(count(len(table.columns), 'feature'))} to predict {bold(table.target)}. {what}"
    ]
    if left_out:
        parts.append(f"Left out: {listed(left_out, 4)}.")
    if unused:
        parts.append(f"We set aside {count(unused, 'row')} with no target.")
    return " ".join(parts if left_out or unused else [*parts, "Every column is used."])


def _column_row(visit: Visit, draft: Draft, key: int) -> Html:
    column, is_target = draft.reading.columns[key], key == draft.reading.target
    kinds = {kind: text for kind, text in KINDS.items() if not (is_target and kind == "ignore")}
    kind = "ignore" if column.left_out else column.kind
    markers = draft.choices.missing.get(key) or column.markers
    keep = el(
        "button",
        "Keep",
        data_go=visit.to(view="columns", **{f"missing{key + 1}": " "}),
        data_edits=True,
        title=f"Keep {listed(column.markers)} as a value of {column.name}",
    )
    return el(
        "tr",
        el("th", column.name, el("span.data-tag", "target") if is_target else None, scope="row"),
        el("td", select(f"kind{key + 1}", kinds, kind, f"Kind of {column.name}")),
        el("td", f"{capital(column.left_out)}." if column.left_out else column.values),
        el("td", f"{column.missing:,}" if column.missing else "–"),
        el(
            "td",
            text_box(
                f"missing{key + 1}",
                ", ".join(markers),
                f"Texts that mean missing in {column.name}, with commas between",
                placeholder="empty",
            ),
            keep if column.markers and column.kind == "category" else None,
        ),
        cls=classes(left_out=column.left_out),
    )


def _first_rows(table: Table, room: int) -> Content:
    if room < 2:
        return None
    head = el(
        "tr", [el("th", table.short(name), scope="col") for name in [*table.columns, table.target]]
    )
    rows = [
        el(
            "tr",
            [el("td", table.cell(*item)) for item in table.row(row).items()],
            el("td", answer(table, table.target_values[row])),
        )
        for row in range(min(len(table), room * 4 // 3))
    ]
    grid = el("table.data-first", el("thead", head), el("tbody", rows))
    return [heading("The first rows, as the forest gets them"), grid]


def _target_panel(draft: Draft) -> Html:
    table, names = draft.table, draft.cells.names
    targets = {str(key + 1): name for key, name in names.items()}
    return panel(
        "What to predict",
        None,
        el(
            "div.data-fields",
            field("Target", select("target", targets, draft.reading.target + 1)),
            field("It is", select("task", _TASKS, table.task)),
            file_fields(draft),
        ),
        _spread(table),
    )


def file_fields(draft: Draft) -> Content:
    if draft.file is None:
        return None
    line, sheets = draft.cells.header_line, draft.file.sheets
    lines = range(1, max(_LINES_OFFERED, (line or 0) + 3) + 1)
    headers = {"no": "No header"} | {str(number): f"On line {number}" for number in lines}
    fields = [field("Header", select("header", headers, line or "no"))]
    if len(sheets) > 1:
        names = {str(number): name for number, name in enumerate(sheets, 1)}
        fields.append(
            field("Sheet", select("sheet", names, sheets.index(draft.file.opened.sheet) + 1))
        )
    if draft.file.hides:
        hidden = "yes" if draft.file.opened.hidden else "no"
        fields.append(field("Hidden", select("hidden", _HIDDEN, hidden)))
    if encoding := draft.file.opened.encoding:
        fields.append(
            field("Letters", select("encoding", {encoding: encoding} | _ENCODINGS, encoding))
        )
    return fields


def _spread(table: Table) -> Content:
    if table.is_regression:
        return histogram(table, slice(None), None)
    sizes = Counter(table.target_values)
    counts = {label: sizes[label] for label in table.classes}
    named = [
        el("span", answer(table, label), f": {count(n, 'row')}") for label, n in counts.items()
    ]
    if len(named) > _MOST_CLASSES_NAMED:
        named[_MOST_CLASSES_NAMED:] = [el("span", f"and {len(named) - _MOST_CLASSES_NAMED} more")]
    return [class_bar(table, counts), el("div.counts", named)]


def _notes_panel(visit: Visit) -> Html:
    offered = giveaway_note(giveaway(visit.table))
    notes = [el("li", note) for note in visit.table.notes if note != offered]
    nothing = aside("Every row, column and cell is used just as it was written.")
    return panel(
        "Notes",
        "all that was skipped or changed",
        giveaway_offer(visit),
        el("ul.data-notes", notes) if visit.table.notes else nothing,
    )
