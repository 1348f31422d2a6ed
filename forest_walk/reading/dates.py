"""Dates as numbers that keep their order and can still be read: 31 January 2024 is 20240131."""

from itertools import product

import numpy as np
import pandas as pd

from forest_walk.reading.grid import Texts, quoted
from forest_walk.reading.numbers import Parsed

_LOOKS_LIKE = (
    r"[0-9]{4}-[0-9]{2}|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[T ,].*)?"
    r"|(?:[0-9]{1,2}[-. ]+)?[A-Za-z]{3,9}[-. ]+(?:[0-9]{1,2},? )?[0-9]{2,4}(?:[ ,].*)?"
)
_CLEAR = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %Y", "%B %Y"]
_DAY_FIRST, _MONTH_FIRST = ["%d %m %Y", "%d %m %y"], ["%m %d %Y", "%m %d %y"]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %I:%M %p", " %I:%M:%S %p"]
_CLOCK = r"^([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9](?:\.[0-9]+)?))? ?(?:([AaPp])\.?[Mm]\.?)?$"
_CELLS_TRIED = 200


def may_be_dates(texts: Texts) -> bool:
    return bool(texts.iloc[:_CELLS_TRIED].str.fullmatch(_LOOKS_LIKE).mean() > 0.5)


def may_be_times(texts: Texts) -> bool:
    return bool(texts.iloc[:_CELLS_TRIED].str.match(_CLOCK).mean() > 0.5)


def parse_times(texts: Texts) -> Parsed:
    """In hours, so that a length of time is read as well as a time of day."""
    parts = texts.str.extract(_CLOCK)
    hours, minutes, seconds = (parts[at].astype(float) for at in range(3))
    hours = hours.where(parts[3].isna(), hours % 12 + 12 * parts[3].isin(["P", "p"]))
    values = np.asarray(hours + minutes / 60 + seconds.fillna(0) / 3600, np.float64).round(6)
    at = np.isfinite(values).argmax()
    return Parsed(values, f"Times become hours: {quoted(texts.iloc[at])} is {values[at]:.14g}.")


def parse_dates(texts: Texts, prefer_month_first: bool = False) -> Parsed:
    iso = texts.where(texts.str.match("[0-9]{4}-[0-9]{2}"))
    moments = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
    spaced = texts.str.replace("[-/., ]+", " ", regex=True)
    clear = _fill(_as_numbers(moments), spaced, _CLEAR)
    day, month = _fill(clear, spaced, _DAY_FIRST), _fill(clear, spaced, _MONTH_FIRST)
    only_day, only_month = texts[day.notna() & month.isna()], texts[month.notna() & day.isna()]
    month_first, doubt = not only_month.empty, ""
    if only_day.empty == only_month.empty:
        month_first = prefer_month_first
        if not only_day.empty:
            doubt = (
                f"its orders are mixed: {quoted(only_day.iloc[0])} has the day first, and "
                f"{quoted(only_month.iloc[0])} the month"
            )
        elif not day.equals(month):
            doubt = f"{quoted(texts.iloc[0])} may have the day or the month first, so set its kind"
    values = np.asarray(month if month_first else day, np.float64)
    if np.isnan(values).all():
        return Parsed(values)
    at = np.isfinite(values).argmax()
    note = f"Dates become numbers in the same order: {quoted(texts.iloc[at])} is {values[at]:.14g}."
    return Parsed(values, note, month_first, doubt)


def _fill(known: "pd.Series[float]", texts: Texts, dates: list[str]) -> "pd.Series[float]":
    for date, time in product(dates, _TIMES):
        rest = texts[known.isna()]
        if rest.empty:
            break
        if _moments(rest.iloc[:_CELLS_TRIED], date + time).count():
            known = known.fillna(_as_numbers(_moments(rest, date + time)))
    return known


def _moments(texts: Texts, form: str) -> "pd.Series[pd.Timestamp]":
    return pd.to_datetime(texts, format=form, errors="coerce")


def _as_numbers(moments: "pd.Series[pd.Timestamp]") -> "pd.Series[float]":
    """The time of day follows the point: 14:30 is .1430."""
    at = moments.dt
    day = at.year.astype(float) * 10_000 + at.month * 100.0 + at.day
    return (day * 1e6 + at.hour * 1e4 + at.minute * 100.0 + at.second) / 1e6
