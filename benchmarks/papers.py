"""Redo the two papers' tables and figures.

    papers.py [rf_tables] [rf_genome] [svm_tables] [svm_classifiers] [svm_curves]

Tables go to standard output, and figures to .work/benchmarks.
"""

import csv
from dataclasses import replace

from common import SACCER3, WORK, YEAST, classes, row, run_sections, table  # isort: skip

import numpy as np

import recombtools as rt
from recombtools.evaluation.paper_protocol import PaperProtocol
from recombtools.plots import style
from recombtools.plots.evaluation import evaluation_figure
from recombtools.training.recipe import PAPER_SVM

THREADS = 2
JIANG, YANG = classes("jiang2007_reconstructed"), classes("yang2018_131bp")
CURVE_STEPS = {"pstnp": 4, "eiip": 8, "nc": 1, "dnc": 2, "all": 4}


def brief(figures):
    return f"{100 * figures['acc']:.2f} ({100 * figures['sn']:.1f}, {100 * figures['sp']:.1f}, {figures['mcc']:.3f})"


def evaluate(recipe, paths, scheme):
    return rt.cross_validate(recipe, rt.read_examples(*paths, recipe), scheme, threads=THREADS)


def rf_tables():
    table("RF-DYMHC Table 1: accuracy % (Sn, Sp, MCC), out-of-bag", "Gaps", "Published", "Reproduced")
    for gaps, published in (("0", 80.94), ("1", 81.12), ("0,1", 82.05)):
        evaluation = evaluate(rt.make_recipe("rf-dymhc", features=(f"gapdi:{gaps}",)), JIANG, "oob")
        row(gaps, f"{published:.2f}", brief(evaluation.figures))
    (WORK / "rf-dymhc-figure1.png").write_bytes(style.render(evaluation_figure(evaluation), "png"))
    rows = evaluation.predictions
    ri, right = rt.Scores(rows.probability, rows.called).ri, rows.called == rows.hot
    print(f"\nFigure 1: accuracy at RI > 6 is {right[ri > 6].mean():.1%}; {(ri > 2).mean():.1%} have RI > 2")

    table("RF-DYMHC Table 2: two-fold", "Classifier", "Published", "Test 1", "Test 2")
    for classifier, published in (("forest", "81.15, 80.56"), ("svm", "79.90, 80.00")):
        folds = evaluate(rt.make_recipe("rf-dymhc", classifier=classifier), JIANG, "kfold:2").figures["folds"]
        row(classifier, published, *map(brief, folds))


def rf_genome():
    genome, model = rt.read_genome(SACCER3), rt.load_model("rf-dymhc")
    with (YEAST / "gerton2000_orf_ratios.tsv").open() as handle:
        arrays = csv.DictReader((line for line in handle if line[0] != "#"), delimiter="\t")
        ratio_of = {orf["name"]: float(orf["median_ratio"]) for orf in arrays if orf["n_arrays"] == "7"}
    orfs = rt.read_intervals(YEAST / "sacCer3.orfs.bed", genome)
    orfs = orfs[np.isin(orfs.name, list(ratio_of))]
    ratio = np.array([ratio_of[name] for name in orfs.name])
    unseen = ~np.isin(orfs.name, np.concatenate([rt.read_sequences(path).names for path in JIANG]))
    scores, other = rt.predict(genome, model, orfs[unseen], rt.Options(min_ri=0)), ratio[unseen]
    hot, cold = ((scores.label == label) & (scores.ri > 7) for label in (rt.HOT, rt.COLD))
    print(
        f"\nFigure 2: of {unseen.sum()} other ORFs at RI > 7, {hot.sum()} are hot "
        f"({(other[hot] > 1.09).mean():.1%} above 1.09)"
    )
    print(f"and {cold.sum()} cold ({(other[cold] < 1.07).mean():.1%} below 1.07)")
    figure = style.new_figure(4)
    for axes, label, title in zip(
        figure.subplots(1, 2, sharey=True), (rt.HOT, rt.COLD), ("Predicted hot", "Predicted cold")
    ):
        axes.boxplot([other[(scores.label == label) & (scores.ri == ri)] for ri in range(10)], tick_labels=range(10))
        axes.set(title=title, xlabel="RI", ylabel="measured ratio")
    (WORK / "rf-dymhc-figure2.png").write_bytes(style.render(figure, "png"))

    ri = next(rt.scan(genome, model, rt.Options(strand="plus"), rt.select_regions(genome, chroms=["chrM"]))).scores.ri
    print(f"chrM: {len(ri)} windows, highest RI {ri.max()}, {(ri <= 3).mean():.1%} at RI <= 3")

    thirds = np.argsort(np.argsort(ratio, kind="stable")) * 3 // len(ratio)
    forest = rt.make_classifier(rt.make_recipe("rf-dymhc")).set_params(oob_score=True, n_jobs=THREADS)
    forest.fit(rt.compute_features(genome, "gapdi:0,1", orfs), thirds)
    called = forest.oob_decision_function_.argmax(1)
    missed_cold, missed_neutral = (called[(thirds == third) & (called != third)] for third in (0, 1))
    print(
        f"Three classes, {len(orfs)} ORFs: out-of-bag accuracy {forest.oob_score_:.2%}; "
        f"{(missed_cold == 1).mean():.1%} of missed"
    )
    print(f"cold ORFs were called neutral, and {(missed_neutral == 0).mean():.1%} of missed neutral ones cold")


def compare(title, published, recipe, paths=YANG, scheme="jackknife", honest_scheme="kfold:10", shuffle=False):
    labelled = rt.read_examples(*paths, recipe)
    if shuffle:
        labelled = replace(labelled, examples=labelled.examples.shuffled(1))
    leaky, _ = PaperProtocol(labelled, scheme, threads=THREADS).run(recipe)
    row(
        title,
        published,
        brief(leaky),
        brief(rt.cross_validate(recipe, labelled, honest_scheme, threads=THREADS).figures),
    )


def svm_tables():
    paper = rt.make_recipe("pstnp-svm", **PAPER_SVM)
    table(
        "PSTNP-SVM Tables 3 to 5: accuracy % (Sn, Sp, MCC)",
        "Features",
        "Published",
        "Paper's protocol",
        "Leak-free, 10-fold",
    )
    for keep, published in [
        ({"pstnp": 129}, "96.48"),
        ({"pstnp": 101}, "97.22"),
        ({"eiip": 64}, "76.60"),
        ({"eiip": 40}, "77.61"),
        ({"nc": 4}, "76.78"),
        ({"dnc": 16}, "76.60"),
        ({"dnc": 14}, "77.34"),
        ({"pstnp": 101, "eiip": 40}, "97.32"),
        ({"pstnp": 101, "eiip": 40, "nc": 4}, "96.85"),
        ({"pstnp": 101, "eiip": 40, "dnc": 14}, "96.85"),
        ({"pstnp": 129, "eiip": 64}, "96.95"),
        ({"pstnp": 129, "eiip": 64, "nc": 4}, "97.22"),
        ({"all": 213}, "97.32"),
        ({"all": 172}, "98.24"),
    ]:
        compare(" + ".join(f"{family} {count}" for family, count in keep.items()), published, replace(paper, keep=keep))
    compare("all 172, labels shuffled", "", paper, shuffle=True)
    compare("all 172, Liu's set, 5-fold", "", paper, classes("liu2016"), "kfold:5", "kfold:5")
    row("default pstnp-svm", "", "", brief(evaluate(rt.make_recipe("pstnp-svm"), YANG, "kfold:10").figures))


def svm_classifiers():
    """Ten folds stand in for the jackknife of the two ensembles, which would take an hour."""
    table("PSTNP-SVM Table 6", "Classifier", "Published", "Paper's protocol", "Leak-free, 10-fold")
    for classifier, published, scheme in (
        ("knn", "86.49", "jackknife"),
        ("lda", "96.48", "jackknife"),
        ("forest", "93.15", "kfold:10"),
        ("adaboost", "92.51", "kfold:10"),
    ):
        compare(f"{classifier}, {scheme}", published, rt.make_recipe("pstnp-svm", classifier=classifier), scheme=scheme)


def svm_curves():
    """Figures 2 and 3, at every few features. Families that are not learnt from labels use ten folds, for speed."""
    table("PSTNP-SVM selection curves, paper's protocol", "Features", "Best count", "Accuracy")
    figure = style.new_figure(6)
    panels = figure.subplot_mosaic([["pstnp", "eiip", "nc", "dnc"], ["all"] * 4])
    for family, step in CURVE_STEPS.items():
        recipe = rt.make_recipe(
            "pstnp-svm", features=() if family == "all" else (family,), select="ifs", select_step=step, **PAPER_SVM
        )
        scheme = "jackknife" if family in ("pstnp", "all") else "kfold:10"
        figures, curve = PaperProtocol(rt.read_examples(*YANG, recipe), scheme, threads=THREADS).run(recipe)
        row(family, figures["keep"]["all"], figures["acc"])
        panels[family].plot(*np.array([point[1:] for point in curve]).T, ".-", color=style.HOT)
        panels[family].set(title=f"{family}, {scheme}", xlabel="features", ylabel="accuracy (LEAKY)")
    (WORK / "pstnp-svm-curves.png").write_bytes(style.render(figure, "png"))


if __name__ == "__main__":
    run_sections(rf_tables, rf_genome, svm_tables, svm_classifiers, svm_curves)
