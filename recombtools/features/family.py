"""What every family of features offers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from recombtools.errors import UsageError
from recombtools.formats.sequences import Sequences


@dataclass(frozen=True)
class Family:
    spec: str
    """As written after --features."""
    columns: list[str]
    measure: Callable[[Sequences], np.ndarray]
    """A row a sequence, NaN where it is too short. It never sees labels."""


def whole_number(text: str, what: str, lowest: int, highest: int) -> int:
    if not (text.isdecimal() and len(text) < 10 and lowest <= int(text) <= highest):
        raise UsageError(f"{what} must be a whole number from {lowest} to {highest}, not {text!r}")
    return int(text)
