"""Long names that start alike, shortened so that what tells them apart comes first."""

import re
from collections import defaultdict
from collections.abc import Iterable

_LONG, _SHARED = 18, 12  # characters
_PIECE = re.compile(r"\W*[A-Za-z0-9]+[)\]]*[ _.?:-]*|.", re.DOTALL)


def shortened_apart(names: Iterable[str]) -> dict[str, str]:
    """Only those that change, such as "How good were the… [Labs]" to "…[Labs]"."""
    starting_alike = defaultdict[str, list[list[str]]](list)
    for name in names:
        if len(name) > _LONG:
            starting_alike[name[:_SHARED]].append(_PIECE.findall(name))
    short: dict[str, str] = {}
    for group in starting_alike.values():
        if len(group) > 1:
            short |= _parted(group, 0, "")
    return short if len(set(short.values())) == len(short) else {}


def _parted(group: list[list[str]], start: int, kept: str) -> dict[str, str]:
    """Drops each run of pieces that a whole group shares, and keeps the piece where it parts."""
    if len(group) == 1:
        return {"".join(group[0]): kept + "".join(group[0][start:])}
    at = start
    while len({tuple(pieces[at : at + 1]) for pieces in group}) == 1 and at < len(group[0]):
        at += 1
    shared = "".join(group[0][start:at])
    kept += "…" if len(shared) > 4 and all(len(pieces) > at for pieces in group) else shared
    branches = defaultdict[str, list[list[str]]](list)
    for pieces in group:
        branches["".join(pieces[at : at + 1])].append(pieces)
    return {
        name: text
        for piece, branch in branches.items()
        for name, text in _parted(branch[: None if piece else 1], at + 1, kept + piece).items()
    }
