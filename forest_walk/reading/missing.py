"""What people and programs write in a cell that has no value."""

# `None` is not here: it is as often a category, as in "patrons: None, Some, Full".
MARKERS = (
    *("?", "NA", "N/A", "n/a", "NaN", "nan", "NULL", "null", "<NA>", "NaT", "\\N"),
    *("#N/A", "#NV", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!", "#NULL!"),
)
# These mean missing only among numbers or dates.
PLACEHOLDERS = (
    *("-", "--", "–", "—", ".", "..", "*", "None", "none", "na", "Na", "n.a.", "NAN", "Null"),
    *("missing", "Missing", "unknown", "Unknown"),
)
