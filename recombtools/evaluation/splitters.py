"""Ways to divide rows, or a genome, into training and test parts."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.formats.intervals import Intervals
from recombtools.training.examples import Examples
from recombtools.training.transformers import stratified_folds

MOST_FOLDS = 1000
_BLOCK_UNIT = 50


@dataclass(frozen=True)
class Scheme:
    name: str
    folds: int = 0

    @classmethod
    def parse(cls, text: str) -> Scheme:
        found = re.fullmatch(r"(oob|jackknife)|(kfold|chromosomes|blocks):(\d{1,9})", text)
        if not found or (found[3] and not 2 <= int(found[3]) <= MOST_FOLDS):
            choices = "oob, jackknife, kfold:K, chromosomes:K or blocks:K"
            raise UsageError(f"--scheme is {choices}, with K from 2 to {MOST_FOLDS}; not {text!r}")
        return cls(found[1] or found[2], int(found[3] or 0))

    def __str__(self) -> str:
        return f"{self.name}:{self.folds}" if self.folds else self.name

    @property
    def is_genomic(self) -> bool:
        return self.name in ("chromosomes", "blocks")


@dataclass(frozen=True)
class RegionFold:
    train: Intervals
    test: Intervals
    off_limits: Intervals
    """The test part with its gap."""


@dataclass(frozen=True)
class RowFold:
    train: np.ndarray
    test: np.ndarray
    off_limits: Intervals | None = None
    """Under a genomic scheme, the bases whose labels training must not see."""


def region_folds(scheme: Scheme, labelled: Intervals, gap: int, lengths: np.ndarray) -> Iterator[RegionFold]:
    """Training stays `gap` bases away from the test part."""
    for test in _test_regions(scheme, labelled.merged()):
        off_limits = test.widened(gap, gap, lengths)
        yield RegionFold(labelled.without(off_limits), test, off_limits)


def _test_regions(scheme: Scheme, labelled: Intervals) -> Iterator[Intervals]:
    if scheme.name == "chromosomes":
        chromosomes, place = np.unique(labelled.sequence, return_inverse=True)
        if len(chromosomes) < scheme.folds:
            raise InputError(f"{scheme} needs labels on {scheme.folds} sequences, not {len(chromosomes)}; use blocks:K")
        yield from (labelled[place % scheme.folds == fold] for fold in range(scheme.folds))
        return
    before = np.cumsum(labelled.length) - labelled.length
    cuts = np.linspace(0, labelled.length.sum(), scheme.folds + 1).astype(np.int64)
    positions = [
        np.clip((labelled.start + cut - before) // _BLOCK_UNIT * _BLOCK_UNIT, labelled.start, labelled.end)
        for cut in cuts
    ]
    for start, end in zip(positions, [*positions[1:-1], labelled.end]):
        yield Intervals(labelled.sequence, start, end)[start < end]


def row_folds(
    scheme: Scheme, examples: Examples, seed: int, gap: int = 0, lengths: np.ndarray | None = None
) -> Iterator[RowFold]:
    """Every row is tested once, and no copy of a tested sequence is trained on."""
    if not scheme.is_genomic:
        _, first, group = np.unique(examples.group, return_index=True, return_inverse=True)
        tests = (
            np.arange(len(first))[:, None]
            if scheme.name == "jackknife"
            else _k_tests(examples.hot[first], scheme, seed)
        )
        for test in tests:
            tested = np.isin(group, test)
            yield RowFold(np.flatnonzero(~tested), np.flatnonzero(tested))
        return

    rows = examples.intervals
    if rows is None or lengths is None:
        raise UsageError(f"--scheme {scheme} needs --hot and --cold as BED, with --genome; use kfold:K for sequences")
    sequences = np.unique(rows.sequence)
    spans = Intervals.of(sequences, 0, lengths[sequences])
    if scheme.name == "blocks":
        merged = rows.merged()
        first = np.searchsorted(merged.sequence, sequences)
        spans = Intervals(sequences, merged.start[first], np.maximum.reduceat(merged.end, first))
    for region in _test_regions(scheme, spans):
        tested = Intervals(rows.sequence, rows.start, rows.start + 1).overlap(region) > 0
        if tested.any():
            off_limits = Intervals.concatenate([region, rows[tested]]).widened(gap, gap, lengths).merged()
            clear = (rows.overlap(off_limits) == 0) & ~np.isin(examples.group, examples.group[tested])
            yield RowFold(np.flatnonzero(clear), np.flatnonzero(tested), off_limits)


def _k_tests(hot: np.ndarray, scheme: Scheme, seed: int) -> list[np.ndarray]:
    if (fewest := min(hot.sum(), (~hot).sum())) < scheme.folds:
        raise InputError(
            f"{scheme} needs {scheme.folds} distinct examples of each class, and one has {fewest}; lower K"
        )
    return [test for _, test in stratified_folds(hot, scheme.folds, seed)]
