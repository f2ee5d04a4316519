"""The PSTNP-SVM paper's evaluation, for comparison only. It leaks: test rows help to make their own features."""

from dataclasses import replace

import numpy as np
from scipy.special import expit
from sklearn.base import clone

from recombtools.errors import UsageError
from recombtools.evaluation.cross_validation import cross_validate
from recombtools.evaluation.metrics import Figures, figures_of
from recombtools.evaluation.result import Evaluation
from recombtools.evaluation.splitters import Scheme, row_folds
from recombtools.features.feature_set import Encoding
from recombtools.features.pstnp import learn_propensities
from recombtools.parallel import ordered_map
from recombtools.training.classifiers import make_classifier
from recombtools.training.examples import LabelledSet
from recombtools.training.recipe import DEFAULT_SEED, Recipe
from recombtools.training.svm import KernelSVM
from recombtools.training.tuning import CurvePoint, choose_columns, scaling_of, tune

WARNING = (
    "LEAKY: the propensity table and the ranking saw the test rows, so even shuffled labels score far above chance. "
    "These figures reproduce the paper and are not accuracy."
)


class PaperProtocol:
    def __init__(self, labelled: LabelledSet, scheme: Scheme | str, seed: int = DEFAULT_SEED, threads: int = 1) -> None:
        self.scheme, self.seed, self.threads = Scheme.parse(str(scheme)), seed, threads
        if self.scheme.name not in ("jackknife", "kfold"):
            raise UsageError("--paper-protocol goes with --scheme jackknife or kfold:K")
        self.features = labelled.features
        self.examples = replace(labelled.examples, group=np.arange(len(labelled.examples)))  # Duplicates are kept.
        measured, learnt = self.examples.measured, self.features.learnt
        table = learn_propensities(measured[:, learnt], self.examples.hot) if learnt.any() else None
        self.values = Encoding(self.features, table).encode(measured)

    def matrix(self, recipe: Recipe) -> np.ndarray:
        values = self.values[:, choose_columns(recipe, self.features.family_of, self.values, self.examples.hot)]
        return Encoding(self.features, np.empty(0), scaling=scaling_of(recipe, values)).scale(values)

    def probability(self, recipe: Recipe) -> np.ndarray:
        values, hot = self.matrix(recipe), self.examples.hot
        classifier = make_classifier(recipe, self.seed, calibrate=False)
        if self.scheme.name == "jackknife" and isinstance(classifier, KernelSVM):
            return expit(classifier.leave_one_out(values, hot, self.threads))
        folds = list(row_folds(self.scheme, self.examples, self.seed))
        results = ordered_map(
            lambda fold: clone(classifier).fit(values[fold.train], hot[fold.train]).predict_proba(values[fold.test]),
            folds,
            self.threads,
        )
        probability = np.empty(len(hot))
        for fold, result in zip(folds, results):
            probability[fold.test] = result[:, 1]
        return probability

    def run(self, recipe: Recipe) -> tuple[Figures, list[CurvePoint]]:
        self.examples.require_both_classes("the data")
        recipe, curve = tune(recipe, self.probability, self.features.family_of, self.values, self.examples.hot)
        probability = self.probability(recipe)
        figures = figures_of(self.examples.hot, probability, probability > 0.5)
        return figures | {"n": len(probability), "keep": recipe.keep, "leaky": True, "warning": WARNING}, curve


def evaluate_with_paper_protocol(
    recipe: Recipe, labelled: LabelledSet, scheme: Scheme | str, seed: int = DEFAULT_SEED, threads: int = 1
) -> Evaluation:
    """The honest evaluation of the same recipe, with the leaky figures under `paper_protocol`."""
    leaky, curve = PaperProtocol(labelled, scheme, seed, threads).run(recipe)
    evaluation = cross_validate(recipe, labelled, scheme, seed, threads)
    evaluation.figures["paper_protocol"] = leaky
    if curve:
        evaluation.curves["paper_protocol_LEAKY"] = curve
    return evaluation
