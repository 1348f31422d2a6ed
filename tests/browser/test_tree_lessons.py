"""The experiments on one tree and on regression, run by hand in a browser."""


def drag_to(visitor, share):
    visitor.charts()
    box = visitor.page.locator(".over-chart input").bounding_box()
    visitor.page.mouse.click(box["x"] + share * box["width"], box["y"] + box["height"] / 2)
    visitor.settle()


def test_choosing_a_split_is_kept_in_the_link_and_can_be_undone(visitor):
    visitor.open("tree?view=choose").click("Wind").click("Make this split")
    assert "splits=1.4.1" in visitor.link
    assert "0.429" in visitor.narration  # 3/7
    visitor.open(visitor.link).click("Undo")
    assert "Pick a first split" in visitor.narration


def test_a_clicker_prunes_the_tree_and_steps_back_across_views(visitor):
    visitor.open("tree?data=tennis&view=prune")
    leaves = [len(visitor.texts(".tree .leaf"))]
    leaves += [len(visitor.press("PageDown").texts(".tree .leaf")) for _ in range(3)]
    assert leaves == [7, 5, 3, 1]
    assert "Without day" in visitor.press("PageDown").narration
    assert "Only the root" in visitor.press("PageUp").narration


def test_dragging_moves_the_threshold(visitor):
    visitor.open("regression?data=cars")
    drag_to(visitor, 0.95)
    assert "≤ 4611" in visitor.narration


def test_dragging_past_the_data_leaves_the_answer_alone(visitor):
    visitor.open("regression?data=cars&view=beyond")
    answers = []
    for share in (0.3, 0.8, 0.98):
        drag_to(visitor, share)
        answers += visitor.texts("[data-figure-of=forest]")
    assert answers[0] != answers[1] == answers[2]
    assert "hidden" in visitor.set("hide", "low").narration
