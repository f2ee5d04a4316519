"""A batch of sequences that share one array of bases, so that overlapping windows are held once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from recombtools.formats import dna


@dataclass(frozen=True)
class Sequences:
    bases: np.ndarray
    start: np.ndarray
    end: np.ndarray

    @classmethod
    def of(cls, sequences: Sequence[np.ndarray]) -> Sequences:
        lengths = np.array([len(codes) for codes in sequences], np.int64)
        end = np.cumsum(lengths)
        return cls(np.concatenate([np.empty(0, np.uint8), *sequences]), end - lengths, end)

    def __len__(self) -> int:
        return len(self.start)

    def __getitem__(self, rows: Any) -> Sequences:
        return Sequences(self.bases, self.start[rows], self.end[rows])

    def __iter__(self) -> Iterator[np.ndarray]:
        return (self.bases[start:end] for start, end in zip(self.start.tolist(), self.end.tolist()))

    @property
    def length(self) -> np.ndarray:
        return self.end - self.start

    def reverse_complement(self) -> Sequences:
        size = len(self.bases)
        return Sequences(dna.reverse_complement(self.bases), size - self.end, size - self.start)

    def mostly_known(self) -> np.ndarray:
        """Not empty, and at least half A, C, G or T."""
        unknown = np.flatnonzero(self.bases == dna.UNKNOWN)
        missing = np.searchsorted(unknown, self.end) - np.searchsorted(unknown, self.start)
        return (self.length > 0) & (2 * missing <= self.length)
