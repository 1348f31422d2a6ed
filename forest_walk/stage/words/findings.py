"""What an experiment found, in words that claim no more than luck and the digits allow."""

from collections.abc import Callable
from functools import partial
from math import isinf

from forest_walk.forests.gap import Gap, Spread
from forest_walk.tables.table import Table
from forest_walk.text.markup import bold
from forest_walk.text.numbers import brief, decimal, percent, read_back, with_minus
from forest_walk.text.phrases import count


def error_text(table: Table, error: float | None) -> str:
    if error is None:
        return "–"
    return brief(error) if table.is_regression else percent(error, 1)


def mean_error(table: Table, errors: Spread) -> str:
    return bold(error_text(table, errors.mean))


def error_name(table: Table) -> str:
    return "squared error" if table.is_regression else "error"


def with_spread(table: Table, errors: Spread | None) -> str:
    if errors is None:
        return "–"
    return f"{error_text(table, errors.mean)} ± {amount(table, errors.sd)}"


def amount(table: Table, error: float) -> str:
    """In percentage points, or in the squared error's own units."""
    return brief(error, 3) if table.is_regression else in_points(error)


def gap_text(table: Table, gap: Gap) -> str:
    return _with_luck(gap, partial(amount, table)) if table.is_regression else points_text(gap)


def points_text(gap: Gap) -> str:
    """Of two shares, such as "−8.9 ± 4.7 points"."""
    return f"{_with_luck(gap, in_points)} points"


def signed(number: str) -> str:
    return f"+{number}" if read_back(number) > 0 else with_minus(number)


def error_sign(table: Table, gap: Gap) -> int:
    """Of a gap between errors. A handful of rows shows none, however the luck fell."""
    return 0 if table.is_small else gap.sign(partial(error_text, table), partial(amount, table))


def by_sign(sign: int, lower: str, neither: str, higher: str) -> str:
    return (lower, neither, higher)[sign + 1]


def concluding(table: Table, facts: str, conclusion: str) -> str:
    rows = count(len(table), table.story.noun)
    too_few = f"But {rows} are {bold('too few to show that forests work')}."
    return f"{facts} {too_few if table.is_small else conclusion}"


def in_points(share: float) -> str:
    return decimal(100 * share, 1)


def _with_luck(gap: Gap, write: Callable[[float], str]) -> str:
    return signed(write(gap.size)) + ("" if isinf(gap.luck) else f" ± {write(gap.luck)}")
