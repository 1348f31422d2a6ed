"""What must hold of any scene, under any rules."""

import re

from support.showing import show

RULES = [
    "trees=1",
    "trees=9&depth=1&voting=soft",
    "features=1&draw=unused&branches=multiway&score=entropy",
    "features=1&draw=tree&cuts=random&leaf=2",
    "replace=no&features=99&leaves=3",
    "sample=1&prune=0.05",
]
NOT_A_NUMBER = re.compile(r"\b(nan|None|inf)\b|np\.|<generator")


def check(shown):
    assert shown.narration.strip()
    assert not NOT_A_NUMBER.search(f"{shown.narration} {shown.everything.text}"), shown.scene.link
    again = show(shown.scene.link)
    assert again.notes == []
    assert again.scene == shown.scene
