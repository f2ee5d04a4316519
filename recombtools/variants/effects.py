"""Probability and strength around an edit, before and after it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from recombtools.features.channels import BIN
from recombtools.formats.columns import Columns
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.models.landscape import LandscapeModel
from recombtools.models.model import DECIMALS, Model
from recombtools.scanning.predict import predict
from recombtools.variants.edits import Edit, View, as_landscape, predict_views

VARIANT_FLANK = 250
TITLES = [f"{value}_{when}" for value in ("probability", "strength") for when in ("before", "after", "change")]
_INDEL_PHASES = (0, 17, 33)


@dataclass(frozen=True)
class Effects(Columns):
    window: Intervals
    """The stretch compared, in reference coordinates."""
    before: np.ndarray
    """Two columns: the highest probability in the window, and the total strength."""
    after: np.ndarray

    def values(self) -> np.ndarray:
        """In the order of TITLES."""
        return np.stack([self.before, self.after, self.after - self.before], 2).reshape(-1, 6).round(DECIMALS) + 0.0


def score_edits(genome: Genome, model: Model, edits: Sequence[Edit], flank: int = VARIANT_FLANK) -> Effects:
    """A substitution gets just what `predict` gives its window in the genome and in the edited genome."""
    landscape = as_landscape(model)
    places = Intervals.of(*np.reshape([(edit.sequence, edit.start, edit.end) for edit in edits], (-1, 3)).T)
    windows = places.widened(flank, flank, genome.lengths)
    spans = list(zip(edits, windows.start.tolist(), windows.end.tolist()))
    before, after = np.full((2, len(edits), 2), np.nan)
    shifts = np.array([edit.growth != 0 for edit in edits], bool)

    scores = predict(genome, landscape, windows[~shifts])
    before[~shifts, 0], before[~shifts, 1] = scores.probability, scores.strength
    views = [View.covering(*span, phase=0) for span, shift in zip(spans, shifts) if not shift]
    for row, values in zip(np.flatnonzero(~shifts), predict_views(landscape, genome, views)):
        after[row] = summary(values)

    indels = [span for span, shift in zip(spans, shifts) if shift]
    for row, pair in zip(np.flatnonzero(shifts), phase_averaged(landscape, genome, indels, _INDEL_PHASES)):
        before[row], after[row] = (summary(values, per_bin=BIN) for values in pair)
    if not landscape.has_strength:
        before[:, 1] = after[:, 1] = np.nan
    return Effects(windows, before, after)


def summary(values: np.ndarray, per_bin: int = 1) -> tuple[float, float]:
    """The highest probability and the total strength, if at least half is scored."""
    scored = values[:, ~np.isnan(values[0])]
    if not scored.size or 2 * scored.size < values.size:
        return np.nan, np.nan
    return round(float(scored[0].max()), DECIMALS), round(float(scored[1].sum()) / per_bin, DECIMALS)


def phase_averaged(
    model: LandscapeModel, genome: Genome, spans: Sequence[tuple[Edit, int, int]], phases: Sequence[int]
) -> list[tuple[np.ndarray, np.ndarray]]:
    """Base-by-base profiles from `start` to `end` of the reference, without and with each edit.

    An indel moves everything after it against the bin grid. So each profile is averaged over grids of several phases,
    and each side of the edit is read on grids that fall on the same bases as the reference's.
    """
    sets, views = [], []
    for edit, start, end in spans:
        shift = 0 if {(phase + edit.growth) % BIN for phase in phases} == set(phases) else edit.growth
        layouts = [
            (edit.undone(), end, 0),
            *((edit, end + edit.growth, offset) for offset in dict.fromkeys((0, shift))),
        ]
        sets.append([(start, stop) for _, stop, _ in layouts])
        # One width for all phases lets them run as one batch.
        views += [
            View.covering(variant, start, stop, phase + offset)._replace(bins=(stop - start) // BIN + 2)
            for variant, stop, offset in layouts
            for phase in phases
        ]
    predicted = zip(views, predict_views(model, genome, views))

    def averaged(start: int, stop: int) -> np.ndarray:
        grids = [next(predicted) for _ in phases]
        return np.mean(
            [np.repeat(values, BIN, 1)[:, start - view.start : stop - view.start] for view, values in grids], 0
        )

    pairs = []
    for (edit, start, _), stretches in zip(spans, sets):
        reference, *edited = (averaged(*stretch) for stretch in stretches)
        middle = edit.start - start + len(edit.bases) // 2
        pairs.append((reference, np.hstack([edited[0][:, :middle], edited[-1][:, middle:]])))
    return pairs
