"""Tab-separated text from arrays, a column at a time."""

from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np
import orjson

_FORMULA_STARTS = ("=", "+", "-", "@")


def line(cells: Iterable[str]) -> bytes:
    return ("\t".join(cells) + "\n").encode()


def rows(columns: Sequence[np.ndarray | str]) -> bytes:
    """A column is text (an object array), numbers (one or more columns of them; NaN is NA), or one repeated string."""
    if not all(len(column) for column in columns):
        return b""
    formatted = {id(column): column for column in columns}
    cells = {key: _cells(column) for key, column in formatted.items()}
    return ("\n".join(map("\t".join, zip(*(cells[id(column)] for column in columns)))) + "\n").encode()


def as_text(names: np.ndarray) -> np.ndarray:
    """Users' names for a table: a leading apostrophe keeps a spreadsheet from running one as a formula."""
    return np.array(["'" + name if name.startswith(_FORMULA_STARTS) else name for name in names.tolist()], object)


def _cells(column: np.ndarray | str) -> Iterable[str]:
    if isinstance(column, str):
        return repeat(column)
    if column.dtype == object:
        return column.tolist()
    # orjson writes the shortest digits that read back exactly, twenty times faster than repr.
    text = orjson.dumps(np.ascontiguousarray(column), option=orjson.OPT_SERIALIZE_NUMPY).decode()
    if column.dtype.kind == "f" and np.isnan(column).any():
        text = text.replace("null", "NA")
    return text[1:-1].split(",") if column.ndim == 1 else text[2:-2].replace(",", "\t").split("]\t[")
