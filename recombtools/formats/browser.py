"""BED and bedGraph as genome browsers like them: with a track line, or as bgzip with a tabix index."""

import os
from typing import Any

from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike

INDEX_SUFFIX = ".tbi"
LONGEST_INDEXED = 1 << 29


def track_line(name: str, attributes: str) -> bytes:
    """The format has no escapes, so quotes and line breaks in the name become blanks."""
    plain = " ".join(name.replace('"', " ").replace("\\", " ").split())
    return f'track name="{plain}" description="{plain}" {attributes}\n'.encode(errors="replace")


class BrowserText:
    def __init__(self, outputs: Outputs, path: PathLike, first_line: bytes, bgzip: bool) -> None:
        self._first_line, self._indexing = first_line, None
        self._handle: Any = outputs.open(path)
        if bgzip:
            from Bio.bgzf import BgzfWriter  # pysam's own writer cannot be closed cleanly on a full disk.

            self._indexing = self._handle.name, os.fspath(outputs.path(os.fspath(path) + INDEX_SUFFIX))
            self._handle = BgzfWriter(fileobj=self._handle)
        self.write(first_line)

    def write(self, lines: bytes) -> None:
        self._handle.write(lines)

    def close(self) -> None:
        if self._indexing:
            import pysam

            self._handle.close()
            path, index = self._indexing
            # Given a line to skip, pysam takes the columns one by one instead of the BED preset.
            columns = {"seq_col": 0, "start_col": 1, "end_col": 2, "zerobased": True}
            pysam.tabix_index(path, force=True, index=index, line_skip=int(bool(self._first_line)), **columns)  # type: ignore[arg-type]
