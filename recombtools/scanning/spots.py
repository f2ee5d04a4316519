"""Join neighbouring bins of one label into spots."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from recombtools.formats.columns import Columns
from recombtools.formats.intervals import Intervals
from recombtools.models.model import COLD, DECIMALS, HOT, LABEL_NAMES, NEITHER, Scores
from recombtools.scanning.scan import Track


@dataclass(frozen=True)
class Spots(Columns):
    intervals: Intervals
    scores: Scores
    """The summit's probability, and the total strength."""
    summit: np.ndarray
    """Middle of the bin with the highest probability, or in a coldspot the lowest."""

    def ranks(self) -> np.ndarray:
        """From 1 within each label. Hotspots: by strength, or else by probability. Coldspots: by length."""
        scores, length = self.scores, self.intervals.length
        heat = scores.probability if scores.strength is None else scores.strength
        ranks = np.zeros(len(self), np.int64)
        for label, keys in ((HOT, (-length, -heat)), (COLD, (heat, -length))):
            rows = np.flatnonzero(scores.label == label)
            ranks[rows[np.lexsort([key[rows] for key in keys])]] = np.arange(1, len(rows) + 1)
        return ranks


class SpotCaller:
    """Takes a scan's chunks in order. It holds back the last spot, which the next chunk may extend."""

    def __init__(self, has_strength: bool) -> None:
        scores = Scores(np.empty(0), np.empty(0, np.int8), np.empty(0) if has_strength else None)
        self._open = Spots(Intervals.of([], [], []), scores, np.empty(0, np.int64))
        self._counts = {HOT: 0, COLD: 0}

    def add(self, track: Track) -> Spots:
        called = track.scores.label != NEITHER
        bins = track.bins[called]
        spots = _joined(
            Spots.concatenate([self._open, Spots(bins, track.scores[called], (bins.start + bins.end) // 2)])
        )
        self._open = spots[-1:]
        return self._named(spots[:-1])

    def finish(self) -> Spots:
        return self._named(self._open)

    def _named(self, spots: Spots) -> Spots:
        names = np.empty(len(spots), object)
        for label, before in self._counts.items():
            rows = np.flatnonzero(spots.scores.label == label)
            self._counts[label] += len(rows)
            names[rows] = [f"{LABEL_NAMES[label]}_{number}" for number in range(before + 1, before + len(rows) + 1)]
        return replace(spots, intervals=replace(spots.intervals, name=names))


def call_spots(tracks: Iterable[Track]) -> Spots:
    """All spots of a scan."""
    caller, parts = None, []
    for track in tracks:
        caller = caller or SpotCaller(track.scores.strength is not None)
        parts.append(caller.add(track))
    return Spots.concatenate([*parts, (caller or SpotCaller(False)).finish()])


def _joined(parts: Spots) -> Spots:
    if not len(parts):
        return parts
    at, scores = parts.intervals, parts.scores
    begins = np.r_[True, (at.start[1:] != at.end[:-1]) | (np.diff(at.sequence) != 0) | (np.diff(scores.label) != 0)]
    first = np.flatnonzero(begins)
    extremity = scores.probability * scores.label
    at_peak = np.flatnonzero(extremity == np.maximum.reduceat(extremity, first)[np.cumsum(begins) - 1])
    peak = at_peak[np.searchsorted(at_peak, first)]
    # Rounding the sum of rounded values makes it exact, wherever the chunks were cut.
    strength = None if scores.strength is None else np.add.reduceat(scores.strength, first).round(DECIMALS)
    return Spots(
        Intervals(at.sequence[first], at.start[first], np.maximum.reduceat(at.end, first)),
        Scores(scores.probability[peak], scores.label[first], strength),
        parts.summit[peak],
    )
