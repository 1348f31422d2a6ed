"""The sentences that sum up a mean curve and a race, against the figures beside them."""

import re

import pytest
from support.showing import show

from forest_walk.tables.bundled import STORIES, bundled_table


@pytest.mark.parametrize("data", [data for data in STORIES if data != "digits"])
def test_the_lowest_and_highest_of_a_mean_curve_are_those_of_its_chart(data):
    table = bundled_table(data)
    for feature in range(1, len(table.columns) + 1):
        shown = show(f"explain?data={data}&view=average&feature={feature}")
        mean = shown.figures[0]["data"][1]["y"]
        said = re.findall(r"(?:lowest,|highest,|stays at) ([\d.]+)", shown.narration)
        scale = 1 if table.is_regression else 100
        ends = [scale * min(mean), scale * max(mean)]
        assert [float(said[0]), float(said[-1])] == pytest.approx(ends, abs=0.051)


@pytest.mark.parametrize("rate", ["0.1", "0.5"])
def test_the_winner_of_a_race_has_the_lower_error(rate):
    ends = re.compile(r"forest ends at ([\d.]+), and boosting at ([\d.]+\d)\. (.*)")
    said = [show(f"boosting?data={data}&view=race&rate={rate}").narration for data in STORIES]
    races = [found.groups() for text in said if (found := ends.search(text))]
    assert races
    for forest, boosting, verdict in races:
        winner = "The forest" if float(forest) < float(boosting) else "Boosting"
        assert verdict == "Their gap is within luck." or (
            forest != boosting and verdict == f"{winner} wins here."
        )
