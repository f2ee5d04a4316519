"""Values along a genome, summed over any stretch."""

import numpy as np

from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals


class Signal:
    """Each interval adds its density to every base in it. Intervals may overlap."""

    def __init__(self, genome: Genome, intervals: Intervals, density: np.ndarray | float = 1.0) -> None:
        self._offsets = genome.offsets
        density = np.broadcast_to(density, len(intervals))
        edges = np.r_[intervals.start, intervals.end] + np.tile(self._offsets[intervals.sequence], 2)
        distinct, edge = np.unique(np.r_[0, edges], return_inverse=True)
        level = np.cumsum(np.bincount(edge, np.r_[0, density, -density]))
        self._edges, self._total = distinct.astype(float), np.r_[0, np.cumsum(level[:-1] * np.diff(distinct))]

    def up_to(self, positions: np.ndarray) -> np.ndarray:
        """The sum before each position of the sequences laid end to end."""
        return np.interp(positions, self._edges, self._total)

    def within(self, intervals: Intervals) -> np.ndarray:
        offsets = self._offsets[intervals.sequence]
        return np.maximum(self.up_to(offsets + intervals.end) - self.up_to(offsets + intervals.start), 0)
