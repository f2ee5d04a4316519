"""Pseudo dinucleotide composition (Chen et al. 2013, Nucleic Acids Res 41:e68), with that paper's settings."""

import numpy as np

from recombtools.features.counting import all_words, reverse_complement_words, word_frequencies
from recombtools.features.family import Family
from recombtools.formats.sequences import Sequences

TIERS, WEIGHT = 3, 0.05
# Twist, tilt, roll, shift, slide and rise of a base step; its reverse complement has the same.
_STEP_PROPERTIES = {
    "AA": (0.026, 0.038, 0.020, 1.69, 2.26, 7.65),
    "AC": (0.036, 0.038, 0.023, 1.32, 3.03, 8.93),
    "AG": (0.031, 0.037, 0.019, 1.46, 2.03, 7.08),
    "AT": (0.033, 0.036, 0.022, 1.03, 3.83, 9.07),
    "CA": (0.016, 0.025, 0.017, 1.07, 1.78, 6.38),
    "CC": (0.026, 0.042, 0.019, 1.43, 1.65, 8.04),
    "CG": (0.014, 0.026, 0.016, 1.08, 2.00, 6.23),
    "GA": (0.025, 0.038, 0.020, 1.32, 1.93, 8.56),
    "GC": (0.025, 0.036, 0.026, 1.20, 2.61, 9.53),
    "TA": (0.017, 0.018, 0.016, 0.72, 1.20, 6.23),
}


def pseudo_dinucleotides() -> Family:
    steps = all_words(2)
    properties = np.array([_STEP_PROPERTIES[min(a, steps[b])] for a, b in zip(steps, reverse_complement_words(2))])
    standard = (properties - properties.mean(0)) / properties.std(0, ddof=1)
    unlikeness = np.square(standard[:, None] - standard).mean(2).ravel()

    def measure(sequences: Sequences) -> np.ndarray:
        pairs = (word_frequencies(sequences, (0, 1, tier, tier + 1)) for tier in range(1, TIERS + 1))
        # einsum, not BLAS, whose rounding depends on the batch.
        tiers = [WEIGHT * np.einsum("ij,j->i", frequencies, unlikeness) for frequencies in pairs]
        return np.column_stack([word_frequencies(sequences, range(2)), *tiers]) / (1 + np.sum(tiers, 0))[:, None]

    return Family("psednc", [f"psednc_{name}" for name in (*steps, *range(1, TIERS + 1))], measure)
