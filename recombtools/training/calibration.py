"""Turn the ensemble's output into probabilities, on blocks that each member has not learnt from."""

import logging
from dataclasses import dataclass

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import average_precision_score, precision_recall_curve

from recombtools.features.channels import BIN
from recombtools.formats.columns import Columns
from recombtools.formats.intervals import Intervals
from recombtools.training.map_labels import MapLabels

_BLOCK, _WANTED_HOTSPOTS, _SMALLEST_SHARE = 20_000, 100, 1 / 14
_WORTHWHILE_GAIN = 1.05
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class HeldOutBins(Columns):
    hot: np.ndarray
    logit: np.ndarray
    site_density: np.ndarray


@dataclass(frozen=True)
class Calibration:
    intercept: float = 0
    slope: float = 1
    site_slope: float = 0
    min_probability: float = 0.5


def held_out_blocks(labels: MapLabels, members: int, seed: int) -> list[Intervals]:
    """Other blocks for each member, spread evenly through the range of hotspot densities."""
    total = int(labels.assayed.length.sum())
    blocks = labels.assayed.cut(max(min(_BLOCK, total // 50) // BIN, 1) * BIN)
    every = round(1 / np.clip(_WANTED_HOTSPOTS / len(labels.hotspots), _SMALLEST_SHARE, 1 / (members + 1)))
    ties = np.random.default_rng(seed).random(len(blocks))
    by_density = np.lexsort((ties, -blocks.overlap(labels.hotspots) / blocks.length))
    return [
        blocks[by_density[(2 * member + 1) * every // (2 * members) :: every]].merged() for member in range(members)
    ]


def calibrate(bins: HeldOutBins) -> Calibration:
    """Platt scaling. PRDM9 sites join the network only where they clearly help: in humans, not in yeast."""
    if bins.hot.all() or not bins.hot.any():
        log.warning("too few hotspots to calibrate on: probabilities are the network's own")
        return Calibration()
    inputs = np.column_stack([np.ones(len(bins)), bins.logit, bins.site_density])
    alone, joined = (_logistic(inputs, bins.hot, highest_site_slope) for highest_site_slope in (0, None))
    gain = average_precision_score(bins.hot, inputs @ joined) / average_precision_score(bins.hot, inputs @ alone)
    weights = joined if gain > _WORTHWHILE_GAIN else alone
    precision, recall, _ = precision_recall_curve(bins.hot, inputs @ weights)
    best_f1 = np.max(2 * precision * recall / np.maximum(precision + recall, 1e-12))
    # For calibrated probabilities the cut-off with the best F1 is half that F1, which is steadier than its argmax.
    return Calibration(*weights.tolist(), min_probability=round(float(best_f1) / 2, 3))  # type: ignore[misc]


def _logistic(inputs: np.ndarray, hot: np.ndarray, highest_site_slope: float | None) -> np.ndarray:
    """Slopes may not be negative, which scikit-learn cannot ask for."""

    def loss_and_gradient(weights: np.ndarray) -> tuple[float, np.ndarray]:
        logit = inputs @ weights
        return np.sum(np.logaddexp(0, logit) - hot * logit), (expit(logit) - hot) @ inputs

    return minimize(loss_and_gradient, [0, 1, 0], jac=True, bounds=[(None, None), (0.02, 3), (0, highest_site_slope)]).x
