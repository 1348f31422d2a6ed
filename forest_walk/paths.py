"""Where the app's own files are."""

from pathlib import Path

PACKAGE = Path(__file__).parent
# A wheel carries app.py, pages/ and datasets/ inside the package; a checkout has them beside it.
APP_FOLDER = PACKAGE / "_app" if (PACKAGE / "_app").is_dir() else PACKAGE.parent
