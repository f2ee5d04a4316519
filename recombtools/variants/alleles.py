"""Score the alleles of a VCF, or every substitution in a region, and write them."""

from __future__ import annotations

import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile
from typing import Any, NamedTuple

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.formats import dna, table
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.names import match_names
from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike, Readable
from recombtools.formats.vcf import VariantFile, open_variants
from recombtools.models.model import Model
from recombtools.parallel import ordered_map
from recombtools.progress import progress
from recombtools.variants.edits import Edit
from recombtools.variants.effects import TITLES, VARIANT_FLANK, score_edits

LONGEST_ALLELE = LONGEST_SATURATED = 100_000
_SITES_AT_ONCE = 512
_HEADER = table.line(["chrom", "pos", "id", "ref", "alt", "start", "end", *TITLES, "status"])
_INFO_TAGS = [f"DSB_{title.upper()}" for title in TITLES]
_INFO_HEADER = [
    f'##INFO=<ID={tag},Number=A,Type=Float,Description="Predicted hotspot {title.replace("_", " ")}">'
    for tag, title in zip(_INFO_TAGS, TITLES)
]


class Site(NamedTuple):
    chrom: str
    pos: int
    id: str
    ref: str
    alleles: list[tuple[str, Edit | str]]
    """Each ALT with its edit, or with the reason that it has none."""
    record: Any = None


def score_vcf(
    path: Readable,
    genome: Genome,
    model: Model,
    tsv: PathLike,
    vcf: PathLike | None = None,
    flank: int = VARIANT_FLANK,
    mark_wrong_ref: bool = False,
    threads: int = 1,
) -> Counter[str]:
    """Returns how many alleles have each status."""
    with open_variants(path, _INFO_HEADER) as variants:
        sites = progress(_vcf_sites(variants, genome, mark_wrong_ref), variants.count, "variants")
        return _write(sites, genome, model, flank, threads, tsv, vcf, variants.header)


def saturate(
    region: Intervals, genome: Genome, model: Model, tsv: PathLike, flank: int = VARIANT_FLANK, threads: int = 1
) -> Counter[str]:
    """Each of the three substitutions at every known base of one region."""
    sequence, start, end = int(region.sequence[0]), int(region.start[0]), int(region.end[0])
    if end - start > LONGEST_SATURATED:
        raise UsageError(
            f"--saturate takes at most {LONGEST_SATURATED:,} bp, not {end - start:,}; choose a smaller region"
        )

    def site(position: int, base: str) -> Site:
        edits = [(alt, Edit(sequence, position, position + 1, dna.to_codes(alt))) for alt in "ACGT" if alt != base]
        return Site(genome.names[sequence], position + 1, ".", base, list(edits))

    bases = enumerate(dna.to_letters(genome.fetch(sequence, start, end)), start)
    sites = (site(position, base) for position, base in bases if base != "N")
    return _write(progress(sites, end - start, "bases"), genome, model, flank, threads, tsv)


def _vcf_sites(variants: VariantFile, genome: Genome, mark_wrong_ref: bool) -> Iterator[Site]:
    sequence_of = dict(zip(variants.chromosomes, match_names(variants.chromosomes, genome, variants.source).tolist()))
    for record in variants.records():
        sequence, start, ref = sequence_of[record.chrom], record.pos - 1, record.ref
        inside = start >= 0 and start + len(ref) <= genome.lengths[sequence]
        found = dna.to_letters(genome.fetch(sequence, start, start + len(ref))) if inside else "nothing there"
        alts = record.alts or ["."]
        # Callers write N as the REF of a symbolic allele, whatever the base.
        if ref.upper() == found or (ref == "N" and inside and not any(map(_is_bases, alts))):
            alleles = [(alt, _edit(sequence, start, found, alt.upper())) for alt in alts]
        elif mark_wrong_ref:
            alleles = [(alt, "wrong_ref") for alt in alts]
        else:
            name = f"{record.chrom}:{record.pos}" + (f" ({record.id})" if record.id else "")
            raise InputError(
                f"{variants.source}, record {name}: REF is {ref[:30]}, but the genome has {found[:30]}; "
                "check the assembly, or use --mark-wrong-ref to go on"
            )
        yield Site(record.chrom, record.pos, record.id or ".", ref, alleles, record)


def _is_bases(allele: str) -> bool:
    return bool(allele) and not allele.upper().strip("ACGTN")


def _shared_length(ref: str, alt: str) -> int:
    return sum(takewhile(bool, map(operator.eq, ref, alt)))


def _edit(sequence: int, start: int, ref: str, alt: str) -> Edit | str:
    if not _is_bases(alt):
        return "symbolic"
    if max(len(ref), len(alt)) > LONGEST_ALLELE:
        return "too_long"
    if ref != alt:  # Padding, as on a multi-allelic line, must not move the window.
        tail = _shared_length(ref[::-1], alt[::-1])
        ref, alt = ref[: len(ref) - tail], alt[: len(alt) - tail]
        head = _shared_length(ref, alt)
        start, ref, alt = start + head, ref[head:], alt[head:]
    return Edit(sequence, start, start + len(ref), dna.to_codes(alt))


def _write(
    sites: Iterable[Site],
    genome: Genome,
    model: Model,
    flank: int,
    threads: int,
    tsv: PathLike,
    vcf: PathLike | None = None,
    vcf_header: str = "",
) -> Counter[str]:
    def score(batch: list[Site]) -> tuple[list[Site], np.ndarray, np.ndarray]:
        edits = [edit for site in batch for _, edit in site.alleles]
        rows = [row for row, edit in enumerate(edits) if isinstance(edit, Edit)]
        effects = score_edits(genome, model, [edit for edit in edits if isinstance(edit, Edit)], flank)
        windows, values = np.full((len(edits), 2), "NA", object), np.full((len(edits), len(TITLES)), np.nan)
        windows[rows], values[rows] = (
            np.column_stack([effects.window.start, effects.window.end]).astype(str),
            effects.values(),
        )
        return batch, windows, values

    remaining, statuses = iter(sites), Counter[str]()
    with Outputs() as outputs:
        handle = outputs.open(tsv)
        handle.write(_HEADER)
        if annotated := outputs.open(vcf) if vcf else None:
            annotated.write(vcf_header.encode())
        for batch, windows, values in ordered_map(
            score, iter(lambda: list(islice(remaining, _SITES_AT_ONCE)), []), threads
        ):
            rows = [
                (site.chrom, str(site.pos), site.id, site.ref, *allele) for site in batch for allele in site.alleles
            ]
            *texts, edits = zip(*rows)
            unscored = np.isnan(values[:, 2])
            status = [
                edit if isinstance(edit, str) else ("ok", "unscored")[int(na)] for edit, na in zip(edits, unscored)
            ]
            statuses.update(status)
            columns = [table.as_text(np.array(text, object)) for text in texts]
            handle.write(table.rows([*columns, *windows.T, values, np.array(status, object)]))
            if annotated:
                annotated.writelines(_annotated(batch, values))
    return statuses


def _annotated(batch: list[Site], values: np.ndarray) -> Iterator[bytes]:
    first = 0
    for site in batch:
        own, first = values[first : first + len(site.alleles)], first + len(site.alleles)
        # As text, since pysam rewrites a record's END when any tag is set.
        fields = str(site.record).rstrip("\n").split("\t")
        info = [entry for entry in fields[7].split(";") if entry.partition("=")[0] not in (".", *_INFO_TAGS)]
        for tag, column in zip(_INFO_TAGS, own.T.tolist() if site.record.alts else ()):
            info.append(f"{tag}={','.join(map(str, column)).replace('nan', '.')}")
        yield table.line([*fields[:7], ";".join(info) or ".", *fields[8:]])
