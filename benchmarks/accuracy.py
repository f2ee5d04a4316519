"""Held-out accuracy of the landscape method and of the gene classifiers.

    accuracy.py [yeast] [genes] [human] [picture]

`genes` and `picture` use the fold models that `yeast` leaves in .work/benchmarks.
"""

import json
import subprocess
import sys

from common import CHR20, GENES, MAPS, OTHER, ROOT, SACCER3, SHARED, WORK, repeats_bed, row, run_sections, table

import recombtools as rt
from recombtools.evaluation.trained import seen_regions

FOLDS = [
    "chrI,chrV,chrIX,chrXIII",
    "chrII,chrVI,chrX,chrXIV",
    "chrIII,chrVII,chrXI,chrXV",
    "chrIV,chrVIII,chrXII,chrXVI",
]
ORF_RECIPE = {"features": ("orf", "codon", "gapdi:0,1,2"), "classifier": "svm", "cost": 1.0}


def fold_model(number):
    return WORK / f"yeast-fold{number}.model"


def score_track(hotspots, genome, name, spans):
    command = [
        sys.executable,
        SHARED / "score-track",
        hotspots,
        genome,
        WORK / f"{name}.probability",
        "--strength",
        WORK / f"{name}.strength",
    ]
    return json.loads(subprocess.check_output([*command, "--on", spans]))


def write_tracks(name, genome, models_and_regions):
    tracks = (
        track for model, regions in models_and_regions for track in rt.scan(genome, model, regions=regions, threads=2)
    )
    files = rt.ScanFiles(bedgraph=WORK / f"{name}.probability", strength_bedgraph=WORK / f"{name}.strength")
    rt.write_scan(tracks, genome, models_and_regions[0][0], files)


def yeast():
    genome = rt.read_genome(SACCER3)
    maps = [rt.read_hotspot_map(path, genome) for path in MAPS]
    trainer = rt.LandscapeTrainer(genome, maps, rt.select_regions(genome, exclude_regions=repeats_bed()), threads=2)
    evaluation = rt.cross_validate_landscape(
        trainer, "chromosomes:4", lambda number, model: rt.save_model(model, fold_model(number))
    )
    (WORK / "yeast.json").write_bytes(evaluation.json())

    held_out = [
        (rt.load_model(fold_model(n)), rt.select_regions(genome, chroms=names.split(",")))
        for n, names in enumerate(FOLDS, 1)
    ]
    assert not any(regions.overlap(seen_regions(model, genome)).any() for model, regions in held_out)
    write_tracks("yeast", genome, held_out)
    table(
        "Yeast, out of fold, by score-track",
        "Chromosomes",
        "Average precision",
        "Spearman, 1 kb",
        "Spearman, 5 kb",
        "AUROC",
        "Brier",
    )
    for title, spans in [*zip(FOLDS, FOLDS), ("folds 2 to 4", ",".join(FOLDS[1:])), ("all", ",".join(FOLDS))]:
        figures = score_track(MAPS[0], SACCER3, "yeast", spans)
        row(title, *(figures[name] for name in ("ap", "rho_1kb", "rho_5kb", "auroc", "brier")))
    print(json.dumps({name: evaluation.figures[name] for name in ("spots", "calibration", "gc_baseline")}))


def genes():
    genome = rt.read_genome(SACCER3)
    models = [rt.load_model(fold_model(number)) for number in range(1, 5)]

    def landscape_without(regions):
        return next(model for model in models if not regions.overlap(seen_regions(model, genome)).any())

    table("Hot or cold ORF, four chromosome folds", "Method", "Accuracy", "95% interval", "MCC", "AUROC", "Folds")
    for method, changes in (("rf-dymhc", {}), ("custom", ORF_RECIPE), ("orf-context", {})):
        recipe = rt.make_recipe(method, **changes)
        labelled = rt.read_examples(*GENES, recipe, genome)
        if method == "orf-context":
            evaluation = rt.cross_validate_orf_context(recipe, labelled, landscape_without, "chromosomes:4", threads=2)
            (WORK / "yeast-orf.json").write_bytes(evaluation.json())
        else:
            evaluation = rt.cross_validate(recipe, labelled, "chromosomes:4", threads=2)
        figures = evaluation.figures
        interval, folds = (
            "{:.3f}-{:.3f}".format(*figures["ci"]["acc"]),
            ", ".join(f"{fold['acc']:.3f}" for fold in figures["folds"]),
        )
        row(method, figures["acc"], interval, figures["mcc"], figures["auroc"], folds)
    row(
        "GC content",
        figures["gc_baseline"]["acc"],
        "",
        figures["gc_baseline"]["mcc"],
        figures["gc_baseline"]["auroc"],
        "",
    )


def human():
    labels = [
        "--hotspots",
        OTHER / "pratto2014_hotspots.hg19_chr20_first42Mb.bed",
        "--regions",
        OTHER / "pratto2014_assayed.bed",
    ]
    command = [
        "evaluate-model",
        "--method",
        "landscape",
        "--genome",
        CHR20,
        *labels,
        "--scheme",
        "blocks:5",
        "--threads",
        "2",
    ]
    subprocess.run([*command, "--json", WORK / "human.json", "-o", WORK / "human.tsv"], check=True)
    figures = json.loads((WORK / "human.json").read_text())
    table("Human chr20, five blocks", "Predictor", "Average precision", "AUROC")
    for title, part in [
        ("landscape", figures),
        *((f"block {fold['fold']}", fold) for fold in figures["folds"]),
        ("GC content", figures["gc_baseline"]),
    ]:
        row(title, part["ap"], part["auroc"])
    print("95% interval of average precision:", figures["ci"]["ap"])


def picture():
    """The README's picture: the first 60 kb after position 100,000 of the second fold's first chromosome."""
    scan = [
        "scan-genome",
        SACCER3,
        "--model",
        fold_model(2),
        "--chroms",
        "chrII",
        "-o",
        "picture.bed",
        "--strength-bigwig",
        "picture.bw",
    ]
    plot = [
        "plot-spots",
        "picture.bed",
        "--genome",
        SACCER3,
        "--track",
        "picture.bw",
        "--hotspots",
        MAPS[0],
        "--region",
        "chrII:100001-160000",
    ]
    title = "Predicted and measured breaks (Pan et al. 2011) on a chromosome that the model never saw"
    for command in (scan, [*plot, "--title", title, "--png", ROOT / "docs/held-out.png"]):
        subprocess.run(command, cwd=WORK, check=True)


if __name__ == "__main__":
    run_sections(yeast, genes, human, picture)
