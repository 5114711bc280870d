"""The entry point: navigation, and the frame around every page."""

from pathlib import Path

import streamlit as st

from dashboard.shell.catalog import PAGES

st.set_page_config(
    page_title="Chancelab",
    page_icon="🎲",
    layout="wide",
    initial_sidebar_state="collapsed",
)
st.html(Path(__file__).with_name("style.css"))
st.navigation(
    [
        st.Page("app_pages/home.py", title="Chancelab", default=True),
        *(st.Page(page.script, title=page.title, url_path=page.url_path) for page in PAGES),
        st.Page("app_pages/practice.py", title="Practice", url_path="practice"),
    ],
    position="top",
).run()
