import pytest
from support.showing import play_through, show

PLAIN = "data=tennis&trees=1&replace=no&features=4"


@pytest.mark.parametrize(
    ("view", "result"),
    [
        ("feature=Outlook", "5/14 ≈ 0.357"),
        ("feature=Temperature", "31/70 ≈ 0.443"),
        ("feature=Humidity", "18/49 ≈ 0.367"),
        ("feature=Wind", "3/7 ≈ 0.429"),
        ("feature=Outlook&branches=multiway", "12/35 ≈ 0.343"),
        ("feature=Temperature&branches=multiway", "37/84 ≈ 0.440"),
    ],
)
def test_the_tennis_root_in_exact_fractions(view, result):
    shown = show(f"split?{PLAIN}&{view}")
    assert shown.marked("data-weighted")[""].endswith(f"= {result}")
    assert "1 − (9/14)² − (5/14)² = 45/98 ≈ 0.459" in shown.panels.text


def test_next_visits_every_split_of_every_feature():
    start = show(f"split?{PLAIN}&cut=1").scene.link
    assert len(list(play_through(start))) == 3 + 3 + 1 + 1


def test_a_dragged_threshold_snaps_to_the_nearest_midpoint():
    shown = show("split?data=olympic&trees=1&replace=no&feature=World+rank&threshold=19")
    assert "World rank ≤ 19.5" in shown.narration
    assert show(shown.scene.alias).scene == shown.scene
    # 8 medals and 4 without up to rank 18; 2 and 6 beyond.
    assert shown.marked("data-weighted")[""].startswith("12/20 × 4/9 + 8/20 × 3/8 = 5/12")


def test_tied_splits_are_marked():
    shown = show("split?data=olympic-four&trees=1&replace=no&features=1&feature=Previous+gold")
    lines = show("split?data=olympic-four&tree=1").panels.text
    assert "drawn, tie" in lines
    assert "not drawn, better" in lines
    assert shown.notes == []
