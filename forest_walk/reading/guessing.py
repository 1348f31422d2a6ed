"""Which column is most likely the one to predict."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from forest_walk.reading.columns import Column
from forest_walk.reading.limits import MOST_CLASSES
from forest_walk.reading.target import is_coded

# A name's last word. The first kind is the answer and nothing else. The second may be a feature,
# as a passenger's class is. The third is often predicted, and as often a feature.
_NAMES = (
    "target label outcome survived survival diagnosis churn churned exited attrition verdict "
    "prediction cible objetivo zielvariable etiqueta diagnostico diagnóstico 标签 目标",
    "class classe clase klasse result resultado résultat ergebnis species variety response answer "
    "decision play pass passed fail failed approved admitted admit default fraud spam disease "
    "purchased bought y 类别 结果 結果 класс результат",
    "price salary charges mpg medv quality sales revenue yield grade mark score status "
    "satisfaction subscribed",
)
_RANKS = {word: len(_NAMES) - at for at, words in enumerate(_NAMES) for word in words.split()}
_RANKS |= dict.fromkeys(("split", "fold", "set", "partition"), -1)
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
    named = {key: _rank(column.name, has_x) for key, column in columns.items()}
    classed, last = [key for key in sound if _is_classed(columns[key])], sound[0]
    single = [key for key in sound if len(_words(columns[key].name)) == 1]
    plain = [key for key in single if named[key] == 3]
    ranks: dict[int, float] = {key: named[key] for key in sound}
    if columns[last].values.nunique() == 2 and named[last] >= 0:
        # Beside a last column of yes and no, "price" or "heart disease" is most likely a feature.
        weak = (k for k in sound if named[k] == 1 or (named[k] == 2 and k not in single))
        ranks |= dict.fromkeys(weak, 0.5)
    if classed == sound[-1:] and (_comes_in_runs(columns[classed[0]]) or len(sound) > 10):
        ranks[classed[0]] = max(1, ranks[classed[0]])
    ranks[last] += 2.5 if named[last] > 0 else 0.75 * (named[last] == 0)
    keys = sorted(sound, key=lambda key: (key not in plain, -ranks[key]))
    best, why = keys[0], None
    rivals = [key for key in columns if key != best and named[key] >= max(1, named[best])]
    if plain == [best] or (best == last and named[best] > 0 and not rivals):
        why = "its name says that it is the answer"
    elif best == last and classed == [last] and not rivals:
        why = "it comes last"
    return Guesses(list(dict.fromkeys([*keys, *backwards])), why)


def _can_be_predicted(column: Column) -> bool:
    different = column.values.nunique()
    too_many = column.kind == "category" and different > MOST_CLASSES
    mostly_there = 2 * column.values.count() >= len(column.values)
    return different > 1 and mostly_there and not (column.left_out or column.is_date or too_many)


def _words(name: str) -> list[str]:
    """Without a unit or a key in brackets."""
    return [word.casefold() for word in _WORD.findall(re.sub(r"[(\[].*", "", name))]


def _rank(name: str, beside_x: bool) -> int:
    words = _words(name)
    if words[-1:] == ["y"] and (beside_x or len(words) > 1):  # a coordinate
        return 0
    return 3 if words[:1] == ["target"] else _RANKS.get(words[-1], 0) if words else 0


def _is_classed(column: Column) -> bool:
    return column.kind == "category" or is_coded(column.values.dropna())


def _comes_in_runs(column: Column) -> bool:
    """As the classes do in a file that is sorted by them."""
    known = column.values.dropna()
    return int((known != known.shift()).sum()) == known.nunique()
