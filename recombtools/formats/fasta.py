"""Read FASTA or GenBank into a genome store."""

import re
import warnings
from collections.abc import Iterator

from recombtools.errors import InputError
from recombtools.formats import dna
from recombtools.formats.genome import Genome
from recombtools.formats.names import read_aliases
from recombtools.formats.source import Readable, Source, open_source

SEQUENCE_KINDS = ("FASTA", "GenBank")
_BLOCK_BYTES = 1 << 20
_LINE_END = re.compile(rb"[\r\n]|\Z")


def read_sequences(path: Readable) -> Genome:
    """Records whose names may repeat, as in a training set."""
    with open_source(path) as source:
        source.require("DNA as FASTA or GenBank", *SEQUENCE_KINDS)
        return Genome(source.name, _encoded(source, _fasta(source) if source.kind == "FASTA" else _genbank(source)))


def read_genome(path: Readable, aliases: Readable | None = None) -> Genome:
    """Records whose names serve as coordinates, with an optional table of other names for them."""
    genome = read_sequences(path)
    genome.require_unique_names()
    if aliases is not None:
        genome.aliases = read_aliases(aliases)
    return genome


def _encoded(source: Source, pieces: Iterator[str | bytes]) -> Iterator[str | bytes]:
    title, records = "", 0
    for piece in pieces:
        if isinstance(piece, str):
            title, records = piece.strip(), records + 1
            if not title:
                raise InputError(f"{source.name}, record {records}: the name after '>' is missing; add one")
            yield title
        elif records:
            try:
                yield dna.encode(piece)
            except ValueError as error:
                raise InputError(f"{source.name}, record {title.split()[0]!r}: {error}") from None


def _fasta(source: Source) -> Iterator[str | bytes]:
    """Titles and letters, by blocks: Biopython's parser would hold a whole chromosome."""
    while block := source.stream.read(_BLOCK_BYTES):
        if block.rfind(b">") > block.rfind(b"\n"):
            block += source.stream.readline()
        position = 0
        while (mark := block.find(b">", position)) >= 0:
            yield block[position:mark]
            line_end = _LINE_END.search(block, mark)
            assert line_end
            position = line_end.start()
            yield block[mark + 1 : position].decode(errors="replace")
        yield block[position:]


def _genbank(source: Source) -> Iterator[str | bytes]:
    from Bio import BiopythonParserWarning, SeqIO

    with warnings.catch_warnings():
        # Plasmid editors bend the format harmlessly, but lost bases must not pass.
        warnings.simplefilter("ignore", BiopythonParserWarning)
        warnings.filterwarnings("error", "Premature end|Expected sequence length", BiopythonParserWarning)
        try:
            for record in SeqIO.parse(source.text(), "genbank"):
                yield f"{record.id if record.id.strip('.') else record.name} {record.description}"
                yield bytes(record.seq)
        except InputError:
            raise
        except Exception as error:  # Biopython signals a bad record in many ways.
            cause = " ".join(str(error).split())
            raise InputError(f"{source.name}: not a whole GenBank record ({cause}); export it as FASTA") from None
