"""All that we know of Streamlit beyond its documentation. Each is checked by a test.

The browser's side of this is in `static/streamlit.js` and `static/streamlit.css`.
"""

from importlib.metadata import distribution
from pathlib import Path

FILES = Path(str(distribution("streamlit").locate_file("streamlit/static")))
FILE_ADDRESS = r"/(static/(js|css)/[\w-][\w.-]*\.\2)$"  # it changes whenever the file does
METRICS, HOST_CONFIG = "/_stcore/metrics", "/_stcore/host-config"
NO_DIALOGS = {"blockErrorDialogs": True}
LOADER = """
export default async function (component) {
  // Beside Streamlit's own scripts, under whatever prefix a proxy has put them.
  const { src } = document.querySelector("script[src*='static/js/']");
  const { mount } = await import(new URL("../../player/%s/player.js", src));
  mount(component);
}
"""


def run(script: Path, flags: list[str]) -> None:
    """As `streamlit run` does."""
    from streamlit.web.cli import main  # late, so that --help answers at once

    main(["run", str(script), *flags], prog_name="forest-walk")
