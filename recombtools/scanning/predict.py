"""Score intervals in any order, a batch at a time."""

import numpy as np

from recombtools.errors import UsageError
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals, batches
from recombtools.models.model import Model, Options, Scores
from recombtools.parallel import ordered_map
from recombtools.progress import progress

BATCH_BASES = 1 << 21


def predict(
    genome: Genome, model: Model, intervals: Intervals | None = None, options: Options | None = None, threads: int = 1
) -> Scores:
    """A row for each interval, by default for each record."""
    options = options or Options()
    model.check(options)
    model.check_intervals(intervals)
    intervals = genome.records() if intervals is None else intervals
    if not len(intervals):
        return Scores(np.empty(0), np.empty(0, np.int8), np.empty(0) if model.has_strength else None)

    # In the genome's order, neighbours share their bases and their flanks.
    order = intervals.order()
    rows = intervals[order]
    spans = rows.widened(model.flank, model.flank, genome.lengths)
    shared = np.r_[0, np.maximum(spans.end[:-1] - spans.start[1:], 0) * (np.diff(spans.sequence) == 0)]
    parts = list(batches(np.maximum(spans.length - shared, 0), BATCH_BASES, model.batch_rows))
    scored = ordered_map(lambda part: model.score(genome, rows[part], options), parts, threads)
    return Scores.concatenate(list(progress(scored, len(parts), "scoring")))[np.argsort(order)]


def widen(intervals: Intervals, genome: Genome, upstream: int = 0, flank: int = 0) -> Intervals:
    """Add `flank` on both sides, and `upstream` before each interval's 5' end."""
    if upstream and not intervals.strands.all():
        raise UsageError("--upstream needs a strand (+ or -) on every interval; use --flank for intervals without one")
    strands = intervals.strands
    return intervals.widened(flank + upstream * (strands > 0), flank + upstream * (strands < 0), genome.lengths)
