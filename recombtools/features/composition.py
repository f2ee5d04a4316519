"""Families that are frequencies of words."""

from functools import partial

import numpy as np

from recombtools.features.counting import (
    all_words,
    as_shares,
    count_words,
    reverse_complement_words,
    word_frequencies,
)
from recombtools.features.family import Family, whole_number
from recombtools.formats.sequences import Sequences

LONGEST_WORD, WIDEST_GAP = 8, 1000
# Nair and Sreenadhan's values. The PSTNP-SVM paper's Table 2 swaps G and T; its authors' data does not.
_EIIP = {"A": 0.1260, "C": 0.1340, "G": 0.0806, "T": 0.1335}


def _columns(prefix: str, length: int) -> list[str]:
    return [f"{prefix}_{word}" for word in all_words(length)]


def _frequencies(spec: str, prefix: str, offsets: range, stride: int = 1) -> Family:
    return Family(spec, _columns(prefix, len(offsets)), partial(word_frequencies, offsets=offsets, stride=stride))


def nucleotides() -> Family:
    return _frequencies("nc", "nc", range(1))


def dinucleotides() -> Family:
    return _frequencies("dnc", "dnc", range(2))


def codons() -> Family:
    """Triplets in the frame of the sequence's first base."""
    return _frequencies("codon", "codon", range(3), stride=3)


def gapped_dinucleotides(argument: str) -> Family:
    gap = whole_number(argument, "a gap of gapdi", 0, WIDEST_GAP)
    return _frequencies(f"gapdi:{gap}", f"gap{gap}", range(0, gap + 2, gap + 1))


def kmers(argument: str) -> Family:
    length = whole_number(argument, "K of kmer", 1, LONGEST_WORD)
    return _frequencies(f"kmer:{length}", "kmer", range(length))


def canonical_kmers(argument: str) -> Family:
    """A word and its reverse complement share the column of whichever sorts first."""
    length = whole_number(argument, "K of rckmer", 1, LONGEST_WORD)
    mirror = reverse_complement_words(length)
    canonical, column = np.unique(np.minimum(np.arange(4**length), mirror), return_inverse=True)
    names = _columns("rckmer", length)

    def measure(sequences: Sequences) -> np.ndarray:
        return as_shares(count_words(sequences, range(length), column_of=column))

    return Family(f"rckmer:{length}", [names[word] for word in canonical], measure)


def eiip() -> Family:
    """Each triplet's frequency times the sum of its bases' electron-ion interaction potentials."""
    potentials = np.array([sum(_EIIP[base] for base in word) for word in all_words(3)])
    return Family("eiip", _columns("eiip", 3), lambda sequences: word_frequencies(sequences, range(3)) * potentials)
