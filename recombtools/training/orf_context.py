"""Add the genome around each gene to its features."""

from dataclasses import replace

import numpy as np

from recombtools.errors import UsageError
from recombtools.features.feature_set import FeatureSet
from recombtools.models.landscape import LandscapeModel
from recombtools.models.orf_context import CONTEXT_COLUMNS, context_values
from recombtools.training.examples import LabelledSet


def require_genes(labelled: LabelledSet) -> None:
    genes = labelled.examples.intervals
    if genes is None or not genes.strands.all():
        raise UsageError("--method orf-context needs --hot and --cold as BED with a strand (+ or -) on every row")


def with_context(labelled: LabelledSet, landscape: LandscapeModel) -> LabelledSet:
    examples, features = labelled.examples, labelled.features
    assert labelled.genome is not None and examples.intervals is not None
    measured = np.hstack([examples.measured, context_values(landscape, labelled.genome, examples.intervals)])
    return replace(
        labelled,
        examples=replace(examples, measured=measured),
        features=FeatureSet(features.specs, features.crop, CONTEXT_COLUMNS),
    )
