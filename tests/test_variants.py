import gzip
from pathlib import Path

import numpy as np
import pysam
import pytest
from helpers import fasta, revcomp, tsv, vcf
from hypothesis import given, settings
from hypothesis import strategies as st

import recombtools as rt
from recombtools.formats.dna import to_codes

SCORE = "score-variants --genome @chrI.fa.gz --model yeast"


@settings(max_examples=30)
@given(
    st.integers(0, 200_000),
    st.sampled_from([60, 777, 12_013]),
    st.floats(0, 0.999),
    st.sampled_from("ACGT"),
    st.integers(0, 200),
)
def test_a_substitution_equals_scanning_the_edited_genome(yeast, chr1, start, length, where, base, gap):
    bases = (chr1[start : start + 400] + "N" * gap + chr1[start + 400 :])[:length]
    position = int(where * length)
    effects = rt.score_edits(
        rt.Genome.from_records({"a": bases}), yeast, [rt.Edit(0, position, position + 1, to_codes(base))]
    )
    for found, sequence in ((effects.before, bases), (effects.after, bases[:position] + base + bases[position + 1 :])):
        track = rt.Track.concatenate(list(rt.scan(rt.Genome.from_records({"a": sequence}), yeast)))
        inside = track.scores[track.bins.overlap(effects.window) > 0]
        np.testing.assert_allclose(found[0], [np.nanmax(inside.probability), np.nansum(inside.strength)], atol=2e-5)


@pytest.mark.parametrize("inserted", [1, 7, 25, 33])
def test_a_shift_of_the_grid_is_no_effect(yeast, chr1, inserted):
    """Unknown bases at the start of a contig change nothing but the phase of all that follows."""
    genome = rt.Genome.from_records({"a": "N" * 100 + chr1[70_000:76_000]})
    effects = rt.score_edits(genome, yeast, [rt.Edit(0, 50, 50, to_codes("N" * inserted))], flank=4000)
    assert effects.before[0, 0] > 0.5
    np.testing.assert_allclose(effects.after, effects.before, rtol=1e-3)


def test_deleting_a_hotspot_removes_its_breaks(run, chr1):
    run("scan-genome @chrI.fa.gz --model yeast --spots-tsv spots.tsv")
    start, end = (int(tsv("spots.tsv")[0][side]) for side in ("start", "end"))
    [row] = tsv(run(SCORE, vcf([("chrI", start, chr1[start - 1 : end], chr1[start - 1])])).stdout)
    assert float(row["strength_after"]) < 0.6 * float(row["strength_before"])


def test_every_allele_gets_a_row_in_any_format(run, chr1):
    ref = chr1[70_999:71_002]
    other = "A" if ref[0] != "A" else "C"
    vcf(
        [
            ("I", 71_000, ref, f"{other}{ref[1:]},{ref[0]},<DEL>,*"),
            ("I", 71_000, ref[0].lower(), other),
            ("I", 9, chr1[8], "."),
        ]
    )
    text = run(f"{SCORE} in.vcf --vcf out.vcf").stdout
    rows = tsv(text)
    assert [row["status"] for row in rows] == ["ok", "ok", "symbolic", "symbolic", "ok", "symbolic"]
    assert rows[0]["strength_after"] == rows[4]["strength_after"] and rows[2]["probability_after"] == "NA"
    with pysam.VariantFile("out.vcf") as reader:
        reader.header.info.add("END", 1, "Integer", "pysam writes it for symbolic alleles")
        records = list(reader)
        with pysam.VariantFile("in.bcf", "wb", header=reader.header) as writer:
            list(map(writer.write, records))
    assert records[0].info["DSB_PROBABILITY_AFTER"][1:] == (
        pytest.approx(float(rows[1]["probability_after"])),
        None,
        None,
    )
    Path("in.dat").write_bytes(
        gzip.compress(b"\xef\xbb\xbf" + Path("in.vcf").read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    )
    assert run(f"{SCORE} in.bcf").stdout == run(f"{SCORE} in.dat --threads 2").stdout == text


def test_a_wrong_ref_stops_the_run_unless_marked(run, chr1):
    vcf([("chrI", 1, "G", "T"), ("chrI", 999_999, "A", "T"), ("chrI", 2, chr1[1], "T")])
    assert "record chrI:1: REF is G, but the genome has C" in run(f"{SCORE} in.vcf -o out", code=1).stderr
    assert not Path("out").exists()
    assert [row["status"] for row in tsv(run(f"{SCORE} in.vcf --mark-wrong-ref").stdout)] == [
        "wrong_ref",
        "wrong_ref",
        "ok",
    ]


def test_a_position_in_scientific_notation_is_refused(run):
    assert "line 3: POS is '1.5e3'" in run(SCORE, vcf([("chrI", "1.5e3", "C", "T")]), code=1).stderr


def test_saturation_equals_a_vcf_of_every_substitution(run, chr1):
    rows = [("chrI", at, chr1[at - 1], alt) for at in range(71_000, 71_005) for alt in "ACGT" if alt != chr1[at - 1]]
    assert run(f"{SCORE} --saturate chrI:71,000-71,004").stdout == run(SCORE, vcf(rows)).stdout
    assert "at most 100,000" in run(f"{SCORE} --saturate chrI", code=2).stderr


def test_a_construct_is_scored_in_place_both_ways_round(run, chr1, yeast):
    construct = chr1[70_500:72_013]
    fasta({"c": construct, "r": revcomp(construct)}, "c.fa")
    rows = {
        (row["construct"], row["orientation"], row["part"]): row
        for row in tsv(run(f"{SCORE} --insert c.fa --at chrI:100000").stdout)
    }
    assert len(rows) == 12
    assert all(
        rows["c", "-", part]["strength_after"] == rows["r", "+", part]["strength_after"]
        for part in ("construct", "left", "right")
    )
    edited = rt.Genome.from_records({"a": chr1[:100_000] + construct + chr1[100_000:]})
    scanned = rt.predict(edited, yeast, rt.Intervals.of(0, 100_000, 100_000 + len(construct)))
    assert float(rows["c", "+", "construct"]["strength_after"]) == pytest.approx(scanned.strength[0], rel=0.2)
