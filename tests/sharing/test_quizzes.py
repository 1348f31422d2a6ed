"""The banks, read back by another XML parser and marked as their sites would mark them."""

import io
import re
import zipfile
from base64 import b64decode
from collections import Counter
from fractions import Fraction
from xml.dom import minidom

import pytest
from support.owning import bring
from support.showing import parse
from support.solving import right_answers

from forest_walk.cli import main
from forest_walk.questions.answers import Members
from forest_walk.questions.exercises import KINDS
from forest_walk.quizzes.bank import exercises
from forest_walk.sharing.tasks import run_task
from forest_walk.tables.bundled import bundled_table

VARIANTS = 5


def inside(node, tag):
    return node.getElementsByTagName(tag)


def text(node, tag="text"):
    return inside(node, tag)[0].firstChild.data


def from_moodle(data):
    """Pools of (the question's HTML, its key, its tolerance, all its feedback)."""
    pools = {}
    for question in inside(minidom.parseString(data), "question"):
        if question.getAttribute("type") == "category":
            pools[text(question).split("/")[-1]] = pool = []
            continue
        (key,) = (a for a in inside(question, "answer") if a.getAttribute("fraction") == "100")
        tolerance = text(key, "tolerance") if inside(key, "tolerance") else None
        told = [*inside(question, "feedback"), *inside(question, "generalfeedback")]
        pool.append(
            (
                text(inside(question, "questiontext")[0]),
                text(key),
                tolerance,
                "".join(map(text, told)),
            )
        )
    return pools


def from_qti(data):
    package, pools = zipfile.ZipFile(io.BytesIO(data)), {}
    file, settings = inside(minidom.parseString(package.read("imsmanifest.xml")), "file")
    assert text(minidom.parseString(package.read(settings.getAttribute("href"))), "title")
    for group in inside(minidom.parseString(package.read(file.getAttribute("href"))), "section")[
        1:
    ]:
        assert text(group, "selection_number") == "1"
        pools[group.getAttribute("title")] = pool = []
        for item in inside(group, "item"):
            (rule,) = (r for r in inside(item, "respcondition") if inside(r, "setvar"))
            key, tolerance = text(rule, "varequal"), None
            if inside(rule, "varlte"):
                tolerance = Fraction(text(rule, "varlte")) - Fraction(key)
                assert Fraction(key) - Fraction(text(rule, "vargte")) == tolerance
            else:
                (key,) = (
                    text(r, "mattext")
                    for r in inside(item, "response_label")
                    if r.getAttribute("ident") == key
                )
            told = {
                f.getAttribute("ident"): text(f, "mattext") for f in inside(item, "itemfeedback")
            }
            assert {d.getAttribute("linkrefid") for d in inside(item, "displayfeedback")} == set(
                told
            )
            pool.append((text(item, "mattext"), key, tolerance, "".join(told.values())))
    return pools


READERS = {"moodle": from_moodle, "qti": from_qti}


@pytest.mark.parametrize("data", ["tennis", "olympic"])
@pytest.mark.parametrize("kind", READERS)
def test_every_key_is_the_oracles(kind, data, tmp_path):
    main(
        [
            "quiz",
            "--format",
            kind,
            f"--variants={VARIANTS}",
            "--seed=3",
            "--data",
            data,
            "-o",
            str(tmp_path / "q"),
        ]
    )
    pools = READERS[kind]((tmp_path / "q").read_bytes())
    assert len(pools.pop("Why it works")) == 20
    for (name, about), (title, pool) in zip(KINDS.items(), pools.items(), strict=True):
        assert title == about.title and len({asked for asked, *_ in pool}) == VARIANTS
        made = exercises(bundled_table(data), name, VARIANTS, 3)
        for found, (_, key, tolerance, told) in zip(made, pool, strict=True):
            (right,), form = right_answers(found), found.question.form
            if tolerance:
                assert (float(key), Fraction(tolerance)) == (
                    pytest.approx(right, abs=1e-6),
                    form.tolerance,
                )
            elif isinstance(form, Members):
                assert {int(n) - 1 for n in re.findall(r"\d+", parse(key).text)} == right
            else:
                assert parse(key).text == right
            assert re.sub("[\ufdd0\ufdd1]", "", found.question.conclusion) in parse(told).text


def test_a_question_can_be_worked_from_what_it_shows_and_a_slip_is_named():
    made = run_task("moodle", "?data=tennis", {"variants": "4"})["file"]
    for asked, key, _, told in from_moodle(b64decode(made["base64"]))["A node’s Gini"]:
        shown = parse(asked)
        answers = [row.children[-1].text for row in shown.find("tbody")[0].children]
        draws = [answers[int(n) - 1] for n in shown.find("b")[-1].text.split(", ")]
        gini = 1 - sum((n / len(draws)) ** 2 for n in Counter(draws).values())
        assert gini == pytest.approx(float(key), abs=1e-6)
        assert "drawn twice counts twice" in told


@pytest.mark.parametrize("kind", READERS)
def test_users_text_stays_text(kind):
    rows = [
        f"{'<i>' if n % 3 else ']]>'},{n * 7 % 11},{'<u>' if n * n % 5 < 2 else 'A&B'}"
        for n in range(14)
    ]
    data = bring("\n".join(["<script>,$$x$$,Class", *rows]).encode())
    made = run_task(kind, f"?data={data}", {"variants": "1"})["file"]
    written = "".join(str(pool) for pool in READERS[kind](b64decode(made["base64"])).values())
    assert "&lt;script&gt;" in written and not re.search("<(script|i|u)>", written)


def test_refusals_name_their_cause(tmp_path):
    with pytest.raises(SystemExit, match="more than 20 rows"):
        main(["quiz", "--format=qti", "--data=heart", "-o", str(tmp_path / "q.zip")])
    (tmp_path / "q.xml").write_text("mine")
    with pytest.raises(SystemExit, match="there already"):
        main(["quiz", "--format=moodle", "-o", str(tmp_path / "q.xml")])
