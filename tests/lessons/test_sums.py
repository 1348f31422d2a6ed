"""Every sum on screen, done again as a student with a calculator would."""

import re
from decimal import Decimal
from fractions import Fraction
from itertools import islice, pairwise
from math import log2

import numpy as np
import pytest
from support.owning import bring, own_shelf  # noqa: F401
from support.showing import play_through, show

NUMBER = r"\d[\d,]*(?:\.\d+)?(?:e[-+]\d+)?"
SIDE = rf"(?:{NUMBER}|log₂|[-−+×/()² ])+"
CHAIN = re.compile(rf"(?<=[=:\n]){SIDE}(?:[=≈]{SIDE})+")
VIEWS = [
    "?tree=1&step=9",
    "?stage=vote",
    "split?",
    "importance?",
    "tree?view=scores",
    "regression?",
    "regression?view=oob",
]


def prices(scale):
    random = np.random.RandomState(1)
    size, age = random.randint(20_000, 90_000, 300), random.rand(300).round(2)
    price = (scale * (size * (2 - age) + 9000 * random.randn(300))).round(5)
    rows = (f"{a},{b},{c:.5f}\n" for a, b, c in zip(size, age, price, strict=True))
    return bring(f"size,age,price\n{''.join(rows)}".encode())


def value(side):
    side = re.sub(r"(?<=\d) log₂", " * log2", side).replace("−", "-").replace("×", "*")
    side = re.sub(rf"(?<!log){NUMBER}", lambda n: f"F('{n[0].replace(',', '')}')", side)
    return Fraction(eval(side.replace("²", "**2"), {"F": Fraction, "log2": log2}))


def rounds_to(number, printed, slack=0):
    printed = Decimal(printed.strip().replace(",", "").replace("−", "-"))
    half = Fraction(10) ** printed.as_tuple().exponent / 2
    return abs(number - Fraction(printed)) <= half * (1 + slack)


def sums_in(shown):
    lines = [n.text for cls in ("formula", "one-conclusion") for n in shown.panels.find(cls=cls)]
    lines += [
        cell.text for table in shown.panels.find(cls="why-readings") for cell in table.find("td")
    ]
    return [chain for line in lines for chain in CHAIN.findall(f"\n{line}")]


def check(chain):
    sides = re.split("[=≈]", chain)
    for (left, right), sign in zip(pairwise(sides), re.findall("[=≈]", chain), strict=True):
        if re.fullmatch(rf" *[-−]?{NUMBER} *", right):
            assert rounds_to(value(left), right, slack=0.1 * (sign == "≈")), chain
        else:
            assert value(left) == value(right), chain


@pytest.mark.parametrize("rules", ["", "score=entropy&seed=1", "cuts=random&branches=multiway"])
@pytest.mark.parametrize("data", ["tennis", "penguins", "heart", "cars", 30, 0.001])
def test_each_formula_adds_up_as_printed(data, rules):
    data, checked = data if isinstance(data, str) else prices(data), 0
    for view in VIEWS:
        for shown in islice(play_through(f"{view}&data={data}&trees=4&{rules}"), 14):
            for chain in sums_in(shown):
                check(chain)
                checked += 1
    assert checked > 40


@pytest.mark.parametrize("drawn", [1, 2, 5])
def test_the_formula_for_the_variance_adds_up(drawn):
    chains = sums_in(show(f"why?view=floor&drawn={drawn}"))
    assert len(chains) == 2
    for chain in chains:
        check(chain)


@pytest.mark.parametrize("data", ["cars", 30, 0.001])
def test_each_miss_and_its_square_follow_from_the_line_before(data):
    data = data if isinstance(data, str) else prices(data)
    first = show(f"regression?data={data}")
    for feature in first.everything.find("select")[-1].find("option"):
        link = f"regression?data={data}&feature={feature.text}"
        (slider,) = show(link).panels.find(has="data-stops")
        for stop in slider.attributes["data-stops"].split():
            for side in (
                show(f"{link}&threshold={stop}").panels.find(cls="one-sums")[0].find("tbody")
            ):
                *rows, total = ([cell.text for cell in row.find("td")] for row in side.find("tr"))
                for truth, mean, miss, square in rows:
                    assert value(truth) - value(mean) == value(miss)
                    assert rounds_to(value(miss) ** 2, square)
                squares = sum(value(row[-1]) for row in rows)
                assert rounds_to(squares / len(rows), total[0].partition(":")[2])


def test_large_numbers_have_separators():
    data = prices(30)
    for view in [*VIEWS, "vote?", "oob?view=score", "regression?view=beyond", "why?view=contest"]:
        shown = show(f"{view}&data={data}&trees=4")
        words = [shown.narration, *(n.children[0] for n in shown.everything.find() if n.children)]
        assert [
            w for w in words if re.search(r"(?<![\d.])\d{5}", w if isinstance(w, str) else "")
        ] == []
