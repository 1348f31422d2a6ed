"""Numbers, rules and formulas as text."""
