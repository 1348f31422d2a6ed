import base64
import gzip
import json
import re

import numpy as np
import pandas as pd
import pytest
from sklearn import datasets, ensemble
from support.showing import parse

from forest_core import ForestClassifier, ForestRegressor
from forest_walk import play
from forest_walk.link_reader import values_in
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
    assert re.search(rf"(^|goes to )class {forest.predict(X[[2]])[0]}\b", verdict)


def test_a_bad_case_or_tree_is_named():
    table = bundled_table("tennis")
    forest = ForestClassifier(2).fit(table.X, table.y)
    with pytest.raises(ValueError, match="Missing columns"):
        play(forest, {"Outlook": "Rain"})
    for trees in ([2], [], 0):
        with pytest.raises(ValueError, match="tree"):
            play(forest, trees=trees)


@pytest.mark.parametrize("load", [datasets.load_iris, datasets.load_diabetes])
@pytest.mark.parametrize("family", ["RandomForest", "ExtraTrees"])
def test_a_scikit_learn_forest_is_walked_and_looked_into(family, load):
    X, y = load(return_X_y=True, as_frame=family == "ExtraTrees")
    kind = getattr(ensemble, family + ("Classifier" if load is datasets.load_iris else "Regressor"))
    model = kind(25, max_depth=3, max_features=2, bootstrap=True, oob_score=True, random_state=0)
    told = scenes_in(play(model.fit(X, y), X[:1], [0], X=X, y=y))
    walk = " ".join(text for link, text in told.items() if link.startswith("?"))
    assert "does not record which features a node drew" in walk
    assert not re.search(r"we draw \w+ \d|features drawn,|could not be drawn", walk)
    views = {(link.split("?")[0], values_in(link).get("view")) for link in told}
    assert views >= {
        ("vote", None),
        ("oob", "score"),
        ("importance", "shuffle"),
        ("explain", "curve"),
    }
    assert not {view for _, view in views} & {"compare", "noise", "copy", "threshold"}
    if load is datasets.load_iris:
        assert f"an error of {100 * (1 - model.oob_score_):.1f}%" in walk


def test_a_model_without_its_rows_or_with_hidden_weights_is_refused():
    X, y = datasets.load_iris(return_X_y=True)
    model = ensemble.RandomForestClassifier(3, class_weight="balanced_subsample").fit(X, y)
    with pytest.raises(ValueError, match=r"play\(model, X=X, y=y\)"):
        play(model)
    with pytest.raises(ValueError, match="balanced_subsample"):
        play(model, X=X, y=y)


def test_weighted_draws_are_not_called_equal():
    X, y = datasets.load_iris(return_X_y=True)
    model = ensemble.RandomForestClassifier(2, class_weight={0: 9}, random_state=0).fit(X, y)
    told = " ".join(scenes_in(play(model, X=X, y=y, trees=[0])).values())
    assert "have weights" in told and "same chance" not in told
