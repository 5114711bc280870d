"""The home page: three ways in, a search, and both courses, all made from the labs' own records."""

from itertools import groupby
from typing import NamedTuple

import streamlit as st

from dashboard.shell.catalog import PAGES, Page, find_lab, find_page
from dashboard.shell.lab import Lab

PRACTICE = "app_pages/practice.py"
MOST_FOUND = 12


class Course(NamedTuple):
    title: str
    about: str
    icon: str
    pages: tuple[Page, ...]


_ESTIMATION = PAGES.index(find_page("likelihood"))
COURSES = (
    Course(
        "Simulation",
        "Make random numbers, shape them into any law, and use them to find integrals, odds and prices.",
        ":material/casino:",
        PAGES[:_ESTIMATION],
    ),
    Course(
        "Estimation",
        "Read a likelihood, find its peak, and see when the intervals built on it can be trusted.",
        ":material/query_stats:",
        PAGES[_ESTIMATION:],
    ),
)


def show_home() -> None:
    """What needs no lab is drawn first, since the labs' first import takes a moment."""
    st.title("Chancelab", anchor=False)
    st.markdown(
        "Simulation and likelihood, one question at a time. Move a slider, watch the answer change, and "
        "check it against the exact result."
    )
    cards = st.container(key="ways").columns(3, border=True)
    *ways, own = (card.container(gap="xsmall") for card in cards)
    for way, course in zip(ways, COURSES, strict=True):
        way.page_link(
            course.pages[0].script, label=f":primary[**Learn {course.title.lower()}**]", icon=course.icon
        )
        way.markdown(course.about)
    with own:
        label = ":primary[**Analyse my data**]"
        _link(*find_lab("likelihood.fit"), label, ":material/upload_file:", data="Upload a file")
        st.markdown("Bring a spreadsheet. Fit a distribution, check it, and take away a report.")

    row = st.container(horizontal=True, vertical_alignment="center", gap="medium")
    query = row.text_input(
        "Search the labs",
        placeholder="Find a lab by topic, such as Fisher information or RANDU",
        icon=":material/search:",
        label_visibility="collapsed",
        type="search",
        max_chars=100,
        live=True,
        key="search",
    )
    row.page_link(PRACTICE, label="Worked examples, practice and homework", icon=":material/edit_note:")
    parts = row.toggle("List every part", key="parts", bind="query-params")
    with st.container(key="contents"):
        if query.strip():
            _found(query)
        else:
            for column, course in zip(st.columns(len(COURSES), gap="large"), COURSES, strict=True):
                with column:
                    _contents(course, parts)


def _contents(course: Course, parts: bool) -> None:
    st.header(f"{course.title} course", anchor=False)
    for page in course.pages:
        with st.container(gap=None):
            st.markdown(f"##### {page.title}", anchors=False)
            for title, labs in groupby(page.labs, key=lambda lab: lab.title):
                for lab in labs if parts else [next(labs)]:
                    _link(page, lab, f":primary[{lab.question}] &nbsp;{lab.name if parts else title}")


def _found(query: str) -> None:
    from dashboard.course.search import find_exercises, find_labs

    labs, kinds = find_labs(query), find_exercises(query)
    with st.container(gap=None):
        if not labs and not kinds:
            st.info("No lab covers all of those words. Try fewer, or clear the box to see both courses.")
        for page, lab in labs[:MOST_FOUND]:
            _link(page, lab, f":primary[{lab.question}] &nbsp;{page.title} › {lab.name}")
        for kind in kinds[: MOST_FOUND // 2]:
            label = f":primary[{kind.title}] &nbsp;Practice › Worked examples"
            st.page_link(PRACTICE, label=label, query_params={"course.topic": kind.title})
    if len(labs) > MOST_FOUND:
        st.caption(f"These are the best {MOST_FOUND} of {len(labs)} labs. Another word will narrow them.")


def _link(page: Page, lab: Lab, label: str, icon: str | None = None, data: str | None = None) -> None:
    query = lab.query | ({lab.key.of("data"): data} if data else {})
    st.page_link(page.script, label=label, icon=icon, query_params=query)
