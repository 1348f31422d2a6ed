"""Questions that ask why. Each wrong option is a real misconception, with a view that refutes it.

Links name a question by its place here, so new ones go at the end.
"""

from collections.abc import Callable
from typing import NamedTuple

from forest_walk.questions.answers import Choice
from forest_walk.questions.question import Question, Slip
from forest_walk.text.markup import bold

KIND = "concept"


class Myth(NamedTuple):
    belief: str
    why_not: str
    refuted_at: str  # a link


class Concept(NamedTuple):
    page: str | None  # the lesson that ends with it
    prompt: str
    right: str
    because: str
    myths: tuple[Myth, Myth]


def _ask(page: str | None, prompt: str, right: str, because: str, *myths: str) -> Concept:
    return Concept(page, prompt, right, because, (Myth(*myths[:3]), Myth(*myths[3:])))


_REPEATS = "bootstrap?data=tennis&tree=1"
_DRAWS = "why?data=digits&view=draws"
_MORE_TREES = "why?data=wildfire&view=trees"
_DEPTH = "tree?data=wildfire&view=depth&limit=15"
_BEYOND = "regression?data=cars&view=beyond"
_THREE_ERRORS = "oob?data=heart&trees=100&view=score"
_RARE = "oob?data=faults&view=threshold&needed="

CONCEPTS = [
    _ask(
        None, "How is a tree’s bootstrap sample drawn?",
        "With replacement: some rows come twice, and some never",
        "Each row is put back after its draw, so about 37% of a large table is never drawn.",
        "As a random part of the rows, with no repeats",
        "Rows are put back, so repeats are the rule.", _REPEATS,
        "As all the rows, in a shuffled order",
        "A tree does not care about order, so a shuffle would change nothing.", _REPEATS,
    ),
    _ask(
        "why", "When does a random forest draw its features?",
        "Afresh at every split",
        "Every node draws again from all the features, so one tree can use them all.",
        "Once for each tree",
        "That is the random subspace method. A forest draws at every split.", _DRAWS,
        "Once for the whole forest",
        "Then every tree would have the same few, and the rest would be wasted.", _DRAWS,
    ),
    _ask(
        None, "A node has asked about a feature. May a node below it ask about it again?",
        "Yes, with another threshold or grouping",
        "One cut seldom takes all that a feature can tell.",
        "No, each feature is used up along a path",
        "Trees ask about a feature again and again.", "why?data=heart&view=reuse",
        "Only when no other feature is left",
        "It competes with the others on equal terms.", "why?data=heart&view=reuse",
    ),
    _ask(
        "oob", "Who answers for a row in the out-of-bag test?",
        "Only the trees that never drew that row",
        "Each row has its own jury, so every row can be tested.",
        "All the trees, on one part that was set aside first",
        "No part is set aside. Each tree leaves out different rows.", "oob?data=tennis",
        "Each tree alone, and their errors are averaged",
        "That measures one tree, and not the forest.", _THREE_ERRORS,
    ),
    _ask(
        "why", "What happens to a forest’s error on new rows as trees are added?",
        "It falls, and then levels off",
        "More trees only steady the average. They cost time, and not accuracy.",
        "It falls, and then rises as the forest overfits",
        "A forest’s trees do not adapt to each other, so adding more does not overfit.",
        _MORE_TREES,
        "It falls all the way to zero",
        "Mistakes that the trees share are never outvoted.", "why?data=heart&view=trees",
    ),
    _ask(
        None, "How deep are a random forest’s trees usually grown?",
        "In full, because the vote cancels much of their noise",
        "Averaging lowers variance but not bias, so each tree should have little bias.",
        "Only a few levels, or the forest will overfit",
        "Shallow trees share their blind spots, which no vote mends.", "why?data=digits&view=depth",
        "One question deep, as weak learners must be",
        "That is AdaBoost. A forest of stumps is a poor one.", "why?data=digits&view=depth&stop=1",
    ),
    _ask(
        "importance", "A feature has a high impurity importance. What does that show?",
        "The trees gained much from it on their training rows",
        "It describes the forest. Even pure noise can earn some.",
        "Changing it would change the outcome in the real world",
        "A column of random numbers causes nothing, and still scores.",
        "importance?data=heart&view=noise",
        "Higher values of it raise the prediction",
        "Importance has no sign. A strong feature may lower it.",
        "explain?data=cars&view=average&feature=4",
    ),
    _ask(
        "regression", "What does a forest predict for a car heavier than any seen, all else equal?",
        "The same as for the heaviest that it has seen",
        "Past the last threshold, every tree gives its last leaf’s mean.",
        "It carries the trend on, as a straight line would",
        "A forest is flat beyond its data.", _BEYOND,
        "The mean of all the cars",
        "The case still goes down to a leaf, among the heaviest cars.", _BEYOND,
    ),
    _ask(
        "tree", "A full-grown tree gets every training row right. What does that tell you?",
        "Very little: it may have memorised their noise",
        "Only rows that it has not seen can test it.",
        "It will be about as good on new rows",
        "Its error on new rows is far higher.", _DEPTH,
        "It is better than any smaller tree",
        "A smaller tree often does better on new rows.", _DEPTH,
    ),
    _ask(
        "tree", "How does a tree choose a node’s question?",
        "It takes the split that leaves the groups least mixed now",
        "It is greedy: it scores one question at a time, and never looks ahead.",
        "It searches for the best tree as a whole",
        "It takes one split at a time, and never goes back.", "tree?data=tennis&view=grow",
        "It takes the split that gives groups of equal size",
        "Size only weights the score. A good split may be very uneven.", "split?data=faults",
    ),
    _ask(
        "plane", "What shape are one tree’s regions on a plane?",
        "Rectangles, with level and upright sides",
        "Each question is about one feature, so each cut is parallel to an axis.",
        "Pieces between straight lines at any angle",
        "A slanted border takes a staircase of cuts.", "plane?data=diagonal&view=slanted&turn=0",
        "Smooth curves around each class",
        "One tree has only straight cuts.", "plane?data=circles&cut=all",
    ),
    _ask(
        "plane", "Why is a forest’s border steadier than one tree’s, from sample to sample?",
        "Its trees’ flukes differ, and are outvoted",
        "Averaging trees that differ lowers the variance.",
        "Each of its trees is more accurate than a lone tree",
        "Each is usually worse, having seen fewer rows and features.",
        "why?data=digits&view=ingredients",
        "It finds its best tree, and goes by that one",
        "Every tree has one vote, and none is picked.", "plane?data=circles&view=vote",
    ),
    _ask(
        None, "Why keep most features from a node, when the best may be among them?",
        "So that the trees differ more, and err in different places",
        "Each tree gets a little worse, and the vote often gets better.",
        "To make each tree more accurate",
        "A tree with less to choose from is usually worse.", "why?data=digits&view=ingredients",
        "Only to save time",
        "It can lower the error too.", "why?data=digits&view=features",
    ),
    _ask(
        "oob", "One machine in twenty fails. A forest is right 95% of the time. Is it any good?",
        "You cannot tell until you know how many failures it finds",
        "Always saying “works” is right 95% of the time too.",
        "Yes: it finds about 95% of the failures",
        "It may find hardly any.", f"{_RARE}50",
        "No, and nothing can be done without more data",
        "Asking for fewer votes finds many more, at the price of false alarms.", f"{_RARE}15",
    ),
    _ask(
        "regression", "What does a leaf of a regression tree answer?",
        "The mean of its draws",
        "The mean makes their squared error smallest, so a tree is a staircase.",
        "A straight line through its draws",
        "Each stair is flat.", "regression?data=cars&view=stairs",
        "The value of its nearest row",
        "Every case in a leaf gets the same answer.", "regression?data=cars&view=split",
    ),
    _ask(
        "importance", "You add a copy of an important column. What happens to its importance?",
        "It falls, because the two share the credit",
        "A low score may only mean that another column says the same.",
        "It stays the same, since it matters as much as before",
        "Trees now often ask the copy instead.", "importance?data=penguins&view=copy",
        "It doubles",
        "There is no more to gain than there was.", "importance?data=penguins&view=copy",
    ),
    _ask(
        "explain", "A feature added 12 points to one patient’s estimate. What does that mean?",
        "Questions about it moved this forest’s estimate that far",
        "It accounts for one answer of one forest, and shows no cause.",
        "It adds 12 points for every patient",
        "Each row has its own curve.", "explain?data=heart&view=average&feature=8",
        "Treating it would lower the patient’s real risk by 12 points",
        "A forest knows only what goes together. It credits even noise.",
        "importance?data=heart&view=noise",
    ),
    _ask(
        "explain", "A partial dependence curve is nearly flat. What can you conclude?",
        "On average the forest’s estimate hardly moves with that feature",
        "A mean can hide rows that rise and rows that fall.",
        "The forest does not use that feature",
        "On a chessboard both features decide, yet each mean ends much as it began.",
        "explain?data=xor&view=average&feature=1",
        "Every row’s own curve is flat too",
        "Some may rise while others fall.", "explain?data=xor&view=average&feature=1",
    ),
    _ask(
        "boosting", "What does the second tree of gradient boosting learn from?",
        "What the first tree left over",
        "Each tree mends those before it, so they must be grown in order.",
        "The same target as the first, on a fresh bootstrap sample",
        "That is a forest. In boosting, the misses are the next target.",
        "boosting?data=cars&round=2",
        "Only the rows that the first tree got right",
        "It is the misses that matter.", "boosting?data=cars&round=2",
    ),
    _ask(
        "boosting", "Which can get steadily worse on new rows as trees are added?",
        "Boosting, but not a forest",
        "Boosting goes on chasing what is left, which in the end is noise.",
        "A forest, but not boosting",
        "A forest levels off, while boosting can turn upwards.",
        "boosting?data=heart&view=race&rate=0.5",
        "Both, since both gain more and more leaves",
        "A forest’s new trees only steady its average.", _MORE_TREES,
    ),
]  # fmt: skip


def concept_question(index: int, to: Callable[[str], str] = str) -> Question:
    """`to` may add to each link that a wrong answer offers."""
    concept = CONCEPTS[index]
    options = [myth.belief for myth in concept.myths]
    options.insert(len(concept.prompt) % 3, concept.right)  # in no pattern that could be learned
    return Question(
        kind=KIND,
        prompt=bold(concept.prompt),
        form=Choice(options),
        right=[concept.right],
        slips=[Slip("myth", m.belief, m.why_not, to(m.refuted_at)) for m in concept.myths],
        hint="Pick the one that you half believe. If it is wrong, a view will show you why.",
        working=[f"Not “{myth.belief}”. {myth.why_not}" for myth in concept.myths],
        conclusion=f"{bold(concept.right)}. {concept.because}",
    )
