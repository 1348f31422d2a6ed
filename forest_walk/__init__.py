"""Everything that Forest Walk reads or shows. The algorithm itself is in `forest_core`."""

from typing import TYPE_CHECKING

from forest_walk.lazy import on_first_use

if TYPE_CHECKING:
    from forest_walk.notebook import play
    from forest_walk.reading.reader import read_table

__all__ = ["play", "read_table"]
__getattr__ = on_first_use(__name__, play="notebook", read_table="reading.reader")
