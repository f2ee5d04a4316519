"""Feature selection by F-score, and the search for C and gamma."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from sklearn.metrics import roc_auc_score

from recombtools.parallel import ordered_map
from recombtools.training.recipe import ALL_FEATURES, Recipe
from recombtools.training.svm import default_gamma
from recombtools.training.transformers import f_scores

_COSTS = 2.0 ** np.arange(-2, 7, 2)
_GAMMA_FACTORS = 2.0 ** np.arange(-6, 3, 2)
Trial = Callable[[Recipe], np.ndarray]
"""Gives every row a probability, each from a classifier that was fitted without that row."""


class CurvePoint(NamedTuple):
    family: str
    features: int
    accuracy: float


def choose_columns(recipe: Recipe, family_of: np.ndarray, values: np.ndarray, hot: np.ndarray) -> np.ndarray:
    """The columns that the recipe keeps, best first."""
    if not recipe.keep:
        return np.arange(values.shape[1])
    ranking = np.argsort(-f_scores(values, hot), kind="stable")
    families = {family: ranking[_members(family, family_of)[ranking]] for family in recipe.keep}
    return np.concatenate([columns[: recipe.keep[family]] for family, columns in families.items()])


def scaling_of(recipe: Recipe, values: np.ndarray) -> np.ndarray | None:
    """Trees need none."""
    if not recipe.scale or recipe.classifier in ("forest", "adaboost"):
        return None
    spread = values.std(0)
    return np.stack([values.mean(0), np.where(spread > 1e-9, spread, 1)])


def tune(
    recipe: Recipe, trial: Trial, family_of: np.ndarray, values: np.ndarray, hot: np.ndarray, threads: int = 1
) -> tuple[Recipe, list[CurvePoint]]:
    """The recipe with nothing left to choose, and the selection curve."""
    curve: list[CurvePoint] = []
    if recipe.select:
        keep = {}
        for family in [ALL_FEATURES] if recipe.select == "ifs" else dict.fromkeys(family_of.tolist()):
            size = int(_members(family, family_of).sum())
            counts = [*range(recipe.select_step, size, recipe.select_step), size]
            trials = ordered_map(trial, [replace(recipe, keep={family: count}) for count in counts], threads)
            accuracies = [float(np.mean((probability > 0.5) == hot)) for probability in trials]
            curve += map(CurvePoint, [family] * len(counts), counts, accuracies)
            keep[family] = counts[int(np.argmax(accuracies))]
        recipe = replace(recipe, keep=keep, select=None)
    if recipe.grid_search:
        kept = values[:, choose_columns(recipe, family_of, values, hot)]
        scaling = scaling_of(recipe, kept)
        typical = default_gamma(kept if scaling is None else kept / scaling[1])
        gammas = typical * (_GAMMA_FACTORS if recipe.kernel != "linear" else np.ones(1))
        grid = [replace(recipe, cost=float(c), gamma=float(g), grid_search=False) for c in _COSTS for g in gammas]
        # Accuracy alone is too noisy to tell neighbouring settings apart, and AUROC alone ignores a misplaced boundary.
        merits = [roc_auc_score(hot, p) + np.mean((p > 0.5) == hot) for p in ordered_map(trial, grid, threads)]
        recipe = grid[int(np.argmax(merits))]
    return recipe, curve


def _members(family: str, family_of: np.ndarray) -> np.ndarray:
    return (family_of == family) | (family == ALL_FEATURES)
