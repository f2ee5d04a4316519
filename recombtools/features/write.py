"""Write a table of features."""

import numpy as np

from recombtools.features.feature_set import Encoding, measure_batches
from recombtools.formats import table
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike


def write_features(encoding: Encoding, genome: Genome, intervals: Intervals, path: PathLike, threads: int = 1) -> int:
    """Returns the number of rows that are NA."""
    unusable = 0
    with Outputs() as outputs:
        handle = outputs.open(path)
        handle.write(table.line(["name", *encoding.columns]))
        for rows, measured in measure_batches(encoding.features, genome, intervals, threads):
            names = "." if intervals.name is None else table.as_text(intervals.name[rows])
            handle.write(table.rows([names, encoding.encode(measured)]))
            unusable += int(np.isnan(measured[:, 0]).sum())
    return unusable
