"""Frames that hold to a declared schema, and their export."""

import re
from typing import Any

import numpy as np
import polars as pl


def frame(schema: pl.Schema, **columns: Any) -> pl.DataFrame:
    """The columns in the schema's order and types. A single value is repeated, and NaN becomes null."""
    if columns.keys() != schema.keys():
        raise TypeError(f"columns {list(columns)} do not match the schema {list(schema)}")
    height = max((len(column) for column in columns.values() if _is_column(column)), default=1)
    return pl.DataFrame([_series(name, columns[name], dtype, height) for name, dtype in schema.items()])


def as_csv(frame: pl.DataFrame) -> bytes:
    """CSV in which no text, headers included, can start a spreadsheet formula."""
    risky = r"^(\s*[=+\-@]|[\t\r])"
    text = pl.selectors.string(include_categorical=True) | pl.selectors.enum()
    safe = frame.with_columns(text.cast(pl.String).str.replace(risky, "'$1"))
    header = pl.DataFrame([[re.sub(risky, r"'\1", name) for name in frame.columns]], orient="row")
    return (header.write_csv(include_header=False) + safe.write_csv(include_header=False)).encode()


def _is_column(value: Any) -> bool:
    return isinstance(value, list | tuple | range | pl.Series) or np.ndim(value) > 0


def _series(name: str, values: Any, dtype: pl.DataType, height: int) -> pl.Series:
    if not _is_column(values):
        return _series(name, [np.asarray(values).item()], dtype, 1).new_from_index(0, height)
    if dtype.is_float():
        return pl.Series(name, np.asarray(values, dtype=np.float64), dtype, nan_to_null=True)
    return pl.Series(name, values, dtype)
