"""Dates as numbers that keep their order and can still be read: 31 January 2024 is 20240131."""

from itertools import product

import numpy as np
import pandas as pd

from forest_walk.reading.grid import Texts, quoted
from forest_walk.reading.numbers import Parsed
from forest_walk.tables.dates import date_text

_LOOKS_LIKE = (
    r"[0-9]{4}-[0-9]{2}|[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}(?:[T ,].*)?"
    r"|(?:[0-9]{1,2}[-. ]+)?[A-Za-z]{3,9}[-. ]+(?:[0-9]{1,2},? )?[0-9]{2,4}(?:[ ,].*)?"
)
_CLEAR = ["%Y %m %d", "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%b %Y", "%B %Y"]
_DAY_FIRST, _MONTH_FIRST = ["%d %m %Y"], ["%m %d %Y"]
_TIMES = ["", " %H:%M", " %H:%M:%S", " %H:%M:%S %f", " %I:%M %p", " %I:%M:%S %p"]
# A day and a month, in either order, then a year of two digits, and perhaps a time.
_SHORT_YEAR = r"^((?:[0-9]{1,2}|[A-Za-z]{3,9}) (?:[0-9]{1,2}|[A-Za-z]{3,9}) )([0-9]{2})((?: .*)?)$"
_EXTRAS = r"^(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun)[a-z]*,? +| GMT(?:[-+][0-9:]+)?$"
_CELLS_TRIED = 200


def may_be_dates(texts: Texts) -> bool:
    bare = texts.iloc[:_CELLS_TRIED].str.replace(_EXTRAS, "", regex=True)
    return bool(bare.str.fullmatch(_LOOKS_LIKE).mean() > 0.5)


def parse_dates(texts: Texts, prefer_month_first: bool = False) -> Parsed:
    iso = texts.where(texts.str.match("[0-9]{4}-[0-9]{2}"))
    moments = pd.to_datetime(iso, format="ISO8601", errors="coerce", utc=True)
    bare = texts.str.replace(_EXTRAS, "", regex=True).str.replace("Sept ", "Sep ")
    spaced, century, doubt = _with_centuries(bare.str.replace("[-/., ]+", " ", regex=True))
    clear = _fill(_as_numbers(moments), spaced, _CLEAR)
    day, month = _fill(clear, spaced, _DAY_FIRST), _fill(clear, spaced, _MONTH_FIRST)
    only_day, only_month = texts[day.notna() & month.isna()], texts[month.notna() & day.isna()]
    month_first = not only_month.empty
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
    first = date_text(values[at], timed=values[at] % 1 > 0)
    note = f"Dates are kept in their order: {quoted(texts.iloc[at])} is read as {first}."
    if iso.str.contains(r":[0-9.]+ ?[-+][0-9:]{2,5}$").any():
        note += " Times with an offset are given in UTC."
    if texts.str.contains(r":[0-9]{2}[.,][0-9]{2}[0-9]*[1-9]").any():
        note += " Moments less than a hundredth of a second apart may be taken as one."
    return Parsed(values, note + century, month_first, doubt)


def _with_centuries(texts: Texts) -> tuple[Texts, str, str]:
    """Years of two digits in full, as close together as they can be, with a note and any doubt."""
    parts = texts.str.extract(_SHORT_YEAR)
    years = np.unique(parts[1].dropna().astype(int))
    if not len(years):
        return texts, "", ""
    gaps = np.diff(years, append=years[0] + 100)
    last = int(years[gaps.argmax()])
    latest = last + (2000 if last < 35 else 1900)
    full = {f"{year:02}": str(latest - (last - year) % 100) for year in years.tolist()}
    span = f"{min(full.values())} to {latest}"
    doubt = "its years have no century, and lie too far apart to tell their order, so set its kind"
    written = (parts[0] + parts[1].map(full).astype("str") + parts[2]).fillna(texts)
    note = f" Their century is not written, so the years are taken as {span}."
    firsts = pd.to_numeric(parts[0].str.split().str[0], errors="coerce")
    if years[-1] <= 31 and np.ptp(years) > max(10, firsts.max() - firsts.min()) and firsts.count():
        return written, note, "it may have the year first, so write the years in full"
    return written, note, doubt * bool(gaps.max() < 50)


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
    seconds = at.second + at.microsecond / 1e6
    return (day * 1e6 + at.hour * 1e4 + at.minute * 100.0 + seconds) / 1e6
