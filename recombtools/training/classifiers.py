"""The classifiers on offer, and their export to the form that predicts."""

from collections.abc import Callable
from typing import Any

import numpy as np
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

from recombtools.models.forest import Forest
from recombtools.models.predictor import GraphClassifier, Predictor
from recombtools.training.recipe import DEFAULT_SEED, Recipe
from recombtools.training.svm import KernelSVM

_BUILDERS: dict[str, Callable[[Recipe, int], Any]] = {
    "svm": lambda recipe, seed: KernelSVM(recipe.cost, recipe.gamma, recipe.kernel, recipe.degree, seed=seed),
    "forest": lambda recipe, seed: RandomForestClassifier(
        recipe.trees or 1000, max_features=recipe.mtry or "sqrt", random_state=seed
    ),
    "knn": lambda recipe, _: KNeighborsClassifier(recipe.neighbours, algorithm="brute"),
    "adaboost": lambda recipe, seed: AdaBoostClassifier(n_estimators=recipe.trees or 150, random_state=seed),
    # Frequencies sum to one, so their covariance is singular without shrinkage.
    "lda": lambda *_: LinearDiscriminantAnalysis(solver="lsqr", shrinkage="auto"),
}


def make_classifier(recipe: Recipe, seed: int = DEFAULT_SEED, calibrate: bool = True) -> Any:
    """An unfitted scikit-learn estimator."""
    classifier = _BUILDERS[recipe.classifier](recipe, seed)
    return classifier.set_params(calibrate=calibrate) if isinstance(classifier, KernelSVM) else classifier


def export(classifier: Any, columns: int) -> Predictor:
    if isinstance(classifier, RandomForestClassifier):
        return Forest.from_sklearn(classifier)
    graph = classifier.to_graph() if isinstance(classifier, KernelSVM) else _converted(classifier, columns)
    return GraphClassifier({"graph": graph}, columns)


def _converted(classifier: Any, columns: int) -> np.ndarray:
    from skl2onnx import to_onnx

    from recombtools.training.onnx_graph import OPSET, as_array

    if isinstance(classifier, LinearDiscriminantAnalysis):
        # skl2onnx doubles a two-class LDA's log odds, and converts the same weights rightly as a logistic regression.
        classifier, fitted = LogisticRegression(), classifier
        classifier.coef_, classifier.intercept_, classifier.classes_ = fitted.coef_, fitted.intercept_, fitted.classes_
    options: dict[str, Any] = {"zipmap": False}
    if isinstance(classifier, KNeighborsClassifier):
        options["optim"] = "cdist"
    example = np.zeros((1, columns), np.float32)
    return as_array(to_onnx(classifier, example, name="recombtools", options=options, target_opset=OPSET))
