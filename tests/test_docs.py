import re

import pytest
from support.showing import show

from forest_walk.paths import APP_FOLDER

DOCS = [APP_FOLDER / "README.md", *sorted((APP_FOLDER / "docs").glob("*.md"))]


@pytest.mark.parametrize("doc", DOCS, ids=lambda doc: doc.name)
def test_every_link_in_the_docs_leads_somewhere(doc):
    prose = re.sub(r"`[^`\n]*`", "", doc.read_text(encoding="utf-8"))
    for target in re.findall(r"\]\(([^)#]+)", prose):
        if target.startswith("http://localhost:8501/"):
            link = target.removeprefix("http://localhost:8501/")
            assert show(link if "?" in link else f"{link}?").notes == [], link
        elif not target.startswith("https://"):
            assert (doc.parent / target).exists(), target
