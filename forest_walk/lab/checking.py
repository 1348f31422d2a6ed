"""Compares a student's function with the textbook's, on small inputs first."""

import inspect
import math
from collections.abc import Callable, Iterator
from copy import deepcopy
from itertools import islice, product
from numbers import Real
from random import Random
from traceback import extract_tb
from types import FunctionType
from typing import Any

from forest_core import Forest, textbook
from forest_walk.lab.writing import TASKS

_TABLES_OF_A_SIZE, _MOST_ROWS = 12, 9


def _quiet(step: str, found: Any) -> None:
    pass


def check(function: Any) -> None:
    """Prints a tick, or the first input on which it differs."""
    name = function.__name__
    right = getattr(textbook, name)
    # With the textbook's other functions, so that a slip in one does not fail them all.
    others = {other: getattr(textbook, other) for other in TASKS}
    scope = function.__globals__ | others
    scope[name] = theirs = FunctionType(
        function.__code__, scope, name, function.__defaults__, function.__closure__
    )
    names = list(inspect.signature(right).parameters)
    for arguments in _inputs(name):
        wanted, given = _outcome(right, arguments), deepcopy(arguments)
        try:
            got = _outcome(theirs, given)
        except NotImplementedError:
            return print(f"… {name} is not written yet.")
        except Exception as fault:
            got = fault
        if given != arguments or any(_differences(got, wanted)):
            shown = [
                f"    {n} = {value!r}"
                for n, value in zip(names, arguments, strict=True)
                if n != "tell"
            ]
            if given != arguments:
                verdict = "it changed its input. Work on a copy."
            elif isinstance(got, Exception):
                verdict = f"it raised\n    {got!r}\nbut should give\n    {wanted!r}"
            else:
                where, got, wanted = next(_differences(got, wanted))
                verdict = f"it gave\n    {got!r}\nbut should give\n    {wanted!r}"
                if where:
                    verdict = f"its result{where} is\n    {got!r}\nbut should be\n    {wanted!r}"
            return print(f"✗ {name} differs. With", *shown, verdict, sep="\n")
    return print(f"✓ {name} is right on every input tried.")


def _outcome(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    result = function(*arguments)
    return list(islice(result, 100)) if isinstance(result, Iterator) else result


def _differences(got: Any, wanted: Any, where: str = "") -> Iterator[tuple[str, Any, Any]]:
    """Each smallest part that differs. A list will do for a tuple, and a fraction for a float."""
    alike = isinstance(got, list | tuple) and isinstance(wanted, list | tuple)
    if alike and len(got) == len(wanted) and not all(isinstance(x, int | str) for x in wanted):
        names = [f".{name}" for name in getattr(wanted, "_fields", ())]
        for at, parts in enumerate(zip(got, wanted, strict=True)):
            yield from _differences(*parts, where + (names[at] if names else f"[{at}]"))
    elif isinstance(wanted, float) and isinstance(got, Real):
        if not (math.isclose(got, wanted) or (math.isnan(got) and math.isnan(wanted))):
            yield where, got, wanted
    elif list(got) != list(wanted) if alike else got != wanted:
        yield where, got, wanted


def _inputs(name: str) -> Iterator[tuple[Any, ...]]:
    if name == "gini":
        yield from (
            (list(labels),) for size in range(1, 6) for labels in product("abc", repeat=size)
        )
        return
    luck = Random(0)
    for size, key in product(range(1, _MOST_ROWS + 1), range(_TABLES_OF_A_SIZE)):
        X: textbook.Columns = {"size": luck.choices(range(1, 5), k=size)}
        if key >= 2:
            X["colour"] = luck.choices(["red", "blue", "green"], k=size)
        if key >= 6:
            X |= {"age": luck.choices(range(3), k=size), "shape": luck.choices(["o", "x"], k=size)}
        y, rows = (
            luck.choices("ab" if key % 4 else "abc", k=size),
            luck.choices(range(size), k=size),
        )
        trees = textbook.forest(X, y, 1 + key % 4, key, _quiet)
        cases = [{feature: column[row] for feature, column in X.items()} for row in range(size)]
        by_function: dict[str, list[tuple[Any, ...]]] = {
            "draw_rows": [(size, key, _quiet)],
            "draw_features": [(list("abcdefghi"[:size]), key)],
            "best_split": [(X, y, rows, feature) for feature in X],
            "grow": [(X, y, rows, key, _quiet)],
            "descend": [(X, tree, case) for tree in trees for case in cases],
            "vote": [([textbook.descend(X, tree, case) for tree in trees], y) for case in cases],
            "out_of_bag": [(X, y, trees, _quiet)],
            "forest": [(X, y, len(trees), key, _quiet)],
        }
        yield from by_function[name]
    if name == "vote":  # a tie, in which the shares of the leaves that lost decide
        y = list("aaabbcc")
        yield [textbook.Node([0, 1, 3, 5], "a"), textbook.Node([3, 3, 4, 0, 1], "b")], y


def check_forest(
    forest: Any, out_of_bag: Any, walked: Forest, X: textbook.Columns, y: list[Any]
) -> None:
    """All of a student's functions together, against the engine's forest."""
    try:
        trees = forest(X, y, walked.n_estimators, walked.seed_, _quiet)
        error = out_of_bag(X, y, trees, _quiet)
    except NotImplementedError as gap:
        return print(f"… {extract_tb(gap.__traceback__)[-1].name} is not written yet.")
    for number, root in enumerate(trees):
        tree, nodes = walked.tree(number), list(_depth_first(root))
        asked = [(split := tree.split(node)) and split.feature for node in range(len(tree))]
        if (
            root.rows != tree.sample.tolist()
            or [n.split and n.split.feature for n in nodes] != asked
        ):
            return print(
                f"✗ Tree {number + 1} differs from the walk’s. Run the checks above again."
            )
    if not math.isclose(error, 1 - walked.oob_score_):
        return print(
            f"✗ Your out-of-bag error is {error:.1%}, and the walk’s is "
            f"{1 - walked.oob_score_:.1%}."
        )
    return print(
        f"✓ Your {len(trees)} trees are the walk’s, draw for draw. Out-of-bag error: {error:.1%}."
    )


def _depth_first(node: Any) -> Iterator[Any]:
    yield node
    for child in node.children:
        yield from _depth_first(child)
