"""A visitor's file or pasted text, and what was read from it. No other visitor can reach either."""

import hashlib
import warnings
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeVar, cast

import streamlit as st
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager
from streamlit.runtime.scriptrunner import get_script_run_ctx

from dashboard.shell.lab import Keys
from dashboard.shell.python import Given
from dashboard.shell.results import RESULTS, TABLES, Key, visitor
from dashboard.shell.text import plain
from stats_core import StatsError
from stats_core.data import Answer, AssumptionWarning, Option, Table, read_pasted, read_table, sheet_names

MOST_PASTED = 500_000
_UPLOAD, _UPLOADS = "upload", "uploads so far"

T = TypeVar("T")

# The page asks these questions itself, and a visitor's cells must stay out of the server's log.
warnings.simplefilter("ignore", AssumptionWarning)


@dataclass
class Source:
    origin: str
    digest: str
    read: Callable[..., Table]
    call: str
    """The Python that reads it, up to the options."""
    sheets: tuple[str, ...] = ()
    options: dict[Option, Answer] = field(default_factory=dict)

    @property
    def code(self) -> str:
        return (
            self.call + "".join(f", {name}={value!r}" for name, value in sorted(self.options.items())) + ")"
        )

    def set(self, option: Option, answer: Answer | None) -> None:
        """Override what was judged from the file. None goes back to that."""
        if option == "sheet":
            self.options.clear()
        self.options.pop(option, None)
        self.options |= {} if answer is None else {option: answer}
        self.forget()

    def forget(self) -> None:
        TABLES.forget(visitor(), self.digest)
        RESULTS.forget(visitor())

    def table(self) -> Table:
        return self.once(self.code, partial(self.read, **self.options))

    def once(self, code: str, work: Callable[[], T]) -> T:
        """The result of `work`, or its refusal, from the last time if there was one."""
        # A table and its columns are one entry, so shared cells count once and neither pushes the other out.
        key = Key(visitor(), f"{self.digest} {self.options}")
        kept = TABLES.get(key) or {}
        if (result := kept.get(code)) is None:
            try:
                result = work()
            except StatsError as error:
                result = str(error)
            TABLES.put(key, kept | {code: result})
        if isinstance(result, str):
            raise StatsError(result)
        return cast(T, result)

    def given(self, value: Any, selection: str, part: str = "") -> Given:
        """A `part` of what the method call `selection` takes from the table."""
        reader = self.call.partition("(")[0]
        setup = (f"from stats_core.data import {reader}", f"your_data = {self.code}.{selection}")
        return Given(value, f"your_data{part}", setup, self.digest)


def pasted(key: Keys, *, columns: bool = False) -> Source:
    text = st.text_area(
        "Numbers",
        height=90,
        placeholder="Columns copied from a spreadsheet"
        if columns
        else "3 5 7.5 18, or a spreadsheet's cells",
        label_visibility="collapsed",
        key=key.of("pasted"),
        persist_state="session",
    )
    if not text.strip():
        raise StatsError("Paste or type your numbers in the box, then press Ctrl+Enter or click outside it.")
    if len(text) > MOST_PASTED:
        raise StatsError(f"The limit for pasting is {MOST_PASTED:,} characters. Upload a file instead.")
    call = f"read_pasted({text!r}" + ", columns=True" * columns
    source: Source | None = st.session_state.get(slot := key.of("read"))
    if source is None or source.call != call:
        if source:
            source.forget()
        read = partial(read_pasted, text, columns=columns)
        source = st.session_state[slot] = Source("Pasted numbers", _digest(call.encode()), read, call)
    return source


def uploaded() -> Source:
    """The session's one upload, which every lab shares."""
    source: Source | None = st.session_state.get(_UPLOAD)
    if source is None:
        widget = f"uploader {st.session_state.get(_UPLOADS, 0)}"
        st.file_uploader("File", key=widget, on_change=_keep, args=(widget,), label_visibility="collapsed")
        raise StatsError("Upload a CSV, TSV, xlsx or Parquet file. Only you can see it, and it is not saved.")
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.caption(f":material/description: {plain(source.origin[:60])}", width="stretch")
        st.button("Remove", type="tertiary", on_click=_remove)
    return source


def _remove() -> None:
    if source := st.session_state.pop(_UPLOAD, None):
        source.forget()


def _keep(widget: str) -> None:
    """Take the file from the uploader, which would forget it as soon as another lab was opened."""
    if (file := st.session_state[widget]) is None:
        return
    data = file.getvalue()
    source = Source(file.name, _digest(data), partial(read_table, data), f"read_table({file.name!r}")
    with suppress(StatsError):  # Reading the table gives the same refusal, in its place.
        source.sheets = sheet_names(data)
    st.session_state[_UPLOAD] = source
    st.session_state[_UPLOADS] = st.session_state.get(_UPLOADS, 0) + 1
    # Streamlit would otherwise hold every file that a visitor ever uploaded until they left.
    context = get_script_run_ctx()
    if context and isinstance(files := context.uploaded_file_mgr, MemoryUploadedFileManager):
        files.remove_file(context.session_id, file.file_id)


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
