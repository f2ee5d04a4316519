"""Read intervals from BED and its relatives, or from GFF3."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from urllib.parse import unquote

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.names import match_names
from recombtools.formats.source import PLAIN_TEXT, Readable, Source, open_source

_STRANDS = {"+": 1, "-": -1, ".": 0, "?": 0, "": 0}
_BROWSER_LINE = re.compile(r"(track|browser)(\s+\D|\s*$)")
_GFF_NAMES = [re.compile(rf'(?:^|;)\s*{key}[= ]"?([^;"]+)') for key in ("Name", "ID", "gene_id")]
_LONGEST_COORDINATE = 12
Row = tuple[int, list[str]]


@dataclass(frozen=True)
class BedFile:
    source: str
    intervals: Intervals
    rows: list[Row]
    """Line numbers and fields, if they were asked for."""


def read_intervals(path: Readable, genome: Genome, feature_type: str = "gene") -> Intervals:
    """Rows in the file's order. Of GFF3, only the features of one type."""
    return read_bed(path, genome, feature_type, keep_rows=False).intervals


def read_bed(path: Readable, genome: Genome, feature_type: str = "gene", keep_rows: bool = True) -> BedFile:
    chromosomes: dict[str, int] = {}
    numbers: list[int] = []
    names, kept = [], []
    with open_source(path) as source:
        source.require("BED or GFF3", PLAIN_TEXT, "empty")
        for line, fields in _bed_rows(source, feature_type):
            count = len(fields)
            if count < 3 or not _is_coordinate(fields[1]) or not _is_coordinate(fields[2]):
                raise source.error(line, _diagnosis(fields))
            strand = _STRANDS.get(fields[5]) if count > 5 else 0
            if strand is None:
                strand = _odd_strand(source, line, fields[5])
            numbers += chromosomes.setdefault(fields[0], len(chromosomes)), int(fields[1]), int(fields[2]), strand, line
            names.append(fields[3] if count > 3 and fields[3] else ".")
            if keep_rows:
                kept.append((line, fields))

    chromosome, start, end, strands, lines = np.array(numbers, np.int64).reshape(-1, 5).T.copy()
    sequence = match_names(list(chromosomes), genome, source.name)[chromosome]
    for row in np.flatnonzero(start >= end)[:1]:
        raise source.error(lines[row], f"start {start[row]} is not below end {end[row]}; BED is 0-based, half-open")
    for row in np.flatnonzero(end > genome.lengths[sequence])[:1]:
        limit = f"{genome.names[sequence[row]]} ({genome.lengths[sequence[row]]} bp)"
        raise source.error(lines[row], f"end {end[row]} is past the end of {limit}; check the assembly")
    return BedFile(source.name, Intervals(sequence, start, end, strands.astype(np.int8), np.array(names, object)), kept)


def is_number(text: str) -> bool:
    try:
        return math.isfinite(float(text))
    except ValueError:
        return False


def _is_coordinate(text: str) -> bool:
    return text.isdecimal() and len(text) <= _LONGEST_COORDINATE


def _diagnosis(fields: list[str]) -> str:
    if len(fields) < 3:
        if re.search(r'[,;]"?\d+"?[,;]', " ".join(fields)):
            return "columns are separated by commas or semicolons; save the file with tabs"
        return f"expected the columns chrom, start and end, but found {len(fields)} column(s)"
    field, text = ("end", fields[2]) if _is_coordinate(fields[1]) else ("start", fields[1])
    return f"{field} is {text[:40]!r}; write coordinates as plain whole numbers, in full"


def _odd_strand(source: Source, line: int, text: str) -> int:
    """Peak callers keep other numbers in column 6; a strand spelt another way must not be read as none."""
    if text.lower() in {"1", "+1", "-1", "plus", "minus", "forward", "reverse", "\u2212", "\u2013", "'+", "'-"}:
        raise source.error(line, f"strand is {text!r}; write +, - or .")
    return 0


def _bed_rows(source: Source, feature_type: str) -> Iterator[Row]:
    rows = _split_lines(source)
    first = next(rows, None)
    if first and len(first[1]) >= 3 and all(re.match(r"[^\W\d]\D*[01]?\D*$", title) for title in first[1][1:3]):
        is_titles = not _is_gff(first[1]) and first[1][1].lower() not in ("na", "nan")
        first = next(rows, None) if is_titles else first
    if first is None:
        return iter(())
    rows = chain([first], rows)
    return _gff_as_bed(source, rows, feature_type) if _is_gff(first[1]) else rows


def _split_lines(source: Source) -> Iterator[Row]:
    for line, text in enumerate(source.text(), 1):
        if " " in text or '"' in text:
            fields = [_unquoted(field.strip()) for field in text.strip().split("\t")]
            if len(fields) < 3 or " " in fields[0] or (" " in fields[1] + fields[2] and len(fields) < 8):
                fields = [_unquoted(field) for field in text.split()]
        else:
            fields = text.strip().split("\t")
        if not any(fields):
            continue
        if fields[0].startswith(("#", "track", "browser")):
            if fields[0] == "##FASTA":
                return
            if fields[0][0] == "#" or _BROWSER_LINE.match(" ".join(fields)):
                continue
        yield line, fields


def _unquoted(field: str) -> str:
    return field[1:-1].replace('""', '"') if len(field) > 1 and field[0] == field[-1] == '"' else field.lstrip('"')


def _is_gff(fields: list[str]) -> bool:
    return len(fields) >= 8 and not fields[2][:1].isdigit() and fields[3].isdigit() and fields[6] in _STRANDS


def _gff_as_bed(source: Source, rows: Iterator[Row], feature_type: str) -> Iterator[Row]:
    types = set()
    for line, fields in rows:
        if len(fields) < 8:
            raise source.error(line, f"GFF3 has 9 columns separated by tabs, but this line has {len(fields)}")
        types.add(fields[2])
        if fields[2] == feature_type:
            attributes = " ".join(fields[8:])
            name = next((unquote(found[1]) for key in _GFF_NAMES if (found := key.search(attributes))), ".")
            start = str(int(fields[3]) - 1) if _is_coordinate(fields[3]) else fields[3]
            yield line, [unquote(fields[0]), start, fields[4], " ".join(name.split()), fields[5], fields[6]]
    if feature_type not in types:
        raise InputError(
            f"{source.name}: no feature has the type {feature_type!r}; "
            f"choose one of {', '.join(sorted(types)[:12])} with --feature-type"
        )
