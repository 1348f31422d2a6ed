"""The lesson on one tree: a module a view."""
