"""A date in a table is a number that keeps its order: 31 January 2024, 14:30, is 20240131.143."""

import calendar
import math
import re
from datetime import date, datetime
from typing import Any

import numpy as np
from numpy.typing import NDArray

_EARLIEST, _LATEST = 1000_01_01, 9999_12_31


def are_dates(values: NDArray[Any]) -> bool:
    """Hardly any amounts of that size would all have a real month and day."""
    first = values[:100].astype(float)
    if ((first < _EARLIEST) | (first > _LATEST)).any():
        return False
    known = values[~np.isnan(values.astype(float))].astype(float)
    clock = np.floor((known % 1 * 1e6).round(2))
    if ((clock >= 240_000) | (clock % 10_000 >= 6000) | (clock % 100 >= 60)).any():
        return False
    days = np.unique(np.floor(known)).tolist()
    return len(days) > 0 and all(as_number(_day_up_to(day)) == day for day in days)


def date_text(number: float, timed: bool) -> str:
    """The last real moment up to the number, which as a threshold parts the rows as that does."""
    day = _day_up_to(number)
    if not timed:
        return day.isoformat()
    clock = f"{number % 1:.8f}"[2:] if as_number(day) == math.floor(number) else "235959"
    parts, fraction = [], clock[6:].rstrip("0")
    for at, most in enumerate((23, 59, 59)):
        parts.append(min(int(clock[2 * at : 2 * at + 2]), most))
        if int(clock[2 * at : 2 * at + 2]) > most:
            clock, fraction = "9" * 6, ""
    time = ":".join(f"{part:02}" for part in parts)
    return f"{day.isoformat()} {f'{time}.{fraction}' if fraction else time.removesuffix(':00')}"


def read_date(text: str) -> str | None:
    """The digits of the number, for a date as `date_text` writes it."""
    try:
        moment = datetime.fromisoformat(text.strip())
    except ValueError:
        return None
    return f"{moment:%Y%m%d.%H%M%S%f}" if re.match(r"\s*\d{4}-", text) else None


def as_number(day: date) -> int:
    return day.year * 10_000 + day.month * 100 + day.day


def _day_up_to(number: float) -> date:
    whole = int(min(max(number, _EARLIEST), _LATEST))
    year, month, day = whole // 10_000, whole // 100 % 100, whole % 100
    if month > 12:
        month, day = 12, 31
    if month == 0 or day == 0:
        year, month, day = (year, month - 1, 31) if month > 1 else (year - 1, 12, 31)
    return date(year, month, min(day, calendar.monthrange(year, month)[1]))
