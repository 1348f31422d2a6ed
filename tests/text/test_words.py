import tomllib
from fractions import Fraction

import pytest
from support.showing import parse

from forest_walk.paths import APP_FOLDER
from forest_walk.stage import palette
from forest_walk.stage.charts.chart import plain
from forest_walk.text.markup import bold, el
from forest_walk.text.numbers import (
    decimal,
    exact,
    in_full,
    on_scale,
    percent,
    significant,
    telling_apart,
)


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        (decimal(Fraction(5, 16)), "0.313"),
        (decimal(0.31249999999999994), "0.313"),
        (decimal(-1e-17), "0.000"),
        (exact(0.00013), "0.00013"),
        (exact(1700000003.5), "1700000003.5"),
        (exact(1.35e308), "1.35e+308"),
        (on_scale(1000000000.5, 1), "1,000,000,000.5"),
        (on_scale(1750, 4e6), "1750"),
        (significant(1750**2), "3,062,500"),
        (in_full(0.000012345678), "0.000012345678"),
        (percent(1 - 1e-9, 1), "over 99.9999%"),
        (on_scale(23.51457, 37.6), "23.51"),
        (percent(0.9996, 1), "99.96%"),
        (percent(0.125), "13%"),
    ],
)
def test_numbers_are_written_as_by_hand(written, expected):
    assert written == expected


def test_close_scores_do_not_look_tied():
    assert telling_apart([0.40412, 0.40431], fixed=True)(0.40412) == "0.4041"
    assert telling_apart([0.1 + 0.2, 0.3], fixed=True)(0.3) == "0.300"


@pytest.mark.parametrize("text", ["<b>", "a & b", '"><script>', "&amp;", "![x](y)"])
def test_text_stays_text(text):
    page = parse(el("p", f"{bold(text)}!", [text], title=text))
    assert page.text == f"{text}!{text}"
    assert [node.tag for node in page.find()] == ["p", "b"]
    assert page.find("p")[0].attributes == {"title": text}


def test_text_stays_text_in_a_chart():
    assert plain("<b>$5 %{x}") == "&lt;b&gt;&#36;5 &#37;{x}"


def luminance(colour):
    channels = [value / 255 for value in bytes.fromhex(colour[1:])]
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
    return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_every_ink_can_be_read_on_every_ground(theme):
    inks = [*palette.CLASSES, *(palette.ROLES[name] for name in ("ink", "muted", "accent"))]
    for ground in ("page", "panel", "well", "accent-wash"):
        for ink in inks:
            low, high = sorted(luminance(getattr(c, theme)) for c in (ink, palette.ROLES[ground]))
            assert (high + 0.05) / (low + 0.05) >= 4.5, (ink, ground)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_streamlit_is_themed_from_the_palette(theme):
    config = tomllib.loads((APP_FOLDER / ".streamlit" / "config.toml").read_text())["theme"][theme]
    roles = {"primaryColor": "accent", "backgroundColor": "page", "textColor": "ink"}
    for option, role in roles.items():
        assert config[option] == getattr(palette.ROLES[role], theme)
