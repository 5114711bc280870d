"""Homework: each student's own numbers, made from a secret phrase, and the zip that holds them."""

import hashlib
import hmac
import io
import re
import unicodedata
import zipfile
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from string import ascii_lowercase

import polars as pl

from stats_core.errors import StatsError
from stats_core.exercises.catalogue import KINDS
from stats_core.exercises.kind import Exercise
from stats_core.exercises.sheet import sheet
from stats_core.frames import as_csv
from stats_core.parallel import Progress

ANSWERS = pl.Schema(
    dict.fromkeys(["code", "folder", "exercise", "part", "question"], pl.String)
    | {"answer": pl.Float64, "tolerance": pl.Float64}
)
LEAST_PHRASE = 12
LONGEST_CODE = 64
MOST_EXERCISES = 5000
_SAFE_NAME = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]*", re.ASCII | re.IGNORECASE)


@dataclass(frozen=True)
class Homework:
    """It does not hold the phrase."""

    title: str
    exercises: Mapping[str, Mapping[str, Exercise]]
    """By student's code, and then by kind."""

    @cached_property
    def answers(self) -> pl.DataFrame:
        """A row for each student and question (ANSWERS)."""
        rows = [
            (code, _folder(code), name, f"{number}{letter}", q.prompt, float(q.answer), float(q.tolerance()))
            for code, own in self.exercises.items()
            for number, (name, exercise) in enumerate(own.items(), 1)
            for letter, q in zip(ascii_lowercase, exercise.problem.questions, strict=False)
        ]
        return pl.DataFrame(rows, ANSWERS, orient="row")

    @property
    def coincidences(self) -> list[tuple[str, list[str]]]:
        """Each kind for which some students drew the same numbers, with their codes."""
        drew = defaultdict(list)
        for code, own in self.exercises.items():
            for name, exercise in own.items():
                drew[name, exercise.problem.statement].append(code)
        return [(name, codes) for (name, _), codes in drew.items() if len(codes) > 1]

    def files(self) -> dict[str, bytes]:
        """A folder for each student under students/, and the answer table outside it."""
        workbook = io.BytesIO()
        _write_workbook(self.answers, workbook)
        files = {"answers.csv": as_csv(self.answers), "answers.xlsx": workbook.getvalue()}
        for code, own in self.exercises.items():
            folder = f"students/{_folder(code)}"
            titled = {KINDS[name].title: exercise for name, exercise in own.items()}
            files[f"{folder}/sheet.html"] = sheet(self.title, code, titled).encode()
            files |= {f"{folder}/{name}.csv": as_csv(exercise.data) for name, exercise in own.items()}
        return files

    def zip(self) -> bytes:
        archive = io.BytesIO()
        with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as packing:
            for path, content in self.files().items():
                packing.writestr(path, content)
        return archive.getvalue()


def read_codes(text: str) -> list[str]:
    """One code to a line. A single line is split at commas, semicolons and tabs."""
    lines = text.strip().splitlines()
    return [
        code for cell in (re.split("[,;\t]", text) if len(lines) == 1 else lines) if (code := _tidy(cell))
    ]


def homework(
    codes: Sequence[str],
    kinds: Sequence[str],
    phrase: str,
    *,
    title: str = "Homework",
    progress: Progress | None = None,
) -> Homework:
    """An exercise of each kind for each student. Its numbers depend on the phrase, code and kind alone."""
    codes, kinds = _checked_codes(codes), list(dict.fromkeys(kinds))
    if not kinds:
        raise StatsError("Choose at least one exercise.")
    if unknown := set(kinds) - KINDS.keys():
        raise StatsError(f"There is no exercise named {min(unknown)!r}. Choose from {', '.join(KINDS)}.")
    if (total := len(codes) * len(kinds)) > MOST_EXERCISES:
        raise StatsError(
            f"That is {total:,} exercises, and the limit is {MOST_EXERCISES:,}. Split the class into "
            "batches: with the same phrase, everyone's numbers stay the same."
        )
    if len(phrase := _tidy(phrase)) < LEAST_PHRASE:
        raise StatsError(f"The secret phrase needs at least {LEAST_PHRASE} characters. Use several words.")
    # A slow hash, because a student could test guesses at the phrase against their own sheet.
    key = hashlib.scrypt(phrase.encode(), salt=b"chancelab homework", n=2**14, r=8, p=5)
    exercises = {}
    for done, code in enumerate(codes, 1):
        seeds = (hmac.digest(key, f"{name}:{_identity(code)}".encode(), "sha256") for name in kinds)
        exercises[code] = {
            name: KINDS[name].fresh(int.from_bytes(seed), wide=True)
            for name, seed in zip(kinds, seeds, strict=True)
        }
        if progress:
            progress(done / len(codes))
    return Homework(_tidy(title) or "Homework", exercises)


def _checked_codes(codes: Sequence[str]) -> list[str]:
    if isinstance(codes, str) or not all(isinstance(code, str) for code in codes):
        raise StatsError("Give the codes as a list of strings, so that 007 stays 007.")
    tidied = [_tidy(code) for code in codes]
    if not tidied:
        raise StatsError("There are no student codes. Give one on each line.")
    for place, code in enumerate(tidied, 1):
        if not 0 < len(code) <= LONGEST_CODE:
            raise StatsError(f"Code {place} has {len(code):,} characters. Give it from 1 to {LONGEST_CODE}.")
    times = Counter(map(_identity, tidied))
    if repeated := list(dict.fromkeys(code for code in tidied if times[_identity(code)] > 1)):
        raise StatsError(
            f"These codes occur more than once, ignoring case: {', '.join(repeated[:8])}"
            f"{' and others' * (len(repeated) > 8)}. Give each student a code of their own."
        )
    return tidied


def _tidy(text: str) -> str:
    """Without the invisible differences that pasting brings."""
    return " ".join(
        "".join(filter(str.isprintable, " ".join(unicodedata.normalize("NFC", text).split()))).split()
    )


def _identity(code: str) -> str:
    return unicodedata.normalize("NFKC", code).casefold()


def _folder(code: str) -> str:
    """The code, or a safe form of it with a digest. Either way it does not depend on the other codes."""
    if _SAFE_NAME.fullmatch(code):
        return code
    return re.sub(r"\W", "_", code)[:40] + "~" + hashlib.sha256(_identity(code).encode()).hexdigest()[:10]


def _write_workbook(table: pl.DataFrame, into: io.BytesIO) -> None:
    """A spreadsheet reads 007 in a CSV file as 7. Here it stays text, and no temporary file is made."""
    from xlsxwriter import Workbook  # type: ignore[import-untyped]

    with Workbook(into, {"in_memory": True}) as workbook:
        page = workbook.add_worksheet("Answers")
        page.add_write_handler(str, type(page).write_string)
        for place, row in enumerate([table.columns, *table.rows()]):
            page.write_row(place, 0, row)
        page.freeze_panes(1, 0)
        page.autofit()
