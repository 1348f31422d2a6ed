"""A slow line, a lost socket, a restart, and hands that are quicker than the server."""

import pytest
from playwright.sync_api import expect
from support.driving import free_port, serving
from support.showing import show
from support.views import go

TABLE = {"name": "mine.csv", "mimeType": "text/csv", "buffer": b"a,b\n3,x\n1,y\n7,x\n2,y\n"}


def upload(visitor):
    visitor.page.locator("[type=file]").set_input_files(TABLE)
    visitor.page.wait_for_url("**data=own-*")
    return visitor.settle()


def downloaded(visitor, button="Download as cleaned"):
    with visitor.page.expect_download() as download:
        visitor.page.get_by_role("button", name=button).click()
    return download.value.path().read_text("utf-8-sig")


def test_a_request_made_as_the_socket_closes_is_sent_again(visitor):
    visitor.open("?data=tennis").drop_socket()
    assert visitor.click("6 Out of bag").link.endswith("stage=oob&step=0")
    assert visitor.drop_socket().click("Practice").link.startswith("practice?")
    visitor.drop_socket().page.go_back()
    assert visitor.settle().link.endswith("stage=oob&step=0")
    visitor.drop_socket().page.get_by_role("button", name="Share").click()
    expect(visitor.page.get_by_role("dialog")).to_be_visible()


def test_the_page_carries_on_when_the_network_is_back(visitor):
    page = visitor.open("?data=tennis").page
    page.context.set_offline(True)
    visitor.drop_socket().type("seed", 4)
    page.get_by_role("link", name="5 Vote").click()
    expect(page.locator(".notice")).to_contain_text("cannot be reached")
    page.context.set_offline(False)
    assert visitor.settle().link == "?data=tennis&seed=4&trees=6&stage=vote&step=0"
    expect(page.locator(".notice")).to_be_hidden()


def test_a_page_that_cannot_be_reached_leaves_this_one_to_say_so_and_to_step_on(new_visitor):
    port = free_port()
    with serving(port=port) as address:
        visitor = new_visitor(address).open()
        second = visitor.press("ArrowRight").link
        visitor.press("ArrowLeft").page.wait_for_timeout(1500)  # for the fetching ahead to end
    visitor.page.get_by_role("link", name="Practice").click()
    expect(visitor.page.get_by_text("The server cannot be reached")).to_be_visible()
    assert visitor.press("ArrowRight").link == second
    with serving(port=port):
        assert visitor.click("6 Out of bag").link.endswith("stage=oob&step=0")
        assert visitor.click("Practice").link.startswith("practice?")


def test_the_browsers_back_button_returns_to_the_last_answer_and_its_mark(visitor):
    visitor.open("practice?data=tennis&kind=gini").set("answer", 0.9).set("answer", 0.219)
    visitor.click("Next question").page.go_back()
    expect(visitor.page.locator("[data-mark=right]")).to_be_visible()


def test_the_chosen_theme_outlives_a_reload_on_another_page(visitor):
    page = visitor.open("vote?data=tennis").page
    page.get_by_role("button", name="Main menu").click()
    page.get_by_role("menuitemradio", name="Dark").click()
    page.keyboard.press("Escape")
    visitor.click("Practice").page.reload()
    expect(page.locator(".player")).to_have_css("color-scheme", "dark")


def test_after_a_restart_an_open_tab_gives_the_server_its_tables_again(new_visitor):
    port = free_port()
    with serving(port=port) as address:
        edited = new_visitor(address).open("data?data=penguins&view=cells").set("r1c2", 41)
        uploaded, reloaded = (
            upload(new_visitor(address).open("data")).click("Edit its cells").set("r1c1", 41)
            for _ in range(2)
        )
        saving = new_visitor(address).open("data?view=cells&r1c1=Snow").settle()
    uploaded.type("r2c1", 42).page.keyboard.press("Enter")
    with serving(port=port):
        assert downloaded(uploaded).split()[1:3] == ["41,x", "42,y"]
        assert ",41," in downloaded(edited)
        expect(edited.set("r2c2", 42).field("r1c2")).to_have_value("41")
        saving.click("Share")
        assert "Snow" in downloaded(saving, "Save lesson file")
        reloaded.page.reload()
        assert "not here" in reloaded.settle().narration
        reloaded.page.locator("[type=file]").set_input_files(TABLE)
        expect(reloaded.page.locator("[name=r1c1]")).to_have_value("41")


def test_a_download_that_fails_says_so(visitor):
    page = visitor.open("data?view=cells").page
    page.context.set_offline(True)
    page.get_by_role("button", name="Download as cleaned").click()
    expect(page.locator(".notice")).to_contain_text("did not arrive")


@pytest.mark.parametrize("lag", [0, 300])
@pytest.mark.parametrize(
    ("start", "name", "text", "clicked", "expected"),
    [
        ("?data=tennis", "seed", 9, "Finish tree", "?seed=9&tree=1&at=done"),
        ("?data=tennis", "trees", 3, "Finish forest", "?trees=3&stage=vote"),
        ("tree?", "seed", 9, "Can you beat it?", "tree?seed=9&view=choose"),
        ("vote?data=olympic", "x4", 45, "Next: Out of bag", "oob?data=olympic&x4=45"),
    ],
)
def test_a_typed_value_is_sent_before_the_click_that_ends_it(
    visitor, lag, start, name, text, clicked, expected
):
    visitor.open(start).lag(lag).type(name, text)
    assert visitor.click(clicked).link == show(expected).scene.link


def test_the_screen_stays_in_use_while_another_page_is_on_its_way(visitor):
    page = visitor.open().lag(2000).page
    page.get_by_role("link", name="Practice").click()
    visitor.type("seed", 4)
    assert page.locator(".narration").is_visible()
    page.wait_for_selector("[data-question]")
    visitor.lag(0).page.keyboard.type("2")
    assert visitor.press("Enter").link.startswith("practice?data=tennis&seed=42&")


def test_values_typed_in_a_row_all_arrive(visitor):
    page = visitor.open("data?view=cells").lag(300).page
    page.locator("[name=r1c1]").click()
    for text in ("Snow", "Icy", "Dry"):
        page.keyboard.press("Control+a")
        page.keyboard.type(text)
        page.keyboard.press("Tab")
    assert "Snow,Icy,Dry,Weak" in downloaded(visitor)


@pytest.mark.parametrize("lag", [0, 300])
def test_a_double_click_removes_one_row(visitor, lag):
    page = visitor.open("data?view=cells").lag(lag).page
    page.get_by_role("button", name="Remove row 3").dblclick(delay=80)
    assert "13 rows" in visitor.settle().narration


def test_enter_in_share_saves_what_its_field_is_for(visitor):
    sheet = visitor.open().click("Share").page.get_by_role("dialog")
    for label, ending in (("Grow trees", "_walk.html"), ("variants", "_worksheets.html")):
        sheet.get_by_label(label).fill("1")
        with visitor.page.expect_download() as download:
            sheet.get_by_label(label).press("Enter")
        assert download.value.suggested_filename.endswith(ending)
        expect(sheet).to_be_visible()


@pytest.mark.parametrize("uploaded", [True, False])
def test_share_opens_as_it_was_left_and_its_link_does_what_its_boxes_say(visitor, uploaded):
    upload(visitor.open("data")) if uploaded else visitor.open("data?view=cells&r1c1=Snow")
    sheet = visitor.lag(300).click("Share").page.get_by_role("dialog")
    sheet.get_by_label("Put my table").set_checked(uploaded)
    sheet.get_by_label("Lock").check()
    visitor.click("Close").click("Walk through").click("Share").page.wait_for_selector(
        "dialog[open]"
    )
    link = sheet.get_by_label("Link", exact=True).input_value()
    assert sheet.get_by_label("Put my table").is_checked() == ("table=" in link) == uploaded
    assert sheet.get_by_label("Lock").is_checked() and "lock=yes" in link

    visitor.click("Close").set("data", "olympic").click("Share").page.wait_for_selector(
        "dialog[open]"
    )
    assert not sheet.get_by_label("Lock").is_checked()
    assert "lock" not in sheet.get_by_label("Link", exact=True).input_value()


def test_the_data_menu_has_an_upload_on_a_view_that_was_seen_before_it(visitor):
    upload(visitor.open("?data=olympic").click("Your data"))
    visitor.set("data", "tennis").click("Edit its cells").set("r1c1", "Snow").set("data", "olympic")
    assert {"Yours: mine", "Yours: Tennis, edited"} < set(visitor.click("The walk").texts("option"))


def test_a_lessons_work_outlives_a_visit_to_another_page_and_a_reload_there(visitor):
    visitor.open("tree?view=choose&splits=1.4.1").click("Practice").set("seed", 3).page.reload()
    visitor.settle().page.get_by_text("Lessons").click()
    assert "splits=1.4.1" in visitor.click("One tree").link


def test_pasted_cells_stay_in_their_box_until_they_are_read(visitor):
    box = visitor.open("data").page.get_by_label("Cells", exact=True)
    box.fill(cells := TABLE["buffer"].decode())
    visitor.click("The walk").click("Your data")
    assert box.input_value() == cells
    visitor.click("Read these cells").page.wait_for_url("**data=own-*")
    go(visitor.settle(), "data?view=bring")
    assert box.input_value() == ""


def test_taking_the_table_out_of_the_link_takes_it_off_the_clipboard_at_once(new_visitor):
    visitor = new_visitor(permissions=["clipboard-read"]).open("data?r1c1=Rain")
    expect(visitor.click("Share").page.get_by_text("Copied")).to_be_visible()
    assert "&table=" in visitor.page.evaluate("navigator.clipboard.readText()")
    visitor.lag(500)
    visitor.page.get_by_label("Put my table in the link").click()
    visitor.page.keyboard.press("Escape")
    assert "&table=" not in visitor.page.evaluate("navigator.clipboard.readText()")


def test_a_refusal_outlasts_the_click_behind_it(visitor):
    visitor.open("data?data=cars&view=cells").lag(300)
    visitor.page.locator("[name=r1c1]").fill("4o")
    visitor.click("Walk through Cars")
    expect(visitor.page.locator(".notice")).to_contain_text("Nothing was changed")
