"""Read a track, bigWig or bedGraph, and the spots that a scan wrote."""

import os
import shutil
import tempfile
from dataclasses import dataclass, replace

import numpy as np

from recombtools.errors import InputError
from recombtools.formats.bed import is_number, read_bed, read_intervals
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.names import match_names
from recombtools.formats.source import BIGWIG_MAGIC, PLAIN_TEXT, Readable, Source, open_source

HOT_RGB, COLD_RGB, NEITHER_RGB = "255,0,0", "0,0,255", "128,128,128"


@dataclass(frozen=True)
class Values:
    intervals: Intervals
    values: np.ndarray


@dataclass(frozen=True)
class SpotFile:
    hot: Values
    """With their probabilities."""
    cold: Values


def read_track(path: Readable, genome: Genome) -> Values:
    with open_source(path) as source:
        if source.kind == "bigWig":
            return _bigwig(source, genome)
        source.require("bigWig or bedGraph", PLAIN_TEXT, "empty")
        rows = read_intervals(source, genome)
    texts = [] if rows.name is None else rows.name.tolist()
    for row in np.flatnonzero([not is_number(text) for text in texts])[:1]:
        place = f"{genome.names[rows.sequence[row]]} {rows.start[row]}"
        raise InputError(f"{source.name}: the value at {place} is {texts[row]!r}; give bedGraph or bigWig")
    return Values(replace(rows, name=None), np.array(texts, float))


def _bigwig(source: Source, genome: Genome) -> Values:
    import pyBigWig

    # The library wants a name, and would fetch one that looks like an address.
    with tempfile.NamedTemporaryFile(suffix=".bw") as copy:
        shutil.copyfileobj(source.stream, copy)
        copy.seek(-len(BIGWIG_MAGIC), os.SEEK_END)
        try:
            if copy.read() != BIGWIG_MAGIC:  # The library does not notice.
                raise RuntimeError("the closing signature is missing")
            with pyBigWig.open(copy.name) as file:
                lengths = file.chroms()
                has_values = file.header()["nBasesCovered"] > 0
                parts = [
                    np.array((has_values and file.intervals(name)) or (), float).reshape(-1, 3) for name in lengths
                ]
        except (RuntimeError, SystemError) as error:
            raise InputError(f"{source.name}: the bigWig file is cut off or damaged; copy it again") from error
    sequences = match_names(list(lengths), genome, source.name)
    if (genome.lengths[sequences] != list(lengths.values())).any():
        raise InputError(f"{source.name}: its sequences' lengths are not those of {genome.source}; check the assembly")
    start, end, values = np.concatenate(parts).T
    return Values(Intervals.of(np.repeat(sequences, list(map(len, parts))), start, end), np.nan_to_num(values))


def read_spots(path: Readable, genome: Genome) -> SpotFile:
    """BED from scan-genome or predict-bed. A row's colour gives its label, or failing that its name."""
    bed = read_bed(path, genome)
    kinds, scores = [], []
    for line, fields in bed.rows:
        name, score, colour = ((fields[column] if len(fields) > column else "") for column in (3, 4, 8))
        kind = {HOT_RGB: "hot", COLD_RGB: "cold", NEITHER_RGB: "neither"}.get(colour, name.partition("_")[0])
        if kind not in ("hot", "cold", "neither") or not is_number(score):
            remedy = "give a measured map with --hotspots"
            raise InputError(f"{bed.source}, line {line}: expected BED from scan-genome or predict-bed; {remedy}")
        kinds.append(kind)
        scores.append(float(score) / 1000)
    rows = (np.array(kinds, object) == kind for kind in ("hot", "cold"))
    return SpotFile(*(Values(bed.intervals[chosen], np.array(scores)[chosen]) for chosen in rows))
