"""The Practice page."""

import streamlit as st

from dashboard.course.homework import show_homework
from dashboard.course.practice import show_practice
from dashboard.course.worked import show_worked

VIEWS = {"Worked examples": show_worked, "Practice": show_practice, "Homework": show_homework}

for tab, show in zip(st.tabs(list(VIEWS), key="view", bind="query-params"), VIEWS.values(), strict=True):
    if tab.open:
        with tab:
            show()
