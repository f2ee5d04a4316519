"""The landscape model: hotspot probability and break strength every 50 bp, from a dilated network."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

import numpy as np

from recombtools.features.channels import BIN, REACH, both_strands, known_bases
from recombtools.features.prdm9 import WIDTH as SITE_WIDTH
from recombtools.features.prdm9 import site_density
from recombtools.formats.dna import UNKNOWN
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals, enumerate_groups
from recombtools.formats.model_file import Arrays
from recombtools.models.graph import Graph
from recombtools.models.model import COLD, DECIMALS, HOT, NEITHER, Card, Grid, Model, Options, Scores

COLD_BINS, COLD_DENSITY = 100, 0.15
"""A coldspot is made of 5-kb stretches with under this share of the average break density."""
HIGHEST_LOG_STRENGTH = 8
_TILE_BINS = 4096
_FEWEST_BINS = 512  # ONNX Runtime adds up smaller products in another order, which would move the last digit.
_MILLIONTHS = 10**DECIMALS


@dataclass(frozen=True)
class Profile:
    """Predictions for runs of bins, laid end to end with one NaN after each run."""

    runs: Intervals
    values: np.ndarray

    @property
    def probability(self) -> np.ndarray:
        return self.values[0]

    @property
    def strength(self) -> np.ndarray:
        return self.values[1]

    def locate(self, intervals: Intervals) -> tuple[np.ndarray, np.ndarray]:
        """The first and the after-last place of the bins that each interval touches."""
        bins = in_bins(intervals)
        first = self.runs.offsets_of(bins, spacing=1)
        return first, first + bins.length


class RunningSum:
    """Sums of ranges of values that have six decimals, exact whatever else is in the array. NaN counts as 0."""

    def __init__(self, values: np.ndarray) -> None:
        self._millionths = np.r_[0, np.cumsum(np.rint(np.nan_to_num(values) * _MILLIONTHS).astype(np.int64))]

    def __call__(self, first: np.ndarray, last: np.ndarray) -> np.ndarray:
        return (self._millionths[last] - self._millionths[first]) / _MILLIONTHS


class LandscapeModel(Model):
    kind = "landscape"
    accepted_options = ("min_probability",)
    shortest = BIN
    batch_rows = 4 * _TILE_BINS

    def __init__(self, card: Card, graph: Graph, core_graph: Graph, site_weights: np.ndarray | None = None) -> None:
        """The graphs are one network. `core_graph` leaves out the bins near a row's ends, and so does less work."""
        self.card, self.graph, self.core_graph, self.site_weights = card, graph, core_graph, site_weights
        settings = card.settings
        self.has_strength = bool(settings["has_strength"])
        self.reach = int(settings["reach"])
        """Bins on each side that can change a bin's probability or strength."""
        self.min_probability = float(settings["min_probability"])
        numbers = [float(settings[name]) for name in ("intercept", "slope", "site_slope", "strength_scale")]
        self._intercept, self._slope, self._site_slope, self._strength_scale = numbers
        if not (0 <= self.reach <= _TILE_BINS and np.isfinite(numbers).all()):
            raise ValueError("the settings are out of range")
        self.flank = (self.reach + COLD_BINS) * BIN

    def grid(self, options: Options) -> Grid:
        return Grid(BIN, BIN, keeps_last=True)

    def score(self, genome: Genome, intervals: Intervals, options: Options) -> Scores:
        profile = self.profile(genome, intervals.widened(COLD_BINS * BIN, COLD_BINS * BIN, genome.lengths))
        first, last = profile.locate(intervals)
        scored = RunningSum(~np.isnan(profile.probability))(first, last)
        usable = (scored > 0) & (2 * scored >= last - first)
        highest = np.fmax.reduceat(profile.probability, np.column_stack([first, last]).ravel())[::2]
        threshold = self.min_probability if options.min_probability is None else options.min_probability
        all_cold = RunningSum(cold_bins(profile.strength))(first, last) == last - first
        label = np.select([~usable, highest >= threshold, all_cold], [NEITHER, HOT, COLD], NEITHER).astype(np.int8)
        strength = np.where(usable, RunningSum(profile.strength)(first, last), np.nan) if self.has_strength else None
        return Scores(np.where(usable, highest, np.nan), label, strength)

    def profile(
        self, genome: Genome, intervals: Intervals, measure: Callable[[np.ndarray], np.ndarray] | None = None
    ) -> Profile:
        """All the bins that these intervals touch. `measure` is `predict_rows`, or for calibration `evidence`."""
        runs, bins_in = in_bins(intervals).merged(), -(-genome.lengths // BIN)
        tiles = runs.cut(_TILE_BINS)
        tiles = tiles[genome.lengths[tiles.sequence] >= self.shortest]
        seen = tiles.widened(self.reach, self.reach, bins_in)
        values = np.full((3 if measure else 2, int(runs.length.sum()) + len(runs)), np.nan)

        # Tiles of about one width run together, padded with unknown bases, which the network treats as an end.
        coarseness = 1 << np.maximum(np.frexp(seen.length)[1] - 5, 0)
        widths = -(-seen.length // coarseness) * coarseness
        for width in np.unique(widths).tolist():
            alike, at_once = np.flatnonzero(widths == width), max(_TILE_BINS // width, 1)
            for batch in np.split(alike, range(at_once, len(alike), at_once)):
                rows = _rows(genome, seen[batch], max(width, -(-_FEWEST_BINS // len(batch))))
                row, place = enumerate_groups(tiles.length[batch])
                column = (tiles.start - seen.start)[batch][row] + place
                bases_in_bin = genome.lengths[tiles.sequence[batch]][row] - (tiles.start[batch][row] + place) * BIN
                known = is_scored(known_bases(rows)[row, column], bases_in_bin)
                target = runs.offsets_of(tiles[batch], spacing=1)[row] + place
                if known.any():
                    values[:, target[known]] = (measure or self.predict_rows)(rows)[:, row[known], column[known]]
        return Profile(runs, values)

    def evidence(self, rows: np.ndarray, core: bool = False) -> np.ndarray:
        """For rows of whole bins: the network's logit and log strength over both strands, and PRDM9 site density.

        With `core`, the `reach` bins at each end of a row are only context, and get no output.
        """
        graph, kept = (self.core_graph, slice(REACH, -REACH)) if core else (self.graph, slice(None))
        mask = known_bases(rows)[:, kept] > 0
        plus, minus = both_strands(rows, kept)
        outputs = (graph.run(plus, mask).astype(float) + graph.run(minus, mask[:, ::-1])[:, :, ::-1]) / 2
        if self.site_weights is None:
            return np.stack([*outputs, np.zeros_like(outputs[0])])
        return np.stack(
            [*outputs, site_density(rows, self.site_weights)[:, slice(self.reach, -self.reach) if core else kept]]
        )

    def predict_rows(self, rows: np.ndarray, core: bool = False) -> np.ndarray:
        """Probability and strength of each bin. Without strengths in training, strength follows probability."""
        logit, log_strength, sites = self.evidence(rows, core)
        density = probability = _sigmoid(self._intercept + self._slope * logit + self._site_slope * sites)
        if self.has_strength:
            density = np.exp(np.minimum(log_strength, HIGHEST_LOG_STRENGTH))
            if self._site_slope:  # The sites say where the hotspots are, and the network only how strong.
                density *= probability / _sigmoid(logit)
        return np.stack([probability, self._strength_scale * density]).round(DECIMALS)

    def arrays(self) -> Arrays:
        graphs = {"graph": self.graph.serialized, "core_graph": self.core_graph.serialized}
        return graphs if self.site_weights is None else graphs | {"site_weights": self.site_weights}

    @classmethod
    def restore(cls, card: Card, arrays: Arrays) -> Self:
        model = cls(card, Graph(arrays["graph"]), Graph(arrays["core_graph"]), arrays.get("site_weights"))
        row, bins = np.zeros((1, (2 * model.reach + 1) * BIN), np.uint8), 2 * model.reach + 1
        if model.evidence(row).shape != (3, 1, bins) or model.evidence(row, core=True).shape != (3, 1, 1):
            raise ValueError("the graphs do not give two values a bin")
        if model.site_weights is not None and model.site_weights.shape != (SITE_WIDTH, 5):
            raise ValueError("the site weights have the wrong shape")
        return model


def _sigmoid(logit: np.ndarray) -> np.ndarray:
    return 1 / (1 + np.exp(-np.clip(logit, -50, 50)))


def is_scored(known: np.ndarray, bases_in_bin: np.ndarray) -> np.ndarray:
    """A bin is scored if at least half of the bases that it has are known."""
    return (known > 0) & (2 * known >= np.minimum(bases_in_bin, BIN))


def in_bins(intervals: Intervals) -> Intervals:
    return Intervals(intervals.sequence, intervals.start // BIN, -(-intervals.end // BIN))


def whole_bins(regions: Intervals) -> Intervals:
    inner = Intervals(regions.sequence, -(-regions.start // BIN) * BIN, regions.end // BIN * BIN)
    return inner[inner.length > 0].cut(BIN)


def cold_bins(strength: np.ndarray) -> np.ndarray:
    """Bins of any wholly scored stretch of COLD_BINS whose mean strength is under COLD_DENSITY."""
    first = np.arange(max(len(strength) - COLD_BINS + 1, 0))
    whole = RunningSum(np.isnan(strength))(first, first + COLD_BINS) == 0
    starts = first[whole & (RunningSum(strength)(first, first + COLD_BINS) < COLD_DENSITY * COLD_BINS)]
    size = len(strength) + 1
    return np.cumsum(np.bincount(starts, minlength=size) - np.bincount(starts + COLD_BINS, minlength=size))[:-1] > 0


def _rows(genome: Genome, bins: Intervals, width: int) -> np.ndarray:
    stretches = Intervals(bins.sequence, bins.start * BIN, np.minimum(bins.end * BIN, genome.lengths[bins.sequence]))
    rows = np.full((len(bins), width * BIN), UNKNOWN, np.uint8)
    for row, bases in zip(rows, genome.gather(stretches)):
        row[: len(bases)] = bases
    return rows
