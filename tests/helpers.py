import csv
import io
from pathlib import Path


def fasta(records, path=None):
    pairs = records.items() if isinstance(records, dict) else ((f"s{n}", bases) for n, bases in enumerate(records))
    text = "".join(f">{name}\n{bases}\n" for name, bases in pairs)
    if path:
        Path(path).write_text(text)
    return text


def revcomp(bases):
    return bases.translate(str.maketrans("ACGT", "TGCA"))[::-1]


def tsv(text_or_path):
    text = text_or_path if "\n" in str(text_or_path) else Path(text_or_path).read_text()
    return list(csv.DictReader(io.StringIO(text), delimiter="\t", quoting=csv.QUOTE_NONE))


def fields(text):
    return [line.split("\t") for line in text.splitlines()]


def vcf(rows, path="in.vcf"):
    header = "##fileformat=VCFv4.2\n#CHROM\tPOS\tID\tREF\tALT\tQUAL\tFILTER\tINFO\n"
    Path(path).write_text(header + "".join(f"{c}\t{pos}\t.\t{ref}\t{alt}\t.\t.\t.\n" for c, pos, ref, alt in rows))
    return path
