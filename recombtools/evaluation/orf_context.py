"""Evaluate orf-context, with a landscape for each fold that has not seen that fold."""

from collections.abc import Callable

import numpy as np

from recombtools.errors import UsageError
from recombtools.evaluation.cross_validation import run_folds
from recombtools.evaluation.result import Evaluation
from recombtools.evaluation.splitters import RowFold, Scheme, row_folds
from recombtools.evaluation.trained import seen_regions
from recombtools.formats.intervals import Intervals
from recombtools.models.landscape import LandscapeModel
from recombtools.models.orf_context import DISTANCES
from recombtools.training.architecture import SIGHT
from recombtools.training.examples import LabelledSet
from recombtools.training.fit import Fitted, fit
from recombtools.training.orf_context import require_genes, with_context
from recombtools.training.recipe import DEFAULT_SEED, Recipe


def cross_validate_orf_context(
    recipe: Recipe,
    labelled: LabelledSet,
    landscape_without: Callable[[Intervals], LandscapeModel],
    scheme: Scheme | str,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Evaluation:
    """`landscape_without` gives a landscape that has seen no label in the regions passed to it."""
    scheme, genome = Scheme.parse(str(scheme)), labelled.genome
    if not scheme.is_genomic:
        raise UsageError(
            "neighbouring genes share their context: use --scheme chromosomes:K or blocks:K for orf-context"
        )
    require_genes(labelled)
    assert genome is not None

    def fit_fold(fold: RowFold) -> tuple[np.ndarray, Fitted]:
        assert fold.off_limits is not None
        landscape = landscape_without(fold.off_limits)
        if fold.off_limits.overlap(seen_regions(landscape, genome)).any():
            raise UsageError("the landscape model was trained on the test fold")
        full = with_context(labelled, landscape)
        fitted = fit(recipe, full.features, full.examples[fold.train].distinct(), seed)
        return fitted.probability(full.examples.measured[fold.test]), fitted

    folds = list(row_folds(scheme, labelled.examples, seed, DISTANCES[-1] + SIGHT, genome.lengths))
    return run_folds(
        fit_fold, folds, labelled.examples, {"method": recipe.method, "scheme": str(scheme)}, seed, threads
    )
