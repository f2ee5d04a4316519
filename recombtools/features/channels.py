"""What the landscape network sees of each 50-bp bin: triplets, motifs, and open reading frames with their codons.

Trained models depend on these definitions: a change needs a new model format version.
"""

from collections.abc import Sequence
from functools import cache

import numpy as np

from recombtools.features.counting import all_words, word_codes
from recombtools.features.motifs import MOTIF_GROUPS, motif_columns
from recombtools.formats.dna import UNKNOWN, reverse_complement
from recombtools.jit import Array, Flow, Value, kernel

BIN = 50
_LONG_FRAME, _LIKELY_GENE, _SHORT_FRAME = 900, 330, 180  # In bases.
REACH = -(-(_LONG_FRAME + 6) // BIN)
"""Bins on each side that can change a bin's channels."""
_HALF = BIN // 2
_TRIPLETS, _MOTIFS = 64, sum(map(len, MOTIF_GROUPS.values()))
_FIRST_CODON = _TRIPLETS + _MOTIFS
_IN_GENE, _IN_FRAME = _FIRST_CODON + _TRIPLETS, _FIRST_CODON + _TRIPLETS + 2
STRAND_CHANNELS = _IN_FRAME + 2
SCALE = np.repeat([0.5, 2, 0.4, 0.24, 0.024], [_TRIPLETS, _MOTIFS, _TRIPLETS, 2, 2]).astype(np.float32)
"""Brings each channel's counts to about unit size."""
_START, _STOP = 1, 2
_CODON_ROLES = np.array(
    [_START if word == "ATG" else _STOP * (word in ("TAA", "TAG", "TGA")) for word in all_words(3)] + [_STOP], np.uint8
)
_LOOK_AHEAD = 6


def both_strands(rows: np.ndarray, kept: slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
    """For rows of whole bins, the network's input as read on the plus strand and as read on the minus strand."""
    plus, minus = (strand_channels(strand)[:, kept] for strand in (rows, reverse_complement(rows)))
    return np.concatenate([plus, minus[:, ::-1]], 2), np.concatenate([minus, plus[:, ::-1]], 2)


def known_bases(rows: np.ndarray) -> np.ndarray:
    """How many bases of each bin are A, C, G or T."""
    return np.einsum("rbi->rb", (rows != UNKNOWN).view(np.uint8).reshape(len(rows), -1, BIN))


def strand_channels(rows: np.ndarray) -> np.ndarray:
    """Counts on one strand, as [row, bin, channel].

    A word counts in the bin of its middle base. Triplets come from a bin's first half only, since the other strand's
    first half is the rest of it.
    """
    bases = np.full((len(rows), rows.shape[1] + BIN), UNKNOWN, np.uint8)  # One more bin keeps the rows apart.
    bases[:, :-BIN] = rows
    counts = np.zeros((bases.size // BIN, STRAND_CHANNELS), np.uint8)
    state = np.zeros(2, np.int64)
    _count_words(bases, len(counts) - 1, _motif_table(), state, counts)
    _count_frames(word_codes(bases.ravel(), range(3)), bases.size, _CODON_ROLES, state, counts)
    return counts.reshape(len(rows), -1, STRAND_CHANNELS)[:, :-1]


@cache
def _motif_table() -> np.ndarray:
    """For each group and word, its channel, or 0 for none."""
    table, first = [], _TRIPLETS
    for offsets, motifs in MOTIF_GROUPS.items():
        table.append(np.r_[first + np.arange(len(motifs)), 0][motif_columns(offsets)])
        first += len(motifs)
    return np.array(table, np.uint8)


@kernel
def _count_words(flow: Flow, bases: Array, bins: Value, motifs: Array, state: Array, counts: Array) -> None:
    """All words in one pass. The last bases read are held two bits each, and beside them a bit each for unknown."""
    state[0], state[1] = 0, -1

    def advance(position: Value | int) -> tuple[Value, Value]:
        code = bases[position]
        state[0], state[1] = letters, unknown = (state[0] << 2) | (code & 3), (state[1] << 1) | (code >> 2)
        return letters, unknown

    def word_at(offsets: Sequence[int], letters: Value, unknown: Value) -> tuple[Value, Value]:
        ages = [_LOOK_AHEAD + offsets[-1] // 2 - offset for offset in offsets]
        word = flow.constant(0)
        for shift in {age - place for place, age in enumerate(reversed(ages))}:  # Neighbours move together.
            word |= (letters >> 2 * shift) & sum(
                3 << 2 * place for place, age in enumerate(reversed(ages)) if age - place == shift
            )
        return word, (unknown & sum(1 << age for age in ages)) < 1

    for ahead in range(_LOOK_AHEAD):
        advance(ahead)
    for bin_number in flow.range(0, bins):
        row = bin_number * STRAND_CHANNELS
        for place in flow.range(0, BIN):
            history = advance(bin_number * BIN + place + _LOOK_AHEAD)
            triplet, is_known = word_at(range(3), *history)
            counts[row + triplet] += is_known & (place < _HALF)
            for group, offsets in enumerate(MOTIF_GROUPS):
                word, is_known = word_at(offsets, *history)
                channel = motifs[word + group * 4 ** len(offsets)] * is_known
                with flow.when(channel):
                    counts[row + channel] += 1


@kernel
def _count_frames(flow: Flow, triplets: Array, length: Value, roles: Array, state: Array, counts: Array) -> None:
    """The codons of likely genes; and per half bin, their number, and all frames' codons weighted by frame length.

    A frame runs from the first ATG after a stop to the next stop; an unknown base is a stop. A long stretch without
    a stop counts as a frame whatever came before it, which keeps every count local.
    """
    after_stop, first_start = 0, 1
    for frame in flow.range(0, 3):
        state[after_stop], state[first_start] = frame, frame + _LONG_FRAME
        for position in flow.range(frame, length, 3):
            role = roles[triplets[position]]
            with flow.when(role & _START & (position < state[first_start])):
                state[first_start] = position
            with flow.when(role & _STOP):
                start, is_long = state[first_start], flow.constant(_LONG_FRAME - 1) < position - state[after_stop]
                size = (position - start) * (is_long ^ 1) + is_long * _LONG_FRAME
                with flow.when(flow.constant(_SHORT_FRAME - 1) < size):
                    likely, weight = flow.constant(_LIKELY_GENE - 1) < size, size // (_LONG_FRAME // 10)
                    for codon in flow.range(start, position, 3):
                        row, half = codon // BIN * STRAND_CHANNELS, (codon // _HALF) & 1
                        counts[row + triplets[codon] + _FIRST_CODON] += likely
                        counts[row + half + _IN_GENE] += likely
                        counts[row + half + _IN_FRAME] += weight
                state[after_stop], state[first_start] = position + 3, position + (3 + _LONG_FRAME)
