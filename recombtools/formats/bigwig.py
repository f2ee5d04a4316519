"""Write bigWig through pyBigWig, which reports few of its failures."""

import errno
import os
from pathlib import Path

import numpy as np
import pyBigWig

from recombtools.errors import InputError
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals

MOST_SEQUENCES = 30_000
"""The library's time grows with the square of this number."""
_LONGEST_SEQUENCE = 2**32 - 1
_MAGIC = b"\x26\xfc\x8f\x88"


def check_fits(genome: Genome) -> None:
    if len(genome) > MOST_SEQUENCES or genome.lengths.max() > _LONGEST_SEQUENCE:
        raise InputError(
            f"{genome.source} has {len(genome):,} sequences, and bigWig output is limited to {MOST_SEQUENCES:,} "
            "of up to 4.2 Gb each; write bedGraph instead"
        )


class BigWigWriter:
    def __init__(self, path: Path, genome: Genome) -> None:
        check_fits(genome)
        self._path, self._names = path, genome.names
        self._file = pyBigWig.open(os.fspath(path), "w")
        self._file.addHeader(list(zip(genome.names.tolist(), genome.lengths.tolist())))

    def add(self, bins: Intervals, values: np.ndarray) -> None:
        """Bins come in the genome's order and do not overlap."""
        if len(bins):
            names = self._names[bins.sequence].tolist()
            self._file.addEntries(names, bins.start.tolist(), ends=bins.end.tolist(), values=values.tolist())

    def close(self) -> None:
        self._file.close()
        with self._path.open("rb") as written:
            written.seek(max(self._path.stat().st_size - len(_MAGIC), 0))
            if written.read() != _MAGIC:
                raise OSError(errno.EIO, "the bigWig file could not be completed; is the disk full?")
