"""Printable hand exercises, with a worked answer key.

Nothing is imported here, so that `forest-walk --help` can read `command` without loading pandas.
"""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from forest_walk.worksheets.document import worksheet_html

__all__ = ["worksheet_html"]


def __getattr__(name: str) -> Any:
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from forest_walk.worksheets import document

    return getattr(document, name)
