"""Everything that Forest Walk reads or shows. The algorithm itself is in `forest_core`."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from forest_walk.reading.reader import read_table

__all__ = ["read_table"]


def __getattr__(name: str) -> object:
    # Imported on first use, so that the command's --help does not wait for pandas.
    if name == "read_table":
        from forest_walk.reading.reader import read_table

        return read_table
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
