from pathlib import Path

import pytest

# These start other processes, or go through hundreds of tables or rules.
SLOW = {
    "browser",
    "server",
    "sharing",
    "worksheets",
    "test_against_oracle.py",
    "test_asking.py",
    "test_compiling.py",
    "test_every_page.py",
    "test_narration.py",
    "test_notebook.py",
    "test_one_tree.py",
    "test_own_tables.py",
    "test_practice.py",
    "test_reading_anything.py",
    "test_real_tables.py",
    "test_site_command.py",
    "test_sums.py",
    "test_verdicts.py",
    "test_walk.py",
    "test_why_page.py",
}


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW.isdisjoint(item.path.relative_to(Path(__file__).parent).parts):
            item.add_marker(pytest.mark.quick)
