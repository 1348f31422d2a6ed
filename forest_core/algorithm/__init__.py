"""The random forest itself, as plain loops that Numba compiles.

Read in this order: draw, score, split, grow, vote. Nothing here allocates memory or checks its
input: the caller hands in the arrays described in `layout`.
"""
