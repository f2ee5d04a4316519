"""Score a construct in its place in a genome."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from recombtools.errors import InputError
from recombtools.features.channels import BIN
from recombtools.formats import dna, table
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike
from recombtools.models.model import Model
from recombtools.parallel import ordered_map
from recombtools.variants.edits import Edit, as_landscape
from recombtools.variants.effects import TITLES, Effects, phase_averaged, summary

NEIGHBOURHOOD = 2000
LONGEST_CONSTRUCT = 200_000
PARTS = ("construct", "left", "right")


@dataclass(frozen=True)
class Insertion:
    name: str
    orientation: str
    effects: Effects
    """A row for each of PARTS. The construct's `before` is its score alone, outside any genome."""


def score_insertions(
    genome: Genome,
    model: Model,
    constructs: Genome,
    sequence: int,
    position: int,
    flank: int = NEIGHBOURHOOD,
    threads: int = 1,
) -> Iterator[Insertion]:
    """Each construct, in both orientations, inserted after the first `position` bases of a sequence."""
    landscape = as_landscape(model)
    for record in np.flatnonzero((constructs.lengths == 0) | (constructs.lengths > LONGEST_CONSTRUCT))[:1]:
        raise InputError(
            f"{constructs.source}, record {constructs.names[record]!r}: a construct has 1 to {LONGEST_CONSTRUCT:,} bp, "
            f"not {constructs.lengths[record]:,}; for a longer one, scan the edited genome"
        )
    start, end = max(position - flank, 0), min(position + flank, int(genome.lengths[sequence]))
    windows = Intervals.of(sequence, [position, start, position], [position, position, end])
    left = position - start

    def score(task: tuple[int, str]) -> Insertion:
        record, orientation = task
        length = int(constructs.lengths[record])
        bases = constructs.fetch(record, 0, length)
        edit = Edit(sequence, position, position, bases if orientation == "+" else dna.reverse_complement(bases))
        [(reference, edited)] = phase_averaged(landscape, genome, [(edit, start, end)], range(BIN))
        [(alone, _)] = phase_averaged(landscape, constructs, [(Edit(record, 0, 0, bases[:0]), 0, length)], range(BIN))
        before = (alone, reference[:, :left], reference[:, left:])
        after = (edited[:, left : left + length], edited[:, :left], edited[:, left + length :])
        mask = [1, 1 if landscape.has_strength else np.nan]
        summaries = (np.array([summary(part, per_bin=BIN) for part in parts]) * mask for parts in (before, after))
        return Insertion(constructs.names[record], orientation, Effects(windows, *summaries))

    return ordered_map(score, [(record, side) for record in range(len(constructs)) for side in "+-"], threads)


def write_insertions(insertions: Iterator[Insertion], genome: Genome, path: PathLike) -> None:
    with Outputs() as outputs:
        handle = outputs.open(path)
        handle.write(table.line(["construct", "orientation", "part", "chrom", "start", "end", *TITLES]))
        for insertion in insertions:
            window = insertion.effects.window
            name = table.as_text(np.array([insertion.name], object))[0]
            place = [table.as_text(genome.names[window.sequence]), window.start, window.end]
            handle.write(
                table.rows([name, insertion.orientation, np.array(PARTS, object), *place, insertion.effects.values()])
            )
