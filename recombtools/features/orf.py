"""What an open reading frame has beyond its words: a length, three codon positions and two ends."""

import numpy as np

from recombtools.features.counting import word_frequencies
from recombtools.features.family import Family
from recombtools.formats.sequences import Sequences

_END = 150


def reading_frame() -> Family:
    def measure(sequences: Sequences) -> np.ndarray:
        bases, start, end = sequences.bases, sequences.start, sequences.end
        positions = [
            word_frequencies(Sequences(bases, np.minimum(start + place, end), end), [0], stride=3) for place in range(3)
        ]
        head, tail = (
            Sequences(bases, start, np.minimum(start + _END, end)),
            Sequences(bases, np.maximum(end - _END, start), end),
        )
        values = np.column_stack(
            [*positions, word_frequencies(head, [0]), word_frequencies(tail, [0]), np.log10(sequences.length + 1)]
        )
        values[np.isnan(values).any(1)] = np.nan
        return values

    names = [f"{base}{place}" for place in "123" for base in "ACGT"] + [
        f"{end}_{base}" for end in ("head", "tail") for base in "ACGT"
    ]
    return Family("orf", [f"orf_{name}" for name in (*names, "log_length")], measure)
