"""Measured maps as labels for 50-bp bins."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, repeat

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.genome import Genome
from recombtools.formats.hotspot_map import HotspotMap
from recombtools.formats.intervals import Intervals
from recombtools.formats.names import is_mitochondrial
from recombtools.formats.signal import Signal

FIRST_MAP_WEIGHT = 3
"""Maps draw hotspots' edges by different rules, so one leads and the others steady it."""
_EXPECTED_IF_ASSAYED = 5
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class BinLabels:
    known: np.ndarray
    hot: np.ndarray
    """The share of the bin that lies in a hotspot, averaged over the maps."""
    strength: np.ndarray
    """1 is a map's average; NaN where no map gives a strength."""


def assayed(genome: Genome, hotspot_map: HotspotMap) -> Intervals:
    """A map is taken to skip a sequence on which it has no hotspot though five or more would be expected."""
    hit = np.isin(np.arange(len(genome)), hotspot_map.intervals.sequence)
    expected = genome.lengths * len(hotspot_map.intervals) / genome.lengths[hit].sum()
    return genome.records()[(hit | (expected < _EXPECTED_IF_ASSAYED)) & ~is_mitochondrial(genome)].merged()


def report_skipped(genome: Genome, maps: Sequence[HotspotMap], regions: Intervals) -> None:
    for hotspot_map in maps:
        skipped = np.setdiff1d(regions.sequence, assayed(genome, hotspot_map).sequence)
        if len(names := genome.names[skipped[~is_mitochondrial(genome)[skipped] & (genome.lengths[skipped] > 0)]]):
            log.warning(
                "%s has no hotspot on %d sequence(s), such as %s: taken as not assayed",
                hotspot_map.source,
                len(names),
                names[0],
            )


class MapLabels:
    """Labels inside `regions`. Hotspots elsewhere have no effect, not even on a map's normalisation."""

    def __init__(self, genome: Genome, maps: Sequence[HotspotMap], regions: Intervals) -> None:
        # Spo11 works in the nucleus, so mitochondrial DNA is known to be cold.
        mitochondria = regions.within(genome.records()[is_mitochondrial(genome)])
        self._maps: list[tuple[Signal, Signal, Signal | None]] = []
        spans, hotspots = [], []
        for hotspot_map in maps:
            spans.append(span := regions.within(assayed(genome, hotspot_map)))
            inside = hotspot_map.intervals.overlap(span)
            spots = hotspot_map.intervals[inside > 0]
            hotspots.append(merged := spots.merged())
            strength = None
            if hotspot_map.strength is not None:
                density = hotspot_map.strength[inside > 0] / spots.length
                if total := density @ inside[inside > 0]:
                    strength = Signal(genome, spots, density * span.length.sum() / total)
            known = Intervals.concatenate([span, mitochondria])
            self._maps.append((Signal(genome, known), Signal(genome, merged), strength))
        self.assayed = Intervals.concatenate(spans).merged()
        self.known = Intervals.concatenate([self.assayed, mitochondria]).merged()
        self.hotspots = Intervals.concatenate(hotspots).merged()
        self.has_strength = any(strength for *_, strength in self._maps)
        if not len(self.hotspots):
            raise InputError(
                f"{maps[0].source}: no hotspot lies in the regions chosen; check the region and chromosome options"
            )

    def of(self, bins: Intervals) -> BinLabels:
        """A bin is known if it lies wholly in a map's span."""
        length = np.maximum(bins.length, 1)
        maps, hot, strength_maps, strength = np.zeros((4, len(bins)))
        for weight, (span, spots, signal) in zip(chain([FIRST_MAP_WEIGHT], repeat(1)), self._maps):
            known = weight * (span.within(bins) > length - 0.5)
            maps += known
            hot += known * spots.within(bins) / length
            if signal:
                strength_maps += known
                strength += known * signal.within(bins) / length
        with np.errstate(invalid="ignore"):
            return BinLabels(maps > 0, (hot / np.maximum(maps, 1)).round(6), (strength / strength_maps).round(6))
