"""Forest Walk. Run with `streamlit run app.py`."""

import streamlit as st

from forest_walk.paths import APP_FOLDER
from forest_walk.server.app import MIDDLEWARE, lifespan, routes
from forest_walk.visits.course import PAGES, folder_of

ABOUT = "Forest Walk: watch a real random forest being built, one decision at a time. MIT licence."


def main() -> None:
    st.set_page_config(
        page_icon=str(APP_FOLDER / "pages" / "icon.svg"), layout="wide", menu_items={"About": ABOUT}
    )
    pages = [
        st.Page(
            APP_FOLDER / "pages" / f"{folder_of(path)}.py",
            title=f"{page.title} · Forest Walk",
            url_path=path or None,
            default=not path,
        )
        for path, page in PAGES.items()
    ]
    # The player draws the links between pages, so that they carry the forest's settings along.
    st.navigation(pages, position="hidden").run()


app = st.App(main, lifespan=lifespan, routes=routes(), middleware=MIDDLEWARE)
