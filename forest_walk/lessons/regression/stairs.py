"""Each tree is a staircase, and the forest is their mean."""

from forest_walk.forests.gap import Gap
from forest_walk.forests.grown import Grown, Subject
from forest_walk.forests.one_feature import Slice, errors_on, held_out, staircases
from forest_walk.lessons.regression.along import Along, feature_choice, limit_choice
from forest_walk.lessons.regression.charts import staircases_and_mean
from forest_walk.stage.charts.chart import chart, padded
from forest_walk.stage.panels import figure_line, panel
from forest_walk.stage.tabbed import Slide, Tab, either_side
from forest_walk.stage.trees.drawing import TreeView
from forest_walk.stage.trees.panel import framed, read_opened, room_of
from forest_walk.text.markup import Html, bold, el
from forest_walk.text.phrases import count, plural

_STOPS = (1, 2, 3, 10)
_ROOM = room_of(725)


def stairs_view(along: Along, tab: Tab) -> Slide:
    settings, (part, depth, _) = tab.visit.settings, along
    trees = settings.trees
    used = tab.visit.link.integer("first", 1, trees, trees if tab.at_end else 1)
    learned, test = held_out(part, settings.seed)
    grown = learned.forest(settings, depth)
    x, answers = staircases(grown, *padded(*part.span))
    tree = grown.tree(used - 1)
    node = read_opened(tab, "node", tree)
    before, after = either_side([*(stop for stop in _STOPS if stop < trees), trees], used)
    onward = None
    if after is not None:
        words = "Add a tree" if after == used + 1 else f"Add {after - used:,} trees"
        onward = words, tab.to(first=after)
    noun = part.table.story.noun
    stairs = panel(
        f"{part.table.target} from {part.feature} alone",
        f"dots: {count(len(learned.rows), noun)} to learn from",
        chart(staircases_and_mean(learned, x, answers[:, :used]), "Each tree, and their mean"),
        foot=_errors(grown, test, used),
    )
    picture = framed(
        grown,
        tree,
        f"Tree {used:,}",
        f"{count(int(tree.is_leaf.sum()), 'leaf')}, a stair each",
        TreeView(focus=node and node - 1),
        lambda n: tab.to(first=used, node=n),
        _ROOM,
    )
    where = f"The first {used:,} of {count(trees, 'tree')}"
    return Slide(
        values={"first": used, "node": node},
        narration=_narration(grown, test, used),
        panels=[stairs, picture],
        columns="44 56",
        controls=[
            tab.stepper("first", used, range(1, trees + 1), where),
            limit_choice(depth),
            feature_choice(part),
        ],
        next=onward,
        back=None if before is None else tab.to(first=before),
        lasting={"first": used},
        subject=Subject.of(grown, "the forest of staircases"),
    )


def _errors(grown: Grown, test: Slice, used: int) -> Html:
    together, alone = (float(errors[used - 1]) for errors in errors_on(grown, test))
    write, rows = (
        grown.score_format([together, alone]),
        count(len(test.rows), grown.table.story.noun),
    )
    return el(
        "div.figures",
        figure_line(write(together), f"squared error together, on {rows} set aside", "together"),
        figure_line(write(alone), "for the average tree alone", "alone"),
    )


def _narration(grown: Grown, test: Slice, used: int) -> str:
    together, alone = (float(errors[used - 1]) for errors in errors_on(grown, test))
    write, noun = grown.score_format([together, alone]), grown.table.story.noun
    if used == 1:
        leaves = int(grown.tree(0).is_leaf.sum())
        return (
            f"A leaf gives all its {plural(noun)} one answer, their mean. So tree 1, with "
            f"{count(leaves, 'leaf')}, is a {bold('staircase')} of {count(leaves, 'stair')}. "
            f"Its squared error on {plural(noun)} it has not seen is {bold(write(together))}."
        )
    if not Gap(together, alone).sign(write):
        return (
            f"These {used:,} trees agree on every held-out {noun}, so their mean gains "
            f"{bold('nothing')}: its squared error is {write(together)}, like each tree’s."
        )
    return (
        f"Each tree puts its stairs elsewhere, so {bold(f'the mean of {used:,}')} has more and "
        f"smaller ones. Its squared error on new {plural(noun)} is {bold(write(together))}, "
        f"against {write(alone)} for one of those trees on average."
    )
