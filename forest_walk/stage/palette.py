"""Every colour, for light and dark. Hue means class; the green accent means "now"."""

from typing import NamedTuple


class Colour(NamedTuple):
    light: str
    dark: str


ROLES = {
    "page": Colour("#faf9f5", "#14171a"),
    "panel": Colour("#ffffff", "#1c2024"),
    "well": Colour("#f3f2ed", "#272c31"),
    "line": Colour("#e0dfd8", "#373e45"),
    "edge": Colour("#bfc5cd", "#525b65"),
    "muted": Colour("#5b636e", "#a5aeb8"),
    "ink": Colour("#1e2329", "#eceef0"),
    "accent": Colour("#1d7049", "#5fd19a"),
    "accent-wash": Colour("#eaf4ee", "#1d332a"),
}

CLASSES = [
    Colour("#0b6cb5", "#67b3f2"),
    Colour("#b4500a", "#f3a15c"),
    Colour("#8344ad", "#c9a0ee"),
    Colour("#be2a63", "#f58db4"),
    Colour("#7d6a00", "#dcc84f"),
    Colour("#00757f", "#56cdd8"),
    Colour("#3d44b8", "#a0a6fa"),
    Colour("#7a4a32", "#cfa68f"),
    Colour("#c0261f", "#ff8c84"),
    Colour("#47607a", "#a9c0d8"),
    Colour("#9c1f9c", "#ec8fec"),
    Colour("#5c6b1f", "#b5c76d"),
]


class Marker(NamedTuple):
    glyph: str
    plotly: str


# Five shapes against twelve hues: no pair repeats among the first sixty classes.
SHAPES = [
    Marker("●", "circle"),
    Marker("■", "square"),
    Marker("◆", "diamond"),
    Marker("▲", "triangle-up"),
    Marker("▼", "triangle-down"),
]


def role(name: str) -> str:
    """A colour for a figure. Figures are written in light colours and restyled in the dark."""
    return ROLES[name].light


def class_colour(index: int) -> str:
    return CLASSES[index % len(CLASSES)].light


def class_shape(index: int) -> Marker:
    return SHAPES[index % len(SHAPES)]


def class_style(index: int) -> str:
    """The CSS classes that give a mark its hue and shape."""
    return f"hue{index % len(CLASSES)} shape{index % len(SHAPES)}"


def stylesheet() -> str:
    named = ROLES | {f"hue{index}": colour for index, colour in enumerate(CLASSES)}

    def variables(value: str) -> str:
        return "".join(f"--{n}:{value.format(**c._asdict())};" for n, c in named.items())

    # light-dark() follows the theme chosen in Streamlit. Browsers without it follow the system's.
    rules = [
        f".player,.player .in-light{{{variables('{light}')}}}",
        f"@media (prefers-color-scheme:dark){{.player{{{variables('{dark}')}}}}}",
        "@supports (color:light-dark(red,red))"
        f"{{.player{{{variables('light-dark({light},{dark})')}}}}}",
    ]
    rules += [f".hue{index}{{--hue:var(--hue{index})}}" for index in range(len(CLASSES))]
    for name, colour in named.items():
        # plotly writes colours into style attributes, and knows nothing of CSS variables.
        written = "rgb({}, {}, {})".format(*bytes.fromhex(colour.light[1:]))
        rules += [
            f'.chart [style*="{paint}: {written}"]{{{paint}:var(--{name})!important}}'
            for paint in ("fill", "stroke")
        ]
    return "\n".join(rules)
