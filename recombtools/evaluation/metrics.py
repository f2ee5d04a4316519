"""Figures from held-out predictions, for rows and for bins alike."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from recombtools.formats.columns import Columns
from recombtools.formats.intervals import Intervals
from recombtools.models.model import reliability_index

NAMES = ("sn", "sp", "acc", "mcc", "auroc", "ap")
_RESAMPLES = 400
_CALIBRATION_BINS = 10
Figures = dict[str, Any]


@dataclass(frozen=True)
class Predictions(Columns):
    hot: np.ndarray
    probability: np.ndarray
    called: np.ndarray
    """Whether the model calls the row hot."""
    gc: np.ndarray
    gc_called: np.ndarray
    fold: np.ndarray
    group: np.ndarray
    """Rows that are not independent share a number, and are resampled together."""
    name: np.ndarray | None = None
    intervals: Intervals | None = None
    strength: np.ndarray | None = None
    measured_strength: np.ndarray | None = None


def scorer(hot: np.ndarray, score: np.ndarray, called: np.ndarray) -> Callable[[np.ndarray], np.ndarray]:
    """A function from row weights to the figures in NAMES. It sorts once, which makes resampling quick."""
    levels, level = np.unique(-score, return_inverse=True)
    by_level, by_call = 2 * level + hot, 2 * called + hot

    def figures(weights: np.ndarray) -> np.ndarray:
        tn, fn, fp, tp = np.bincount(by_call, weights, 4)
        negatives, positives = np.bincount(by_level, weights, 2 * len(levels)).reshape(-1, 2).T
        found, false = np.cumsum(positives), np.cumsum(negatives)
        margins = np.sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn))
        with np.errstate(invalid="ignore", divide="ignore"):
            return np.array([
                tp / (tp + fn),
                tn / (tn + fp),
                (tp + tn) / weights.sum(),
                (tp * tn - fp * fn) / margins if margins else 0,
                negatives @ (found - positives / 2) / (found[-1] * false[-1]),
                positives @ (found / np.maximum(found + false, 1)) / found[-1],
            ])  # fmt: skip

    return figures


def figures_of(hot: np.ndarray, score: np.ndarray, called: np.ndarray) -> Figures:
    return dict(zip(NAMES, map(plain, scorer(hot, score, called)(np.ones(len(hot))))))


def summarise(rows: Predictions, seed: int, more: Callable[[Predictions], Figures] = lambda _: {}) -> Figures:
    """Pooled figures with 95% bootstrap intervals, each fold's, and the GC baseline's. `more` adds figures."""

    def of(part: Predictions) -> Figures:
        return {**figures_of(part.hot, part.probability, part.called), **more(part), "n": len(part)}

    group = np.unique(rows.group, return_inverse=True)[1]
    groups, random = group.max() + 1, np.random.default_rng(seed)
    figures = scorer(rows.hot, rows.probability.round(4), rows.called)
    resampled = [
        figures(np.bincount(random.integers(groups, size=groups), minlength=groups)[group]) for _ in range(_RESAMPLES)
    ]
    bounds = np.nanpercentile(np.nan_to_num(resampled, nan=0.5), [2.5, 97.5], axis=0).T
    folds = np.unique(rows.fold)
    each_alone = len(folds) == groups
    return {
        **of(rows),
        "n_hot": int(rows.hot.sum()),
        "brier": plain(np.mean(np.square(rows.probability - rows.hot))),
        "ci": {name: list(map(plain, pair)) for name, pair in zip(NAMES, bounds)},
        "folds": [] if each_alone else [{"fold": int(fold), **of(rows[rows.fold == fold])} for fold in folds],
        "gc_baseline": figures_of(rows.hot, rows.gc, rows.gc_called),
        "by_ri": accuracy_by_ri(rows),
        "calibration": calibration(rows),
    }


def accuracy_by_ri(rows: Predictions) -> list[Figures]:
    ri, right = reliability_index(rows.probability), (rows.probability > 0.5) == rows.hot
    return [
        {"ri": int(level), "n": int((ri == level).sum()), "acc": plain(right[ri == level].mean())}
        for level in np.unique(ri)
    ]


def calibration(rows: Predictions) -> list[Figures]:
    band = np.minimum(rows.probability * _CALIBRATION_BINS, _CALIBRATION_BINS - 1).astype(int)
    return [
        {
            "predicted": plain(rows.probability[inside].mean()),
            "observed": plain(rows.hot[inside].mean()),
            "n": int(inside.sum()),
        }
        for inside in (band == level for level in np.unique(band))
    ]


def gc_threshold(gc: np.ndarray, hot: np.ndarray) -> float:
    """The GC content above which calling hot gives the highest Sn + Sp."""
    levels, level = np.unique(gc, return_inverse=True)
    lead = np.bincount(level, ~hot / max((~hot).sum(), 1) - hot / max(hot.sum(), 1))
    return float(levels[np.cumsum(lead).argmax()])


def plain(number: float) -> float | None:
    """JSON has no NaN."""
    return round(float(number), 6) if np.isfinite(number) else None
