"""What the pages and the commands make of the troubles of real tables."""

import os
import re
import shlex
import subprocess
import sys

import numpy as np
import pytest
from support.making import FIELD
from support.owning import bring, own_shelf, sent  # noqa: F401
from support.showing import play_through, show

from forest_core import ForestClassifier
from forest_walk.cli import main
from forest_walk.forests.fitting import TooDeep
from forest_walk.paths import APP_FOLDER


def path(number):
    return next(FIELD.glob(f"{number}_*"))


def field(number):
    return bring(path(number).read_bytes())


def made_up(head, rows):
    return bring("\n".join([head, *(",".join(map(str, row)) for row in rows)]).encode())


def click(shown, words):
    (button,) = [b for b in shown.everything.find("button") if b.text.startswith(words)]
    return show(button.attributes["data-go"])


def test_the_page_asks_for_the_target_only_when_no_column_stands_out():
    asked = show(f"data?data={field('02d')}")
    assert asked.narration.startswith("What do you want to predict?")
    for words, target in (("Predict Column 1", "Column 1"), ("Column 3", "Column 3")):
        chosen = click(asked, words).visit
        assert chosen.table.target == target
        assert "will learn from" in show(f"data?data={chosen.settings.data}").narration
    assert "will learn from" in show(f"data?data={field('02a')}").narration


def test_the_encoding_is_corrected_on_the_page():
    name = field("18")
    assert 'name="encoding"' in "".join(show(f"data?data={name}&view=columns").scene.panels)
    assert "año" in show(f"data?data={name}&encoding=cp1252").visit.table.X


@pytest.mark.parametrize("view", ["oob?view=score", "?stage=oob&step=6"])
def test_with_copies_both_figures_are_shown_and_the_verdict_follows_the_honest_one(view):
    shown = show(f"{view}&data={field('04')}")
    table = shown.visit.table
    once = ~table.X.duplicated()
    forest = ForestClassifier(30, random_state=0).fit(table.X[once], table.y[once])
    assert f"{1 - forest.oob_score_:.1%}" == "57.5%"
    assert re.search(r"0\.0%.*copies.*57\.5%.*does no better", shown.narration)


@pytest.mark.parametrize("view", ["why?view=contest", "oob?view=compare", "tree?view=depth"])
def test_no_lesson_tests_on_copies(view):
    assert "40 different rows" in show(f"{view}&data={field('04')}").everything.text


def test_a_giveaway_is_named_beside_the_score_and_can_be_left_out():
    shown = show(f"oob?view=score&data={field('11')}")
    assert shown.narration.endswith("But result_code alone gives every answer.")
    assert list(click(shown, "No, leave it out").visit.table.X) == ["hours", "sleep"]


def test_dates_are_written_as_dates_on_every_page():
    name = field("09")
    views = ("split?feature=sold_on", "vote?", "plane?", "data?view=columns", "tree?view=choose")
    walk = list(play_through(f"?data={name}&trees=2"))
    for shown in [*walk, *(show(f"{view}&data={name}") for view in views)]:
        assert not re.search(r"\b20,?2\d,?\d\d,?\d\d\b|20,2\d\d,\d{3}", shown.everything.text)
    assert any("sold_on ≤ 2023-12-31" in shown.narration for shown in walk)
    assert show(f"vote?data={name}&x1=2024-03-01").visit.case.cells[0] == ("sold_on", 20240301)


def test_a_count_is_not_drawn_into_a_right_to_left_name():
    text = show(f"split?data={field('06')}").panels.text
    assert re.search(r"\d+ כן\u200e · \d+ לא\u200e", text)


def test_long_names_stay_different_in_a_tree():
    tree = show(f"split?data={field('07')}").panels.find("svg", cls="tree")[0]
    assert {"…[Labs]?", "…[Exams]?"} <= {title.text for title in tree.find("text", cls="title")}


def test_only_numbers_are_called_classes():
    for labels, named in ((["1st", "Fail"], ["1st", "Fail"]), ([0, 1], ["class 0", "class 1"])):
        name = made_up("x,y", [(n * 7 % 10, labels[n % 2]) for n in range(10)])
        assert list(show(f"?data={name}").visit.table.classes) == named


def test_a_split_that_changes_no_answer_is_explained():
    walk = play_through(f"?data={field('15')}&trees=1&depth=1&replace=no")
    assert any("0.219 to 0.167, though both sides will answer a" in s.narration for s in walk)


def test_trees_as_deep_as_the_table_are_refused_with_a_way_on():
    name = made_up("x,y", [(n / 2, "ab"[n % 2]) for n in range(10_000)])
    with pytest.raises(TooDeep):
        show(f"oob?data={name}&replace=no")
    page, _ = sent(f"oob?data={name}&replace=no")
    (limit,) = [b for b in page.find("button") if b.text == "Limit the depth to 20"]
    assert show(limit.attributes["data-go"]).visit.grown.tree(0).depth.max() == 20


def test_many_ordinary_trees_are_not_too_deep():
    noise = np.random.default_rng(0).random((400, 21)).round(4)
    name = made_up(",".join("abcdefghijklmnopqrsty"), noise)
    assert show(f"oob?data={name}&trees=1000&features=20").visit.grown.forest.n_estimators == 1000


@pytest.mark.parametrize("view", ["tree?view=shapes", "?tree=1&step=11", "split?", "vote?"])
def test_a_thousand_branches_make_a_small_page(view):
    name = made_up("c,x,y", [(f"k{n % 1000}", n % 7, "abc"[n * n % 13 % 3]) for n in range(3000)])
    shown = show(f"{view}&data={name}&branches=multiway&features=2")
    assert sum(map(len, shown.scene.panels)) < 400_000


@pytest.mark.parametrize("view", ["plane?", "split?", "regression?view=beyond"])
def test_the_largest_numbers_can_be_drawn(view):
    name = made_up(
        "h,x,y", [((-1) ** n * 1.7e308, n * 7 % 12, n % 2 * 50 + n / 7) for n in range(12)]
    )
    shown = show(f"{view}&data={name}&features=2")
    assert "h (× 1e10)" in shown.everything.text


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def test_export_with_no_options_writes_what_fits_and_says_so(elsewhere, capsys, monkeypatch):
    for steps, says in ((300, r"shows \d of the 30 trees growing"), (50, "shows no tree growing")):
        for module in ("contents", "walk_file"):
            monkeypatch.setattr(f"forest_walk.export.{module}.MOST_STEPS", steps)
        main(["export", "--data", "penguins"])
        assert re.search(says, capsys.readouterr().out)
        assert (elsewhere / "walk.html").stat().st_size > 100_000


@pytest.mark.parametrize(
    "command",
    [
        "export --data t.csv -o t.csv",
        "export --data t.csv -o ./link.html",
        "export --data tennis -o t.csv",
        "worksheet --data t.csv -o t.csv",
        "worksheet --data t.csv --key t.csv",
    ],
)
def test_no_command_writes_over_a_table(command, elsewhere):
    (table := elsewhere / "t.csv").write_bytes(before := path("11").read_bytes())
    os.link(table, "link.html")
    with pytest.raises(SystemExit, match="not written over"):
        main(command.split())
    assert table.read_bytes() == before
    assert len(list(elsewhere.iterdir())) == 2


@pytest.mark.parametrize(
    "given, target", [("1", "hours"), ("-2", "result_code"), ("Sleep", "sleep")]
)
def test_the_target_goes_by_name_or_place(given, target, elsewhere, capsys):
    main(["export", "--data", str(path("11")), f"--target={given}", "--trees", "1"])
    assert capsys.readouterr().out.startswith(f"Target: {target} ")


def test_letters_that_the_terminal_lacks_stop_nothing(elsewhere):
    (elsewhere / "t.csv").write_text("x,結果\n3,a\n1,b\n2,a\n", encoding="utf-8")
    command = [sys.executable, "-m", "forest_walk", "export", "--data", "t.csv"]
    settings = os.environ | {"PYTHONIOENCODING": "cp1252", "PYTHONPATH": str(APP_FOLDER)}
    assert b"Wrote walk.html" in subprocess.check_output(command, env=settings)


def test_the_manuals_commands_work_as_written(elsewhere):
    manual = "".join(doc.read_text(encoding="utf-8") for doc in APP_FOLDER.glob("docs/*.md"))
    assert not re.search(
        r"(^|`)forest-walk ", manual, re.MULTILINE
    )  # the set-up puts none on the path
    commands = re.findall(r"python3 run\.py ((?:export|worksheet) [^`\n#]+)", manual)
    assert len(commands) > 1
    for command in commands:
        main(shlex.split(command))
