"""Compare test error with scikit-learn's on the same folds, and grow the textbook's Hitters tree.

    python benchmarks/accuracy.py FOLDER [--hitters FILE]

FOLDER holds CSV files with a header row and the class last, such as the UCI tables of Breiman's
"Random Forests" (2001). Exits with 1 if a difference is beyond noise or the Hitters tree differs.
"""

import argparse
import sys
from pathlib import Path

import numpy as np
import pandas as pd
from learner_peers import as_codes
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold

sys.path.insert(0, str(Path(__file__).parents[1]))

from forest_core import ForestClassifier, ForestRegressor

FOLDS = 10
# The tree of ln(Salary) with three leaves: its splits, then (rows, mean) of each leaf.
HITTERS = [("Years", 4.5), ("Hits", 117.5), (90, 5.10679), (90, 5.99838), (83, 6.739687)]


def mistakes(forest, X, y):
    """Whether each row is classified wrongly when its fold is held out."""
    wrong = np.empty(len(y), bool)
    for fold, (train, test) in enumerate(KFold(FOLDS, shuffle=True, random_state=0).split(y)):
        forest.set_params(random_state=fold).fit(X.iloc[train], y[train])
        wrong[test] = forest.predict(X.iloc[test]) != y[test]
    return wrong


def compare(path):
    table = pd.read_csv(path)
    X, y = table.iloc[:, :-1], table.iloc[:, -1].to_numpy()
    ours = mistakes(ForestClassifier(n_jobs=-1), X, y)
    theirs = mistakes(RandomForestClassifier(n_jobs=-1), pd.DataFrame(as_codes(X)), y)
    gap = ours.astype(int) - theirs
    noise = gap.std(ddof=1) / len(y) ** 0.5
    print(f"{path.stem:16}{ours.mean():8.2%}{theirs.mean():9.2%}{gap.mean():+12.2%}{noise:16.2%}")
    return abs(gap.mean()) <= 3 * noise


def check_hitters(path):
    table = pd.read_csv(path).dropna(subset="Salary")
    forest = ForestRegressor(1, bootstrap=False, max_features=None, max_leaf_nodes=3)
    tree = forest.fit(table[["Years", "Hits"]], np.log(table["Salary"])).tree(0)
    found = [
        (split.feature, split.threshold)
        if (split := tree.split(node))
        else (tree.group(node).draws, round(tree.answer(node), 6))
        for node in range(len(tree))
    ]
    print("Hitters:", found, "as expected" if found == HITTERS else "DIFFERS")
    return found == HITTERS


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--hitters", type=Path, help="Hitters.csv of the ISLR or ISLP package")
    args = parser.parse_args()
    paths = sorted(args.folder.glob("*.csv"))
    if not paths:
        parser.error(f"{args.folder} holds no CSV file")
    print(f"{'':16}    ours  sklearn  difference  standard error")
    passed = [compare(path) for path in paths]
    if args.hitters:
        passed.append(check_hitters(args.hitters))
    sys.exit(not all(passed))


if __name__ == "__main__":
    main()
