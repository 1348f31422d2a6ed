"""The link is the whole state of a view: reading it, repairing it and writing it."""
