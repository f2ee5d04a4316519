"""A change to a genome, and the landscape that a model predicts with it."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from recombtools.errors import UsageError
from recombtools.features.channels import BIN, known_bases
from recombtools.formats.genome import Genome
from recombtools.models.landscape import LandscapeModel, is_scored
from recombtools.models.model import Model

_BINS_AT_ONCE = 4096


@dataclass(frozen=True)
class Edit:
    """`bases` replace the stretch from `start` to `end` of a sequence."""

    sequence: int
    start: int
    end: int
    bases: np.ndarray

    @property
    def growth(self) -> int:
        return len(self.bases) - (self.end - self.start)

    def undone(self) -> Edit:
        """No change, at the same place."""
        return Edit(self.sequence, self.start, self.start, self.bases[:0])

    def fetch(self, genome: Genome, start: int, end: int) -> np.ndarray:
        """A stretch of the edited sequence, in its own coordinates. The stretch must hold the whole edit."""
        around = genome.fetch(self.sequence, start, end - self.growth)
        return np.concatenate([around[: self.start - start], self.bases, around[self.end - start :]])


class View(NamedTuple):
    """Bins of an edited sequence, on a grid that starts at `start`."""

    edit: Edit
    start: int
    bins: int

    @classmethod
    def covering(cls, edit: Edit, start: int, end: int, phase: int) -> View:
        first = start - (start - phase) % BIN
        return cls(edit, first, -((first - end) // BIN))


def as_landscape(model: Model) -> LandscapeModel:
    if not isinstance(model, LandscapeModel):
        raise UsageError(f"{model.title} has no base-by-base landscape to score a change on; use --model yeast")
    return model


def predict_views(model: LandscapeModel, genome: Genome, views: Sequence[View]) -> list[np.ndarray]:
    """For each view, a row of probabilities and a row of strengths; NaN for bins that are not scored."""
    by_size, results = defaultdict(list), [np.empty(0)] * len(views)
    for index, view in enumerate(views):
        by_size[view.bins].append(index)
    context = model.reach * BIN
    for bins, indices in by_size.items():
        at_once = max(_BINS_AT_ONCE // (bins + 2 * model.reach), 1)
        for first in range(0, len(indices), at_once):
            batch = [views[index] for index in indices[first : first + at_once]]
            rows = np.stack(
                [edit.fetch(genome, start - context, start + bins * BIN + context) for edit, start, _ in batch]
            )
            lengths = np.array([[genome.lengths[edit.sequence] + edit.growth] for edit, _, _ in batch])
            edges = np.clip(np.add.outer([view.start for view in batch], np.arange(bins + 1) * BIN), 0, lengths)
            scored = is_scored(known_bases(rows[:, context:-context]), np.diff(edges)) & (lengths >= model.shortest)
            values = np.where(scored, model.predict_rows(rows, core=True), np.nan)
            for row, index in enumerate(indices[first : first + at_once]):
                results[index] = values[:, row]
    return results
