"""The random forest itself, as plain loops that Numba compiles.

Read in this order: draw, score, split, grow, descend, vote. The compiled code neither allocates
memory nor checks its input: the caller hands in the arrays described in `layout`.
"""
