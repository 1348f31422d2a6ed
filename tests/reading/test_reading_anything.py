"""Whatever it is given, the reader gives a table that can be learnt and saved, or says why not."""

import csv
import io
import json
import os
import random

import pandas as pd
import pytest
from support.making import CASES, CLEAN, assert_same, workbook

from forest_walk import read_table
from forest_walk.forests.fitting import fit
from forest_walk.reading.download import as_csv
from forest_walk.tables.bundled import STORIES, bundled_table
from forest_walk.tables.saving import as_text, from_record, to_record

TRIES = int(os.environ.get("FOREST_WALK_READER_TRIES", 120))
CELLS = [
    *("", " ", "1", "2", "-3.5", "1,5", "1.234", "1e999", "007", "9" * 30, "NA", "?", "-", "None"),
    *("a", "B", "true", "=1+1", "'=x", "-x", '"', "a\nb", "é", "温", "\x00", "$5", "5 kg", "Total"),
    *("2024-01-31", "2024-13-45", "1/2/03", "0001-01-01T00:00+14:00", "(4)", "id", "#", "```"),
]
SEEDS = [
    CLEAN.encode(),
    CLEAN.encode("utf-16"),
    workbook(Data=[line.split(",") for line in CLEAN.splitlines()]),
    b"@relation r\n@attribute a real\n@attribute 'b c' {x,y}\n@data\n1,x\n2,'y'\n?,x\n",
]


def made_up_file(luck):
    if luck.random() < 0.3:
        data = bytearray(luck.choice(SEEDS))
        for _ in range(luck.randint(1, 4)):
            at = luck.randrange(len(data))
            data[at : at + luck.randint(0, 3)] = luck.randbytes(luck.randint(0, 3))
        return bytes(data)
    pools = [luck.sample(CELLS, luck.randint(1, 3)) for _ in range(luck.randint(1, 4))]
    rows = [[luck.choice(pool) for pool in pools] for _ in range(luck.randint(0, 8))]
    rows.insert(0, luck.sample(CELLS, len(pools) + luck.choice([0, 0, 0, 1, -1])))
    csv.writer(text := io.StringIO(), delimiter=luck.choice(",,;\t |")).writerows(rows)
    return text.getvalue().encode(luck.choice(["utf-8", "utf-16", "cp1252"]), "replace")


def test_any_file_gives_a_sound_table_or_a_clear_refusal():
    tables = 0
    for seed in range(TRIES):
        luck = random.Random(seed)
        kind = luck.choice(["number", "date", "category", "ignore", *[None] * 8])
        told = {"header": luck.choice([None, None, True, False, 1]), "kinds": kind and {0: kind}}
        try:
            table = read_table(made_up_file(luck), **told)
        except ValueError as refusal:
            # Ours are whole sentences. A library's message would not be.
            assert type(refusal) is ValueError, seed
            assert str(refusal)[0] in "ABCDEFGHIJKLMNOPQRSTUVWXYZ“", seed
            assert str(refusal).endswith("."), seed
            continue
        tables += 1
        assert len(fit(table, {"n_estimators": 1}).predict(table.X)) == len(table) >= 2
        assert_plain_csv(table)
        assert_same(from_record(to_record(table)), table)
    assert tables > TRIES / 4


@pytest.mark.parametrize("name", [*list(STORIES)[:8], *sorted(p.name for p in CASES.iterdir())])
def test_a_table_survives_a_download_and_a_record(name):
    table = bundled_table(name) if name in STORIES else read_table(CASES / name)
    assert_same(read_table(as_csv(table)), table)
    again = from_record(json.loads(json.dumps(to_record(table))))
    assert_same(again, table)
    assert again.story == table.story


def test_a_download_keeps_formulas_as_text():
    table = read_table(b"=A1,n,@y\n=1+1,-2,+x\n-b,3,=1+1\n")
    cells = list(csv.reader(io.StringIO(as_csv(table).decode("utf-8-sig"))))
    assert cells == [["'=A1", "n", "'@y"], ["'=1+1", "-2", "'+x"], ["'-b", "3", "'=1+1"]]
    assert read_table(as_csv(table)).y.tolist() == ["+x", "=1+1"]


def assert_plain_csv(table):
    """Pandas finds the header on the first line, and every cell, but for guarding apostrophes."""
    found = pd.read_csv(io.BytesIO(as_csv(table)), header=None, dtype=str, na_filter=False)
    texts = as_text(table)
    for name in table.dates:
        texts[name] = [text and table.cell(name, text) for text in texts[name]]
    for got, wanted in zip(
        found.to_numpy(), [list(texts), *zip(*texts.values(), strict=True)], strict=True
    ):
        assert all(a in (b, f"'{b}") for a, b in zip(got, wanted, strict=True))


def test_a_download_written_in_parts_is_whole(monkeypatch):
    monkeypatch.setattr("forest_walk.reading.download._CELLS_AT_ONCE", 20)
    assert_plain_csv(bundled_table("tennis"))


def test_a_corrected_table_downloads_as_plain_csv():
    told = {"missing": {"region": []}, "kinds": {"minutes": "category"}}
    table = read_table(CASES / "19_none_na_categories.csv", **told)
    assert_plain_csv(table)
    assert_same(again := read_table(as_csv(table), **told), table)
    assert not any("Skipped" in note for note in again.notes)


@pytest.mark.parametrize(
    "damage",
    [
        lambda record: record.clear(),
        lambda record: record.update(task="regression"),
        lambda record: record["columns"][0]["cells"].pop(),
        lambda record: record["columns"][0].update(kind="number"),
        lambda record: record["story"].update(trees="many"),
    ],
)
def test_a_damaged_record_is_refused(damage):
    damage(record := to_record(bundled_table("tennis")))
    with pytest.raises(ValueError, match="damaged"):
        from_record(record)
