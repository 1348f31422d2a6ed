"""A random forest that can show every step it took.

Read `textbook.py` first: it is the whole algorithm in plain Python. The folder `algorithm` holds
the same algorithm, compiled for speed and with more options. The files beside it check the input,
call that engine, and turn its arrays into the records of `steps`.
"""

from .algorithm.score import gain
from .borrowing import from_sklearn
from .estimators import ForestClassifier, ForestRegressor
from .forest import Forest
from .ranked import Ranked, rank
from .sampling import count_draws, draw_rows
from .shape import Groups
from .splits import Splits
from .steps import (
    Branch,
    Candidate,
    FeaturesDrawn,
    Group,
    LeafMade,
    LeafReason,
    NodeSplit,
    RowDrawn,
    Split,
    SplitKind,
    SplitsScored,
    Step,
    TieRule,
    TreeVoted,
    Verdict,
)
from .tree import Tree
from .warm import warm_up

__all__ = [
    "Branch",
    "Candidate",
    "FeaturesDrawn",
    "Forest",
    "ForestClassifier",
    "ForestRegressor",
    "Group",
    "Groups",
    "LeafMade",
    "LeafReason",
    "NodeSplit",
    "Ranked",
    "RowDrawn",
    "Split",
    "SplitKind",
    "Splits",
    "SplitsScored",
    "Step",
    "TieRule",
    "Tree",
    "TreeVoted",
    "Verdict",
    "count_draws",
    "draw_rows",
    "from_sklearn",
    "gain",
    "rank",
    "warm_up",
]
