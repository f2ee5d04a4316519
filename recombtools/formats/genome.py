"""The random-access store through which every command reads sequence."""

from __future__ import annotations

import hashlib
import tempfile
import threading
import weakref
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np

from recombtools.errors import InputError
from recombtools.formats import dna
from recombtools.formats.intervals import Intervals
from recombtools.formats.sequences import Sequences

if TYPE_CHECKING:
    from Bio.SeqRecord import SeqRecord

_IN_MEMORY_BYTES = 1 << 25
_PIECE = 1 << 19


class Genome:
    """Named sequences, a byte a base, in memory or, when large, in the temporary folder."""

    def __init__(self, source: str, pieces: Iterable[str | bytes]) -> None:
        """Each string is a title that starts a record, and the bytes after it are its codes."""
        self.source = source
        self.titles: list[str] = []
        self.aliases: list[list[str]] = []
        """Groups of names that mean the same sequence."""
        self._file = tempfile.SpooledTemporaryFile(_IN_MEMORY_BYTES)  # noqa: SIM115
        weakref.finalize(self, self._file.close)
        self._lock = threading.Lock()
        offsets, size, spooled = [], 0, 0
        pending: list[bytes] = []
        for piece in pieces:
            if isinstance(piece, str):
                self.titles.append(piece)
                offsets.append(size)
            else:
                size += len(piece)
                pending.append(piece)
                if size - spooled >= _PIECE:
                    self._spool(pending)
                    spooled = size
        self._spool(pending)
        self.names = np.array([title.split(None, 1)[0] for title in self.titles], object)
        self.offsets = np.array(offsets, np.int64)
        """Where each sequence starts when all are laid end to end."""
        self.lengths = np.diff(self.offsets, append=size)

    @classmethod
    def from_records(cls, records: Mapping[str, str] | Iterable[SeqRecord]) -> Genome:
        """From names and sequences, or from Biopython records."""
        pairs: Any = records.items() if isinstance(records, Mapping) else ((r.id, r.seq) for r in records)
        return cls("sequences", (x for name, bases in pairs for x in (str(name), dna.encode(str(bases).encode()))))

    def __len__(self) -> int:
        return len(self.names)

    def require_unique_names(self) -> None:
        if len(set(self.names)) < len(self):
            name, times = Counter(self.names).most_common(1)[0]
            raise InputError(f"{self.source}: {times} records are named {name!r}; give each a name of its own")

    def records(self) -> Intervals:
        """Each sequence from 0 to its length, read as written."""
        count = len(self)
        return Intervals(np.arange(count), np.zeros(count, np.int64), self.lengths, np.ones(count, np.int8), self.names)

    def fetch(self, sequence: int, start: int, end: int) -> np.ndarray:
        """Codes of a stretch; positions past either end are unknown bases."""
        codes = np.full(end - start, dna.UNKNOWN, np.uint8)
        first, last = max(start, 0), min(end, int(self.lengths[sequence]))
        if first < last:
            self._read(int(self.offsets[sequence]) + first, codes[first - start : last - start])
        return codes

    def gather(self, intervals: Intervals) -> Sequences:
        """The plus strand of each interval. Bases that intervals share are read once."""
        offsets = self.offsets[intervals.sequence]
        wanted = Intervals(np.zeros_like(offsets), offsets + intervals.start, offsets + intervals.end)
        reads = wanted.merged()
        bases, filled = np.empty(reads.length.sum(), np.uint8), 0
        for offset, length in zip(reads.start.tolist(), reads.length.tolist()):
            self._read(offset, bases[filled : filled + length])
            filled += length
        start = reads.offsets_of(wanted)
        return Sequences(bases, start, start + intervals.length)

    def oriented(self, intervals: Intervals) -> Sequences:
        """Each interval on its own strand."""
        plus, minus = self.gather(intervals), intervals.strands < 0
        if not minus.any():
            return plus
        mirrored = plus.reverse_complement()
        start = np.where(minus, mirrored.start + len(plus.bases), plus.start)
        return Sequences(np.concatenate([plus.bases, mirrored.bases]), start, start + intervals.length)

    def checksum(self, sequence: int) -> str:
        """SHA-256 of the codes: the same whatever the name, case or line width."""
        digest, length = hashlib.sha256(), int(self.lengths[sequence])
        for start in range(0, length, _PIECE):
            digest.update(self.fetch(sequence, start, min(start + _PIECE, length)).data)
        return digest.hexdigest()

    def _spool(self, pending: list[bytes]) -> None:
        try:
            self._file.write(b"".join(pending))
            self._file.flush()
        except OSError as error:
            raise OSError(
                error.errno, f"{error.strerror}; set TMPDIR to another folder", tempfile.gettempdir()
            ) from None
        pending.clear()

    def _read(self, offset: int, into: np.ndarray) -> None:
        with self._lock:
            self._file.seek(offset)
            self._file.readinto(into.data)
