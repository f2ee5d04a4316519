"""Rebuild shipped models from the public data.   build_models.py [yeast] [yeast_orf] [rf_dymhc] [pstnp_svm]

Held-out figures for the first two come from accuracy.py, which runs first if it has not yet.
"""

import subprocess

import accuracy
from common import GENES, MAPS, ROOT, SACCER3, WORK, classes, repeats_bed, row, run_sections, timed

MAP_CREDIT = (
    "Spo11-oligo maps of Pan et al. 2011, Mohibullah and Keeney 2017 and Thacker et al. 2014; genome from SGD (R64)"
)
GENE_CREDIT = "DSB arrays of Gerton et al. 2000, as labelled by Jiang et al. 2007"


def examples(paths):
    return ["--hot", paths[0], "--cold", paths[1]]


def train(name, description, credit, *options):
    card = ["--name", name, "--description", description, "--credit", credit, "--organism", "Saccharomyces cerevisiae"]
    seconds, memory = timed(
        "train-model", *options, *card, "--threads", 2, "-o", ROOT / f"recombtools/shipped/{name}.model"
    )
    row(name, f"{seconds:.0f} s", f"{memory} MB")


def held_out(name, measure):
    if not (path := WORK / f"{name}.json").exists():
        measure()
    return ["--held-out", path]


def yeast():
    maps = [word for path in MAPS for word in ("--hotspots", path)]
    options = [
        "--method",
        "landscape",
        "--genome",
        SACCER3,
        *maps,
        "--exclude-regions",
        repeats_bed(),
        *held_out("yeast", accuracy.yeast),
    ]
    train(
        "yeast", "Hotspot probability and break strength every 50 bp. The one to use for a scan.", MAP_CREDIT, *options
    )


def yeast_orf():
    held_out("yeast", accuracy.yeast)
    options = [
        "--method",
        "orf-context",
        "--genome",
        SACCER3,
        *examples(GENES),
        "--landscape",
        "yeast",
        *held_out("yeast-orf", accuracy.genes),
    ]
    train(
        "yeast-orf",
        "Hot or cold gene, from its sequence and the genome around it.",
        f"{GENE_CREDIT}. {MAP_CREDIT}",
        *options,
    )


def rf_dymhc():
    options = ["--method", "rf-dymhc", *examples(classes("jiang2007_reconstructed"))]
    train(
        "rf-dymhc", "The forest of Jiang et al. 2007: hot or cold ORF, with a reliability index.", GENE_CREDIT, *options
    )


def pstnp_svm():
    options = ["--method", "pstnp-svm", *examples(classes("yang2018_131bp"))]
    subprocess.run(
        ["evaluate-model", *options, "--json", "pstnp-svm.json", "-o", "pstnp-svm.tsv", "--threads", "2"],
        cwd=WORK,
        check=True,
    )
    description = (
        "The PSTNP-SVM paper's classifier, trained without leakage: hot or cold ORF, by its GC-richest 131 bp."
    )
    train(
        "pstnp-svm", description, f"{GENE_CREDIT} and cut by Yang et al. 2018", *options, "--held-out", "pstnp-svm.json"
    )


if __name__ == "__main__":
    run_sections(yeast, yeast_orf, rf_dymhc, pstnp_svm)
