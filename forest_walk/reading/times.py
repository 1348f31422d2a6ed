"""Times of day and lengths of time, as hours."""

import numpy as np

from forest_walk.reading.grid import Texts, quoted
from forest_walk.reading.numbers import Parsed

_CLOCK = (
    r"^(-?)([0-9]{1,6}):([0-5][0-9])(?::([0-5][0-9]))?(?:[.,]([0-9]+))? ?(?:([AaPp])\.?[Mm]\.?)?$"
)
_CELLS_TRIED = 200


def may_be_times(texts: Texts) -> bool:
    return bool(texts.iloc[:_CELLS_TRIED].str.match(_CLOCK).mean() > 0.5)


def parse_times(texts: Texts, minutes_first: bool | None) -> Parsed:
    """`minutes_first` says how to read a time of two parts, such as 51:11, unless it is None."""
    minus, *digits, fraction, noon = (part for _, part in texts.str.extract(_CLOCK).items())
    first, second, third = (part.astype(float) for part in digits)
    short, doubt = (first.notna() & third.isna() & noon.isna()), ""
    if minutes_first is None:
        # Beside times that have all three parts, the reading decides which of two is the longer.
        mixed = short.any() and third.notna().any() and not noon.notna().any()
        minutes_first = bool(
            fraction[short].notna().any() or (mixed and 23 < first[short].max() < 60)
        )
        if mixed and not minutes_first:
            doubt = (
                f"{quoted(texts[short].iloc[0])} beside {quoted(texts[third.notna()].iloc[0])} may "
                "have the hours or the minutes first, so set its kind"
            )
    first = first.where(noon.isna(), first % 12 + 12 * noon.isin(["P", "p"]))
    whole = 3600 * first + 60 * second + third.fillna(0)
    seconds = whole.mask(short & minutes_first, 60 * first + second)
    seconds += ("0." + fraction.fillna("0")).astype(float)
    values = np.asarray(seconds.mask(minus == "-", -seconds) / 3600, np.float64)
    # Enough places for a second, or for the finest fraction of one that is written.
    values = values.round(6 + min(8, int(fraction.fillna("").str.len().max())))
    at = (np.isfinite(values) & (short.to_numpy() | (not minutes_first))).argmax()
    note = f"Times become hours: {quoted(texts.iloc[at])} is {values[at]:.14g}."
    note += " The minutes come first." * minutes_first
    return Parsed(values, note, minutes_first, doubt)
