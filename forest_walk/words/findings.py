"""What an experiment found, in words that claim no more than its spread allows."""

from forest_walk.markup import bold
from forest_walk.summaries.spread import Spread
from forest_walk.tables.table import Table
from forest_walk.words.numbers import decimal, significant
from forest_walk.words.phrases import count
from forest_walk.words.testing import error_text


def mean_error(table: Table, errors: Spread) -> str:
    return bold(error_text(table, errors.mean))


def error_name(table: Table) -> str:
    return "squared error" if table.is_regression else "error"


def with_spread(table: Table, errors: Spread | None) -> str:
    if errors is None:
        return "–"
    return f"{error_text(table, errors.mean)} ± {_amount(table, errors.sd)}"


def gap_text(table: Table, gap: Spread) -> str:
    """Such as "−8.9 ± 4.7 points"."""
    unit = "" if table.is_regression else " points"
    return f"{signed(_amount(table, gap.mean))} ± {_amount(table, gap.sd)}{unit}"


def signed(number: str) -> str:
    return (
        number.replace("-", "−", 1) if float(number) < 0 else f"{'+' * (float(number) > 0)}{number}"
    )


def by_sign(gap: Spread, lower: str, neither: str, higher: str) -> str:
    return (lower, neither, higher)[gap.sign + 1]


def _too_few(table: Table) -> str:
    rows = count(len(table), table.story.noun)
    return f"But {rows} are {bold('too few to show that forests work')}."


def concluding(table: Table, facts: str, conclusion: str) -> str:
    """A handful of rows supports no conclusion about errors, however the seeds fell."""
    return f"{facts} {_too_few(table) if table.is_small else conclusion}"


def _amount(table: Table, value: float) -> str:
    return significant(value, 3) if table.is_regression else decimal(100 * value, 1)
