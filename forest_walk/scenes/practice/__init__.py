"""The practice page, and the answer box that the walk's questions share with it."""
