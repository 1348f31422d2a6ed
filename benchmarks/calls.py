"""The commands and the Python calls, on a small input and a large one.

Run: PYTHONPATH=. python benchmarks/calls.py
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import pandas as pd
from sklearn.datasets import make_classification
from sklearn.ensemble import RandomForestClassifier

from forest_core import ForestClassifier, from_sklearn, warm_up
from forest_walk import play

ROWS = 200, 50_000


def seconds(call):
    start = time.perf_counter()
    call()
    return time.perf_counter() - start


def report(name, calls):
    print(f"{name:44}", *(f"{seconds(call):8.3f}" for call in calls), flush=True)


def made_up(rows):
    X, y = make_classification(rows, 15, n_informative=8, weights=[0.9], random_state=1)
    return pd.DataFrame(X.round(3)).add_prefix("x"), y


def command(*words, output="-o"):
    def run():
        with tempfile.TemporaryDirectory() as folder:
            line = [sys.executable, "-m", "forest_walk", *words, output, Path(folder, "made")]
            subprocess.run(line, check=True, stdout=subprocess.DEVNULL)

    return run


def main():
    warm_up()
    tables = [made_up(rows) for rows in ROWS]
    print(f"{'Seconds, with 100 trees, by rows':44}", *(f"{rows:8,}" for rows in ROWS))
    theirs = [RandomForestClassifier(random_state=0, class_weight="balanced") for _ in ROWS]
    ours = [ForestClassifier(random_state=0, class_weight="balanced") for _ in ROWS]
    for name, models in (("fit with class_weight", ours), ("the same in scikit-learn", theirs)):
        report(name, [partial(m.fit, *table) for m, table in zip(models, tables, strict=True)])
    pairs = list(zip(theirs, tables, strict=True))
    report("from_sklearn", [partial(from_sklearn, model, *table) for model, table in pairs])
    report("play, their forest", [partial(play, model, X=X, y=y) for model, (X, y) in pairs])
    report("play, our forest", [partial(play, model) for model in ours])
    print("\nSeconds for a whole command")
    for form in ("moodle", "qti"):
        sizes = [command("quiz", f"--format={form}", f"--variants={n}") for n in (3, 30)]
        report(f"quiz --format={form}, 3 and 30 variants", sizes)
    sheets = [command("worksheet", f"--variants={n}", output="--each") for n in (3, 200)]
    report("worksheet --each, 3 and 200 students", sheets)
    report("lab", [command("lab")])


if __name__ == "__main__":
    main()
