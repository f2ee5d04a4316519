"""Write bigWig through pyBigWig, which copes with neither a full disk nor an empty track."""

import errno
import os
import struct
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pyBigWig

from recombtools.errors import InputError
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.source import BIGWIG_MAGIC

MOST_SEQUENCES = 30_000
"""The library's time grows with the square of this number."""
_LONGEST_SEQUENCE = 2**32 - 1
_INDEX_MAGIC, _INDEX_POINTER = 0x2468ACE0, 24
_BYTES_PER_BIN, _BYTES_PER_SEQUENCE = 12, 1000  # Upper bounds, for the data and again for its summaries.
AddBins = Callable[[Intervals, np.ndarray], None]
"""Bins come in the genome's order and do not overlap."""


@contextmanager
def open_bigwig(path: Path, genome: Genome) -> Iterator[AddBins]:
    if len(genome) > MOST_SEQUENCES or genome.lengths.max() > _LONGEST_SEQUENCE:
        raise InputError(
            f"{genome.source} has {len(genome):,} sequences, and bigWig output is limited to {MOST_SEQUENCES:,} "
            "of up to 4.2 Gb each; write bedGraph instead"
        )
    # The library crashes when a write fails. So room for each write, and for closing, is first claimed in this file.
    with tempfile.TemporaryFile(dir=path.parent) as reserve:

        def make_room(size: int) -> None:
            reserve.write(bytes(2 * size))
            reserve.truncate(reserve.seek(-size, os.SEEK_CUR))

        def add(bins: Intervals, values: np.ndarray) -> None:
            if len(bins):
                make_room(_BYTES_PER_BIN * len(bins))
                names = genome.names[bins.sequence].tolist()
                file.addEntries(names, bins.start.tolist(), ends=bins.end.tolist(), values=values.tolist())

        make_room(_BYTES_PER_SEQUENCE * (len(genome) + 50))
        file = pyBigWig.open(os.fspath(path), "w")
        try:
            file.addHeader(list(zip(genome.names.tolist(), genome.lengths.tolist())))
            yield add
        finally:
            os.ftruncate(reserve.fileno(), 0)
            file.close()
    _finish(path)


def _finish(path: Path) -> None:
    with path.open("r+b") as file:
        end = file.seek(max(path.stat().st_size - len(BIGWIG_MAGIC), 0))
        if file.read() != BIGWIG_MAGIC:
            raise OSError(errno.EIO, "the bigWig file could not be completed; is the disk full?")
        file.seek(_INDEX_POINTER)
        if not any(file.read(8)):  # No values, so no index, which other readers need: add one with an empty leaf.
            file.seek(_INDEX_POINTER)
            file.write(struct.pack("<Q", end))
            file.seek(end)
            file.write(struct.pack("<IIQ4IQII?xH", _INDEX_MAGIC, 256, 0, 0, 0, 0, 0, end, 1, 0, True, 0) + BIGWIG_MAGIC)
