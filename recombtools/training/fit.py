"""Fit a recipe. Everything that sees labels happens here, on the rows given and no others."""

from __future__ import annotations

from dataclasses import asdict, dataclass, replace
from functools import cache
from typing import Any

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.features.feature_set import Encoding, FeatureSet
from recombtools.features.pstnp import LENGTH
from recombtools.models.composition import CompositionModel
from recombtools.models.model import Card
from recombtools.training.classifiers import export, make_classifier
from recombtools.training.examples import SHORTEST, Examples, LabelledSet
from recombtools.training.recipe import DEFAULT_SEED, Recipe
from recombtools.training.transformers import cross_fit, stratified_folds
from recombtools.training.tuning import CurvePoint, choose_columns, scaling_of, tune

_TUNING_FOLDS, _MOST_LDA_COLUMNS = 3, 5000


@dataclass(frozen=True)
class Fitted:
    recipe: Recipe
    """With the settings that tuning chose."""
    encoding: Encoding
    classifier: Any
    curve: list[CurvePoint]

    def probability(self, measured: np.ndarray) -> np.ndarray:
        return self.classifier.predict_proba(self.encoding.scale(self.encoding.encode(measured)))[:, 1]


def fit(
    recipe: Recipe,
    features: FeatureSet,
    examples: Examples,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
    **settings: Any,
) -> Fitted:
    """`examples` are distinct. `settings` go to the scikit-learn estimator."""
    examples.require_both_classes("the training set")
    measured, hot = examples.measured, examples.hot
    encoding, values = cross_fit(features, measured, hot, seed)

    @cache
    def inner_folds() -> list[tuple[np.ndarray, np.ndarray, Encoding, np.ndarray]]:
        folds = stratified_folds(hot, _TUNING_FOLDS, seed)
        return [(train, test, *cross_fit(features, measured[train], hot[train], seed)) for train, test in folds]

    def trial(candidate: Recipe) -> np.ndarray:
        probability = np.empty(len(hot))
        for train, test, inner_encoding, inner_values in inner_folds():
            classifier = make_classifier(candidate, seed, calibrate=False)
            fitted = fit_encoded(candidate, classifier, inner_encoding, inner_values, hot[train])
            probability[test] = fitted.probability(measured[test])
        return probability

    recipe, curve = tune(recipe, trial, features.family_of, values, hot, threads)
    classifier = make_classifier(recipe, seed).set_params(**settings)
    if recipe.classifier == "forest":
        classifier.set_params(n_jobs=threads)
    return replace(fit_encoded(recipe, classifier, encoding, values, hot), curve=curve)


def fit_encoded(recipe: Recipe, classifier: Any, encoding: Encoding, values: np.ndarray, hot: np.ndarray) -> Fitted:
    if recipe.classifier == "knn" and recipe.neighbours > len(hot):
        raise InputError(f"--neighbours {recipe.neighbours} is more than the {len(hot)} training examples; lower it")
    if recipe.keep:
        encoding = replace(encoding, selected=choose_columns(recipe, encoding.features.family_of, values, hot))
        values = values[:, encoding.selected]
    if recipe.classifier == "lda" and values.shape[1] > _MOST_LDA_COLUMNS:
        raise UsageError(f"LDA takes at most {_MOST_LDA_COLUMNS:,} features, not {values.shape[1]:,}; use --keep")
    encoding = replace(encoding, scaling=scaling_of(recipe, values))
    return Fitted(recipe, encoding, classifier.fit(encoding.scale(values), hot.astype(int)), [])


def to_model(fitted: Fitted, labelled: LabelledSet, seed: int) -> CompositionModel:
    features, examples = labelled.features, labelled.examples
    shortest = SHORTEST if examples.length is None else min(SHORTEST, int(examples.length.min()))
    settings = asdict(fitted.recipe) | {
        "features": features.specs,
        "context": features.context,
        "shortest": LENGTH if features.crop or features.learnt.any() else shortest,
        "seed": seed,
    }
    distinct = examples.distinct()
    training = {
        "hot": int(distinct.hot.sum()),
        "cold": int((~distinct.hot).sum()),
        "inputs": labelled.inputs,
        "curve": fitted.curve,
    }
    predictor = export(fitted.classifier, len(fitted.encoding.columns))
    del settings["method"]
    card = Card(fitted.recipe.method, settings, training)
    return CompositionModel(card, fitted.encoding, predictor, distinct.fingerprints)
