"""Read a measured map of hotspots."""

from dataclasses import dataclass

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.bed import BedFile, is_number, read_bed
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.source import Readable

_SCORE_COLUMN, _SIGNAL_COLUMN = 5, 7
_MISSING = ("", ".", "NA")


@dataclass(frozen=True)
class HotspotMap:
    source: str
    intervals: Intervals
    strength: np.ndarray | None
    """Each hotspot's total signal, in the map's own unit."""


def read_hotspot_map(path: Readable, genome: Genome, strength_column: int | None = None) -> HotspotMap:
    """Strength is column 5 of BED and column 7 of narrowPeak or broadPeak, unless a 1-based column is given."""
    bed = read_bed(path, genome)
    if not bed.rows:
        raise InputError(f"{bed.source}: the map has no hotspots")
    column = strength_column or (_SIGNAL_COLUMN if _is_encode_peaks(bed) else _SCORE_COLUMN)
    cells = [(line, fields[column - 1] if len(fields) >= column else "") for line, fields in bed.rows]
    if strength_column is None and all(text in _MISSING for _, text in cells):
        return HotspotMap(bed.source, bed.intervals, None)
    for line, text in cells:
        if not is_number(text):
            raise InputError(
                f"{bed.source}, line {line}: strength in column {column} is {text!r}; "
                "write a number on every row, or choose the column with --strength-column"
            )
    # Subtracting background can leave a weak hotspot below zero.
    strength = np.maximum([float(text) for _, text in cells], 0)
    return HotspotMap(bed.source, bed.intervals, strength if np.ptp(strength) else None)


def _is_encode_peaks(bed: BedFile) -> bool:
    """Columns 7 to 9 are numbers, and not BED9's thick range."""
    rows = [fields for _, fields in bed.rows]
    if not all(len(fields) in (9, 10) and all(map(is_number, fields[6:])) for fields in rows):
        return False
    return not all(int(row[1]) <= float(row[6]) <= float(row[7]) <= int(row[2]) for row in rows)
