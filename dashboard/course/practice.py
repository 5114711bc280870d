"""Practice: fresh numbers from a seed, marked answers, and the solution on request."""

import secrets

import streamlit as st

from dashboard.course.destinations import link_to_lab
from dashboard.course.solution import KEY, pick_kind, show_steps
from dashboard.shell.text import number, plain
from stats_core.exercises import Question, mark

MOST_SEED = 999_999
_LOOKS = {"right": ("green", "check_circle"), "slip": ("orange", "lightbulb"), "wrong": ("red", "close")}


def show_practice() -> None:
    panel, stage = st.columns([1, 3], gap="medium")
    with panel.container(gap="xsmall"):
        kind, linked = pick_kind(), KEY("seed")

        def redraw() -> None:
            st.session_state[linked["key"]] = 1 + secrets.randbelow(MOST_SEED)

        about = "The same number gives everyone the same exercise."
        seed = st.number_input("Exercise number", 1, MOST_SEED, help=about, **linked)
        st.button("New exercise", icon=":material/casino:", on_click=redraw)
        st.caption(
            "Give three significant figures. Fractions, decimal commas, percentages and formulas such as "
            "1/sqrt(40) all work."
        )
    exercise, key = kind.fresh(seed), KEY.of(f"{kind.name}.{seed}")
    stage.header(kind.title, anchor=False)
    with stage.container(gap="xsmall"):
        st.markdown(exercise.problem.statement)
        with st.form(key, border=False), st.container(gap="xsmall"):
            right = [_ask(q, f"{key}.answer{i}") for i, q in enumerate(exercise.problem.questions)]
            st.form_submit_button("Check", type="primary")
        if all(right):
            st.success("All right. New exercise brings fresh numbers.")
        if st.toggle("Show the solution", key=f"{key}.solution"):
            show_steps(exercise.problem.steps)
            st.markdown(
                "  \n".join(
                    f"{plain(q.prompt)}: **{number(q.answer, 5)}**" for q in exercise.problem.questions
                )
            )
            link_to_lab(kind, exercise.given)


def _ask(question: Question, key: str) -> bool:
    """Draw a question's box, with the mark beside it. Returns whether the answer is right."""
    box, remark = st.columns(2, vertical_alignment="bottom")
    answer = box.text_input(plain(question.prompt), max_chars=100, autocomplete="off", key=key)
    if not answer.strip():
        return False
    marked = mark(question, answer)
    colour, icon = _LOOKS.get(marked.verdict, ("blue", "info"))
    remark.markdown(f":{colour}[:material/{icon}:] {plain(marked.message)}")
    return marked.right
