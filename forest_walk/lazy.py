"""Names that a package offers without importing them, so that --help need not wait for pandas."""

from collections.abc import Callable
from importlib import import_module


def on_first_use(package: str, **modules: str) -> Callable[[str], object]:
    """The package's `__getattr__`. Each name is given the module, within it, that it comes from."""

    def find(name: str) -> object:
        if name not in modules:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(f"{package}.{modules[name]}"), name)

    return find
