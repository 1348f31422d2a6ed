import base64
import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest
from support.showing import parse

from forest_core import ForestClassifier, ForestRegressor
from forest_walk import play
from forest_walk.tables.bundled import bundled_table


def scenes_in(walk):
    packed = re.search(r'id="scenes">([^<]*)', walk.html)[1]
    message = json.loads(gzip.decompress(base64.b64decode(packed)))
    return {s["link"]: parse(message["pieces"][s["narration"]]).text for s in message["scenes"]}


@pytest.mark.parametrize("data", ["tennis", "heart", "cars"])
def test_a_forest_gives_back_the_table_that_it_learned(data):
    table = bundled_table(data)
    kind = ForestRegressor if table.is_regression else ForestClassifier
    X, y = kind(2).fit(table.X, table.y).training_table()
    pd.testing.assert_frame_equal(X, table.X, check_dtype=False)
    pd.testing.assert_series_equal(y, table.y, check_dtype=False)


def test_a_fitted_forest_shows_its_trees_with_names_as_text():
    X = pd.DataFrame({"<b>": [1, 2, 3, 4]})
    assert ForestClassifier()._repr_html_() is None
    forest = ForestClassifier(3, bootstrap=False).fit(X, ["a", "a", "<i>", "<i>"])
    page = parse(forest._repr_html_()).find("iframe")[0].attributes["srcdoc"]
    trees = parse(page.partition("<body>")[2]).find("svg", cls="tree")
    titles = [[text.text for text in tree.find("text", cls="title")] for tree in trees]
    assert titles == [["<b>?", "a", "<i>"]] * 3


def test_the_walk_is_of_that_very_forest():
    rng = np.random.RandomState(0)
    X, y = rng.rand(9, 3).round(2), rng.randint(3, size=9)
    forest = ForestClassifier(4, max_samples=7, min_samples_leaf=0.2).fit(X, y)
    forest.set_params(n_estimators=99)
    told = scenes_in(play(forest, X[2], trees=[3]))
    draws = [text for link, text in told.items() if text.startswith("Draw ") and "zoom" not in link]
    assert [int(re.search(r"row (\d)", text)[1]) - 1 for text in draws] == list(
        forest.tree(3).sample
    )
    (verdict,) = {text for text in told.values() if "the forest’s answer" in text}
    assert re.search(rf"(^|goes to ){forest.predict(X[[2]])[0]}\b", verdict)


def test_a_bad_case_or_tree_is_named():
    table = bundled_table("tennis")
    forest = ForestClassifier(2).fit(table.X, table.y)
    with pytest.raises(ValueError, match="Missing columns"):
        play(forest, {"Outlook": "Rain"})
    for trees in ([2], [], 0):
        with pytest.raises(ValueError, match="tree"):
            play(forest, trees=trees)
