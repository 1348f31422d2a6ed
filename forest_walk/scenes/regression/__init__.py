"""The lesson on predicting a number: a module a view."""
