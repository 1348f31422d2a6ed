"""What may be asked of a worksheet."""

VARIANTS = range(1, 201)
ROWS = range(6, 13)
SEEDS = range(1_000_000_000)
USUAL_ROWS = 8


def check(name: str, value: int, allowed: range) -> None:
    if value not in allowed:
        raise ValueError(f"{name} must be from {allowed[0]} to {allowed[-1]:,}, not {value}.")
