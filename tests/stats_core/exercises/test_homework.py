"""Homework: whose numbers depend on what, and what the files hold."""

import hashlib
import hmac
import io
import re
import zipfile

import numpy as np
import polars as pl
import pytest

from stats_core import StatsError
from stats_core.exercises import ANSWERS, KINDS, homework, read_codes
from stats_core.exercises.kind import Draw

PHRASE = "seven damp kettles sing"
AWKWARD = ["007", "7", "1e5", "=1+1", "a/b", "a_b", "a\\b", "../up", "CON", "x.", "x", "Zoë", "<b>$x$", "@a"]


def unpacked(made):
    with zipfile.ZipFile(io.BytesIO(made.zip())) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def test_a_new_student_order_or_exercise_changes_nobody_elses_numbers():
    codes = [f"s{i:03}" for i in range(80)]
    before = homework(codes, ["midrange"], PHRASE)
    after = homework(["late", *codes[::-1]], ["inversion", "midrange"], f" {PHRASE} ", title="Week 2")
    other = homework(codes, ["midrange"], PHRASE + "!")
    data = [
        [str(made.exercises[code]["midrange"].given) for code in codes] for made in (before, after, other)
    ]
    assert data[0] == data[1]
    assert len({*data[0], *data[2]}) == 160  # Two match by chance for under one phrase in 100,000.
    assert not before.coincidences


def test_numbers_follow_the_documented_recipe():
    """A change here would alter homework that has already been handed out."""
    key = hashlib.scrypt(PHRASE.encode(), salt=b"chancelab homework", n=2**14, r=8, p=5)
    u = np.random.default_rng(int.from_bytes(hmac.digest(key, b"proportion:ab12", "sha256"))).random(2)
    n = 5000 + int(7001 * u[0])
    heads = n // 10 + int(u[1] * (9 * n // 10 - n // 10 + 1))
    made = homework(["AB12"], ["proportion"], PHRASE)
    assert made.exercises["AB12"]["proportion"].given == {"heads": heads, "tosses": n}


def test_student_files_hold_their_data_and_no_answer_phrase_or_address():
    made = homework(["s1"], list(KINDS), PHRASE)
    files = unpacked(made)
    assert made.answers.schema == ANSWERS
    assert not any(PHRASE.encode() in content for content in files.values()) and PHRASE not in repr(made)
    sheet = files["students/s1/sheet.html"].decode()
    assert sheet.count("<math") > len(KINDS) and not re.search(r"[$\\]|http|src=|<script", sheet)
    unending = [answer for answer in made.answers["answer"] if answer != round(answer, 6)]
    assert unending and not any(f"{abs(answer):.5g}" in sheet for answer in unending)
    for name, exercise in made.exercises["s1"].items():
        data = pl.read_csv(files[f"students/s1/{name}.csv"])
        numbers = {key: data[key] if box.many else data[key][0] for key, box in KINDS[name].inputs.items()}
        assert KINDS[name].work(**numbers).questions == exercise.problem.questions


def test_codes_stay_text_and_never_share_a_folder():
    files = unpacked(homework(AWKWARD, ["inversion"], PHRASE, title="<i>"))
    folders = {name.split("/")[1].casefold() for name in files if name.startswith("students/")}
    assert len(folders) == len(AWKWARD) and {"007", "7", "1e5"} <= folders and "con" not in folders
    assert all(re.fullmatch(r"answers\.\w+|students/[\w~-]+/\w+\.\w+", name) for name in files)
    assert pl.read_excel(files["answers.xlsx"])["code"].to_list() == AWKWARD
    written = pl.read_csv(files["answers.csv"], infer_schema=False)["code"].to_list()
    assert written == ["'" * (code[0] in "=@") + code for code in AWKWARD]
    assert not any(b"<b><b>" in content or b"<i>" in content for content in files.values())


@pytest.mark.parametrize("name", KINDS)
def test_a_thousand_students_all_draw_different_numbers(name):
    """Among 3 × 10⁷ outcomes, three repeats have a chance of 10⁻⁶. Among 10⁵, five are expected."""
    draw = Draw(np.random.default_rng(1), wide=True)
    assert len({str(KINDS[name].draw(draw)) for _ in range(1000)}) >= 998


def test_students_who_draw_the_same_numbers_are_reported():
    made = homework(["a"], ["tennis"], PHRASE)
    twins = type(made)("", {"a": made.exercises["a"], "b": made.exercises["a"]})
    assert twins.coincidences == [("tennis", ["a", "b"])]


def test_pasted_codes():
    assert read_codes("\ufeff007\r\n\n Lee, A \n") == ["007", "Lee, A"]
    assert read_codes("a1, a2;a3\ta4\n") == ["a1", "a2", "a3", "a4"]


@pytest.mark.parametrize(
    ("codes", "kinds", "phrase", "cause"),
    [
        (["ab1", "c", "AB1 "], ["tennis"], PHRASE, "more than once, ignoring case: ab1, AB1"),
        (["Zoë", "Zoe\u0308"], ["tennis"], PHRASE, "more than once"),
        ([], ["tennis"], PHRASE, "no student codes"),
        ([7], ["tennis"], PHRASE, "strings"),
        (["a" * 65], ["tennis"], PHRASE, "65 characters"),
        (["a"], [], PHRASE, "at least one exercise"),
        (["a"], ["chess"], PHRASE, "no exercise named 'chess'"),
        (["a"], ["tennis"], "short", "at least 12"),
        ([str(i) for i in range(5001)], ["tennis"], PHRASE, "limit is 5,000"),
    ],
)
def test_refusals_name_the_cause(codes, kinds, phrase, cause):
    with pytest.raises(StatsError, match=cause):
        homework(codes, kinds, phrase)
