"""Train a landscape model from measured maps."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from dataclasses import asdict, dataclass, replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.formats.genome import Genome
from recombtools.formats.hotspot_map import HotspotMap
from recombtools.formats.intervals import Intervals
from recombtools.models.landscape import LandscapeModel, whole_bins
from recombtools.models.model import Card
from recombtools.parallel import ordered_map
from recombtools.training.architecture import MEMBERS, NETWORK_REACH
from recombtools.training.calibration import Calibration, HeldOutBins, calibrate, held_out_blocks
from recombtools.training.map_labels import MapLabels
from recombtools.training.prdm9 import learn_site_weights
from recombtools.training.recipe import DEFAULT_SEED

FEWEST_HOTSPOTS = 10
_FEWEST_STEPS, _MOST_STEPS, _STEPS_PER_HOTSPOT = 200, 6000, 0.45


@dataclass(frozen=True)
class LandscapeTrainer:
    genome: Genome
    maps: Sequence[HotspotMap]
    regions: Intervals | None = None
    """The span that counts as labelled; by default all that the maps assayed."""
    steps: int | None = None
    seed: int = DEFAULT_SEED
    threads: int = 1

    def __post_init__(self) -> None:
        if find_spec("torch") is None:
            raise UsageError("training a landscape needs PyTorch: install it with `pip install torch`")

    @property
    def span(self) -> Intervals:
        return (self.genome.records() if self.regions is None else self.regions).merged()

    def shuffled(self) -> LandscapeTrainer:
        """The null control: each hotspot moved to a random place in the span of its own sequence."""
        random, span, maps = np.random.default_rng(self.seed), self.span, []
        for hotspot_map in self.maps:
            inside = hotspot_map.intervals.overlap(span) == hotspot_map.intervals.length
            spots = hotspot_map.intervals[inside]
            room = span[span.holding(spots)]
            start = random.integers(room.start, room.end - spots.length, endpoint=True)
            strength = None if hotspot_map.strength is None else hotspot_map.strength[inside]
            maps.append(
                HotspotMap(hotspot_map.source, Intervals(spots.sequence, start, start + spots.length), strength)
            )
        return replace(self, maps=maps)

    def train(self, without: Intervals | None = None) -> LandscapeModel:
        """No label in `without` is seen."""
        from recombtools.training.descent import fit_network
        from recombtools.training.network import Network, to_graph

        genome, span = self.genome, self.span if without is None else self.span.without(without)
        labels = MapLabels(genome, self.maps, span)
        hotspots = len(labels.hotspots)
        if hotspots < FEWEST_HOTSPOTS:
            raise InputError(
                f"{self.maps[0].source}: {hotspots} hotspots are too few to train on; {FEWEST_HOTSPOTS} are needed"
            )
        steps = self.steps or int(np.clip(_STEPS_PER_HOTSPOT * hotspots, _FEWEST_STEPS, _MOST_STEPS))
        settings: dict[str, Any] = {"steps": steps, "seed": self.seed, "members": MEMBERS, "reach": NETWORK_REACH}
        settings |= {"has_strength": labels.has_strength, "strength_scale": 1, **asdict(Calibration())}
        card = Card("landscape", settings, self._provenance(labels))

        def train_member(numbered: tuple[int, Intervals]) -> tuple[Network, HeldOutBins]:
            member, held = numbered
            own = MapLabels(genome, self.maps, span.without(held))
            network = fit_network(genome, own, steps, np.random.default_rng([self.seed, member]))
            alone = LandscapeModel(
                card, to_graph([network]), to_graph([network], core=True), learn_site_weights(genome, own)
            )
            bins = whole_bins(held)
            profile = alone.profile(genome, bins, alone.evidence)
            values = profile.values[:, profile.locate(bins)[0]]
            return network, HeldOutBins(labels.of(bins).hot >= 0.5, values[0], values[2])[~np.isnan(values[0])]

        networks, held_out = zip(
            *ordered_map(train_member, enumerate(held_out_blocks(labels, MEMBERS, self.seed)), self.threads)
        )
        settings |= asdict(calibrate(HeldOutBins.concatenate(held_out)))
        sites = learn_site_weights(genome, labels) if settings["site_slope"] else None
        parts = to_graph(networks), to_graph(networks, core=True), sites
        # Strength is scaled so that the training span averages 1; that uses no label.
        settings["strength_scale"] = 1 / float(
            np.nanmean(LandscapeModel(card, *parts).profile(genome, _sample(labels.assayed)).strength)
        )
        return LandscapeModel(card, *parts)

    def _provenance(self, labels: MapLabels) -> dict[str, Any]:
        genome, known = self.genome, labels.known
        sequences = [
            {
                "name": genome.names[sequence],
                "length": int(genome.lengths[sequence]),
                "sha256": genome.checksum(sequence),
                "spans": spans.tolist(),
            }
            for sequence, spans in zip(
                np.unique(known.sequence),
                np.split(np.column_stack([known.start, known.end]), np.flatnonzero(np.diff(known.sequence)) + 1),
            )
        ]
        maps = [
            {"file": Path(item.source).name, "rows": len(item.intervals), "sha256": _checksum(item)}
            for item in self.maps
        ]
        return {
            "hotspots": len(labels.hotspots),
            "bases": int(known.length.sum()),
            "inputs": maps,
            "sequences": sequences,
        }


def _checksum(hotspot_map: HotspotMap) -> str:
    spots = hotspot_map.intervals
    columns = [spots.sequence, spots.start, spots.end] + (
        [] if hotspot_map.strength is None else [hotspot_map.strength]
    )
    return hashlib.sha256(np.column_stack(columns).astype("<f8").tobytes()).hexdigest()


def _sample(regions: Intervals) -> Intervals:
    """About 10 Mb, evenly spread."""
    pieces = regions.cut(100_000)
    return pieces[:: max(int(regions.length.sum()) // 10_000_000, 1)]
