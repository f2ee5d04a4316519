"""The part of a genome that a command is limited to."""

import re
from collections.abc import Sequence

from recombtools.errors import InputError, UsageError
from recombtools.formats.bed import read_intervals
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.names import match_names
from recombtools.formats.source import Readable


def select_regions(
    genome: Genome,
    regions: Readable | None = None,
    exclude_regions: Readable | None = None,
    chroms: Sequence[str] = (),
    exclude_chroms: Sequence[str] = (),
) -> Intervals:
    """Sorted, merged intervals that meet every limit given."""
    records = genome.records()
    selected = (records[match_names(chroms, genome, "--chroms")] if chroms else records).merged()
    if regions is not None:
        selected = selected.within(read_intervals(regions, genome))
    if exclude_regions is not None:
        selected = selected.without(read_intervals(exclude_regions, genome))
    if exclude_chroms:
        selected = selected.without(records[match_names(exclude_chroms, genome, "--exclude-chroms")])
    return selected


def parse_region(text: str, genome: Genome) -> Intervals:
    """`chrIII`, `chrIII:200` or `chrIII:200-300`: 1-based and inclusive, as genome browsers show it."""
    found = None if text in genome.names else re.fullmatch(r"(.+):(\d[\d,]{0,15})(?:-(\d[\d,]{0,15}))?", text.strip())
    sequence = match_names([found[1] if found else text], genome, f"region {text!r}")[0]
    length = genome.lengths[sequence]
    if not found:
        return Intervals.of(sequence, 0, length)
    first, last = (int(number.replace(",", "")) for number in (found[2], found[3] or found[2]))
    if not 1 <= first <= last:
        raise UsageError(f"region {text!r}: positions count from 1, and the start must not lie after the end")
    if last > length:
        raise InputError(f"region {text!r} is past the end of {genome.names[sequence]} ({length} bp)")
    return Intervals.of(sequence, first - 1, last)
