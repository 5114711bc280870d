"""A page of labs: a tab for each title, of which only the open one is drawn."""

import streamlit as st

from dashboard.shell.catalog import find_page, following
from dashboard.shell.generator import carried, choose_generator
from dashboard.shell.lab import Lab
from dashboard.shell.links import apply_pending, go_to
from dashboard.shell.runner import run_lab
from dashboard.shell.turns import turn


@turn()
def show_page(package: str) -> None:
    page = find_page(package)
    apply_pending(carried(package))
    generator = choose_generator()
    titles = list(dict.fromkeys(lab.title for lab in page.labs))
    for title, tab in zip(titles, st.tabs(titles, key="lab", bind="query-params"), strict=True):
        if tab.open:
            with tab:
                lab = _heading([lab for lab in page.labs if lab.title == title])
                run_lab(lab, generator)
                if (after := following(page, lab)) and st.button(
                    f"Next: {after[1].question}", type="tertiary", icon=":material/arrow_forward:"
                ):
                    go_to(*after)


def _heading(parts: list[Lab]) -> Lab:
    """Draw the question, with a switch between the parts if there are several. Returns the chosen part."""
    lab = parts[0]
    row = st.container(horizontal=True, vertical_alignment="center", horizontal_alignment="distribute")
    question = row.container(width="content")
    if len(parts) > 1:
        names = [part.part for part in parts]
        chosen = row.segmented_control(
            "Part", names, default=names[0], required=True, label_visibility="collapsed", **lab.key("part")
        )
        lab = parts[names.index(chosen)]
    question.header(lab.question, anchor=False)
    return lab
