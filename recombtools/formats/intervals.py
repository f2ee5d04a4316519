"""Stretches of a genome's sequences: 0-based and half-open."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from recombtools.formats.columns import Columns

_SEQUENCE_SHIFT = 40  # Room for any position, so that (sequence, position) sorts as one number.


@dataclass(frozen=True)
class Intervals(Columns):
    sequence: np.ndarray
    """Index into the genome's names."""
    start: np.ndarray
    end: np.ndarray
    strand: np.ndarray | None = None
    """+1, -1, or 0 for none."""
    name: np.ndarray | None = None

    @classmethod
    def of(cls, sequence: Any, start: Any, end: Any) -> Intervals:
        """From lists or single numbers."""
        columns = np.broadcast_arrays(*np.atleast_1d(sequence, start, end))
        return cls(*(column.astype(np.int64) for column in columns))

    @property
    def length(self) -> np.ndarray:
        return self.end - self.start

    @property
    def strands(self) -> np.ndarray:
        return np.zeros(len(self), np.int8) if self.strand is None else self.strand

    def _on_one_axis(self, positions: np.ndarray) -> np.ndarray:
        return (self.sequence << _SEQUENCE_SHIFT) + positions

    def order(self) -> np.ndarray:
        return np.argsort(self._on_one_axis(self.start), kind="stable")

    def widened(self, left: Any, right: Any, lengths: np.ndarray) -> Intervals:
        """Never past the ends of sequences of these lengths."""
        return replace(
            self, start=np.maximum(self.start - left, 0), end=np.minimum(self.end + right, lengths[self.sequence])
        )

    def merged(self) -> Intervals:
        """The same bases as sorted intervals that neither overlap nor touch."""
        rows = Intervals(self.sequence, self.start, self.end)[self.order()]
        if not len(rows):
            return rows
        reach = np.maximum.accumulate(rows._on_one_axis(rows.end))
        first = np.flatnonzero(np.r_[True, rows._on_one_axis(rows.start)[1:] > reach[:-1]])
        return Intervals(rows.sequence[first], rows.start[first], np.maximum.reduceat(rows.end, first))

    def holding(self, inner: Intervals) -> np.ndarray:
        """For each inner interval, the last of these merged ones that starts at or before it."""
        return np.searchsorted(self._on_one_axis(self.start), inner._on_one_axis(inner.start), "right") - 1

    def offsets_of(self, inner: Intervals, spacing: Any = 0) -> np.ndarray:
        """Where each inner interval starts once these merged ones are laid end to end, `spacing` after each."""
        room = self.length + spacing
        return (np.cumsum(room) - room - self.start)[self.holding(inner)] + inner.start

    def overlap(self, other: Intervals) -> np.ndarray:
        """How many bases of each interval lie in `other`."""
        cover = Intervals.concatenate([Intervals.of(-1, 0, 0), other.merged()])
        starts, before = cover._on_one_axis(cover.start), np.cumsum(cover.length) - cover.length

        def covered_up_to(positions: np.ndarray) -> np.ndarray:
            row = np.searchsorted(starts, positions, "right") - 1
            return before[row] + np.minimum(positions - starts[row], cover.length[row])

        return covered_up_to(self._on_one_axis(self.end)) - covered_up_to(self._on_one_axis(self.start))

    def without(self, other: Intervals) -> Intervals:
        edges = np.unique(np.concatenate([x._on_one_axis(side) for x in (self, other) for side in (x.start, x.end)]))
        sequence, position = np.divmod(edges, 1 << _SEQUENCE_SHIFT)
        pieces = Intervals(sequence[:-1], position[:-1], position[1:])[sequence[:-1] == sequence[1:]]
        return pieces[(pieces.overlap(self) > 0) & (pieces.overlap(other) == 0)].merged()

    def within(self, other: Intervals) -> Intervals:
        return self.without(self.without(other))

    def cut(self, longest: int) -> Intervals:
        """Each interval as pieces of this length, and a shorter last one."""
        row, piece = enumerate_groups(-(-self.length // longest))
        start = self.start[row] + piece * longest
        return Intervals(self.sequence[row], start, np.minimum(start + longest, self.end[row]))


def enumerate_groups(sizes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For groups of these sizes, each member's group and its place in the group."""
    group = np.repeat(np.arange(len(sizes)), sizes)
    return group, np.arange(len(group)) - (np.cumsum(sizes) - sizes)[group]


def batches(costs: np.ndarray, budget: int, most_rows: int) -> Iterator[slice]:
    """Runs of consecutive rows within a budget; a row above it goes alone."""
    spent, first = np.r_[0, np.cumsum(costs)], 0
    while first < len(costs):
        affordable = int(np.searchsorted(spent, spent[first] + budget, "right")) - 1
        last = min(max(affordable, first + 1), first + most_rows)
        yield slice(first, last)
        first = last
