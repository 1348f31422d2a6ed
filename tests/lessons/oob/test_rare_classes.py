"""/oob?view=threshold, against scikit-learn's metrics."""

import numpy as np
import pytest
from sklearn import metrics
from support.showing import show


def out_of_bag_shares(forest, table, label):
    votes, left_out = forest.votes(table.columns) == label, forest.draw_counts_.T == 0
    return (votes & left_out).sum(axis=1) / left_out.sum(axis=1)


@pytest.mark.parametrize(("data", "label"), [("faults", "Fails"), ("penguins", "Chinstrap")])
@pytest.mark.parametrize("needed", [0, 15, 50, 100])
def test_the_matrix_the_figures_and_the_curve_agree(data, label, needed):
    shown = show(f"oob?data={data}&trees=100&view=threshold&needed={needed}")
    table = shown.visit.table
    shares, truth = out_of_bag_shares(shown.visit.grown.forest, table, label), table.y == label
    flagged = shares.round(9) > needed / 100
    cells = [
        int(td.children[0].replace(",", "")) for td in shown.panels.find("tbody")[0].find("td")
    ]
    assert cells == metrics.confusion_matrix(truth, flagged, labels=[True, False]).ravel().tolist()
    _, curve, point = shown.figures[1]["data"]
    across, up, _ = metrics.roc_curve(truth, shares, drop_intermediate=False)
    np.testing.assert_allclose([curve["x"], curve["y"]], [across, up])
    assert point["y"] == [metrics.recall_score(truth, flagged)]
    recall, precision = (figure.text for figure in shown.panels.find(has="data-figure-of"))
    assert float(recall[:-1]) == pytest.approx(100 * point["y"][0], abs=0.5)
    if flagged.any():
        assert float(precision[:-1]) == pytest.approx(
            100 * metrics.precision_score(truth, flagged), abs=0.5
        )


@pytest.mark.parametrize("seed", range(3))
def test_a_majority_finds_few_and_either_remedy_finds_many_more(seed):
    def recall(values):
        return show(f"oob?view=threshold&seed={seed}&{values}").figures[1]["data"][-1]["y"][0]

    assert 2 * recall("needed=50") < min(recall("needed=15"), recall("classes=even"))


def test_the_code_saved_from_even_draws_grows_that_forest():
    subject = show("oob?view=threshold&classes=even").scene.subject
    parameters = subject.settings.forest_parameters(subject.table)
    assert (parameters["class_weight"], parameters["max_samples"]) == ("balanced", 210)


@pytest.mark.parametrize(
    "link", ["?stage=oob&step=6", "vote?", "oob?", "why?", "importance?", "tree?"]
)
def test_pages_that_meet_a_rare_class_lead_here(link):
    for data, leads in (("faults", True), ("heart", False)):
        assert bool(show(f"{link}&data={data}").everything.find("a", "rare")) == leads
