"""The counting core: how often each word occurs in each sequence of a batch."""

from collections.abc import Sequence
from itertools import product

import numpy as np

from recombtools.formats.dna import UNKNOWN
from recombtools.formats.sequences import Sequences
from recombtools.jit import Array, Flow, Value, kernel

_PIECE = 1 << 17  # Small enough to stay in the processor's cache between passes.


def all_words(length: int) -> list[str]:
    return ["".join(letters) for letters in product("ACGT", repeat=length)]


def reverse_complement_words(length: int) -> np.ndarray:
    """For each word's index, the index of its reverse complement."""
    return np.arange(4**length)[::-1].reshape((4,) * length).T.ravel()


def word_codes(bases: np.ndarray, offsets: Sequence[int]) -> np.ndarray:
    """The word made of the bases at these offsets from each position, as its index in ACGT order.

    A word that holds an unknown base, or runs off the end, gets the index after the last word.
    """
    no_word = 4 ** len(offsets)
    words = np.full(len(bases), no_word, np.min_scalar_type(no_word))
    fitting = len(bases) - max(offsets)
    for first in range(0, fitting, _PIECE):
        piece = words[first : min(first + _PIECE, fitting)]
        letters = [bases[first + offset :][: len(piece)] for offset in offsets]
        piece[:] = letters[0]
        for letter in letters[1:]:
            piece *= 4
            piece += letter
        if bases[first : first + len(piece) + max(offsets)].max() == UNKNOWN:
            piece[np.bitwise_or.reduce(letters) >= UNKNOWN] = no_word
    return words


def count_words(
    sequences: Sequences, offsets: Sequence[int], stride: int = 1, column_of: np.ndarray | None = None
) -> np.ndarray:
    """A row a sequence and a column a word, unless `column_of` pools words.

    Only every `stride`-th position from a sequence's start counts.
    """
    column_of = np.arange(4 ** len(offsets)) if column_of is None else column_of
    column_of = np.append(column_of, column_of.max() + 1).astype(np.int32)
    words = word_codes(sequences.bases, offsets)
    first = np.ascontiguousarray(sequences.start)
    last = np.maximum(sequences.end - max(offsets), first)
    rows, width = len(first), int(column_of[-1]) + 1

    # A window that overlaps the one before it, on either side, takes that one's counts and corrects the two ends.
    moved = np.abs(np.diff(first)) + np.abs(np.diff(last))
    slides = np.zeros(rows, np.uint8)
    slides[1:] = (moved < (last - first)[1:]) & (stride == 1)
    counts = np.zeros((rows, width), np.int32)
    _count(words, column_of, first, last, slides, rows, stride, width, counts)
    return counts[:, :-1]


def word_frequencies(sequences: Sequences, offsets: Sequence[int], stride: int = 1) -> np.ndarray:
    return as_shares(count_words(sequences, offsets, stride))


def as_shares(counts: np.ndarray) -> np.ndarray:
    """Each row over its sum; NaN where there is nothing to count."""
    with np.errstate(invalid="ignore"):
        return counts / np.einsum("ij->i", counts).astype(float)[:, None]


@kernel
def _count(
    flow: Flow,
    words: Array,
    column_of: Array,
    first: Array,
    last: Array,
    slides: Array,
    rows: Value,
    stride: Value,
    width: Value,
    counts: Array,
) -> None:
    for row in flow.range(0, rows):
        base = row * width

        def tally(start: Value, stop: Value, change: int, base: Value = base) -> None:
            for position in flow.range(start, stop, stride):
                counts[base + column_of[words[position]]] += change

        with flow.when(slides[row] ^ 1):
            tally(first[row], last[row], 1)
        with flow.when(slides[row]):
            for cell in flow.range(base, base + width):
                counts[cell] = counts[cell - width]
            tally(last[row - 1], last[row], 1)
            tally(last[row], last[row - 1], -1)
            tally(first[row], first[row - 1], 1)
            tally(first[row - 1], first[row], -1)
