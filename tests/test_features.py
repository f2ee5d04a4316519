import gzip
import importlib.util
import itertools
import pickle
from pathlib import Path

import numpy as np
import pytest
from helpers import fasta, revcomp, tsv
from hypothesis import given
from hypothesis import strategies as st

import recombtools as rt
from recombtools.evaluation.paper_protocol import PaperProtocol
from recombtools.features.counting import count_words
from recombtools.features.pstnp import gc_richest
from recombtools.formats.dna import to_codes
from recombtools.formats.sequences import Sequences

bases = st.text("ACGTACGTACGTN", max_size=80)


def plain_counts(sequence, offsets, stride=1):
    words = ["".join(sequence[i + o] for o in offsets) for i in range(0, len(sequence) - max(offsets), stride)]
    return [words.count("".join(word)) for word in itertools.product("ACGT", repeat=len(offsets))]


@given(bases, st.sampled_from([(0,), (0, 1), (0, 5), (0, 1, 2), (0, 1, 3, 4)]), st.sampled_from([1, 3]), st.data())
def test_counts_equal_a_plain_count_for_any_windows(sequence, offsets, stride, data):
    ends = st.integers(0, len(sequence))
    windows = [sorted(pair) for pair in data.draw(st.lists(st.tuples(ends, ends), min_size=1, max_size=12))]
    counts = count_words(Sequences(to_codes(sequence), *np.array(windows).T), offsets, stride)
    assert counts.tolist() == [plain_counts(sequence[start:end], offsets, stride) for start, end in windows]


@given(bases)
def test_canonical_kmers_are_the_same_on_both_strands(sequence):
    values = rt.compute_features(rt.Genome.from_records({"a": sequence, "b": revcomp(sequence)}), "rckmer:3")
    np.testing.assert_array_equal(values[0], values[1])


@given(st.text("ACGT", min_size=131, max_size=500))
def test_the_gc_richest_stretch_is_the_first_best(sequence):
    gc = [sum(base in "GC" for base in sequence[i : i + 131]) for i in range(len(sequence) - 130)]
    assert gc_richest(Sequences.of([to_codes("GGG"), to_codes(sequence)])).start[1] - 3 == gc.index(max(gc))


def test_unknown_bases_are_never_joined_over(run):
    fasta({"a": "acRgu", "empty": "", "gap": "ANNNC"}, "in.fa")
    result = run("fasta-to-features in.fa --features dnc")
    first, *others = tsv(result.stdout)
    assert {name: value for name, value in first.items() if value != "0.0"} == {
        "name": "a",
        "dnc_AC": "0.5",
        "dnc_GT": "0.5",
    }
    assert [row["dnc_AA"] for row in others] == ["NA", "NA"]
    assert "2 row(s) are NA" in result.stderr


@pytest.mark.parametrize(
    ("spec", "message"), [("kmer:20", "from 1 to 8"), ("pstnp", "learnt from labels"), ("kmer", "not a feature")]
)
def test_impossible_features_are_refused(run, spec, message):
    assert message in run(f"fasta-to-features @hot.fa --features {spec}", code=2).stderr


def test_a_model_writes_the_features_that_it_learnt(run):
    [row, *_] = tsv(run("fasta-to-features @hot.fa --model pstnp-svm").stdout)
    assert len(row) == 1 + 172
    assert all(abs(float(value)) < 0.2 for name, value in row.items() if name.startswith("pstnp_"))


def test_features_and_ranking_equal_the_authors_matrix(yeast_data):
    with gzip.open(yeast_data / "pstnp_svm_authors_matrix.tsv.gz", "rt") as handle:
        titles, *rows = (line.split()[2:] for line in handle)
    recipe = rt.make_recipe("pstnp-svm")
    labelled = rt.read_examples(*(yeast_data / f"yang2018_131bp_{kind}.fa.gz" for kind in ("hot", "cold")), recipe)
    protocol = PaperProtocol(labelled, "jackknife")
    assert protocol.matrix(recipe).shape[1] == len(titles)
    np.testing.assert_allclose(protocol.matrix(recipe), np.array(rows, float), atol=1e-10, rtol=0)


@pytest.mark.parametrize(
    ("spec", "method", "tolerance"),
    [
        ("nc", "NAC", 1e-12),
        ("dnc", "DNC", 1e-12),
        ("kmer:4", "Kmer", 1e-12),
        ("rckmer:4", "RCKmer", 1e-12),
        ("gapdi:0,1,2", "CKSNAP", 1e-12),
        ("eiip", "PseEIIP", 1e-12),
        ("psednc", "PseDNC", 2e-4),  # iLearnPlus rounds the standardised properties.
    ],
)
def test_features_equal_ilearnplus(tmp_path, dna, spec, method, tolerance):
    package = importlib.util.find_spec("ilearnplus")
    if package is None:
        pytest.skip("iLearnPlus is not installed (pip install --no-deps iLearnPlus)")
    folder = Path(package.origin).parent / "util"
    module_spec = importlib.util.spec_from_file_location("peer", folder / "FileProcessing.py")
    module_spec.loader.exec_module(peer := importlib.util.module_from_spec(module_spec))
    fasta([dna(length) for length in (900, 2000, 3100)], path := tmp_path / "in.fa")
    descriptor = peer.Descriptor(str(path), {"kmer": 4, "kspace": 2, "lambdaValue": 3, "weight": 0.05})
    arguments = ()
    if method == "PseDNC":
        arguments = (
            ["Twist", "Tilt", "Roll", "Shift", "Slide", "Rise"],
            pickle.loads((folder / "data/didnaPhyche.data").read_bytes()),
        )
    assert getattr(descriptor, method)(*arguments), descriptor.error_msg
    expected = descriptor.encoding_array[1:, 2:].astype(float)
    np.testing.assert_allclose(rt.compute_features(rt.read_sequences(path), spec), expected, atol=tolerance, rtol=0)
