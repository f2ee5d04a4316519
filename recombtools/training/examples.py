"""Hot and cold examples, from FASTA, BED or features tables."""

from __future__ import annotations

import hashlib
import logging
import re
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.features.feature_set import FeatureSet, gc_content, measure_all
from recombtools.features.pstnp import LENGTH, gc_richest
from recombtools.formats import dna
from recombtools.formats.columns import Columns
from recombtools.formats.feature_table import FeatureTable, read_feature_table
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.source import FEATURE_TABLE, Readable, open_source
from recombtools.formats.stretches import Stretches, read_stretches
from recombtools.training.recipe import METHODS, Recipe

SHORTEST = 50
FEWEST_OF_A_CLASS = 5
DISTINCTIVE_COLUMNS = 16  # With fewer, different sequences often share their values.
_COMPLEMENT = str.maketrans("ACGT", "TGCA")
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Examples(Columns):
    name: np.ndarray
    hot: np.ndarray
    measured: np.ndarray
    """Label-free feature values."""
    gc: np.ndarray
    length: np.ndarray | None
    fingerprints: np.ndarray
    """Two hashes a row, the same on either strand: of its sequence (0 if a table gave it), and of its values."""
    intervals: Intervals | None
    group: np.ndarray
    """Copies of a sequence share a number."""

    def distinct(self) -> Examples:
        return self[np.sort(np.unique(self.group, return_index=True)[1])]

    def shuffled(self, seed: int) -> Examples:
        """The null control: labels permuted among distinct sequences."""
        _, first, group = np.unique(self.group, return_index=True, return_inverse=True)
        return replace(self, hot=np.random.default_rng(seed).permutation(self.hot[first])[group])

    def require_both_classes(self, what: str) -> None:
        hot, cold = int(self.hot.sum()), int((~self.hot).sum())
        if min(hot, cold) < FEWEST_OF_A_CLASS:
            raise InputError(
                f"{what} has {hot} hot and {cold} cold distinct examples; each class needs {FEWEST_OF_A_CLASS}"
            )


@dataclass(frozen=True)
class LabelledSet:
    examples: Examples
    features: FeatureSet
    genome: Genome | None
    inputs: list[dict[str, Any]]
    """Each input's name, size and checksum."""


def read_examples(
    hot: Readable,
    cold: Readable,
    recipe: Recipe,
    genome: Genome | None = None,
    regions: Intervals | None = None,
    threads: int = 1,
) -> LabelledSet:
    """Measure the recipe's features, or the tables' own if the recipe's are only its method's default.

    `regions` limits BED examples.
    """
    inputs = [_read(path, genome) for path in (hot, cold)]
    features = _features(recipe, [part for part in inputs if isinstance(part, FeatureTable)])
    parts, described = [], []
    for is_hot, part in zip((True, False), inputs):
        if regions is not None:
            if isinstance(part, FeatureTable) or part.are_records:
                raise UsageError("region and chromosome options need --hot and --cold as BED, with --genome")
            part = replace(part, intervals=part.intervals[part.intervals.overlap(regions) == part.intervals.length])
        examples = _examples(part, is_hot, features, threads)
        usable = ~np.isnan(examples.measured).any(1)
        needs = f"too short{f' (under {LENGTH} bp)' * bool(features.crop or features.learnt.any())} or mostly unknown"
        if not usable.any():
            raise InputError(f"{part.source}: no example is usable: there are none, or all are {needs}")
        if not usable.all():
            log.warning("%s: left out %d examples that are %s", part.source, (~usable).sum(), needs)
        parts.append(examples[usable])
        checksum = hashlib.sha256(parts[-1].fingerprints.tobytes()).hexdigest()
        described.append({"file": Path(part.source).name, "rows": len(parts[-1]), "sha256": checksum})
    examples = _grouped(Examples.concatenate(parts), [part.source for part in inputs])
    return LabelledSet(examples, features, genome, described)


def _read(path: Readable, genome: Genome | None) -> Stretches | FeatureTable:
    with open_source(path) as source:
        return read_feature_table(source) if source.kind == FEATURE_TABLE else read_stretches(source, genome)


def _features(recipe: Recipe, tables: list[FeatureTable]) -> FeatureSet:
    from_tables = bool(tables) and recipe.features == METHODS[recipe.method].features
    specs = [] if from_tables else list(recipe.features)
    for table in tables:
        if learnt := [column for column in table.columns if re.match("pstnp_|label$", column)]:
            raise InputError(f"{table.source}: {learnt[0]} was learnt from labels, and would leak; give sequences")
        if recipe.crop or "pstnp" in specs or recipe.method == "orf-context":
            raise UsageError(f"these features need sequences, and {table.source} is a table; give FASTA or BED")
        try:
            held = FeatureSet.holding(table.columns)
        except UsageError as error:
            raise InputError(f"{table.source}: not a table from fasta-to-features: {error}") from None
        if from_tables and specs and set(specs) != set(held.specs):
            raise InputError(f"{tables[0].source} and {table.source} hold different features; make both alike")
        specs = specs or held.specs
    return FeatureSet(specs, recipe.crop)


def _examples(part: Stretches | FeatureTable, is_hot: bool, features: FeatureSet, threads: int) -> Examples:
    if isinstance(part, FeatureTable):
        index = {column: place for place, column in enumerate(part.columns)}
        if missing := [column for column in features.columns if column not in index]:
            raise InputError(
                f"{part.source}: column {missing[0]} is missing; make the table with the features "
                f"{' '.join(features.specs)}, or give no --features to use those that it holds"
            )
        names, measured = part.names, part.values[:, [index[column] for column in features.columns]]
        gc, length, intervals, by_sequence = _gc_of_values(measured, features), None, None, [0] * len(names)
    else:
        sequences = part.genome.oriented(part.intervals)
        seen = gc_richest(sequences) if features.crop else sequences
        assert part.intervals.name is not None
        names, measured = part.intervals.name, measure_all(features, part.genome, part.intervals, threads)
        gc = gc_content(seen)
        length, intervals = sequences.length, None if part.are_records else part.intervals
        by_sequence = [_hash(min(codes.tobytes(), dna.reverse_complement(codes).tobytes())) for codes in seen]
    by_values = [_hash(row.tobytes()) for row in _either_strand(measured, features)]
    fingerprints = np.array([by_sequence, by_values], np.uint64).T
    rows = len(names)
    return Examples(names, np.full(rows, is_hot), measured, gc, length, fingerprints, intervals, np.arange(rows))


def _hash(content: bytes) -> int:
    return int.from_bytes(hashlib.blake2b(content, digest_size=8).digest())


def _either_strand(measured: np.ndarray, features: FeatureSet) -> np.ndarray:
    """Each word's value plus its reverse complement's, which is the same on both strands."""
    index = {column: place for place, column in enumerate(features.columns)}
    words = (column.partition("_") for column in features.columns)
    mirror = [
        index.get(f"{prefix}_{word.translate(_COMPLEMENT)[::-1]}", place)
        for place, (prefix, _, word) in enumerate(words)
    ]
    symmetric = ~np.isin(features.family_of, ("codon", "eiip", "orf", "pstnp"))
    return ((measured + measured[:, mirror])[:, symmetric] if symmetric.any() else measured).round(9)


def _gc_of_values(measured: np.ndarray, features: FeatureSet) -> np.ndarray:
    words = [column.partition("_")[2] for column in features.families[0].columns]
    is_word = np.array([bool(re.fullmatch(r"[ACGT]+\d?", word)) for word in words])
    shares = np.array([len(re.findall("[GC]", word)) / max(len(re.findall("[ACGT]", word)), 1) for word in words])
    frequencies = measured[:, : len(words)] * is_word
    return frequencies @ shares / np.maximum(frequencies.sum(1), 1e-12)


def _grouped(examples: Examples, sources: list[str]) -> Examples:
    by_sequence = examples.fingerprints[:, 0].all()
    group = np.unique(examples.fingerprints[:, 0 if by_sequence else 1], return_inverse=True)[1]
    both = np.intersect1d(group[examples.hot], group[~examples.hot])
    if len(both) and (by_sequence or examples.measured.shape[1] >= DISTINCTIVE_COLUMNS):
        hot, *_, cold = examples.name[group == both[0]]
        raise InputError(
            f"{hot!r} in {sources[0]} and {cold!r} in {sources[1]} are the same sequence; keep it in one class"
        )
    return replace(examples, group=2 * group + examples.hot)
