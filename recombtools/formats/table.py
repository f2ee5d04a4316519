"""Tab-separated text from arrays, with no Python object for a number."""

from collections.abc import Iterable, Sequence

import numpy as np
import orjson

from recombtools.jit import Array, Flow, Value, kernel

_FORMULA_STARTS = ("=", "+", "-", "@")
_TAB, _NEWLINE = b"\t\n"


def line(cells: Iterable[str]) -> bytes:
    return ("\t".join(cells) + "\n").encode()


def rows(columns: Sequence[np.ndarray | str]) -> bytes:
    """A column is text (an object array), numbers (one or more columns of them; NaN is NA), or one repeated string."""
    [count] = {len(column) for column in columns if not isinstance(column, str)}
    if not count:
        return b""
    cells = np.frombuffer(b"".join(_one_a_line(column, count) for column in columns), np.uint8)
    edges = np.r_[0, np.flatnonzero(cells == _NEWLINE) + 1]
    if len(edges) != count * len(columns) + 1:
        raise ValueError("a name holds a line break")
    text = np.empty_like(cells)
    _interleave(cells, edges, count, len(columns), np.zeros(1, np.int64), text)
    return text.tobytes()


def as_text(names: np.ndarray) -> np.ndarray:
    """Users' names for a table: a leading apostrophe keeps a spreadsheet from running one as a formula."""
    return np.array(["'" + name if name.startswith(_FORMULA_STARTS) else name for name in names.tolist()], object)


def _one_a_line(column: np.ndarray | str, count: int) -> bytes:
    if isinstance(column, str):
        return line([column]) * count
    if column.dtype == object:
        return line(["\n".join(column.tolist())])
    # orjson writes the shortest digits that read back exactly.
    text = orjson.dumps(np.ascontiguousarray(column), option=orjson.OPT_SERIALIZE_NUMPY)
    if column.dtype.kind == "f" and np.isnan(column).any():
        text = text.replace(b"null", b"NA")
    if column.ndim == 1:
        return text[1:-1].replace(b",", b"\n") + b"\n"
    return text[2:-2].replace(b"],[", b"\n").replace(b",", b"\t") + b"\n"


@kernel
def _interleave(
    flow: Flow, cells: Array, edges: Array, count: Value, columns: Value, filled: Array, text: Array
) -> None:
    """From cells listed column by column to cells listed row by row."""
    for row in flow.range(0, count):
        for cell in flow.range(row, count * columns, count):
            start, end = edges[cell], edges[cell + 1]
            shift = filled[0] - start
            for position in flow.range(start, end):
                text[position + shift] = cells[position]
            filled[0] = end + shift
            text[end + shift - 1] = _TAB
        text[filled[0] - 1] = _NEWLINE
