"""Speed beside the fastest peers, on two cores.   peers.py [scans] [features] [jackknife]

Needs GNU time, and: pip install pykmertools; pip install --no-deps iLearnPlus
"""

import os
import pickle
import sys

from common import CHR20, ROOT, SACCER3, WORK, classes, row, run_sections, table, timed, timed_call  # isort: skip

import inputs
import numpy as np
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.svm import SVC

import recombtools as rt
from recombtools.evaluation.paper_protocol import PaperProtocol
from recombtools.training.fit import fit
from recombtools.training.recipe import PAPER_SVM

COLUMNS = ("Work", "Peer, s", "Ours, s", "Times faster", "Peer, MB", "Ours, MB")


def compare(title, peer, ours):
    row(title, f"{peer[0]:.2f}", f"{ours[0]:.2f}", f"{peer[0] / ours[0]:.1f}", peer[1], ours[1])


def scans():
    recipe = rt.make_recipe("rf-dymhc")
    labelled = rt.read_examples(*classes("jiang2007_reconstructed"), recipe)
    (WORK / "forest.pickle").write_bytes(
        pickle.dumps(fit(recipe, labelled.features, labelled.examples.distinct()).classifier)
    )
    table("Whole commands beside the plain scan", *COLUMNS)
    for name, genome, runs in (("yeast", SACCER3, 3), ("human chr20", CHR20, 1)):
        plain = timed(
            sys.executable, ROOT / "benchmarks/plain_scan.py", "forest.pickle", genome, "plain.bed", runs=runs
        )
        scan = ["scan-genome", genome, "--threads", 2, "-o", "ours.bed"]
        compare(
            f"rf-dymhc, {name}",
            plain,
            timed(*scan, "--model", "rf-dymhc", "--window", 500, "--step", 50, "--strand", "plus", runs=3),
        )
        compare(f"yeast model, {name}", plain, timed(*scan, "--model", "yeast", runs=runs))


def features():
    os.environ["RAYON_NUM_THREADS"] = "2"
    from pykmertools import OligoComputer

    table("Features of 50,000 records of 1 kb", *COLUMNS)
    path = inputs.kilobase_records()
    peer = timed(sys.executable, ROOT / "benchmarks/ilearnplus_features.py", path, "peer.tsv")
    compare(
        "gapdi:0,1, command, beside iLearnPlus",
        peer,
        timed("fasta-to-features", path, "--features", "gapdi:0,1", "-o", "ours.tsv", runs=3),
    )
    strings = path.read_text().split()[1::2]
    records = dict(enumerate(strings))
    for size in (4, 6):
        theirs, expected = timed_call(
            lambda size=size: OligoComputer(size).vectorise_batch(strings), runs=3 if size == 4 else 1
        )
        ours, values = timed_call(
            lambda size=size: rt.compute_features(rt.Genome.from_records(records), f"rckmer:{size}", threads=2), runs=3
        )
        assert np.allclose(values[:500], expected[:500])
        compare(f"rckmer:{size}, API from strings, beside pykmertools", (theirs, ""), (ours, ""))


def jackknife():
    recipe = rt.make_recipe("pstnp-svm", **PAPER_SVM)
    protocol = PaperProtocol(rt.read_examples(*classes("yang2018_131bp"), recipe), "jackknife")
    values, hot = protocol.matrix(recipe), protocol.examples.hot
    table("The paper's jackknife beside LeaveOneOut", *COLUMNS)
    for cores in (1, 2):
        machine, fast = SVC(C=recipe.cost, gamma=recipe.gamma), rt.KernelSVM(recipe.cost, recipe.gamma)
        theirs, expected = timed_call(
            lambda m=machine, n=cores: cross_val_predict(m, values, hot, cv=LeaveOneOut(), n_jobs=n)
        )
        ours, decisions = timed_call(lambda m=fast, n=cores: m.leave_one_out(values, hot, n), runs=3)
        assert ((decisions > 0) == expected).all()
        compare(f"{cores} core(s)", (theirs, ""), (ours, ""))


if __name__ == "__main__":
    run_sections(scans, features, jackknife)
