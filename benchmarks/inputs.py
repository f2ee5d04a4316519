"""Inputs for timing, cut from the public genomes with a fixed seed and kept in .work/benchmarks."""

from functools import wraps

from common import CHR20, SACCER3, WORK  # isort: skip

import numpy as np

import recombtools as rt
from recombtools.formats.dna import to_letters


def kept(lines):
    @wraps(lines)
    def path():
        if not (target := WORK / f"{lines.__name__}.txt").exists():
            with (partial := target.with_suffix(".part")).open("w") as handle:
                handle.writelines(lines())
            partial.rename(target)
        return target

    return path


def human_letters():
    genome = rt.read_genome(CHR20)
    return to_letters(genome.fetch(0, 0, genome.lengths[0]))


def pieces(count, length):
    letters = human_letters().replace("N", "")
    return (f">contig_{n}\n{letters[n * length : (n + 1) * length]}\n" for n in range(count))


@kept
def one_record():
    return pieces(1, 3000)


@kept
def short_contigs():
    return pieces(100_000, 550)


@kept
def kilobase_records():
    return pieces(50_000, 1000)


@kept
def tenfold_chr20():
    letters = human_letters()
    return [">repeated\n", *[letters + "\n"] * 10]


@kept
def million_rows():
    genome, random = rt.read_genome(SACCER3), np.random.default_rng(1)
    sequence = random.integers(16, size=1_000_000)
    start = random.integers(genome.lengths[sequence] - 1000)
    rows = zip(
        genome.names[sequence],
        start,
        start + random.integers(200, 1000, len(start)),
        random.choice(["+", "-"], len(start)),
    )
    return (f"{name}\t{start}\t{end}\trow{n}\t0\t{strand}\n" for n, (name, start, end, strand) in enumerate(rows))


@kept
def strain():
    """60,000 random variants, of which one in ten is an indel of up to 10 bp."""
    genome, random = rt.read_genome(SACCER3), np.random.default_rng(1)
    yield "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    places = genome.records()[:16].cut(12)
    places = places[places.length == 12]
    places = places[np.sort(random.choice(len(places), 60_000, replace=False))]
    for name, start, codes in zip(genome.names[places.sequence], places.start, genome.gather(places)):
        letters, kind, size = to_letters(codes), random.random(), random.integers(2, 12)
        substitution = letters[0], "ACGT"[(codes[0] + random.integers(1, 4)) % 4]
        ref, alt = (
            (letters[:size], letters[0])
            if kind < 0.05
            else (letters[0], letters[:size])
            if kind < 0.1
            else substitution
        )
        yield f"{name}\t{start + 1}\t.\t{ref}\t{alt}\t.\t.\t.\n"
