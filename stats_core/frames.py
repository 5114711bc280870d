"""Frames that hold to a declared schema."""

from typing import Any

import numpy as np
import polars as pl


def frame(schema: pl.Schema, **columns: Any) -> pl.DataFrame:
    """The columns in the schema's order and types. A single value is repeated, and NaN becomes null."""
    if columns.keys() != schema.keys():
        raise TypeError(f"columns {list(columns)} do not match the schema {list(schema)}")
    height = max((len(column) for column in columns.values() if _is_column(column)), default=1)
    return pl.DataFrame([_series(name, columns[name], dtype, height) for name, dtype in schema.items()])


def _is_column(value: Any) -> bool:
    return isinstance(value, list | tuple | range | pl.Series) or np.ndim(value) > 0


def _series(name: str, values: Any, dtype: pl.DataType, height: int) -> pl.Series:
    if not _is_column(values):
        return _series(name, [np.asarray(values).item()], dtype, 1).new_from_index(0, height)
    if dtype.is_float():
        return pl.Series(name, np.asarray(values, dtype=np.float64), dtype, nan_to_null=True)
    return pl.Series(name, values, dtype)
