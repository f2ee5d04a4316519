"""An input that is either sequences or intervals of a genome."""

from dataclasses import dataclass

from recombtools.errors import UsageError
from recombtools.formats.bed import read_intervals
from recombtools.formats.fasta import SEQUENCE_KINDS, read_sequences
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.source import PLAIN_TEXT, Readable, open_source


@dataclass(frozen=True)
class Stretches:
    source: str
    genome: Genome
    intervals: Intervals
    are_records: bool


def read_stretches(path: Readable, genome: Genome | None = None, feature_type: str = "gene") -> Stretches:
    """FASTA or GenBank records whole, or the rows of BED or GFF3 in `genome`."""
    with open_source(path) as source:
        if source.kind in SEQUENCE_KINDS:
            records = read_sequences(source)
            return Stretches(source.name, records, records.records(), are_records=True)
        source.require(
            "DNA as FASTA or GenBank, or intervals as BED or GFF3", PLAIN_TEXT, *["empty"] * (genome is not None)
        )
        if genome is None:
            raise UsageError(f"{source.name} is not FASTA, which starts with '>'; if it is BED or GFF3, add --genome")
        return Stretches(source.name, genome, read_intervals(source, genome, feature_type), are_records=False)
