"""Read VCF, plain or compressed, and BCF, through pysam."""

import os
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import pysam

from recombtools.errors import InputError
from recombtools.formats.source import PLAIN_TEXT, Readable, Source, open_source

_FIXED_COLUMNS = 8


class VariantFile:
    """Can be read more than once, even if it came through a pipe."""

    def __init__(self, source: str, copy: str, extra_header: Sequence[str]) -> None:
        self.source, self._copy, self._extra_header = source, copy, extra_header
        self.header = ""
        """Whole once all records have been read: HTSlib adds the contigs and tags that the file did not declare."""
        records_on = Counter(record.chrom for record in self.records())
        self.chromosomes, self.count = list(records_on), records_on.total()

    def records(self) -> Iterator[Any]:
        count = None
        try:
            with pysam.VariantFile(self._copy) as reader:
                for line in self._extra_header:
                    reader.header.add_line(line)
                count = 0
                for record in reader:
                    _ = record.chrom, record.alleles, record.id  # Text is decoded, and can fail, on first use.
                    yield record
                    count += 1
                self.header = str(reader.header)
        except (OSError, ValueError, NotImplementedError) as error:
            place = (
                "the header, which ends with a tab-separated #CHROM line," if count is None else f"record {count + 1}"
            )
            raise InputError(f"{self.source}: {place} is not valid VCF; check it with bcftools view") from error


@contextmanager
def open_variants(path: Readable, extra_header: Sequence[str] = ()) -> Iterator[VariantFile]:
    verbosity = pysam.set_verbosity(0)
    try:
        with tempfile.TemporaryDirectory() as folder:
            with open_source(path) as source, open(copy := os.path.join(folder, "variants"), "wb") as spool:
                if source.kind == PLAIN_TEXT:
                    raise InputError(f"{source.name}: expected VCF, whose first line is ##fileformat=VCF...")
                source.require("VCF or BCF", "VCF")
                if source.stream.peek().startswith(b"BCF"):
                    shutil.copyfileobj(source.stream, spool)
                else:
                    spool.writelines(_checked_lines(source))
            yield VariantFile(source.name, copy, extra_header)
    finally:
        pysam.set_verbosity(verbosity)


def _checked_lines(source: Source) -> Iterator[bytes]:
    """HTSlib reads a position of 1.5e3 as 1, and passes a line that is cut short."""
    for number, text in enumerate(source.text(), 1):
        if not (line := text.strip()):
            continue
        if not line.startswith("#"):
            fields = line.split("\t", _FIXED_COLUMNS)
            if len(fields) < _FIXED_COLUMNS:
                raise source.error(
                    number, f"VCF has 8 or more columns separated by tabs, but this line has {len(fields)}"
                )
            if not (fields[1].isascii() and fields[1].isdecimal()):
                raise source.error(number, f"POS is {fields[1][:40]!r}; write it as a plain whole number")
        yield f"{line}\n".encode()
