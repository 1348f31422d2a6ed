"""Printable hand exercises, with a worked answer key."""

from typing import TYPE_CHECKING

from forest_walk.lazy import on_first_use

if TYPE_CHECKING:
    from forest_walk.worksheets.document import worksheet_html

__all__ = ["worksheet_html"]
__getattr__ = on_first_use(__name__, worksheet_html="document")
