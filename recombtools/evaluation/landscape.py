"""Evaluate a landscape model against a measured map, in 50-bp bins."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np
from scipy.stats import spearmanr

from recombtools.errors import InputError, UsageError
from recombtools.evaluation.metrics import Figures, Predictions, gc_threshold, plain, summarise
from recombtools.evaluation.result import Evaluation
from recombtools.evaluation.splitters import RegionFold, Scheme, region_folds
from recombtools.features.channels import BIN
from recombtools.features.feature_set import gc_content
from recombtools.formats.genome import Genome
from recombtools.formats.hotspot_map import HotspotMap
from recombtools.formats.intervals import Intervals
from recombtools.models.landscape import LandscapeModel, cold_bins, whole_bins
from recombtools.models.model import COLD, HOT
from recombtools.parallel import ordered_map
from recombtools.scanning.predict import predict
from recombtools.training.architecture import SIGHT
from recombtools.training.landscape import LandscapeTrainer
from recombtools.training.map_labels import MapLabels

_GC_WINDOW = 1000
_RESAMPLED_BLOCK = 20_000
_BINS_PER_SEQUENCE = 1 << 32
Tested = tuple[Predictions, np.ndarray]
"""Bins, and whether each is called cold."""


def cross_validate_landscape(
    trainer: LandscapeTrainer, scheme: Scheme | str, keep_model: Callable[[int, LandscapeModel], None] = lambda *_: None
) -> Evaluation:
    """Trains on all the maps and tests against the first. `keep_model` gets each fold's number and model."""
    scheme, genome = Scheme.parse(str(scheme)), trainer.genome
    if not scheme.is_genomic:
        raise UsageError(
            "neighbouring bins are not independent: use --scheme chromosomes:K or blocks:K for a landscape"
        )
    labels = MapLabels(genome, trainer.maps[:1], trainer.span)
    folds = list(region_folds(scheme, labels.assayed, SIGHT, genome.lengths))

    one_thread = replace(trainer, threads=1)

    def run(numbered: tuple[int, RegionFold]) -> Tested:
        number, fold = numbered
        model = one_thread.train(without=fold.off_limits)
        keep_model(number, model)
        rows, cold = _test(model, genome, labels, fold.test, fold.train)
        return replace(rows, fold=rows.fold * number), cold

    tested = list(ordered_map(run, enumerate(folds, 1), trainer.threads))
    return _evaluation(tested, labels, trainer.seed, str(scheme))


def evaluate_landscape(
    model: LandscapeModel, genome: Genome, hotspot_map: HotspotMap, regions: Intervals, seed: int, threads: int = 1
) -> Evaluation:
    labels = MapLabels(genome, [hotspot_map], regions)
    return _evaluation(
        [_test(model, genome, labels, labels.assayed, labels.assayed, threads)], labels, seed, "test set"
    )


def _test(
    model: LandscapeModel, genome: Genome, labels: MapLabels, test: Intervals, for_gc: Intervals, threads: int = 1
) -> Tested:
    def gc_of(bins: Intervals) -> np.ndarray:
        margin = (_GC_WINDOW - BIN) // 2
        return np.nan_to_num(gc_content(genome.gather(bins.widened(margin, margin, genome.lengths))))

    bins, fitting = whole_bins(test), whole_bins(for_gc)
    scores = predict(genome, model, bins, threads=threads)
    bins, scores = bins[~np.isnan(scores.probability)], scores[~np.isnan(scores.probability)]
    truth, gc = labels.of(bins), gc_of(bins)
    rows = Predictions(
        hot=truth.hot >= 0.5,
        probability=scores.probability,
        called=scores.label == HOT,
        gc=gc,
        gc_called=gc > gc_threshold(gc_of(fitting), labels.of(fitting).hot >= 0.5),
        fold=np.ones(len(bins), np.int64),
        group=bins.sequence * _BINS_PER_SEQUENCE + bins.start // _RESAMPLED_BLOCK,
        intervals=bins,
        strength=scores.strength,
        measured_strength=truth.strength if labels.has_strength else None,
    )
    return rows, scores.label == COLD


def _evaluation(tested: list[Tested], labels: MapLabels, seed: int, scheme: str) -> Evaluation:
    rows, cold = Predictions.concatenate([rows for rows, _ in tested]), np.concatenate([cold for _, cold in tested])
    if rows.hot.all() or not rows.hot.any():
        raise InputError("the test regions need bins both inside and outside hotspots; check the map and the regions")
    figures: Figures = summarise(rows, seed, _correlations) | {"method": "landscape", "scheme": scheme}
    figures["gc_baseline"] |= _correlations(replace(rows, strength=rows.gc))
    figures["spots"] = _spot_figures(rows, cold, labels)
    return Evaluation(figures, rows)


def _correlations(rows: Predictions) -> Figures:
    """Spearman's rho between predicted and measured strength, over whole 1-kb and 5-kb windows."""
    if rows.measured_strength is None or rows.intervals is None:
        return {}
    figures = {}
    for kilobases in (1, 5):
        key = rows.intervals.sequence * _BINS_PER_SEQUENCE + rows.intervals.start // (1000 * kilobases)
        _, window, size = np.unique(key, return_inverse=True, return_counts=True)
        pair = (rows.measured_strength, rows.probability if rows.strength is None else rows.strength)
        sums = [np.bincount(window, values)[size * BIN == 1000 * kilobases] for values in pair]
        varies = all(len(np.unique(values)) > 1 for values in sums)
        figures[f"rho_{kilobases}kb"] = plain(spearmanr(*sums).statistic) if varies else None
    return figures


def _spot_figures(rows: Predictions, cold: np.ndarray, labels: MapLabels) -> Figures:
    """Hotspots match when they overlap. Coldspots are compared base by base with the same rule applied to the map."""
    assert rows.intervals is not None
    bins = rows.intervals
    called, measured = bins[rows.called].merged(), labels.hotspots[labels.hotspots.overlap(bins) > 0]
    density = rows.hot / rows.hot.mean() if rows.measured_strength is None else rows.measured_strength
    breaks = np.flatnonzero((bins.start[1:] != bins.end[:-1]) | (np.diff(bins.sequence) != 0)) + 1
    truly_cold = np.delete(cold_bins(np.insert(density, breaks, np.nan)), breaks + np.arange(len(breaks)))

    def mean(values: np.ndarray) -> float | None:
        return plain(values.mean()) if len(values) else None

    return {
        "hotspots": {
            "called": len(called),
            "precision": mean(called.overlap(measured) > 0),
            "recall": mean(measured.overlap(called) > 0),
            "median_width": plain(np.median(called.length)) if len(called) else None,
            "measured_median_width": plain(np.median(measured.length)),
        },
        "coldspots": {
            "called": len(bins[cold].merged()),
            "precision": mean(truly_cold[cold]),
            "recall": mean(cold[truly_cold]),
            "share_of_bases": mean(cold),
            "measured_density": mean(density[cold]),
        },
    }
