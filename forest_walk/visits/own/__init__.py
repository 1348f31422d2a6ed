"""A visitor’s own table: its cells, the changes made to it, and where it is kept."""
