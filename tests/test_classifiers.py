import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from helpers import fasta, revcomp, tsv
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics
from sklearn.model_selection import LeaveOneOut, cross_val_predict, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import SVC

import recombtools as rt
from recombtools.evaluation.metrics import figures_of
from recombtools.evaluation.paper_protocol import PaperProtocol
from recombtools.evaluation.splitters import Scheme, row_folds
from recombtools.training.fit import fit, to_model
from recombtools.training.recipe import PAPER_SVM

CLASSIFIERS = [
    {"classifier": "forest", "trees": 30},
    {"classifier": "adaboost", "trees": 20},
    {"classifier": "knn"},
    {"classifier": "lda"},
    {"classifier": "svm"},
    {"classifier": "svm", "kernel": "linear", "cost": 0.1},
    {"classifier": "svm", "kernel": "poly", "cost": 1.0},
]
CLASSES = "--hot hot.fa --cold cold.fa"


@pytest.fixture
def classes(run, dna):
    """Hot sequences are richer in GC."""
    hot, cold = [dna(200, 0.5) for _ in range(80)], [dna(200, 0.38) for _ in range(80)]
    fasta(hot, "hot.fa"), fasta(cold, "cold.fa")
    return hot, cold


@pytest.mark.parametrize("changes", CLASSIFIERS, ids=str)
def test_a_saved_classifier_predicts_as_scikit_learn_did(run, classes, dna, changes):
    recipe = rt.make_recipe("custom", features=("pstnp", "kmer:2", "psednc"), keep=40, **changes)
    labelled = rt.read_examples("hot.fa", "cold.fa", recipe)
    fitted = fit(recipe, labelled.features, labelled.examples)
    rt.save_model(to_model(fitted, labelled, 1), "my.model")
    fasta([dna(300, gc) for gc in np.linspace(0.3, 0.6, 30)], "new.fa")
    new = rt.read_sequences("new.fa")
    expected = fitted.probability(labelled.features.measure(new.gather(new.records())))
    np.testing.assert_allclose(rt.predict(new, rt.load_model("my.model")).probability, expected, atol=1e-4)
    assert expected[-10:].mean() > 0.5 > expected[:10].mean()
    assert "hot_1" in run("scan-genome new.fa --model my.model --window 150 --min-ri 0").stdout


@pytest.mark.parametrize(
    ("method", "changes"),
    [("rf-dymhc", {"trees": 30}), ("pstnp-svm", {}), ("pstnp-svm", {"select": "ifs", "select_step": 60, **PAPER_SVM})]
    + [("pstnp-svm", changes) for changes in CLASSIFIERS if changes != {"classifier": "svm"}],
    ids=str,
)
def test_shuffled_labels_score_at_chance(run, dna, method, changes):
    fasta([dna(131, 0.5) for _ in range(200)] * 2, "hot.fa"), fasta([dna(131, 0.35) for _ in range(200)] * 2, "cold.fa")
    recipe = rt.make_recipe(method, **changes)
    labelled = rt.read_examples("hot.fa", "cold.fa", recipe)
    figures = rt.cross_validate(recipe, replace(labelled, examples=labelled.examples.shuffled(1)), "kfold:3").figures
    assert 0.41 < figures["acc"] < 0.59 and 0.4 < figures["auroc"] < 0.6


def test_the_paper_protocol_leaks_and_is_marked(run, classes):
    result = run(
        f"evaluate-model --method pstnp-svm {CLASSES} --scheme kfold:4 --paper-protocol --shuffle-labels --json m.json"
    )
    figures = json.loads(Path("m.json").read_text())
    assert figures["paper_protocol"]["acc"] > 0.9 and figures["acc"] < 0.63
    assert "LEAKY" in result.stdout and "LEAKY" in result.stderr and figures["shuffled_labels"]


def test_the_papers_figures_reproduce(yeast_data):
    recipe = rt.make_recipe("pstnp-svm", **PAPER_SVM)
    labelled = rt.read_examples(*(yeast_data / f"yang2018_131bp_{kind}.fa.gz" for kind in ("hot", "cold")), recipe)
    figures, _ = PaperProtocol(labelled, "jackknife").run(recipe)
    assert [round(100 * figures[name], 2) for name in ("acc", "sn", "sp")] == [98.24, 98.37, 98.14]
    assert rt.cross_validate(rt.make_recipe("pstnp-svm"), labelled, "kfold:10").figures["acc"] >= 0.76

    recipe = rt.make_recipe("rf-dymhc")
    labelled = rt.read_examples(
        *(yeast_data / f"jiang2007_reconstructed_{kind}.fa.gz" for kind in ("hot", "cold")), recipe
    )
    assert rt.cross_validate(recipe, labelled, "oob").figures["acc"] == pytest.approx(0.8205, abs=0.015)


@settings(max_examples=8)
@given(st.integers(0, 1000), st.sampled_from([0.5, 45.0]))
def test_the_fast_jackknife_equals_leave_one_out(seed, cost):
    hot = np.arange(50) % 2 == 0
    values = np.random.default_rng(seed).normal(size=(50, 4)) + hot[:, None]
    expected = cross_val_predict(SVC(C=cost, gamma=0.2), values, hot, cv=LeaveOneOut(), method="decision_function")
    np.testing.assert_allclose(rt.KernelSVM(cost, 0.2).leave_one_out(values, hot), expected, atol=0.02)


@given(st.lists(st.tuples(st.booleans(), st.integers(0, 6)), max_size=40))
def test_figures_equal_scikit_learns(rows):
    hot, score = map(np.array, zip((True, 5), (False, 2), *rows))
    called = score > 3
    assert list(figures_of(hot, score, called).values()) == pytest.approx(
        [
            metrics.recall_score(hot, called),
            metrics.recall_score(~hot, ~called),
            metrics.accuracy_score(hot, called),
            metrics.matthews_corrcoef(hot, called),
            metrics.roc_auc_score(hot, score),
            metrics.average_precision_score(hot, score),
        ],
        abs=1e-6,
    )


@pytest.mark.parametrize("scheme", ["kfold:5", "jackknife"])
@pytest.mark.parametrize("as_table", [False, True])
def test_copies_stay_on_one_side(run, classes, scheme, as_table):
    fasta(classes[0] + [revcomp(bases) for bases in classes[0]], "hot.fa")
    for kind in ("hot", "cold") * as_table:
        Path(f"{kind}.fa").write_text(run(f"fasta-to-features {kind}.fa --features gapdi:0,1").stdout)
    examples = rt.read_examples("hot.fa", "cold.fa", rt.make_recipe("rf-dymhc")).examples
    folds = list(row_folds(Scheme.parse(scheme), examples, 1))
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(240))
    assert all(
        (row in fold.test) == (row + 80 in fold.test) != (row in fold.train) for fold in folds for row in range(80)
    )


def test_a_sequence_in_both_classes_is_an_error(run, classes):
    fasta({"twin": revcomp(classes[0][3])} | dict(enumerate(classes[1])), "cold.fa")
    assert "'s3' in hot.fa and 'twin' in cold.fa" in run(f"train-model --method rf-dymhc {CLASSES} -o m", code=1).stderr


def test_blocks_keep_training_clear_of_the_test_rows(data):
    genome = rt.read_genome(data / "chrI.fa.gz")
    examples = rt.read_examples(
        data / "hot_genes.bed", data / "cold_genes.bed", rt.make_recipe("rf-dymhc"), genome
    ).examples
    folds = list(row_folds(Scheme.parse("blocks:4"), examples, 1, 5000, genome.lengths))
    assert sorted(np.concatenate([fold.test for fold in folds])) == list(range(len(examples)))
    for fold in folds:
        near = examples.intervals[fold.test].widened(5000, 5000, genome.lengths)
        assert len(fold.train) and not examples.intervals[fold.train].overlap(near).any()


def test_tables_train_the_same_model_as_sequences(run, classes):
    for kind in ("hot", "cold"):
        run(f"fasta-to-features {kind}.fa --features gapdi:0,2 -o {kind}.tsv")
    assert (
        "out-of-bag"
        in run(f"train-model --method rf-dymhc --features gapdi:0,2 --trees 20 {CLASSES} -o a --threads 2").stderr
    )
    run("train-model --method rf-dymhc --trees 20 --hot hot.tsv --cold cold.tsv -o b")
    assert run("predict-bed @hot.fa --model a").stdout == run("predict-bed @hot.fa --model b").stdout
    for model in "ab":
        for inputs in (CLASSES, "--hot hot.tsv --cold cold.tsv"):
            assert "was trained on 160" in run(f"evaluate-model --model {model} {inputs}", code=1).stderr


def test_a_table_with_learnt_columns_is_refused(run, classes):
    run("fasta-to-features hot.fa --model pstnp-svm -o hot.tsv")
    assert "learnt from labels" in run("train-model --method custom --hot hot.tsv --cold cold.fa -o m", code=1).stderr


def test_a_trained_model_is_tested_on_new_data(run, classes, dna):
    run(f"train-model --method custom --features nc --classifier lda {CLASSES} -o m")
    fasta([dna(200, 0.5) for _ in range(30)], "hot.fa"), fasta([dna(200, 0.38) for _ in range(30)], "cold.fa")
    run(f"evaluate-model --model m {CLASSES} --json m.json --predictions rows.tsv")
    figures, rows = json.loads(Path("m.json").read_text()), tsv("rows.tsv")
    assert figures["acc"] == pytest.approx(np.mean([row["truth"] == row["label"] for row in rows]), abs=1e-6)
    assert 0.8 < figures["ci"]["auroc"][0] <= figures["auroc"] <= figures["ci"]["auroc"][1]
    assert figures["gc_baseline"]["auroc"] > 0.85


def test_selection_by_family_writes_its_curve(run, classes):
    run(
        f"train-model --method custom --features nc --features dnc --classifier lda {CLASSES}",
        *["--select", "ifs-family", "-o", "m", "--curve", "c"],
    )
    curve = tsv("c")
    assert [row["family"] for row in curve] == ["nc"] * 4 + ["dnc"] * 16
    best = max(curve[4:], key=lambda row: float(row["accuracy"]))
    assert rt.load_model("m").card.settings["keep"]["dnc"] == int(best["features"])


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--method pstnp-svm --classifier forest --scheme oob", "not learnt from labels"),
        ("--method rf-dymhc --scheme chromosomes:4", "BED"),
        ("--method rf-dymhc --scheme kfold:1", "K from 2"),
        ("--method rf-dymhc --gamma 2", "--classifier svm"),
        ("--method custom", "--features"),
        ("--method landscape", "does not apply"),
        ("--model rf-dymhc --scheme oob", "does not apply"),
    ],
)
def test_evaluations_that_make_no_sense_are_refused(run, classes, options, message):
    assert message in run(f"evaluate-model {CLASSES} {options}", code=2).stderr


def test_features_and_classifiers_compose_in_a_pipeline(classes, dna):
    labels = [1] * 80 + [0] * 80
    pipeline = make_pipeline(rt.SequenceFeatures(["pstnp", "nc"]), rt.KernelSVM())
    assert cross_val_score(pipeline, classes[0] + classes[1], labels, cv=3).mean() > 0.7
    assert cross_val_score(pipeline, [dna(131) for _ in labels], labels, cv=3).mean() < 0.62


def test_the_grid_search_minds_where_the_boundary_lies(yeast_data):
    """Chosen by AUROC alone, C and gamma gave 74% here."""
    recipe = rt.make_recipe("custom", features=("orf", "codon"), classifier="svm")
    genes = (yeast_data / f"jiang2007_{kind}.sacCer3.bed" for kind in ("hot", "cold"))
    labelled = rt.read_examples(*genes, recipe, rt.read_genome(yeast_data / "sacCer3.fa.gz"))
    assert rt.cross_validate(recipe, labelled, "chromosomes:4").figures["acc"] > 0.8


@pytest.mark.parametrize(
    ("options", "code", "message"),
    [
        ("--features kmer:8 --classifier lda", 2, "at most 5,000"),
        ("--features nc --classifier svm --kernel poly -C 1000000 --gamma 1000000", 1, "did not converge"),
    ],
)
def test_absurd_training_is_refused(run, options, code, message):
    assert message in run(f"train-model --method custom --hot @hot.fa --cold @cold.fa -o m {options}", code=code).stderr
