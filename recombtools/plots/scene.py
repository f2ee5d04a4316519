"""All that a picture or a report may show."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from recombtools.formats.genome import Genome
from recombtools.formats.hotspot_map import HotspotMap
from recombtools.formats.intervals import Intervals
from recombtools.formats.signal import Signal
from recombtools.formats.track import SpotFile, Values


@dataclass(frozen=True)
class Scene:
    genome: Genome
    spots: SpotFile
    track: Values | None = None
    genes: Intervals | None = None
    measured: HotspotMap | None = None
    title: str = ""

    @property
    def track_title(self) -> str:
        return "predicted strength" if self.track and self.track.values.max(initial=0) > 1 else "predicted signal"

    @cached_property
    def predicted_signal(self) -> Signal:
        """The track, or without one the hotspots' probabilities."""
        track = self.track or self.spots.hot
        return Signal(self.genome, track.intervals, track.values)

    @cached_property
    def measured_signal(self) -> Signal | None:
        """Scaled so that 1 is the average over the sequences that the map touches."""
        if self.measured is None:
            return None
        spots, strength = self.measured.intervals, self.measured.strength
        if strength is None:
            return Signal(self.genome, spots)
        return Signal(
            self.genome,
            spots,
            strength / spots.length * self.genome.lengths[np.unique(spots.sequence)].sum() / strength.sum(),
        )


def column_means(signal: Signal, edges: np.ndarray) -> np.ndarray:
    return np.diff(signal.up_to(edges)) / np.diff(edges)


def unit_of(bases: float) -> tuple[int, str]:
    return (10**6, "Mb") if bases >= 3e6 else (1000, "kb") if bases >= 10_000 else (1, "bp")
