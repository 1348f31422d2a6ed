"""Tables to learn from."""
