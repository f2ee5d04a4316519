"""Features as scikit-learn transformers."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.model_selection import StratifiedKFold

from recombtools.features.feature_set import Encoding, FeatureSet
from recombtools.features.pstnp import learn_propensities, look_up
from recombtools.formats import dna
from recombtools.formats.sequences import Sequences
from recombtools.training.recipe import DEFAULT_SEED

_CROSS_FITTING_FOLDS = 5


def stratified_folds(hot: np.ndarray, count: int, seed: int) -> list[tuple[np.ndarray, np.ndarray]]:
    """Fewer folds if a class has fewer rows."""
    count = max(min(count, int(hot.sum()), int((~hot).sum())), 2)
    return list(StratifiedKFold(count, shuffle=True, random_state=seed).split(hot, hot))


def cross_fit(features: FeatureSet, measured: np.ndarray, hot: np.ndarray, seed: int) -> tuple[Encoding, np.ndarray]:
    """The encoding for new rows, and the training rows' values, each from a table that did not see that row."""
    if not features.learnt.any():
        return Encoding(features), measured
    triplets, values = measured[:, features.learnt], measured.copy()
    for train, test in stratified_folds(hot, _CROSS_FITTING_FOLDS, seed):
        values[np.ix_(test, features.learnt)] = look_up(learn_propensities(triplets[train], hot[train]), triplets[test])
    return Encoding(features, learn_propensities(triplets, hot)), values


def f_scores(values: np.ndarray, hot: np.ndarray) -> np.ndarray:
    """Chen and Lin's two-class F-score of each column. It also serves as `SelectKBest`'s score function."""
    classes = values[np.asarray(hot, bool)], values[~np.asarray(hot, bool)]
    between = sum(np.square(rows.mean(0) - values.mean(0)) for rows in classes)
    return between / np.maximum(sum(rows.var(0, ddof=1) for rows in classes), 1e-30)


class SequenceFeatures(TransformerMixin, BaseEstimator):
    """Strings or `SeqRecord`s to features. As with `TargetEncoder`, `fit_transform` cross-fits `pstnp`."""

    def __init__(self, features: Iterable[str] = ("gapdi:0,1",), crop: bool = False, seed: int = DEFAULT_SEED) -> None:
        self.features, self.crop, self.seed = features, crop, seed

    def fit(self, X: Iterable[Any], y: Any = None) -> Self:
        self.fit_transform(X, y)
        return self

    def fit_transform(self, X: Iterable[Any], y: Any = None) -> np.ndarray:
        """Of the two labels in `y`, the one that sorts last is hot."""
        features = FeatureSet(self.features, self.crop)
        values = features.measure(_sequences(X))
        if y is None or not features.learnt.any():
            self.encoding_ = Encoding(features)
            return values
        usable, hot = ~np.isnan(values[:, 0]), np.asarray(y) == np.unique(y)[-1]
        self.encoding_, values[usable] = cross_fit(features, values[usable], hot[usable], self.seed)
        return values

    def transform(self, X: Iterable[Any]) -> np.ndarray:
        return self.encoding_.encode(self.encoding_.features.measure(_sequences(X)))

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        return np.array(self.encoding_.columns, object)


def _sequences(records: Iterable[Any]) -> Sequences:
    return Sequences.of([dna.to_codes(str(getattr(record, "seq", record))) for record in records])
