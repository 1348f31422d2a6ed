"""What `benchmarks/pages.py` times. Each module here has a list, CONTROLS, for one page."""

from collections.abc import Callable
from typing import NamedTuple


class Control(NamedTuple):
    """A view, and a control on it that makes the server work."""

    link: str  # with {seed}, which is new for every timing so that nothing is cached
    name: str  # of the value that the control sets, as in the link
    value: object
    # Given a seed, does the experiment behind the changed view with scikit-learn.
    with_scikit_learn: Callable[[int], object] | None = None
    # The same with our code and no picture, where drawing is most of the page's work.
    numbers_alone: Callable[[int], object] | None = None
