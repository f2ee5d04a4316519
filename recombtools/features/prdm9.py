"""Candidate binding sites of PRDM9, which places breaks in humans, and their weighted density."""

import numpy as np

from recombtools.features.channels import BIN
from recombtools.formats.dna import UNKNOWN, reverse_complement, to_codes

_SEED = to_codes("CCNCCNTNNCCNC")  # Myers et al. 2008. One mismatch is allowed.
_BEFORE, WIDTH = 14, 34
_SMOOTHING = np.convolve(np.full(21, 1 / 21), np.full(9, 1 / 9))  # About a hotspot wide.


def find_sites(rows: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """On both strands of these rows: each site's row, the position of its seed's middle, and its WIDTH bases."""
    found, length = [], rows.shape[1]
    for is_minus, strand in enumerate((rows, reverse_complement(rows))):
        padded = np.pad(strand, ((0, 0), (_BEFORE, WIDTH)), constant_values=UNKNOWN)
        mismatches = np.zeros(rows.shape, np.uint8)
        for offset in np.flatnonzero(_SEED != UNKNOWN):
            mismatches += padded[:, _BEFORE + offset :][:, :length] != _SEED[offset]
        row, start = np.nonzero(mismatches <= 1)
        middle = start + len(_SEED) // 2
        found.append(
            (row, length - 1 - middle if is_minus else middle, padded[row[:, None], start[:, None] + np.arange(WIDTH)])
        )
    row, middle, bases = map(np.concatenate, zip(*found))
    return row, middle, bases


def log_affinity(bases: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """`weights` has a row a position, and a column for each of A, C, G, T and unknown."""
    return weights[np.arange(WIDTH), bases].sum(1)


def site_density(rows: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """The affinity of the sites around each bin, on a log scale."""
    row, middle, bases = find_sites(rows)
    bins, margin = rows.shape[1] // BIN, len(_SMOOTHING) // 2
    sums = np.zeros((len(rows), bins + 2 * margin))
    np.add.at(sums, (row, middle // BIN + margin), np.exp(np.minimum(log_affinity(bases, weights), 50)))
    return np.log1p(3 * sum(share * sums[:, shift : shift + bins] for shift, share in enumerate(_SMOOTHING)))
