"""Time `fit` and `predict` beside scikit-learn, YDF and scikit-learn-intelex (Linux only).

    python benchmarks/fit_predict.py [--data FOLDER] [--cases iris digits] [--only ours sklearn]

Each library runs in a process of its own. They take turns, and the fastest turn counts.
"""

import argparse
import ctypes
import math
import multiprocessing
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from statistics import geometric_mean

from learner_cases import FROM_FOLDER, loaders
from learner_peers import EXACT, LIBRARIES

ROOT = Path(__file__).parents[1]
sys.path.insert(0, str(ROOT))

TURNS = 5
SECONDS = 6.0  # a library gets no further turn at a case once it has used this much
LARGE = ("letters", "classes-100k", "numbers-100k")
NO_STORE_BYPASS = 53, 0, 4  # for prctl. It holds for this process and its children
START_UP = """
import time, numba, pandas
clock, processor = time.perf_counter(), time.process_time()
import forest_core
forest_core.warm_up()
print(min(time.perf_counter() - clock, time.process_time() - processor))
"""


@dataclass
class Result:
    fit: float = math.inf
    predict: float = math.inf
    score: float = math.nan
    megabytes: float = math.nan
    spent: float = 0.0


def timed(function, *args):
    """Clock time, or processor time if less: waiting for other programs should not count."""
    clock, processor = time.perf_counter(), time.process_time()
    value = function(*args)
    return min(time.perf_counter() - clock, time.process_time() - processor), value


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def take_turn(library, case, threads, result):
    """Runs in the library's own process. The first turn also measures memory and accuracy."""
    set_up, first = LIBRARIES[library][1], result.spent == 0
    if first:  # load code and start thread pools
        fit, predict = set_up(replace(case, X=case.X[:50], n_train=10, trees=2), threads)
        predict(fit())
    fit, predict = set_up(case, threads)
    if first:
        ctypes.CDLL(None).malloc_trim(0)  # or the fit would reuse freed memory unnoticed
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before, start = megabytes("VmRSS"), time.perf_counter()
    while time.perf_counter() - start < 0.05:
        fit_seconds, model = timed(fit)
        if math.isnan(result.megabytes):
            result.megabytes = megabytes("VmHWM") - before
        result.fit = min(result.fit, fit_seconds)
        for _ in range(3):
            predict_seconds, answers = timed(predict, model)
            result.predict = min(result.predict, predict_seconds)
            if predict_seconds > 1:
                break
        result.score = case.score(answers)
    result.spent += time.perf_counter() - start
    return result


def measure(case, entrants):
    """Results by (library, threads)."""
    results = {entrant: Result() for entrant in entrants}
    context = multiprocessing.get_context("forkserver")
    with ExitStack() as stack:
        workers = {e: stack.enter_context(ProcessPoolExecutor(1, context)) for e in entrants}
        for _ in range(TURNS):
            for entrant, worker in workers.items():
                library, threads = entrant
                if results[entrant].spent < SECONDS:
                    turn = worker.submit(take_turn, library, case, threads, results[entrant])
                    results[entrant] = turn.result()
    return results


def report_case(name, case, results):
    print(f"\n{name}: {case.n_train} x {case.X.shape[1]}, {case.trees} trees")
    print(f"  {'':16}threads    fit ms  x ours  predict ms  x ours   score  peak MB")
    ours = next(iter(results.values()))
    for (library, threads), result in results.items():
        print(
            f"  {library:16}{threads:7}{result.fit * 1000:10.2f}{result.fit / ours.fit:8.2f}"
            f"{result.predict * 1000:12.2f}{result.predict / ours.predict:8.2f}"
            f"{result.score:8.3f}{result.megabytes:9.1f}",
            flush=True,
        )


def report_ratios(title, ratios):
    if ratios:
        worst = min(ratios, key=ratios.get)
        mean = geometric_mean(ratios.values())
        print(f"{title}: geometric mean {mean:.2f}, least {ratios[worst]:.2f} ({worst})")


def report_totals(results, threads):
    def against(peers, what):
        return {
            name: min(times) / getattr(of_case["ours", threads], what)
            for name, of_case in results.items()
            if (times := [getattr(r, what) for (peer, _), r in of_case.items() if peer in peers])
            and (what == "predict" or name != "grid")
        }

    print("\nTheir time over ours")
    report_ratios("fit, scikit-learn", against(["sklearn"], "fit"))
    report_ratios("fit, fastest exact peer", against(EXACT, "fit"))
    report_ratios("fit, fastest binned peer", against(["ydf-binned", "intelex-binned"], "fit"))
    report_ratios("predict, scikit-learn", against(["sklearn"], "predict"))
    report_ratios("predict, intelex", against(["intelex"], "predict"))
    for name, of_case in results.items():
        if {("ours", 1), ("ours", 2)} <= of_case.keys():
            print(f"two threads, {name}: {of_case['ours', 1].fit / of_case['ours', 2].fit:.2f}")
    for task in ("classes", "numbers"):
        if {f"{task}-10k", f"{task}-100k"} <= results.keys():
            small, large = results[f"{task}-10k"], results[f"{task}-100k"]
            rises = [f"{e[0]} {large[e].fit / small[e].fit:.1f}" for e in small]
            print(f"ten times the rows, {task} (n log n is 12.5):", ", ".join(rises))


def report_start_up():
    with tempfile.TemporaryDirectory() as cache:
        env = {**os.environ, "NUMBA_CACHE_DIR": cache}
        for title in ("first compilation", "loading from the cache"):
            printed = subprocess.check_output([sys.executable, "-c", START_UP], cwd=ROOT, env=env)
            print(f"{title}: {float(printed):.2f} s")


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--data", type=Path, help="a folder with votes.csv and letters.csv")
    parser.add_argument("--cases", nargs="+", choices=[*loaders(ROOT), "start-up"])
    parser.add_argument("--only", nargs="+", choices=LIBRARIES, default=list(LIBRARIES))
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--trees", type=int, help="in place of each case's own number")
    parser.add_argument(
        "--guarded", action="store_true", help="with Spectre v4's guard switched on"
    )
    args = parser.parse_args()
    if args.guarded and ctypes.CDLL(None).prctl(*NO_STORE_BYPASS, 0, 0):
        parser.error("this system does not let a program switch that guard on")
    load = loaders(args.data)
    names = args.cases or [*load, "start-up"]
    if not args.data and set(names) & set(FROM_FOLDER):
        parser.error("votes and letters need --data")
    libraries = [name for name in LIBRARIES if name == "ours" or name in args.only]
    if absent := [name for name in libraries if not find_spec(LIBRARIES[name][0])]:
        print("Not installed:", *absent)
    libraries = [name for name in libraries if name not in absent]
    modules = [LIBRARIES[name][0] for name in libraries]
    multiprocessing.set_forkserver_preload(["sklearn.datasets", "sklearn.ensemble", *modules])
    results = {}
    for name in filter(load.__contains__, names):
        entrants = [(library, args.threads) for library in libraries]
        if name in LARGE and args.threads == 1:
            entrants.insert(1, ("ours", 2))
        case = load[name]()
        case.trees = args.trees or case.trees
        results[name] = measure(case, entrants)
        report_case(name, case, results[name])
    report_totals(results, args.threads)
    if "start-up" in names:
        report_start_up()


if __name__ == "__main__":
    main()
