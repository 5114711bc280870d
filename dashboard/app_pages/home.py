"""The home page."""

import streamlit as st

from dashboard.shell.catalog import PAGES

st.title("Chancelab")
for page in PAGES:
    st.page_link(page.script, label=page.title)
