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
chosen = st.navigation(
    [
        st.Page("app_pages/home.py", title="Chancelab", default=True),
        *(st.Page(page.script, title=page.title, url_path=page.url_path) for page in PAGES),
        st.Page("app_pages/practice.py", title="Practice", url_path="practice"),
    ],
    position="top",
)
if st.session_state.get("page last drawn") != chosen.url_path:
    # A link that asks for a control's default would otherwise lose to the value that the session kept.
    for key in st.query_params:
        if "." in key:
            st.session_state.pop(key, None)
    st.session_state["page last drawn"] = chosen.url_path
chosen.run()
