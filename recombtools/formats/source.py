"""An input file or pipe, opened once, decompressed, and recognised by its first bytes."""

import io
import os
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any, TypeAlias

from xopen import xopen

from recombtools.errors import InputError

BYTE_ORDER_MARK = b"\xef\xbb\xbf"
BIGWIG_MAGIC = b"\x26\xfc\x8f\x88"
_HEAD_BYTES = 1 << 16
FEATURE_TABLE = "a features table"
FEATURE_TITLES = rb"(?i:(?=(?:.*[\t,;])?[\" ]*name\b)(?!.*\b(?:chrom)?start\b).*\b[a-z]+\d*_(?:[acgt]+\d?|\d+)\b)"
_SIGNATURES = {
    "empty": rb"\s*\Z",
    "UTF-16 text (save it as UTF-8)": rb"\xff\xfe|\xfe\xff",
    "a zip archive, such as a spreadsheet or a model": rb"PK\x03\x04",
    "bigWig": BIGWIG_MAGIC,
    "VCF": rb"\s*##fileformat=VCF|BCF\x02",
    "binary data": rb"[^\0]{0,512}\0",
    "FASTA": rb"\s*>",
    "GenBank": rb"\s*LOCUS\s",
    "FASTQ": rb"\s*@",
    "HTML or XML, perhaps from a failed download": rb"(?i)\s*<(!|\?xml|html|head|body)",
    FEATURE_TABLE: rb"(?:.*\n){0,5}" + FEATURE_TITLES,
}
PLAIN_TEXT = "plain text"


@dataclass(frozen=True)
class Source:
    name: str
    kind: str
    stream: "io.BufferedReader[Any]"

    def require(self, expected: str, *kinds: str) -> None:
        if self.kind not in kinds:
            raise InputError(f"{self.name}: expected {expected}, but the file is {self.kind}")

    def text(self) -> io.TextIOWrapper:
        return io.TextIOWrapper(self.stream, "utf-8", errors="replace")

    def error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self.name}, line {line}: {problem}")


PathLike: TypeAlias = str | os.PathLike[str]
Readable: TypeAlias = PathLike | Source


class _Checked(io.RawIOBase):
    """Turns each decompressor's own kind of failure into one message."""

    def __init__(self, stream: Any, name: str) -> None:
        self.stream, self.label = stream, name

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        try:
            return self.stream.readinto(buffer)
        except Exception as error:
            cause = "cut off" if isinstance(error, EOFError) else "damaged"
            raise InputError(f"{self.label}: the compressed file is {cause} ({error}); copy it again") from error


@contextmanager
def open_source(path: Readable) -> Iterator[Source]:
    """`-` is standard input. A source that is open already passes through."""
    if isinstance(path, Source):
        yield path
        return
    name = "standard input" if path == "-" else os.fspath(path)
    with ExitStack() as stack:
        # xopen gets no file name, so that the content alone decides on decompression.
        descriptor = os.dup(sys.stdin.fileno()) if path == "-" else os.open(path, os.O_RDONLY)
        raw = stack.enter_context(open(descriptor, "rb"))
        stream = io.BufferedReader(_Checked(stack.enter_context(xopen(raw, "rb", threads=0)), name), _HEAD_BYTES)
        if stream.peek().startswith(BYTE_ORDER_MARK):
            stream.read(len(BYTE_ORDER_MARK))
        head = stream.peek()
        kind = next((kind for kind, signature in _SIGNATURES.items() if re.match(signature, head)), PLAIN_TEXT)
        yield Source(name, kind, stream)
