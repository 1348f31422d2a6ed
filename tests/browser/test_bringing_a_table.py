"""Uploading, pasting, editing and downloading, as a visitor does them."""

from pathlib import Path

from playwright.sync_api import expect

from forest_walk import read_table

CASES = Path(__file__).parents[1] / "reading" / "cases"


def upload(visitor, data, name="mine.csv"):
    visitor.page.wait_for_selector(".player input[type=file]")
    file = {"name": name, "mimeType": "text/csv", "buffer": data}
    visitor.page.set_input_files("input[type=file]", file)


def test_a_file_is_uploaded_walked_and_kept_from_others(new_visitor):
    data = (CASES / "15_special_names.csv").read_bytes()
    visitor = new_visitor().open("data")
    upload(visitor, data)
    expect(visitor.page.locator("[data-narration]")).to_contain_text("8 rows and 3 features")
    visitor.settle().click("Walk through mine")
    assert "Here are 8 rows" in visitor.narration
    for _ in range(14):
        visitor.press("ArrowRight")
    assert "R&D <k$>" in visitor.texts(".rows th")
    link, narration = visitor.link, visitor.narration
    assert visitor.open(link).narration == narration

    other = new_visitor().open(link)
    assert "not here" in other.narration
    download = f"{other.address}table.csv?{link.partition('?')[2]}"
    assert other.page.request.get(download).status == 404
    upload(other, data)
    expect(other.page.locator("[data-narration]")).to_have_text(narration)


def test_a_failed_upload_changes_nothing_and_cells_can_be_pasted(visitor):
    before = visitor.open("data?data=penguins&seed=4").link
    upload(visitor, b"a,b\n1,x\n2,5,y\n3,z\n")
    expect(visitor.page.locator(".data-refusal")).to_contain_text("Line 3 has more cells")
    assert visitor.link == before
    visitor.page.fill("textarea", "région\tx\ty\nNA\t1,5\ta\nEU\t2,5\tb\nEU\t3\ta")
    visitor.click("Read these cells")
    expect(visitor.page.locator(".data-notes")).to_contain_text("région: “NA” taken as missing")
    visitor.settle().click("Keep")
    assert "2: NA and EU" in visitor.texts(".data-columns td")


def test_a_bundled_table_is_edited_and_downloaded(visitor):
    visitor.open("data?data=tennis&view=cells").set("r1c1", "=1+1").click("Remove row 14")
    assert "13 rows" in visitor.narration
    with visitor.page.expect_download() as download:
        visitor.click("Download as cleaned")
    assert b"\n'=1+1," in download.value.path().read_bytes()
    table = read_table(download.value.path())
    assert (len(table), table.X["Outlook"][0]) == (13, "=1+1")
    assert "14 rows" in visitor.click("Undo").narration


def test_a_click_that_ends_an_edit_keeps_the_edit(visitor):
    page = visitor.open("data?data=tennis&view=cells").page
    page.fill("[name=r1c1]", "Snow")
    page.get_by_role("button", name="Walk through").click()
    expect(page.locator(".rows")).to_contain_text("Snow")
