"""A visitor's own table: correcting it, editing it, keeping it, and every page on it."""

import csv
import io
import json
import weakref
from itertools import islice
from pathlib import Path

import pandas as pd
import pytest
from support.owning import bring, changed, own_shelf, sent
from support.showing import play_through, show

from forest_core import ForestClassifier
from forest_walk.cli import main
from forest_walk.memo import SizedCache, memo
from forest_walk.player.answers import answer
from forest_walk.reading.download import as_csv
from forest_walk.tables.bundled import bundled_table
from forest_walk.visits.course import PAGES
from forest_walk.visits.own import carrying, shelf
from forest_walk.visits.visit import open_link

__all__ = ["own_shelf"]  # a fixture for every test here

TESTS = Path(__file__).parents[1]
CASES = [*TESTS.glob("reading/cases/1[5-9]*"), *TESTS.glob("core/cases/0[1245]*")]
NAMES = ["<b>", "$5-$9 *hot*", "![x](y)", "back\\", "=1+1"]
SMALL = b"id,size,region,y\n1,5,NA,0\n2,7,EU,1\n3,6,NA,0\n4,9,EU,1\n"
COMMAS = (
    b"id;size;when;y\n1;1,025;1/2/2020;0\n2;8,125;3/4/2020;1\n"
    b"3;5,225;5/6/2020;0\n4;2,325;7/8/2020;1\n"
)
LARGE = b"x,z,y\n" + b"".join(b"%d,%d,%d\n" % (n % 997, n % 89, n % 3) for n in range(20_000))


def test_each_decision_can_be_corrected():
    data = bring(SMALL)
    assert list(changed(data, "").X) == ["size", "region"]
    assert list(changed(data, "kind1=number&kind3=ignore").X) == ["id", "size"]
    assert changed(data, "kind2=category").categories["size"] == ["5", "7", "6", "9"]
    assert changed(data, "missing3=+").categories["region"] == ["NA", "EU"]
    assert changed(data, "missing2=9,+7").X["size"].isna().tolist() == [False, True] * 2
    assert changed(data, "task=regression").y.tolist() == [0, 1, 0, 1]
    assert changed(data, "target=2").target == "size"
    assert changed(data, "header=no").target == "Column 4"


def test_a_bundled_table_can_be_edited_and_stays_as_it_was():
    assert changed("tennis", "r1c1=Snow").X["Outlook"].tolist()[:2] == ["Snow", "Sunny"]
    assert changed("tennis", "r1c5=Yes").classes == {"Yes": 0, "No": 1}
    assert changed("tennis", "droprow=1").X["Wind"][0] == "Strong"
    assert list(changed("tennis", "dropcolumn=2&name1=Sky").X) == ["Sky", "Humidity", "Wind"]
    assert len(changed("tennis", "insert=row")) == 14  # until it has a target
    assert len(changed("tennis", "insert=row&r15c5=No")) == 15
    wider = changed("tennis", "insert=column&r1c6=3&r2c6=4")
    assert (wider.target, wider.X["Column 6"].count()) == ("Play", 2)
    assert changed("penguins", "r1c2=+").X.iloc[1:].equals(bundled_table("penguins").X.iloc[1:])
    assert bundled_table("tennis").X["Outlook"][0] == "Sunny"


def test_the_forest_responds_to_an_edit_and_undo_leads_back():
    shown = show("data?data=tennis&view=cells&r3c5=No&r4c5=No")
    table = bundled_table("tennis")
    forest = ForestClassifier(6, random_state=527).fit(
        table.X, table.y.mask(table.y.index.isin([2, 3]), "No")
    )
    wrong = round((1 - forest.oob_score_) * forest.oob_rows_.sum())
    assert f"gets {wrong} of {forest.oob_rows_.sum()} out-of-bag" in shown.narration
    (undo,) = [b for b in shown.everything.find("button") if b.text == "Undo"]
    assert show(undo.attributes["data-go"]).visit.table is table


@pytest.mark.parametrize(
    "change",
    [
        *("r99c1=x", "r1c9=x", "kind1=colour", "kind5=ignore", "dropcolumn=5", "droprow=0"),
        *("target=x", "task=regression", "name1=Wind", "header=2", "sheet=1", "insert=page"),
    ],
)
def test_a_change_that_cannot_be_made_changes_nothing(change):
    shown = show(f"data?data=tennis&{change}")
    assert shown.visit.table is bundled_table("tennis")
    assert shown.notes[0].startswith("Nothing was changed.")


def refusal(data, change):
    shown = show(f"data?data={data}&{change}")
    assert shown.visit.settings.data == data
    return shown.notes[0]


@pytest.mark.parametrize("change", ["header=no", "sheet=1"])
@pytest.mark.parametrize("edit", ["r1c2=6", "droprow=1", "name2=Size"])
def test_reading_the_file_again_never_loses_edits(edit, change):
    edited = open_link(f"data?data={bring(SMALL)}&{edit}").settings.data
    assert "Undo them first" in refusal(edited, change)


def test_corrections_outlast_another_header():
    assert list(changed(bring(SMALL), "kind2=ignore&kind1=number&header=1").X) == ["id", "region"]


def test_an_edit_changes_its_own_cell_only():
    data = bring(COMMAS)
    assert changed(data, "r1c2=2,5").X["size"].tolist() == [2.5, 8.125, 5.225, 2.325]
    assert changed(data, "r1c1=0.5&r1c3=13/2/2020").X.equals(changed(data, "").X)
    assert list(changed(data, "r1c4=500").classes) == ["class 0", "class 1", "class 500"]
    assert changed(data, "task=regression&r1c4=0.5").y.tolist() == [0.5, 1, 0, 1]
    assert changed(data, "r1c2=NA&droprow=2").X["size"].tolist()[1:] == [5.225, 2.325]
    for cell in ("2.5", "big"):
        assert "like the cells of “size”. One of them is “1,025”" in refusal(data, f"r1c2={cell}")
    assert "choose regression first" in refusal(data, "r1c4=0.5")


@pytest.mark.parametrize("lock", ["yes", "YES"])
def test_a_locked_link_takes_no_edit(lock):
    assert "locks its table" in refusal("tennis", f"lock={lock}&r1c1=Snow")


def test_numbered_classes_are_named_on_pages_and_leave_as_written():
    shown = show(f"data?data={bring(SMALL)}&view=cells")
    table = shown.visit.table
    assert table.y.tolist() == ["class 0", "class 1"] * 2
    boxes = {box.attributes["name"]: box.attributes for box in shown.panels.find("input")}
    assert boxes["r1c4"]["value"] == "0"
    assert as_csv(table).decode("utf-8-sig").split()[:2] == ["size,region,y", "5,,0"]
    packed = carrying.pack(table)
    assert carrying.unpack(packed).y.tolist() == ["0", "1"] * 2
    assert "class 0" not in carrying.lesson_file("?", table)
    back = open_link(f"?data=own-0&table={packed}")
    assert (back.table.story, carrying.pack(back.table)) == (table.story, packed)
    assert changed(back.settings.data, "r1c3=1").y.tolist()[:3] == ["class 1", "class 1", "class 0"]


@pytest.mark.parametrize("command", [["export", "--trees", "1"], ["worksheet"]])
def test_a_command_takes_a_target_and_says_how_it_read_the_file(command, tmp_path, capsys):
    tennis = bundled_table("tennis")
    pd.concat([tennis.y, tennis.X], axis=1).to_csv(path := tmp_path / "days.csv")
    options = [*command, "--data", str(path), "-o", str(tmp_path / "out.html"), "--target"]
    main([*options, "play"])
    said = capsys.readouterr().out
    assert said.startswith("Target: Play (classification).")
    assert "Left out “Column 1”: it only numbers the rows." in said
    with pytest.raises(SystemExit, match="There is no column “Golf”"):
        main([*options, "Golf"])


def test_a_table_is_for_its_visitor_alone():
    link = f"vote?data={bring(SMALL, 'secret')}"
    assert "secret" in sent(link)[0].text
    shelf.visitor.set("somebody else")
    page, scene = sent(link)
    assert "a table that is not here" in page.text
    assert "secret" not in page.text
    assert scene["link"] == link
    bring(SMALL, "secret")
    assert "not here" not in sent(link)[0].text


def test_a_large_table_gives_way_before_small_ones_and_its_forest_goes_too(monkeypatch):
    monkeypatch.setattr(shelf, "drafts", SizedCache(shelf.drafts._on_drop, 1_700_000))
    monkeypatch.setattr(shelf, "_SMALL", 500_000)
    small, first = bring(SMALL), shelf.visitor.get()
    shelf.visitor.set("second")
    large = bring(LARGE)
    forest = weakref.ref(open_link(f"?data={large}&trees=1").grown)
    assert "Tree 1" in show(f"?data={large}&trees=1&tree=1&step=12").panels.text
    assert forest() is not None
    shelf.visitor.set("third")
    bring(LARGE)
    assert forest() is None
    assert shelf.drafts.used <= 1_700_000
    shelf.visitor.set(first)
    assert shelf.find(small) is not None


def test_a_table_past_the_whole_budget_leaves_small_ones_alone(monkeypatch):
    monkeypatch.setattr(shelf, "drafts", SizedCache(shelf.drafts._on_drop, 900_000))
    small, first = bring(SMALL), shelf.visitor.get()
    shelf.visitor.set("second")
    assert shelf.find(bring(LARGE)).size > 900_000
    shelf.visitor.set(first)
    assert shelf.find(small) is not None


def test_a_memo_goes_with_its_owner():
    class Owner:
        pass

    fresh = memo(2)(lambda owner, key: Owner())
    owner = Owner()
    assert fresh(owner, 1) is fresh(owner, 1) is not fresh(Owner(), 1)
    result = weakref.ref(fresh(owner, 1))
    del owner
    assert result() is None


def test_too_much_work_is_cut_back_and_a_big_table_is_never_sent():
    data = bring(LARGE)
    visit = open_link(f"?data={data}&trees=1000")
    assert visit.settings.trees == 150
    assert "use fewer rows" in visit.link.notes[0]
    for view in ("bring", "columns", "cells&row=19990&trees=2"):
        message = answer([f"data?data={data}&view={view}"])
        assert len(json.dumps(message)) < 100_000


@pytest.mark.parametrize("page", PAGES)
def test_names_stay_plain_text(page):
    rows = [[NAMES[n % 5], n % 4, NAMES[n % 3], n % 7, NAMES[n % 5]] for n in range(15)]
    csv.writer(text := io.StringIO()).writerows([NAMES, *rows])
    data = bring(text.getvalue().encode(), "<b>")
    for shown in islice(play_through(f"{page}?data={data}"), 3):
        # `parse` fails on a <b> that is never closed.
        assert not sent(shown.scene.link)[0].find("img")
        figures = json.dumps(shown.figures)
        assert figures.count("<b>") == figures.count("</b>")
    assert all(name in show(f"data?data={data}").panels.text for name in NAMES)


@pytest.mark.parametrize("path", sorted(CASES), ids=lambda path: path.stem)
def test_the_walk_and_its_stages_hold_up_on_hard_tables(path):
    data = bring(path.read_bytes())
    moments = [f"?moment={moment}&" for moment in range(0, 120, 17)]
    for page in [*moments, "bootstrap?", "split?", "vote?", "oob?", "data?", "data?view=cells&"]:
        shown = show(f"{page}data={data}")
        assert not {"nan", "inf"} & set(f"{shown.narration} {shown.everything.text}".split())
