"""The notebook. Its code is cut from textbook.py, so the two cannot drift apart."""

import ast
import inspect
from collections.abc import Iterator

from forest_core import textbook
from forest_walk.export.code import Cell, as_notebook

# What a docstring leaves unsaid, and a student needs in order to match the walk draw for draw.
TASKS = {
    "draw_rows": "Return a list of `n` row numbers. Draw number `draw`, counted from 0, is "
    '`luck(key, draw) % n`. Report each with `tell("row", row)`.',
    "draw_features": "Yield the features in a random order, by shuffling a copy of them. For each "
    "`draw` from 0, swap the feature at `draw` with the one at "
    "`draw + luck(key, draw) % (how many are left)`, and yield the one that is now at `draw`.",
    "gini": "Square each class's share, and take the squares from 1. Use `Fraction`, and not "
    "floats, so that two equal scores really are equal.",
    "best_split": "For each of `questions(X[feature], rows)`, part the rows with `goes_left`. The "
    "score is the two sides' Gini, weighted by their sizes. A row that was drawn twice is in "
    "`rows` twice. Return the best `Split`, or `None` if there is no question.",
    "grow": "If the labels differ, take features from `draw_features(X, luck(key, FEATURES))`, "
    "and find each one's best split. Stop once you have drawn `math.isqrt(len(X))` and have some "
    "split. With no split, return a leaf, `Node(rows, majority(labels, y))`. Otherwise take the "
    "first of the best splits, and grow its sides with the keys `luck(key, CHILDREN, 0)` and "
    "`luck(key, CHILDREN, 1)`. The node keeps its rows, its majority, the split and both children.",
    "descend": "Go down until a node has no split, and return that node. If the case's value is a "
    "text that none of the node's rows has, take the side with more draws, or the left if they are "
    "level.",
    "vote": "Return the class that most leaves answer. In a tie, take the one with the larger sum "
    "of shares over all the leaves, then the one that is commoner in `y`, and then the first in "
    "`y`.",
    "out_of_bag": "A tree drew the rows in its root's `rows`. Skip a row that every tree drew. "
    "For each other row, `descend` the trees that did not draw it, and let their leaves `vote`. "
    "Return the share of those rows that are answered wrongly, or `math.nan` if there are none.",
    "forest": "Tree `number`, counted from 0, has the key `luck(seed, 0, number)`. It draws "
    "rows with `luck(key, ROWS)`, and grows with `luck(key, ROOT)`. Return the list of trees.",
}
_WELCOME = """# Build a random forest

You will write {count} functions. After each, `check` compares yours with the right one on
many inputs, and shows the smallest on which they differ. Each is checked by itself, so you can
skip one and come back. Calls to `tell` are not checked. This notebook needs Forest Walk and
scikit-learn installed.

`X` is a dict of columns, each a list of numbers or of texts, and `y` is the class of each row.
Run this cell first. It has the parts that you are given."""
_MATCH = """tennis = bundled_table("tennis")
X = {name: cells.tolist() for name, cells in tennis.columns.items()}
y = tennis.target_values.tolist()
walked = ForestClassifier(6, random_state=527).fit(X, y)
check_forest(forest, out_of_bag, walked, X, y)
play(walked)"""
_TUNING = """from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

digits = bundled_table("digits")
X_train, X_test, y_train, y_test = train_test_split(digits.X, digits.y, random_state=0)

models = []
{}
for model in models:
    print(f"{{model.max_features:2}} features: out-of-bag accuracy {{model.oob_score_:.3f}}")"""
_TUNED = """for drawn in (1, 2, 4, 8, 16, 64):
    model = RandomForestClassifier(max_features=drawn, oob_score=True, random_state=0)
    models.append(model.fit(X_train, y_train))"""
_TESTING = """assert models, "Fill `models` in the cell above first."
best = max(models, key=lambda model: model.oob_score_)
print(f"{best.max_features} features: test accuracy {best.score(X_test, y_test):.3f}")
play(best, X=X_train, y=y_train)"""


def lab_notebook(solutions: bool) -> str:
    return as_notebook(_cells(solutions))


def _cells(solutions: bool) -> Iterator[Cell]:
    source = inspect.getsource(textbook)
    parts = [part for part in ast.parse(source).body[1:] if not isinstance(part, ast.If)]
    given = [_cut(source, part) for part in parts if getattr(part, "name", None) not in TASKS]
    ours = [
        "from forest_core import ForestClassifier",
        "from forest_walk import play",
        "from forest_walk.lab.checking import check, check_forest",
        "from forest_walk.tables.bundled import bundled_table",
    ]
    imports = [text for text in given if text.startswith(("import ", "from "))]
    rest = [text for text in given if text not in imports]
    yield Cell(
        _WELCOME.format(count=len(TASKS)), "\n\n".join(["\n".join(imports), "\n".join(ours), *rest])
    )
    functions = {part.name: part for part in parts if isinstance(part, ast.FunctionDef)}
    for number, (name, task) in enumerate(TASKS.items(), 1):
        code = _cut(source, functions[name])
        if not solutions:
            heading = functions[name].body[0].end_lineno - functions[name].lineno + 1  # type: ignore[operator]
            code = "\n".join(
                [*code.splitlines()[:heading], "    raise NotImplementedError  # your code"]
            )
        yield Cell(f"## {number}. `{name}`\n\n{task}", f"{code}\n\n\ncheck({name})")
    yield Cell("## Your forest\n\nIt should be the very forest of the walk, draw for draw.", _MATCH)
    yield Cell(
        "## Tune scikit-learn's\n\nOn handwritten digits, fit a forest for each of several values "
        "of `max_features`, with `oob_score=True`, and add it to `models`. Is using all 64 the "
        "best?",
        _TUNING.format(_TUNED if solutions else "# your code"),
    )
    yield Cell(
        "Only now use the test rows, once. Then look inside the forest that you chose.", _TESTING
    )


def _cut(source: str, part: ast.stmt) -> str:
    return "\n".join(source.splitlines()[part.lineno - 1 : part.end_lineno])
