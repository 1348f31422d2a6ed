"""Tokens, tables, grids and trees, as HTML and SVG."""
