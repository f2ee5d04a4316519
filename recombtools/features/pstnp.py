"""Position-specific trinucleotide propensity, on a sequence's GC-richest 131 bp.

The family measures only which triplet stands at each position. A table learnt from labels turns that into values.
"""

import numpy as np

from recombtools.features.counting import word_codes
from recombtools.features.family import Family
from recombtools.formats.sequences import Sequences
from recombtools.jit import Array, Flow, Value, kernel

LENGTH = 131
POSITIONS = LENGTH - 2
TRIPLETS = 65  # The last stands for any triplet with an unknown base, and has no propensity.


def gc_richest(sequences: Sequences) -> Sequences:
    """The first of each sequence's GC-richest stretches; a shorter sequence becomes empty."""
    best = np.zeros(len(sequences), np.int64)
    bounds = map(np.ascontiguousarray, (sequences.start, sequences.end))
    _find_richest(sequences.bases, *bounds, len(best), np.zeros(2, np.int64), best)
    return Sequences(sequences.bases, best, best + LENGTH * (sequences.length >= LENGTH))


@kernel
def _find_richest(flow: Flow, bases: Array, start: Array, end: Array, rows: Value, state: Array, best: Array) -> None:
    """Only differences matter, so GC is counted relative to the first stretch's."""
    gained, record = 0, 1

    def is_gc(position: Value) -> Value:
        return ((bases[position] + 1) >> 1) & 1

    for row in flow.range(0, rows):
        best[row], state[gained], state[record] = start[row], 0, 0
        for position in flow.range(start[row], end[row] - LENGTH):
            state[gained] += is_gc(position + LENGTH) - is_gc(position)
            with flow.when(state[record] < state[gained]):
                best[row], state[record] = position + 1, state[gained]


def triplet_positions() -> Family:
    def measure(sequences: Sequences) -> np.ndarray:
        stretches = gc_richest(sequences)
        whole = stretches.length > 0
        triplets = np.full((len(sequences), POSITIONS), np.nan)
        triplets[whole] = word_codes(sequences.bases, range(3))[stretches.start[whole, None] + np.arange(POSITIONS)]
        return triplets

    return Family("pstnp", [f"pstnp_{position + 1}" for position in range(POSITIONS)], measure)


def learn_propensities(triplets: np.ndarray, hot: np.ndarray) -> np.ndarray:
    """For each position and triplet, its frequency among hot rows less that among cold rows."""

    def frequencies(rows: np.ndarray) -> np.ndarray:
        return np.bincount(_cells(rows).ravel(), minlength=POSITIONS * TRIPLETS) / max(len(rows), 1)

    table = (frequencies(triplets[hot]) - frequencies(triplets[~hot])).reshape(POSITIONS, TRIPLETS)
    table[:, -1] = 0
    return table


def look_up(table: np.ndarray, triplets: np.ndarray) -> np.ndarray:
    return table.take(_cells(triplets))


def _cells(triplets: np.ndarray) -> np.ndarray:
    return triplets.astype(np.intp) + TRIPLETS * np.arange(POSITIONS)
