"""The walk: one timeline from the table to the out-of-bag verdict."""
