"""What the landscape network sees of each 50-bp bin: triplets, motifs, and open reading frames with their codons."""

import numpy as np

from recombtools.features.counting import all_words, count_words, word_codes
from recombtools.features.motifs import MOTIF_GROUPS, motif_columns
from recombtools.formats.dna import UNKNOWN, reverse_complement
from recombtools.formats.sequences import Sequences
from recombtools.jit import Array, Flow, Value, kernel

BIN = 50
_LONG_FRAME, _LIKELY_GENE, _SHORT_FRAME = 300, 110, 60  # In codons.
REACH = -(-3 * (_LONG_FRAME + 2) // BIN)
"""Bins on each side that can change a bin's channels."""
_HALF = BIN // 2
_TRIPLETS, _FRAME_CHANNELS = 64, 4
_MOTIFS = sum(map(len, MOTIF_GROUPS.values()))
STRAND_CHANNELS = 2 * _TRIPLETS + _FRAME_CHANNELS + _MOTIFS
SCALE = np.r_[[0.5] * _TRIPLETS, [2.0] * _MOTIFS, [0.4] * _TRIPLETS, [0.12] * 2, [0.012] * 2].astype(np.float32)
"""Brings each channel's counts to about unit size."""
_START, _STOP = 1, 2
_CODON_ROLES = np.array(
    [_START if word == "ATG" else _STOP * (word in ("TAA", "TAG", "TGA")) for word in all_words(3)] + [_STOP], np.uint8
)


def strand_channels(bases: np.ndarray) -> np.ndarray:
    """Counts on one strand, a row a bin. The network reads these beside the other strand's.

    Triplets come from the bin's first half only, since the other strand's first half is the rest of it.
    """
    starts = np.arange(0, len(bases), BIN)

    def reading(width: int, offsets: tuple[int, ...]) -> Sequences:
        first = np.maximum(starts - offsets[-1] // 2, 0)
        return Sequences(bases, first, np.minimum(starts - offsets[-1] // 2 + width + offsets[-1], len(bases)))

    blocks = [count_words(reading(_HALF, (0, 1, 2)), (0, 1, 2))]
    for offsets in MOTIF_GROUPS:
        blocks.append(count_words(reading(BIN, offsets), offsets, column_of=motif_columns(offsets))[:, :-1])
    frames = np.zeros((len(starts), _TRIPLETS + _FRAME_CHANNELS), np.uint16)
    triplets = word_codes(bases, range(3))
    _count_frames(triplets, len(triplets), _CODON_ROLES, np.empty(2, np.int64), frames)
    return np.hstack([*blocks, frames], dtype=np.float32)


@kernel
def _count_frames(flow: Flow, triplets: Array, length: Value, roles: Array, state: Array, counts: Array) -> None:
    """Columns: the codons of likely genes; per half bin, their number; per half bin, codons weighted by frame length.

    A frame runs from the first ATG after a stop to the next stop. A long stretch without a stop counts as a frame
    whatever came before it, which keeps every count local.
    """
    width, after_stop, first_start = _TRIPLETS + _FRAME_CHANNELS, 0, 1
    long_frame = 3 * _LONG_FRAME
    for frame in flow.range(0, 3):
        state[after_stop], state[first_start] = frame, frame + long_frame
        for position in flow.range(frame, length + 3, 3):
            inside = position < length
            role = roles[triplets[position * inside] * inside + (inside ^ 1) * _TRIPLETS]
            state[first_start] += (position - state[first_start]) * (role & _START) * (position < state[first_start])
            with flow.when(role & _STOP):
                start, is_long = state[first_start], flow.constant(long_frame - 1) < position - state[after_stop]
                bases = (position - start) * (is_long ^ 1) + is_long * long_frame
                with flow.when(flow.constant(3 * _SHORT_FRAME - 1) < bases):
                    likely = flow.constant(3 * _LIKELY_GENE - 1) < bases
                    for codon in flow.range(start, position, 3):
                        row, half = codon // BIN * width, (codon // _HALF) & 1
                        counts[row + triplets[codon]] += likely
                        counts[row + half + _TRIPLETS] += likely
                        counts[row + half + (_TRIPLETS + 2)] += bases // 90
                state[after_stop], state[first_start] = position + 3, position + (3 + long_frame)


def both_strands(rows: np.ndarray, kept: slice = slice(None)) -> tuple[np.ndarray, np.ndarray]:
    """For rows of whole bins, the network's input as read on the plus strand and as read on the minus strand."""
    padded = np.pad(rows, ((0, 0), (0, BIN)), constant_values=UNKNOWN)  # A bin that keeps the rows apart.
    shape = (len(rows), -1, STRAND_CHANNELS)
    plus = strand_channels(padded.ravel()).reshape(shape)[:, :-1][:, kept]
    padded[:, :-BIN] = reverse_complement(rows)
    minus = strand_channels(padded.ravel()).reshape(shape)[:, :-1][:, kept]
    return np.concatenate([plus, minus[:, ::-1]], 2, dtype=np.float32), np.concatenate(
        [minus, plus[:, ::-1]], 2, dtype=np.float32
    )


def known_bases(rows: np.ndarray) -> np.ndarray:
    """How many bases of each bin are A, C, G or T."""
    return np.einsum("rbi->rb", (rows != UNKNOWN).view(np.uint8).reshape(len(rows), -1, BIN))
