import shutil
import subprocess
from pathlib import Path

import numpy as np
import pybigtools
import pysam
import pytest
from helpers import fasta, fields, revcomp, tsv
from hypothesis import given, settings
from hypothesis import strategies as st

import recombtools as rt

SCANNING = ["rf-dymhc", "pstnp-svm", "yeast"]


@pytest.fixture(scope="module")
def assembly(chr1):
    gapped = chr1[60_000:66_000] + "N" * 1500 + chr1[66_000:69_017]
    return rt.Genome.from_records(
        {"b": chr1[30_000:52_345], "tiny": "ACGT", "none": "", "a": gapped, "c": chr1[90_000:91_200]}
    )


@pytest.mark.parametrize("name", SCANNING)
def test_bytes_do_not_depend_on_threads_or_chunks(tmp_path, assembly, name):
    model = rt.load_model(name)
    options = rt.Options() if name == "yeast" else rt.Options(window=400, step=70, min_ri=2)

    def written(threads, chunk_rows):
        paths = {kind: tmp_path / kind for kind in ("bed", "tsv", "spots_tsv", "bedgraph", "bigwig")}
        rt.write_scan(
            rt.scan(assembly, model, options, None, threads, chunk_rows), assembly, model, rt.ScanFiles(**paths)
        )
        return [path.read_bytes() for path in paths.values()]

    expected = written(1, None)
    assert expected[0].count(b"\n") > 3

    @settings(max_examples=5)
    @given(st.integers(1, 3), st.integers(7, 300))
    def check(threads, chunk_rows):
        assert written(threads, chunk_rows) == expected

    check()


@pytest.mark.parametrize("name", SCANNING)
def test_a_limited_scan_equals_the_full_one(run, name):
    Path("part.bed").write_text("I\t50010\t53020\nchr1\t229000\t230218\n")
    run(f"scan-genome @chrI.fa.gz --model {name} --bedgraph all.bg")
    run(f"scan-genome @chrI.fa.gz --model {name} --bedgraph part.bg --regions part.bed")
    touching = [
        row
        for row in fields(Path("all.bg").read_text())
        if (int(row[2]) > 50010 and int(row[1]) < 53020) or int(row[2]) > 229000
    ]
    assert fields(Path("part.bg").read_text()) == touching != []


def test_a_sliding_window_owns_the_step_at_its_centre(run, dna):
    bases = dna(1234)
    fasta({"a": bases, "short": dna(499), "gap": "N" * 900}, "in.fa")
    result = run("scan-genome in.fa --model rf-dymhc --window 500 --step 100 --strand plus --bedgraph p.bg --tsv p.tsv")
    assert "2 sequence(s) were not scored" in result.stderr
    track = fields(Path("p.bg").read_text())
    assert [row[:3] for row in track] == [["a", str(start + 200), str(start + 300)] for start in range(0, 800, 100)]
    assert {row["probability"] for row in tsv("p.tsv") if row["chrom"] == "gap"} == {"NA"}
    windows = rt.Genome.from_records({str(start): bases[start : start + 500] for start in range(0, 800, 100)})
    assert [float(row[3]) for row in track] == rt.predict(windows, rt.load_model("rf-dymhc")).probability.tolist()


def test_the_default_scan_averages_both_strands(chr1):
    model, genome = rt.load_model("rf-dymhc"), rt.Genome.from_records({"+": chr1[:5000], "-": revcomp(chr1[:5000])})
    both, plus = (
        next(rt.scan(genome, model, rt.Options(strand=strand))).scores.probability for strand in (None, "plus")
    )
    np.testing.assert_allclose(both, (plus + plus[::-1]) / 2)


def test_spots_are_the_runs_of_labelled_bins(run):
    spots = fields(run("scan-genome @chrI.fa.gz --model yeast --tsv bins.tsv --spots-tsv spots.tsv").stdout)
    bins = tsv("bins.tsv")
    painted = {start: row[3].split("_")[0] for row in spots for start in range(int(row[1]), int(row[2]), 50)}
    assert painted == {int(row["start"]): row["label"] for row in bins if row["label"] != "neither"}
    assert {row[8] for row in spots} == {"255,0,0", "0,0,255"}
    hot = [row for row in tsv("spots.tsv") if row["label"] == "hot"]
    assert [int(row["rank"]) for row in hot] == list(range(1, len(hot) + 1))
    assert [float(row["strength"]) for row in hot] == sorted((float(row["strength"]) for row in hot), reverse=True)
    inside = bins[int(hot[0]["start"]) // 50 : int(hot[0]["end"]) // 50]
    assert float(hot[0]["strength"]) == pytest.approx(sum(float(row["strength"]) for row in inside))
    assert (
        hot[0]["probability"]
        == bins[int(hot[0]["summit"]) // 50]["probability"]
        == max(row["probability"] for row in inside)
    )


@pytest.mark.parametrize(
    "records", [{"z": "ACGGT" * 300 + "N" * 700 + "GATTC" * 300, "e": "", "a": "GGCAT" * 200}, {"gap": "N" * 999}]
)
def test_another_library_reads_the_bigwig_back(run, records):
    fasta(records, "in.fa")
    run("scan-genome in.fa --model rf-dymhc --bigwig track.dat --bedgraph p.bg")
    with open("track.dat", "rb") as handle:
        track = pybigtools.open(handle)
        assert track.chroms() == {name: len(bases) for name, bases in records.items()}
        read = [
            [name, str(start), str(end), str(round(value, 5))]
            for name in records
            if records[name]
            for start, end, value in track.records(name)
        ]
    assert read == fields(Path("p.bg").read_text())


def test_too_many_contigs_for_bigwig_points_to_bedgraph(run):
    fasta(["ACGT"] * 30_001, "in.fa")
    assert "bedGraph" in run("scan-genome in.fa --model rf-dymhc --bigwig x.bw", code=1).stderr
    assert [path.name for path in Path().iterdir()] == ["in.fa"]


@pytest.mark.parametrize("track_line", ["", "--track-line"])
def test_bgzip_output_is_indexed(run, track_line):
    plain = run("scan-genome @chrI.fa.gz --model yeast").stdout.splitlines()
    run(f"scan-genome @chrI.fa.gz --model yeast -o s.gz --bgzip {track_line}")
    with pysam.TabixFile("s.gz") as indexed:
        assert list(indexed.fetch("chrI")) == plain
        assert list(indexed.fetch("chrI", int(plain[3].split()[1]), int(plain[3].split()[1]) + 1)) == [plain[3]]


@pytest.mark.skipif(not shutil.which("bedtools"), reason="bedtools is not installed")
def test_bedtools_reads_the_spots_as_sorted(run):
    run("scan-genome @chrI.fa.gz --model yeast -o s.bed")
    assert subprocess.check_output(["bedtools", "sort", "-i", "s.bed"]) == Path("s.bed").read_bytes()


@pytest.mark.parametrize("name", SCANNING)
def test_mitochondrial_dna_has_no_hotspot_under_any_name(yeast_data, name):
    whole = rt.read_genome(yeast_data / "sacCer3.fa.gz")
    genome = rt.Genome("mitochondrion", ["contig_7", whole.fetch(16, 0, whole.lengths[16]).tobytes()])
    track = rt.Track.concatenate(list(rt.scan(genome, rt.load_model(name))))
    assert track.bins.length.sum() > 84_000
    assert rt.HOT not in track.scores.label


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--model rf-dymhc --step 0", "from 1 to"),
        ("--model pstnp-svm --window 100", "at least 131"),
        ("--model yeast --window 500", "rf-dymhc"),
        ("--model rf-dymhc --strength-bigwig x", "--model yeast"),
        ("--model yeast-orf", "--model yeast"),
        ("--model yeats", "shipped model"),
        ("--model yeast --bgzip", "-o"),
        ("", "--model"),
    ],
)
def test_options_that_do_not_apply_are_usage_errors(run, options, message):
    assert message in run(f"scan-genome @chrI.fa.gz {options}", code=2).stderr
