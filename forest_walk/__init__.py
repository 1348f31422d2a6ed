"""Everything that Forest Walk reads or shows. The algorithm itself is in `forest_core`."""
