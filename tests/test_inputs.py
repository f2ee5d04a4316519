"""Files as users bring them."""

import bz2
import contextlib
import gzip
import io
from pathlib import Path

import numpy as np
import pysam
import pytest
from Bio import SeqIO
from Bio.Seq import Seq
from Bio.SeqRecord import SeqRecord
from helpers import fasta, fields, tsv
from hypothesis import given, settings
from hypothesis import strategies as st

import recombtools as rt
from recombtools.formats import fasta as fasta_module
from recombtools.formats.dna import to_letters
from recombtools.formats.feature_table import read_feature_table
from recombtools.formats.names import match_names

CLEAN = b">one first > record\nACGTACGTTG\nGGCCTTAA\n>two\nTTGACA\n"
BED = "chrI\t100\t700\tx\t0\t+\nchrI\t50\t900\ty\t0\t-\n"


def content(genome):
    return [(name, to_letters(codes)) for name, codes in zip(genome.names, genome.gather(genome.records()))]


def genbank(bases):
    SeqIO.write(
        SeqRecord(Seq(bases), "pX", "pX", "", annotations={"molecule_type": "DNA"}), text := io.StringIO(), "genbank"
    )
    return text.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        gzip.compress(CLEAN),
        gzip.compress(CLEAN[:20]) + gzip.compress(CLEAN[20:]),
        bz2.compress(CLEAN),
        CLEAN.replace(b"\n", b"\r\n"),
        CLEAN.replace(b"\n", b"\r"),
        b"\xef\xbb\xbf" + CLEAN,
        b"\n" + CLEAN.replace(b"\n", b" \n\n"),
        CLEAN.rstrip(),
        CLEAN.replace(b"ACGT", b"acgu"),
        CLEAN.replace(b"first", b"caf\xe9"),
    ],
)
@pytest.mark.parametrize("block", [5, 1 << 20])
def test_fasta_in_any_ordinary_form(tmp_path, monkeypatch, saved, block):
    monkeypatch.setattr(fasta_module, "_BLOCK_BYTES", block)
    (path := tmp_path / "genome.gz").write_bytes(saved)
    assert content(rt.read_genome(path)) == [("one", "ACGTACGTTGGGCCTTAA"), ("two", "TTGACA")]


def test_bgzip_and_a_stale_index(tmp_path):
    with pysam.BGZFile(str(path := tmp_path / "genome.dat"), "wb") as handle:
        handle.write(CLEAN)
    (tmp_path / "genome.dat.fai").write_text("one\t4\t5\t4\t5\n")
    assert content(rt.read_genome(path))[0] == ("one", "ACGTACGTTGGGCCTTAA")
    assert len(list(tmp_path.iterdir())) == 2


def test_genbank_reads_as_fasta_does(tmp_path, dna):
    (path := tmp_path / "construct").write_text(genbank(bases := dna(333)))
    assert content(rt.read_genome(path)) == [("pX", bases)]


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        (b">p\nMKVLAAGIFE*\n", "protein"),
        (b"@read\nACGT\n+\nIIII\n", "FASTQ"),
        (b"<!DOCTYPE html><html>", "HTML"),
        (gzip.compress(CLEAN * 50)[:-12], "cut off"),
        (b"", "empty"),
        (CLEAN.decode().encode("utf-16"), "UTF-16"),
        (b">a\nAC-GT\n", "gap"),
        (b">a\nACGT\n>a\nACGT\n", "named 'a'"),
        (b">\nACGT\n", "name"),
        (genbank("ACGT" * 100)[:-200].encode(), "GenBank"),
    ],
)
def test_bad_sequence_files_say_what_they_are(run, saved, cause):
    Path("in.fa").write_bytes(saved)
    message = run("scan-genome in.fa --model rf-dymhc -o out.bed", code=1).stderr
    assert cause in message and "in.fa" in message and message.count("\n") == 1
    assert not Path("out.bed").exists()


@pytest.mark.parametrize(
    "saved",
    [
        'browser position chrI:1-9\ntrack name="a b"\n# note\n' + BED,
        "chrom\tstart\tend\tname\tscore\tstrand\n" + BED,
        BED.replace("\t", "  "),
        BED.replace("chrI\t", "chrI "),
        "\ufeff" + BED.replace("\n", "\t\t\r\n") + "\t\t\t\r\n",
        "".join("\t".join(f'"{field}"' for field in row) + "\n" for row in fields(BED)),
        BED.replace("chrI", "I"),
        BED.replace("chrI", "Chr01"),
        BED.replace("\n", "\t1\t2\t0\t1\t5,\t0,\n"),
        "##gff-version 3\nchrI\t.\tgene\t101\t700\t.\t+\t.\tID=x\nchrI\t.\tCDS\t1\t9\t.\t+\t0\tID=c\n"
        "chrI\tmy source\tgene\t51\t900\t.\t-\t.\tID=g; Name=y\n##FASTA\n>chrI\nACGT\n",
    ],
)
def test_intervals_in_any_ordinary_form(run, saved):
    Path("clean.bed").write_text(BED)
    Path("saved.dat").write_text(saved)
    clean, found = (
        run(f"predict-bed {name} --genome @chrI.fa.gz --model rf-dymhc").stdout for name in ("clean.bed", "saved.dat")
    )
    assert found == clean and [row[3] for row in fields(clean)] == ["x", "y"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("chrI\t1.86e+03\t2000", "line 3: start is '1.86e+03'"),
        ("chrI\t100\t2,000", "line 3: end is '2,000'"),
        ("chrI\t-5\t100", "line 3: start is '-5'"),
        ("chrI\t100\t100", "line 3: start 100 is not below end 100"),
        ("chrI\t100\t230219", "line 3: end 230219 is past the end of chrI"),
        ("chrI,100,200", "line 3: columns are separated by commas"),
        ("chrI\t1\t90\tz\t0\t-1", "line 3: strand"),
        ("chrII\t1\t2", "names here: chrI, chrII; names there: chrI"),
    ],
)
def test_bad_intervals_name_the_line_and_field(run, line, message):
    Path("in.bed").write_text(f"{BED}{line}\n")
    assert message in run("predict-bed in.bed --genome @chrI.fa.gz --model rf-dymhc", code=1).stderr


@pytest.mark.parametrize(
    ("titles", "names", "expected"),
    [
        (["chrIV", "chrX", "chrM"], ["10", "chr4", "MT"], [1, 0, 2]),
        (["4", "10"], ["chrX", "chrIV"], [1, 0]),
        (["chr10", "chrX"], ["X", "10"], [1, 0]),
        (["NC_1.1 yeast chromosome IV, complete", "NC_2.1 [chromosome=V]"], ["chrV", "chr4"], [1, 0]),
        (["chr10", "chr11"], ["chrX"], None),
        (["chr1", "1"], ["Chr1"], None),
    ],
)
def test_chromosome_names_match_only_where_unambiguous(titles, names, expected):
    with pytest.raises(rt.InputError, match="--aliases") if expected is None else contextlib.nullcontext():
        assert match_names(names, rt.Genome("genome", titles), "map").tolist() == expected


def test_an_alias_table_pairs_other_names(run):
    Path("in.bed").write_text(BED.replace("chrI", "first"))
    Path("aliases").write_text("# names\nchrI\tfirst\n")
    assert run("predict-bed in.bed --genome @chrI.fa.gz --aliases aliases --model rf-dymhc").stdout.startswith(
        "chrI\t100\t700"
    )


@pytest.mark.parametrize(
    ("rest", "column", "expected"),
    [
        (["", ""], None, None),
        (["a\t.", "b\t."], None, None),
        (["a\t5", "b\t5"], None, None),
        (["a\t5", "b\t2.5"], None, [5, 2.5]),
        (["a\t1000\t.\t7.5\t3\t2\t10", "b\t900\t.\t9\t-1\t-1\t-1"], None, [7.5, 9]),
        (["a\t8\t.\t10\t20\t0", "b\t9\t.\t30\t40\t0"], None, [8, 9]),
        (["a\t1\t4", "b\t2\t6"], 6, [4, 6]),
    ],
)
def test_a_maps_strength_column(tmp_path, rest, column, expected):
    (path := tmp_path / "map").write_text(f"c\t10\t20\t{rest[0]}\nc\t30\t40\t{rest[1]}\n")
    strength = rt.read_hotspot_map(path, rt.Genome.from_records({"c": "A" * 50}), column).strength
    assert (strength if strength is None else strength.tolist()) == expected


@pytest.mark.parametrize("model", ["rf-dymhc", "pstnp-svm", "yeast"])
def test_rows_that_cannot_be_scored_stay_and_names_stay_text(run, dna, model):
    fasta({"=cmd()": dna(600), "empty": "", "short": "ACGTAC", "gap": "N" * 600, "<b>": dna(600)}, "in.fa")
    result = run(f"predict-bed in.fa --model {model} --tsv out.tsv")
    assert [row[3] for row in fields(result.stdout)] == ["=cmd()", "empty", "short", "gap", "<b>"]
    assert {(row[4], row[8]) for row in fields(result.stdout)[1:4]} == {("0", "128,128,128")}
    assert [row["probability"] == "NA" for row in tsv("out.tsv")] == [False, True, True, True, False]
    assert tsv("out.tsv")[0]["name"] == "'=cmd()"
    assert "3 row(s) are NA" in result.stderr


GENOME = rt.Genome.from_records({"chrI": "ACGT" * 300})
READERS = {
    CLEAN: rt.read_genome,
    genbank("ACGT" * 30).encode(): rt.read_genome,
    BED.encode(): lambda path: rt.read_hotspot_map(path, GENOME),
    b"chrI\t.\tgene\t101\t700\t.\t+\t.\tID=x\n" * 2: lambda path: rt.read_intervals(path, GENOME),
    b"chrI\t0\t50\t0.5\n" * 2: lambda path: rt.read_track(path, GENOME),
    b"chrI\t0\t50\thot_1\t500\n": lambda path: rt.read_spots(path, GENOME),
    b"name\tnc_A\tnc_C\na\t0.5\t0.5\n": read_feature_table,
}


@settings(max_examples=600)
@given(st.sampled_from(list(READERS)), st.integers(0, 2**32))
def test_damaged_files_are_read_or_refused_in_one_line(tmp_path_factory, original, seed):
    random, damaged = np.random.default_rng(seed), bytearray(original)
    pieces = [
        b"",
        b"\t",
        b"\n",
        b'"',
        b" ",
        b">",
        b"9" * 25,
        b"\xc2\xb2",
        b"\xff",
        b"\0",
        b"-",
        b"#",
        b"\x1c",
        b"\xc2\xa0",
    ]
    for place in random.integers(len(damaged), size=random.integers(1, 4)):
        damaged[place : place + random.integers(5)] = pieces[random.integers(len(pieces))]
    (path := tmp_path_factory.getbasetemp() / "damaged").write_bytes(damaged)
    try:
        assert READERS[original](path) is not None
    except rt.InputError as error:
        assert str(path) in str(error) and "\n" not in str(error)


TABLE = "name\tnc_A\tnc_C\none\t0.25\t0.75\ntwo\t0.5\t0.5\n"


@pytest.mark.parametrize(
    "saved",
    [
        TABLE.replace("\t", ";"),
        TABLE.replace("\t", " , ").replace("\n", "\r\n"),
        "My features\n\n" + TABLE.replace("name\tnc_A", '"Name"\tNC_a') + "\t\t\n",
        "".join("\t".join([*row[1:], row[0]]) + "\n" for row in fields(TABLE)),
    ],
)
def test_a_features_table_in_any_ordinary_form(tmp_path, saved):
    (path := tmp_path / "table").write_text(saved)
    table = read_feature_table(path)
    assert (table.names.tolist(), table.columns) == (["one", "two"], ["nc_A", "nc_C"])
    assert table.values.tolist() == [[0.25, 0.75], [0.5, 0.5]]


def test_a_row_of_totals_is_not_taken_for_a_sequence(tmp_path):
    (path := tmp_path / "table").write_text(TABLE + "Total\t0.75\t1.25\n")
    with pytest.raises(rt.InputError, match=r"line 4: nc_C is 1\.25"):
        read_feature_table(path)
