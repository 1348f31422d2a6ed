import inspect

import nbformat
import pytest
from nbclient import NotebookClient

from forest_core import textbook
from forest_walk.cli import main
from forest_walk.lab.checking import check
from forest_walk.lab.writing import TASKS, lab_notebook


def printed(cell):
    return "".join(output.get("text", "") for output in cell.get("outputs", ()))


def test_the_solved_lab_runs_clean(tmp_path):
    main(["lab", "--solutions", "-o", str(path := tmp_path / "lab.ipynb")])
    nbformat.validate(lab := nbformat.read(path, 4))
    said = "".join(map(printed, NotebookClient(lab).execute().cells))
    assert said.count("✓") == len(TASKS) + 1 and "✗" not in said
    assert "test accuracy 0.9" in said
    with pytest.raises(SystemExit, match="there already"):
        main(["lab", "-o", str(path)])


def test_the_students_copy_has_no_bodies_and_says_what_is_left(capsys):
    cells = [
        cell.source
        for cell in nbformat.reads(lab_notebook(False), 4).cells
        if cell.cell_type == "code"
    ]
    scope = {}
    for source in cells[: len(TASKS) + 1]:
        exec(source, scope)
    assert capsys.readouterr().out.count("is not written yet") == len(TASKS)
    assert "isqrt" not in "".join(cells)
    written = [name for name, _ in inspect.getmembers(textbook, inspect.isfunction)]
    assert set(written) <= set(scope)


@pytest.mark.parametrize(
    ("name", "right", "slip"),
    [
        ("draw_rows", "luck(key, draw) % n", "draw"),
        ("draw_rows", "luck(key, draw)", "luck(key, 0)"),
        (
            "draw_features",
            "draw + luck(key, draw) % (len(hat) - draw)",
            "luck(key, draw) % len(hat)",
        ),
        ("draw_features", "list(features)", "features"),
        ("gini", "1 - sum", "sum"),
        ("gini", "Fraction(count, len(labels))", "count / len(labels)"),
        ("best_split", "len(side) * gini", "Fraction(len(rows), 2) * gini"),
        ("best_split", "for row in side]", "for row in set(side)]"),
        ("best_split", "min(splits", "max(splits"),
        ("best_split", "min(splits", "min(reversed(splits)"),
        ("grow", "drawn >= math.isqrt(len(X)) and splits", "False"),
        ("grow", " and splits:", ":"),
        ("grow", "CHILDREN, 1", "CHILDREN, 0"),
        ("grow", "best.sides[0], luck", "rows, luck"),
        ("descend", "len(left) >= len(right)", "False"),
        ("vote", "votes, Fraction(share), y.count(label)", "votes, 0, 0"),
        ("vote", "for n in leaves)", "for n in leaves if n.answer == label)"),
        ("out_of_bag", "row not in tree.rows", "True"),
        ("out_of_bag", "/ len(wrong)", "/ len(y)"),
        ("forest", "luck(seed, 0, number)", "luck(seed, 0, 0)"),
    ],
)
def test_the_usual_slips_are_caught(name, right, slip, capsys):
    source, scope = inspect.getsource(getattr(textbook, name)), dict(vars(textbook))
    assert right in source
    exec(source.replace(right, slip), scope)
    check(scope[name])
    assert capsys.readouterr().out.startswith(f"✗ {name} differs")


def test_the_input_shown_is_the_smallest(capsys):
    def gini(labels):
        return len(set(labels)) - 1

    check(gini)
    assert (
        "labels = ['a', 'b']\nit gave\n    1\nbut should give\n    Fraction(1, 2)"
        in capsys.readouterr().out
    )


@pytest.mark.parametrize(
    ("name", "right", "other", "said"),
    [
        ("out_of_bag", "sum(wrong) / len(wrong)", "Fraction(sum(wrong), len(wrong))", "✓"),
        ("forest", "luck(key, ROOT)", "luck(key, ROWS)", "its result["),
    ],
)
def test_values_count_and_not_their_types_and_a_fault_is_located(name, right, other, said, capsys):
    source, scope = inspect.getsource(getattr(textbook, name)), dict(vars(textbook))
    assert right in source
    exec(source.replace(right, other), scope)
    check(scope[name])
    assert said in capsys.readouterr().out
