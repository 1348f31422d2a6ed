"""Everything that Forest Walk reads or shows. The algorithm itself is in `forest_core`."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forest_walk.notebook import play
    from forest_walk.reading.reader import read_table

__all__ = ["play", "read_table"]
_HOMES = {"play": "notebook", "read_table": "reading.reader"}


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command's --help does not wait for pandas.
    if name not in _HOMES:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)
