"""From a file to a table: bytes, a grid of text, named columns, their kinds, the target."""
