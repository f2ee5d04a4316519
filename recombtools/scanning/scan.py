"""Score a genome window by window, a chunk at a time."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recombtools.formats.columns import Columns
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.models.model import Grid, Model, Options, Scores
from recombtools.parallel import ordered_map
from recombtools.progress import progress
from recombtools.scanning.predict import BATCH_BASES


@dataclass(frozen=True)
class Track(Columns):
    windows: Intervals
    bins: Intervals
    """The step at each window's centre. Bins never overlap."""
    scores: Scores


def scan(
    genome: Genome,
    model: Model,
    options: Options | None = None,
    regions: Intervals | None = None,
    threads: int = 1,
    chunk_rows: int | None = None,
) -> Iterator[Track]:
    """Chunks in the genome's order. Only bins that touch `regions` are scored, each as in a full scan."""
    options = options or Options()
    model.check(options)
    grid = model.grid(options)
    runs = _window_numbers(genome, grid, genome.records() if regions is None else regions)
    before, total = np.cumsum(runs.length) - runs.length, int(runs.length.sum())
    rows = chunk_rows or min(model.batch_rows, max(BATCH_BASES // min(grid.step, grid.window), 1))

    def score(first: int) -> Track:
        index = np.arange(first, min(first + rows, total))
        run = np.searchsorted(before, index, "right") - 1
        sequence, start = runs.sequence[run], (runs.start[run] + index - before[run]) * grid.step
        windows = Intervals(sequence, start, np.minimum(start + grid.window, genome.lengths[sequence]))
        centre = start + _margin(grid)
        bins = Intervals(sequence, centre, np.minimum(centre + grid.step, windows.end))
        return Track(windows, bins, model.score(genome, windows, options))

    chunks = range(0, total, rows)
    return iter(progress(ordered_map(score, chunks, threads), len(chunks), "scanning"))


def _margin(grid: Grid) -> int:
    return max(grid.window - grid.step, 0) // 2


def _window_numbers(genome: Genome, grid: Grid, regions: Intervals) -> Intervals:
    """Runs of the windows to score; window n of a sequence starts at n steps."""
    lengths = genome.lengths[regions.sequence]
    fitting = (lengths - (1 if grid.keeps_last else grid.window)) // grid.step + 1
    first = (regions.start - _margin(grid) - min(grid.step, grid.window)) // grid.step + 1
    last = -((_margin(grid) - regions.end) // grid.step)
    runs = Intervals(regions.sequence, np.maximum(first, 0), np.minimum(last, fitting))
    return runs[runs.length > 0].merged()
