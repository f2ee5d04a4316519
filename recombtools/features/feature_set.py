"""Any mix of feature families, named as on the command line."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from recombtools.errors import UsageError
from recombtools.features import composition, orf, psednc, pstnp
from recombtools.features.family import Family
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals, batches
from recombtools.formats.sequences import Sequences
from recombtools.parallel import ordered_map

FAMILIES: dict[str, Callable[..., Family]] = {
    "nc": composition.nucleotides,
    "dnc": composition.dinucleotides,
    "eiip": composition.eiip,
    "codon": composition.codons,
    "orf": orf.reading_frame,
    "gapdi:GAPS": composition.gapped_dinucleotides,
    "kmer:K": composition.kmers,
    "rckmer:K": composition.canonical_kmers,
    "psednc": psednc.pseudo_dinucleotides,
    "pstnp": pstnp.triplet_positions,
}
MOST_COLUMNS = 150_000
_BATCH_BASES, _BATCH_CELLS = 1 << 21, 1 << 20


class FeatureSet:
    def __init__(self, specs: str | Iterable[str], crop: bool = False, context: Sequence[str] = ()) -> None:
        """With `crop`, every family sees only a sequence's GC-richest 131 bp.

        `context` names further columns that the caller measures, since they depend on more than the sequence.
        """
        families = {family.spec: family for family in _parse([specs] if isinstance(specs, str) else specs)}
        if not families:
            raise UsageError(f"give at least one of these with --features: {', '.join(FAMILIES)}")
        self.families, self.specs, self.crop = list(families.values()), list(families), crop
        self.columns = [column for family in self.families for column in family.columns] + list(context)
        self.context = list(context)
        if len(self.columns) > MOST_COLUMNS:
            raise UsageError(f"these features have {len(self.columns):,} columns; the limit is {MOST_COLUMNS:,}")
        self.family_of = np.repeat([*self.specs, "context"], [*(len(f.columns) for f in self.families), len(context)])
        self.learnt = self.family_of == "pstnp"
        """Columns that hold triplets until a table learnt from labels gives them values."""
        self.batch_rows = min(max(_BATCH_CELLS // len(self.columns), 1), 1 << 15)

    @classmethod
    def holding(cls, columns: Sequence[str]) -> FeatureSet:
        """The families that these column names belong to."""
        specs = []
        for column in columns:
            prefix, _, word = column.partition("_")
            gap = re.fullmatch(r"gap(\d+)", prefix)
            specs.append(f"gapdi:{gap[1]}" if gap else f"{prefix}:{len(word)}" if prefix.endswith("kmer") else prefix)
        return cls(dict.fromkeys(specs))

    def measure(self, sequences: Sequences, dtype: type = np.float64) -> np.ndarray:
        """A row a sequence; all NaN where it is too short or mostly unknown."""
        seen = pstnp.gc_richest(sequences) if self.crop else sequences
        blocks = [family.measure(seen) for family in self.families]
        unusable = ~(sequences.mostly_known() & seen.mostly_known() if self.crop else sequences.mostly_known())
        for block in blocks:
            unusable |= np.isnan(block[:, -1])
        values: np.ndarray = blocks[0].astype(dtype, copy=False) if len(blocks) == 1 else np.hstack(blocks, dtype=dtype)
        values[unusable] = np.nan
        return values


@dataclass(frozen=True)
class Encoding:
    """The features as a model sees them: propensities filled in, the selected columns in order, then scaled."""

    features: FeatureSet
    propensities: np.ndarray | None = None
    selected: np.ndarray | None = None
    scaling: np.ndarray | None = None
    """Two rows: each selected column's mean, and its standard deviation."""

    def __post_init__(self) -> None:
        if self.features.learnt.any() and self.propensities is None:
            raise UsageError("pstnp is learnt from labels: train a model with it, then give that model with --model")

    @property
    def columns(self) -> list[str]:
        names = self.features.columns
        return names if self.selected is None else [names[column] for column in self.selected]

    def encode(self, measured: np.ndarray) -> np.ndarray:
        if self.propensities is not None:
            cells = np.ix_(~np.isnan(measured[:, 0]), self.features.learnt)
            measured = measured.copy()
            measured[cells] = pstnp.look_up(self.propensities, measured[cells])
        return measured if self.selected is None else measured[:, self.selected]

    def scale(self, encoded: np.ndarray) -> np.ndarray:
        return encoded if self.scaling is None else (encoded - self.scaling[0]) / self.scaling[1]


def measure_batches(
    features: FeatureSet, genome: Genome, intervals: Intervals, threads: int = 1
) -> Iterator[tuple[slice, np.ndarray]]:
    """The label-free values of intervals, each read on its own strand."""

    def measure(rows: slice) -> tuple[slice, np.ndarray]:
        return rows, features.measure(genome.oriented(intervals[rows]))

    return ordered_map(measure, batches(intervals.length, _BATCH_BASES, features.batch_rows), threads)


def compute_features(
    genome: Genome, features: FeatureSet | str | Iterable[str], intervals: Intervals | None = None, threads: int = 1
) -> np.ndarray:
    """A row for each interval, by default for each record. `FeatureSet.columns` names the columns."""
    features = features if isinstance(features, FeatureSet) else FeatureSet(features)
    return measure_all(
        Encoding(features).features, genome, genome.records() if intervals is None else intervals, threads
    )


def measure_all(features: FeatureSet, genome: Genome, intervals: Intervals, threads: int = 1) -> np.ndarray:
    values = np.empty((len(intervals), len(features.columns)))
    for rows, batch in measure_batches(features, genome, intervals, threads):
        values[rows] = batch
    return values


def _parse(specs: Iterable[str]) -> Iterator[Family]:
    forms = {form.partition(":")[0]: form for form in FAMILIES}
    for spec in specs:
        name, _, arguments = spec.strip().partition(":")
        if name not in forms or bool(arguments) != (":" in forms[name]):
            raise UsageError(f"{spec!r} is not a feature; choose from {', '.join(FAMILIES)}")
        build = FAMILIES[forms[name]]
        yield from (
            (build(argument.strip()) for argument in dict.fromkeys(arguments.split(","))) if arguments else [build()]
        )


def gc_content(sequences: Sequences) -> np.ndarray:
    return FeatureSet("nc").measure(sequences)[:, 1:3].sum(1)
