"""Which column is most likely the one to predict."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from forest_walk.reading.columns import Column
from forest_walk.reading.limits import MOST_CLASSES
from forest_walk.reading.target import is_coded

# A name's last word. The first kind is the answer and nothing else. The second may be a feature,
# as a passenger's class is. The third is an amount that is often predicted.
_NAMES = (
    "target label outcome survived survival diagnosis churn churned exited attrition verdict "
    "prediction cible objetivo zielvariable etiqueta diagnostico diagnóstico 标签 目标",
    "class classe clase klasse result resultado résultat ergebnis species variety response answer "
    "decision play pass passed fail failed approved admitted admit default fraud spam disease "
    "purchased bought y 类别 结果 結果 класс результат",
    "price salary charges mpg medv quality sales",
)
_RANKS = {word: len(_NAMES) - at for at, words in enumerate(_NAMES) for word in words.split()}
_WORD = re.compile(r"[A-Z]?[a-z]+(?![^\W\d_a-zA-Z])|[A-Z]+(?![a-z])|[^\W\d_]+|\d+")


class Guesses(NamedTuple):
    keys: list[int]  # the likeliest first
    why: str | None  # what makes the first stand out, if anything does


def guess_target(columns: Mapping[int, Column], aside: frozenset[int]) -> Guesses:
    """`aside` are the columns that the header does not name."""
    backwards = list(columns)[::-1]
    sound = [key for key in backwards if key not in aside and _can_be_predicted(columns[key])]
    if len(sound) < 2:  # one of them must be a feature, so what is left has to do
        usable = [key for key in backwards if not columns[key].left_out]
        keys = [*sound, *usable] if len(usable) > 2 else [*usable, *sound]
        return Guesses(list(dict.fromkeys([*keys, *backwards])), "no other can be")
    has_x = any(column.name.casefold() == "x" for column in columns.values())
    ranks = {key: _rank(columns[key].name, has_x) for key in sound}
    classed, last = [key for key in sound if _is_classed(columns[key])], sound[0]
    yes_or_no = columns[last].values.nunique() == 2
    if yes_or_no:
        ranks = {key: rank * (rank > 1) for key, rank in ranks.items()}
    if len(classed) == 1 and classed == sound[-1:] and _comes_in_runs(columns[classed[0]]):
        ranks[classed[0]] = max(1, ranks[classed[0]])
    keys = sorted(sound, key=lambda key: -ranks[key])
    best, why = keys[0], None
    if ranks[best] > ranks[keys[1]] and (best == last or ranks[best] > 1 + yes_or_no):
        why = "its name says that it is the answer"
    elif best == last and (ranks[best] > 1 or classed == [last]):
        why = "it comes last"
    return Guesses(list(dict.fromkeys([*keys, *backwards])), why)


def _can_be_predicted(column: Column) -> bool:
    different = column.values.nunique()
    too_many = column.kind == "category" and different > MOST_CLASSES
    mostly_there = 2 * column.values.count() >= len(column.values)
    return different > 1 and mostly_there and not (column.left_out or column.is_date or too_many)


def _rank(name: str, beside_x: bool) -> int:
    words = [word.casefold() for word in _WORD.findall(name)]
    if words[-1:] == ["y"] and (beside_x or len(words) > 1):  # a coordinate
        return 0
    return _RANKS.get(words[-1], 0) if words else 0


def _is_classed(column: Column) -> bool:
    return column.kind == "category" or is_coded(column.values.dropna())


def _comes_in_runs(column: Column) -> bool:
    """As the classes do in a file that is sorted by them."""
    known = column.values.dropna()
    return int((known != known.shift()).sum()) == known.nunique()
