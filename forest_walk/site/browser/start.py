"""What the worker imports. The learner must be swapped before anything else has imported it."""

import sys
from importlib import import_module

from forest_walk.site.browser import compiling

sys.modules["forest_core.algorithm.compiling"] = compiling
hosting = import_module("forest_walk.site.browser.hosting")
