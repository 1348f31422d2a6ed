"""Each sheet is solved by brute force from what is printed on it, and compared with its key."""

import argparse
import re
import subprocess
import sys
from fractions import Fraction

import pandas as pd
import pytest
from support.oracle import OracleTree
from support.showing import parse
from support.solving import RULES, leaders

from forest_walk.cli import main
from forest_walk.paths import APP_FOLDER
from forest_walk.tables.bundled import bundled_table
from forest_walk.tables.table import Story, Table
from forest_walk.worksheets import command, worksheet_html


def pages(html):
    return parse(html[html.index("<body>") : html.index("</html>")]).find("article")


def lines(page, name):
    (table,) = page.find("table", cls=name)
    return [[cell.text for cell in line.children] for line in table.find("tr")]


def cell(text):
    return Fraction(text) if re.fullmatch(r"-?[\d.]+", text) else text


class Student:
    def __init__(self, page):
        (_, *names, _), *rows = lines(page, "data")
        self.cases = [dict(zip(names, map(cell, row[1:-1]), strict=True)) for row in rows]
        self.columns = {name: [case[name] for case in self.cases] for name in names}
        self.y = [row[-1] for row in rows]
        self.oracle = OracleTree(
            self.columns, self.y, RULES | {"random_state": 0, "max_depth": 0}, 0
        )
        self.scores, self.samples, self.trees = [], [], []
        for _, draws, *features in lines(page, "luck")[1:]:
            self.samples.append([int(row) - 1 for row in draws.split(", ")])
            self.trees.append(self.grow(self.samples[-1], *features))
        asked = [b.text for b in page.find("section")[1].find("b")]
        self.case = dict(zip(names, map(cell, asked), strict=True))

    def grow(self, draws, features=None, *below):
        """A class, or (the winning split, its two subtrees). Any tie fails to unpack."""
        if features is None or len({self.y[row] for row in draws}) == 1:
            (answer,) = leaders(self.y[row] for row in draws)
            return answer
        ways = [way for name in features.split(", ") for way in self.oracle.ways(draws, name)]
        (best,) = [way for way in ways if way.loss == min(w.loss for w in ways)]
        self.scores.append(sorted((way.loss / len(draws), way is best) for way in ways))
        return best, [self.grow(part, *below[at : at + 1]) for at, part in enumerate(best.parts)]

    def vote(self, tree, case):
        while not isinstance(tree, str):
            way, subtrees = tree
            value, column = case[way.feature], self.columns[way.feature]
            if way.kind == "threshold":
                side = value > way.threshold
            else:
                (side,) = [at for at in (0, 1) if value in [column[row] for row in way.parts[at]]]
            tree = subtrees[side]
        return tree

    def boxes(self, tree):
        if isinstance(tree, str):
            return [tree]
        return [f"{tree[0].feature}?", *self.boxes(tree[1][0]), *self.boxes(tree[1][1])]


def check(exercise, key):
    student = Student(exercise)
    assert [
        sorted(
            (Fraction(line.children[-1].text.split()[0]), "►" in line.text)
            for line in node.find("tr")
        )
        for node in key.find("table", cls="working")[0].find("tbody")
    ] == student.scores
    boxes = [box.find("b")[0].text for box in key.find(cls="box")]
    assert boxes == [title for tree in student.trees for title in student.boxes(tree)]

    votes = [student.vote(tree, student.case) for tree in student.trees]
    (verdict,) = leaders(votes)
    _, *grid, together, _ = [line[1:] for line in lines(key, "test")]
    wrong = tested = 0
    for row, case in enumerate(student.cases):
        column = [
            "–" if row in sample else student.vote(tree, case)
            for tree, sample in zip(student.trees, student.samples, strict=True)
        ]
        assert [line[row] for line in grid] == column
        (answer,) = leaders(vote for vote in column if vote != "–") or "–"
        assert together[row] == answer
        tested += answer != "–"
        wrong += answer not in ("–", student.y[row])
    *blanks, error = [blank.text for blank in key.find(has="data-blank")]
    assert blanks == [*votes, verdict, str(wrong), str(tested)]
    assert error.startswith(f"{wrong}/{tested},")


@pytest.mark.parametrize(
    ("data", "variants", "rows"),
    [("tennis", 40, 8), ("olympic", 120, 8), ("heart", 35, 8), ("tennis", 5, 12)],
)
def test_every_sheet_has_one_solution_and_it_is_the_key(data, variants, rows):
    sheets = pages(worksheet_html(bundled_table(data), variants, rows=rows))
    assert len({sheet.find("table", cls="luck")[0].text for sheet in sheets[:variants]}) == variants
    for exercise, key in zip(sheets[:variants], sheets[variants:], strict=True):
        check(exercise, key)


def test_an_exercise_holds_no_answers_and_needs_no_other_file():
    html = worksheet_html(variants=2, part="exercises")
    assert not re.search(r"src=|href=|url\(|@import|<script", html)
    assert len(pages(html)) == 2
    for page in pages(html):
        assert [box.text for box in page.find(cls="box")] == [""] * 21
        assert not any(blank.text for blank in page.find(cls="blank"))
        assert not any(any(line[1:]) for line in lines(page, "test")[1:])


def test_a_variant_depends_only_on_its_seed_and_number():
    one, three, other = worksheet_html(), worksheet_html(variants=3), worksheet_html(seed=1)
    assert pages(one)[0].text == pages(three)[0].text
    assert lines(pages(one)[0], "luck")[1][1] == "1, 2, 2, 3, 3, 4, 6, 8"
    assert lines(pages(other)[0], "luck") != lines(pages(one)[0], "luck")


def test_an_own_table_keeps_its_names_as_text_and_sheds_what_does_not_suit():
    tennis = bundled_table("tennis")
    X = tennis.X.rename(columns={"Outlook": "<u>", "Wind": "back\\"})
    X.insert(0, "Name", [f"n{row}" for row in range(14)])
    X.loc[0, "Humidity"] = None
    exercise, key = pages(worksheet_html(Table.of(X, tennis.y, tennis.task, Story("<i>"))))
    assert lines(exercise, "data")[0] == ["Row", "<u>", "Temperature", "Humidity", "back\\", "Play"]
    check(exercise, key)


@pytest.mark.parametrize(
    ("columns", "y", "why"),
    [
        ({"a": range(9)}, "xyxyxyxyx", "needs two features"),
        ({"a": range(9), "b": range(9)}, "xxxxxxxxx", "needs two classes"),
        ({"a": range(9), "b": range(9)}, "xyxyxyxyx", "without ties"),
    ],
)
def test_a_table_that_will_not_do_is_refused_with_the_reason(columns, y, why):
    with pytest.raises(ValueError, match=why):
        worksheet_html(
            Table.of(pd.DataFrame(columns), pd.Series(list(y)), "classification", Story("T"))
        )


def run(*arguments):
    parser = argparse.ArgumentParser()
    command.add_arguments(parser)
    command.run(parser.parse_args(map(str, arguments)))


def test_the_command_puts_the_key_after_the_sheets_apart_or_nowhere(tmp_path, monkeypatch):
    def kinds(name):
        return [p.attributes["class"] for p in pages((tmp_path / name).read_text(encoding="utf-8"))]

    monkeypatch.chdir(tmp_path)
    run("--variants", 2)
    run("-o", "alone.html", "--no-key", "--data", APP_FOLDER / "datasets" / "olympic.csv")
    run("-o", "sheet.html", "--key", "key.html")
    assert kinds("worksheet.html") == ["page exercise"] * 2 + ["page key"] * 2
    assert kinds("alone.html") == kinds("sheet.html") == ["page exercise"]
    assert kinds("key.html") == ["page key"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--variants 0", "from 1 to 200"),
        ("--rows many", "from 6 to 12"),
        ("--no-key --key k.html", "not allowed with"),
        ("--key worksheet.html", "different file"),
        ("--data tenis", "neither a file nor one of tennis"),
        ("--data cars", "predicts a number"),
        ("--data olympic-four", "needs 8 complete rows"),
        ("-o no/such/folder.html", "no/such"),
    ],
)
def test_a_bad_option_says_why_and_writes_nothing(
    arguments, message, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        run(*arguments.split())
    assert message in f"{stop.value} {capsys.readouterr().err}"
    assert list(tmp_path.iterdir()) == []


def test_the_options_load_without_pandas():
    code = "import sys, forest_walk.worksheets.command; sys.exit('pandas' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=APP_FOLDER, check=False).returncode == 0


def test_one_file_a_student_with_one_table_of_the_answers(tmp_path):
    main(["worksheet", "--variants=3", "--each", str(tmp_path)])
    names = ["answers.csv", "key.html", "sheet-1.html", "sheet-2.html", "sheet-3.html"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names
    sheets = [pages((tmp_path / name).read_text(encoding="utf-8")) for name in names[2:]]
    together = pages(worksheet_html(variants=3))
    assert [sheet.text for (sheet,) in sheets] == [page.text for page in together[:3]]
    answers = pd.read_csv(tmp_path / "answers.csv")
    for error, key in zip(answers["Out-of-bag error"], together[3:], strict=True):
        wrong, tested = error.split(" of ")
        assert re.search(rf"{wrong}\D+{tested}", key.find("section")[-1].text)
    with pytest.raises(SystemExit, match="not empty"):
        main(["worksheet", "--each", str(tmp_path)])
