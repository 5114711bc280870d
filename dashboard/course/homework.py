"""Homework: a zip of sheets and answers. Nothing typed here enters a link, a cache or a file."""

from typing import NamedTuple

import polars as pl
import streamlit as st

from dashboard.course.solution import BY_TITLE
from dashboard.shell.jobs import warm_up
from dashboard.shell.text import plain, refusal
from dashboard.shell.work import in_worker
from stats_core import StatsError
from stats_core.exercises import KINDS, homework, read_codes
from stats_core.parallel import Progress

MOST_TYPED = 200_000
_USUAL_SECONDS = 10
_ABOUT = """
Each student gets a printable sheet and data files with numbers of their own. You get a separate answer table.

- The numbers follow from the phrase, the student's code and the exercise. Add a student next week with the
  same phrase, and nobody else's change.
- The phrase is in no link and no file, and nothing is saved here. **Keep it**: without it the homework
  cannot be made again.
- Use a new phrase for each assignment, long enough that it cannot be guessed.
"""


class Packed(NamedTuple):
    archive: bytes
    answers: pl.DataFrame
    coincidences: list[tuple[str, list[str]]]


def pack(codes: list[str], kinds: list[str], phrase: str, title: str, progress: Progress) -> Packed:
    made = homework(codes, kinds, phrase, title=title, progress=progress)
    return Packed(made.zip(), made.answers, made.coincidences)


def show_homework() -> None:
    panel, stage = st.columns([2, 3], gap="large")
    with panel.form("homework", border=False), st.container(gap="xsmall"):
        codes = st.text_area(
            "Student codes", height=150, max_chars=MOST_TYPED, placeholder="One on each line"
        )
        titles = st.multiselect("Exercises", list(BY_TITLE), list(BY_TITLE)[:1])
        title = st.text_input("Title on each sheet", "Homework", max_chars=100)
        phrase = st.text_input("Secret phrase", type="password", max_chars=200, autocomplete="off")
        asked = st.form_submit_button("Make the homework", type="primary")
    with stage:
        st.header("Different numbers for every student", anchor=False)
        if not asked:
            st.markdown(_ABOUT)
            warm_up()
            return
        bar, kinds = st.empty(), [BY_TITLE[chosen].name for chosen in titles]
        order = {"codes": read_codes(codes), "kinds": kinds, "phrase": phrase, "title": title}
        try:
            _offer(in_worker(pack, order, _USUAL_SECONDS, bar.progress).result)
        except StatsError as error:
            refusal(error)
        except TimeoutError:
            refusal(StatsError("That passed this server's time limit. Split the class into batches."))
        bar.empty()


def _offer(made: Packed) -> None:
    students = made.answers["code"].n_unique()
    st.markdown(
        f"Ready: **{students:,} student{'s' * (students != 1)}** and {made.answers.height:,} answers. Hand "
        "out each folder under `students`, and keep `answers.xlsx` and `answers.csv` to yourself."
    )
    st.download_button(
        "Download the zip",
        made.archive,
        "homework.zip",
        "application/zip",
        on_click="ignore",
        icon=":material/download:",
    )
    if shared := made.coincidences:
        named = "; ".join(f"{' and '.join(codes)} ({KINDS[name].title})" for name, codes in shared[:5])
        named += " and others" * (len(shared) > 5)
        st.info(
            f"By chance, some students drew the same numbers: {plain(named)}. "
            "Another phrase would draw everyone's again."
        )
    with st.expander("The answer table"):
        figures = dict.fromkeys(["answer", "tolerance"], st.column_config.NumberColumn(format="%.6g"))
        st.dataframe(made.answers, hide_index=True, column_config=figures)
