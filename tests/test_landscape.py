import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import fasta, revcomp, tsv
from hypothesis import given, settings
from hypothesis import strategies as st

import recombtools as rt
from recombtools.evaluation.splitters import Scheme, region_folds
from recombtools.features.channels import REACH, strand_channels
from recombtools.features.counting import count_words
from recombtools.features.motifs import MOTIF_GROUPS, motif_columns
from recombtools.formats.dna import to_codes
from recombtools.formats.sequences import Sequences
from recombtools.training.map_labels import MapLabels

MAP = "--genome @chrI.fa.gz --hotspots @hotspots.bed"
GENES = "--hot @hot_genes.bed --cold @cold_genes.bed"


def scores_of(model, records):
    return rt.Track.concatenate(list(rt.scan(rt.Genome.from_records(records), model))).scores


@settings(max_examples=15)
@given(st.integers(0, 200_000), st.integers(1, 300), st.integers(0, 400))
def test_the_other_strand_gives_the_mirror_image(yeast, chr1, start, bins, gap):
    bases = (chr1[start : start + 777] + "N" * gap + chr1[start + 777 :])[: 50 * bins]
    forward, backward = scores_of(yeast, {"a": bases}), scores_of(yeast, {"a": revcomp(bases)})[::-1]
    np.testing.assert_allclose(forward.probability, backward.probability, atol=1e-5)
    np.testing.assert_allclose(forward.strength, backward.strength, atol=1e-5)


@settings(max_examples=15)
@given(st.integers(200, 4000))
def test_nothing_beyond_the_declared_reach_counts(yeast, chr1, place):
    def of_middle_bin(reach, function):
        return function(chr1[50 * (place - reach) : 50 * (place + reach + 1)])[reach]

    assert (
        of_middle_bin(REACH, lambda x: strand_channels(to_codes(x)[None])[0])
        == of_middle_bin(150, lambda x: strand_channels(to_codes(x)[None])[0])
    ).all()
    near, far = (of_middle_bin(reach, lambda x: scores_of(yeast, {"a": x}).strength) for reach in (yeast.reach, 200))
    assert near == far


def test_a_contig_scores_the_same_alone_among_others_and_between_gaps(yeast, chr1):
    construct = chr1[70_000:73_000]
    alone = scores_of(yeast, {"a": construct}).probability
    assert (scores_of(yeast, {"b": chr1[:3050], "a": construct}).probability[61:] == alone).all()
    gapped = scores_of(yeast, {"a": "N" * 500 + construct + "N" * 500}).probability
    assert np.isnan(gapped[:10]).all() and (gapped[10:-10] == alone).all()


def test_contig_ends_are_not_taken_for_telomeres(yeast, chr1):
    whole = scores_of(yeast, {"a": chr1[30_000:198_000]}).probability
    pieces = scores_of(
        yeast, {str(start): chr1[start : start + 3000] for start in range(30_000, 198_000, 3000)}
    ).probability
    assert np.corrcoef(whole, pieces)[0, 1] > 0.85
    assert 0.75 < pieces.mean() / whole.mean() < 1.3


def test_an_interval_gets_its_highest_bin_and_total_strength(run):
    Path("in.bed").write_text("chrI\t71000\t73000\tplus\t0\t+\nchrI\t40000\t40500\tminus\t0\t-\n")
    run("predict-bed in.bed --genome @chrI.fa.gz --model yeast --upstream 500 --flank 100 --tsv rows.tsv")
    run("scan-genome @chrI.fa.gz --model yeast --tsv bins.tsv")
    for row, (start, end) in zip(tsv("rows.tsv"), [(70_400, 73_100), (39_900, 41_100)], strict=True):
        bins = tsv("bins.tsv")[start // 50 : end // 50]
        assert float(row["probability"]) == max(float(bin["probability"]) for bin in bins)
        assert float(row["strength"]) == pytest.approx(sum(float(bin["strength"]) for bin in bins))


@given(st.integers(2, 6), st.integers(0, 3000))
def test_blocks_tile_the_labelled_span_with_a_gap(count, gap):
    labelled, lengths = rt.Intervals.of([0, 0, 1], [10, 9000, 0], [5000, 20_003, 7000]), np.array([30_000, 7000])
    folds = list(region_folds(Scheme("blocks", count), labelled, gap, lengths))
    tests = rt.Intervals.concatenate([fold.test for fold in folds])
    assert tests.length.sum() == labelled.overlap(tests).sum() == labelled.length.sum()
    assert not any(fold.train.overlap(fold.test.widened(gap, gap, lengths)).any() for fold in folds)


def test_maps_of_different_depth_give_the_same_labels(data):
    genome = rt.read_genome(data / "chrI.fa.gz")
    shallow = rt.read_hotspot_map(data / "hotspots.bed", genome)
    deep, bins = replace(shallow, strength=shallow.strength * 1000), genome.records().cut(50)
    one, two = (MapLabels(genome, maps, genome.records()).of(bins) for maps in ([shallow], [shallow, deep]))
    np.testing.assert_allclose(one.strength, two.strength, atol=1e-5)
    assert one.strength.mean() == pytest.approx(1, abs=0.01)


def test_labels_outside_the_regions_and_threads_change_nothing(run, data):
    pytest.importorskip("torch")
    lines = (data / "hotspots.bed").read_text().splitlines(keepends=True)
    Path("other.bed").write_text(
        "".join(line for line in lines if int(line.split()[1]) < 160_000) + "chrI\t170000\t190000\tx\t1e6\n"
    )
    Path("held.bed").write_text("chrI\t150000\t230218\n")
    common = "train-model --method landscape --genome @chrI.fa.gz --exclude-regions held.bed --steps 30"
    run(f"{common} --hotspots @hotspots.bed -o a")
    run(f"{common} --hotspots other.bed -o b --threads 2")
    assert (rt.load_model("a").graph.serialized == rt.load_model("b").graph.serialized).all()
    assert "was trained on 150,000" in run(f"evaluate-model --model a {MAP}", code=1).stderr
    run(f"evaluate-model --model a {MAP} --regions held.bed --json m.json")
    assert json.loads(Path("m.json").read_text())["auroc"] > 0.75


def test_a_map_without_strengths_gives_a_model_without(run, data):
    pytest.importorskip("torch")
    Path("map.bed").write_text("".join(" ".join(line.split()[:3]) + "\n" for line in (data / "hotspots.bed").open()))
    run("train-model --method landscape --genome @chrI.fa.gz --hotspots map.bed --steps 5 -o m")
    run("scan-genome @chrI.fa.gz --model m --tsv bins.tsv")
    assert list(tsv("bins.tsv")[0]) == ["chrom", "start", "end", "name", "label", "probability", "ri"]
    assert "no strength" in run("scan-genome @chrI.fa.gz --model m --strength-bigwig x", code=2).stderr


def test_cross_validation_learns_a_map_and_not_a_shuffled_one(run):
    pytest.importorskip("torch")
    for name, option in (("real", ""), ("null", "--shuffle-labels")):
        run(f"evaluate-model --method landscape {MAP} --scheme blocks:2 --steps 40 --json {name} {option}")
    real, null = (json.loads(Path(name).read_text()) for name in ("real", "null"))
    assert real["ap"] > 2 * real["gc_baseline"]["ap"] and real["rho_1kb"] > 0.3 and len(real["folds"]) == 2
    assert 0.38 < null["auroc"] < 0.62


def test_orf_context_is_at_chance_on_shuffled_labels(run, dna):
    pytest.importorskip("torch")
    fasta({name: dna(60_000) for name in "abc"}, "genome.fa")
    rows = [f"{name}\t{start}\t{start + 300}\tg\t0\t+\n" for name in "abc" for start in range(0, 60_000, 600)]
    Path("hot.bed").write_text("".join(rows[::2])), Path("cold.bed").write_text("".join(rows[1::2]))
    Path("map.bed").write_text("".join(rows[::6]))
    run("evaluate-model --method orf-context --genome genome.fa --hot hot.bed --cold cold.bed --hotspots map.bed"
        " --scheme chromosomes:3 --steps 3 --shuffle-labels --json m")  # fmt: skip
    assert 0.4 < json.loads(Path("m").read_text())["acc"] < 0.6


def test_orf_context_refuses_a_landscape_that_saw_the_test_fold(data, yeast):
    recipe, genome = rt.make_recipe("orf-context"), rt.read_genome(data / "chrI.fa.gz")
    labelled = rt.read_examples(data / "hot_genes.bed", data / "cold_genes.bed", recipe, genome)
    with pytest.raises(rt.UsageError, match="trained on the test fold"):
        rt.cross_validate_orf_context(recipe, labelled, lambda _: yeast, "blocks:2")


def test_yeast_orf_takes_stranded_genes_only(run):
    run("predict-bed @chrI_genes.gff3 --genome @chrI.fa.gz --model yeast-orf --tsv genes.tsv")
    assert {row["label"] for row in tsv("genes.tsv")} == {"hot", "cold"}
    assert "--model yeast" in run("predict-bed @hot.fa --model yeast-orf", code=2).stderr
    assert "strand" in run("predict-bed @hotspots.bed --genome @chrI.fa.gz --model yeast-orf", code=2).stderr


@settings(max_examples=10)
@given(st.integers(0, 200_000), st.integers(0, 60))
def test_the_one_pass_channels_equal_the_counting_core(chr1, start, gap):
    bases = to_codes((chr1[start : start + 333] + "N" * gap + chr1[start + 333 :])[:10_000])

    def centred(offsets, width, **options):
        first = np.arange(0, len(bases), 50) - offsets[-1] // 2
        return count_words(
            Sequences(bases, *np.clip([first, first + width + offsets[-1]], 0, len(bases))), offsets, **options
        )

    motifs = [centred(offsets, 50, column_of=motif_columns(offsets))[:, :-1] for offsets in MOTIF_GROUPS]
    expected = np.hstack([centred((0, 1, 2), 25), *motifs])
    np.testing.assert_array_equal(strand_channels(bases[None])[0, :, : expected.shape[1]], expected)
