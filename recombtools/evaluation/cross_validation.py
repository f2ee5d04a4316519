"""Evaluate a recipe on hot and cold examples, refitting all of it in every fold."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from recombtools.errors import UsageError
from recombtools.evaluation.metrics import Predictions, gc_threshold, summarise
from recombtools.evaluation.result import Evaluation
from recombtools.evaluation.splitters import RowFold, Scheme, row_folds
from recombtools.parallel import ordered_map
from recombtools.progress import progress
from recombtools.training.examples import Examples, LabelledSet
from recombtools.training.fit import Fitted, fit
from recombtools.training.recipe import DEFAULT_SEED, Recipe

FoldFitter = Callable[[RowFold], tuple[np.ndarray, Fitted]]
"""Fits on a fold's training rows, and gives the probabilities of its test rows."""


def cross_validate(
    recipe: Recipe, labelled: LabelledSet, scheme: Scheme | str, seed: int = DEFAULT_SEED, threads: int = 1
) -> Evaluation:
    scheme = Scheme.parse(str(scheme))
    examples = labelled.examples
    if scheme.name == "oob":
        if not has_out_of_bag(recipe):
            raise UsageError("--scheme oob needs a forest whose features are not learnt from labels; use kfold:10")
        return out_of_bag(
            fit(recipe, labelled.features, examples.distinct(), seed, threads, oob_score=True), examples, seed
        )

    def fit_fold(fold: RowFold) -> tuple[np.ndarray, Fitted]:
        fitted = fit(recipe, labelled.features, examples[fold.train].distinct(), seed)
        return fitted.probability(examples.measured[fold.test]), fitted

    lengths = None if labelled.genome is None else labelled.genome.lengths
    folds = list(row_folds(scheme, examples, seed, lengths=lengths))
    return run_folds(fit_fold, folds, examples, {"method": recipe.method, "scheme": str(scheme)}, seed, threads)


def run_folds(
    fit_fold: FoldFitter, folds: list[RowFold], examples: Examples, about: dict[str, str], seed: int, threads: int
) -> Evaluation:
    probability, fold_of = np.empty(len(examples)), np.empty(len(examples), np.int64)
    gc_called, curves = np.empty(len(examples), bool), {}
    results = progress(ordered_map(fit_fold, folds, threads), len(folds), "folds")
    for number, (fold, (tested, fitted)) in enumerate(zip(folds, results), 1):
        probability[fold.test], fold_of[fold.test] = tested, number
        gc_called[fold.test] = examples.gc[fold.test] > gc_threshold(examples.gc[fold.train], examples.hot[fold.train])
        if fitted.curve:
            curves[str(number)] = fitted.curve
    rows = replace(unsplit_predictions(examples, probability), fold=fold_of, gc_called=gc_called)
    return Evaluation(summarise(rows, seed) | about, rows, curves)


def has_out_of_bag(recipe: Recipe) -> bool:
    return recipe.classifier == "forest" and not recipe.sees_labels_before_fitting and recipe.method != "orf-context"


def out_of_bag(fitted: Fitted, examples: Examples, seed: int) -> Evaluation:
    """Of a forest fitted on `examples.distinct()` with `oob_score`."""
    trained = examples.distinct().group
    order = np.argsort(trained)
    votes = fitted.classifier.oob_decision_function_[order[np.searchsorted(trained[order], examples.group)]]
    # With few trees, a row may be in every tree's sample; it then has no vote either way.
    rows = unsplit_predictions(examples, np.where(votes.sum(1) > 0, votes[:, 1], 0.5))
    return Evaluation(summarise(rows, seed) | {"method": fitted.recipe.method, "scheme": "oob"}, rows)


def unsplit_predictions(examples: Examples, probability: np.ndarray) -> Predictions:
    """As one fold. The GC baseline calls each half of the sequences with the other half's threshold."""
    half = np.unique(examples.group, return_inverse=True)[1] % 2
    other = [examples[half != side] if (half != side).any() else examples for side in (0, 1)]
    gc_called = examples.gc > np.array([gc_threshold(part.gc, part.hot) for part in other])[half]
    fold = np.ones(len(examples), np.int64)
    return Predictions(
        examples.hot,
        probability,
        probability > 0.5,
        examples.gc,
        gc_called,
        fold,
        examples.group,
        examples.name,
        examples.intervals,
    )
