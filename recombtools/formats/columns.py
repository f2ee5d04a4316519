"""A base for tables that are dataclasses of equally long arrays."""

from collections.abc import Sequence
from typing import Any, Self

import numpy as np


class Columns:
    """Each field is an array, another such table, or None."""

    def __len__(self) -> int:
        return len(next(iter(vars(self).values())))

    def __getitem__(self, rows: Any) -> Self:
        return type(self)(**{name: None if column is None else column[rows] for name, column in vars(self).items()})

    @classmethod
    def concatenate(cls, parts: Sequence[Self]) -> Self:
        def joined(columns: list[Any]) -> Any:
            if any(column is None for column in columns):
                return None
            return (columns[0].concatenate if isinstance(columns[0], Columns) else np.concatenate)(columns)

        return cls(**{name: joined([getattr(part, name) for part in parts]) for name in vars(parts[0])})
