"""Put the app's top-level files inside the package, so that a wheel runs from any folder."""

from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

APP_FILES = ["app.py", "pages", "datasets", ".streamlit/config.toml"]


class IncludeApp(BuildHookInterface):  # type: ignore[misc]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        # An editable install must keep using the checkout's own files.
        if version == "standard":
            for name in APP_FILES:
                build_data["force_include"][name] = f"forest_walk/_app/{name}"
