"""What each term means. Scenes show a definition beside the step that uses it."""

from forest_walk.forests.gap import SEEDS

TERMS = {
    "Feature": "A column that a tree may ask about.",
    "Target": "The column to predict.",
    "Class": "One of the answers that the target can have.",
    "Decision tree": "A chain of questions about the features that ends in an answer.",
    "Random forest": "Many decision trees, each grown with its own luck, that answer together.",
    "Seed": "The number that fixes all the luck. The same seed always grows the same forest.",
    "Bootstrap sample": "Rows drawn at random, each put back before the next draw "
    "(“with replacement”), so a row can come up again.",
    "Out of bag": "A row that a tree never drew. To that tree it is new, so it makes a fair test.",
    "Node": "A place in a tree that holds some of the draws. The top one is the root.",
    "Gini": "How mixed a group is: the chance that two draws picked from it at random, with "
    "replacement, differ in class. 0 means pure, all one class.",
    "Entropy": "How mixed a group is, in bits. 0 means pure, all one class; an even mix of two "
    "classes is 1.",
    "Squared error": "How spread out a group is: the mean of the squared distances from the "
    "group’s own mean. 0 means all alike.",
    "Candidate": "A split that a feature offers. Its score is the mean of its groups’ scores, "
    "weighted by their draws.",
    "Split": "A question that sends each of a node’s draws down one branch.",
    "Threshold": "The number at which a split cuts a feature. Values up to it go left.",
    "Leaf": "A node that asks nothing more. It gives the tree’s answer.",
    "Pruning": "Cutting off a branch that gains too little for the leaves it adds.",
    "Case": "A row that we want an answer for.",
    "Vote": "One tree’s answer. The forest gives the answer with the most votes.",
    "Tie": "A level vote goes to the class with the higher mean share in the leaves, then to the "
    "one commoner in the table, then to the one that comes first in it. "
    "scikit-learn takes the class that sorts first.",
    "Gain": "How much a split lowers the node’s score.",
    "Leaf share": "The share of a leaf’s draws that belong to a class.",
    "Out-of-bag error": "How wrong the forest is when each row is judged only by the trees that "
    "never drew it.",
    "Depth": "The most questions that a tree asks on the way to a leaf.",
    "Stump": "A tree with a single split.",
    "Greedy": "Taking the split that looks best now, with no thought for later ones.",
    "Information gain": "How much a split lowers entropy.",
    "Training error": "The error on the rows that were learned from.",
    "Held-out error": "The error on rows that were set aside before any learning.",
    "Cross-validation": "Cutting the rows into parts, and testing on each part in turn after "
    "learning from the others.",
    "Overfitting": "Learning the noise in the training rows, and so doing worse on new ones.",
    "Spread": f"The ± figure, a standard deviation over {SEEDS} seeds. A gap within its spread "
    "may be luck.",
    "Bagging": "Giving each tree its own bootstrap sample, and letting them vote.",
    "Random subspace method": "Giving each tree all the rows but its own few features.",
    "Bias": "How far the average answer, over many training tables, is from the truth.",
    "Variance": "How much the answer changes from one training table to the next.",
    "Correlation between trees": "How alike two trees’ answers for one case swing, from one "
    "training table to the next. Written ρ.",
    "Extrapolation": "Answering beyond the range of the rows that were learned from.",
    "Impurity importance": "A feature’s share of all that the forest’s splits gained.",
    "Permutation importance": "How much worse a tree does on its out-of-bag rows when one "
    "feature’s column is shuffled.",
    "Recall": "Of the rows that are truly in a class, the share that are flagged as it.",
    "Precision": "Of the rows that are flagged as a class, the share that truly are.",
    "ROC curve": "Recall against the share of the other rows that are wrongly flagged, at every "
    "threshold.",
    "Contribution": "How far the questions about one feature moved a case’s estimate.",
    "Partial dependence": "The mean estimate when every row is given the same value of one "
    "feature.",
    "Proximity": "The share of trees in which two rows end in the same leaf.",
    "Boosting": "Growing small trees one after another, each to mend the mistakes of those before.",
    "Learning rate": "The share of each new tree’s correction that boosting takes.",
    "Coverage": "The share of rows that at least one tree left out, and so can be tested.",
}
