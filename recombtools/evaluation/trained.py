"""Test a trained model on labelled data, unless it was trained on that data."""

from dataclasses import replace

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.evaluation.cross_validation import unsplit_predictions
from recombtools.evaluation.landscape import evaluate_landscape
from recombtools.evaluation.metrics import summarise
from recombtools.evaluation.result import Evaluation
from recombtools.formats.genome import Genome
from recombtools.formats.hotspot_map import HotspotMap
from recombtools.formats.intervals import Intervals
from recombtools.formats.source import Readable
from recombtools.models.composition import CompositionModel
from recombtools.models.landscape import LandscapeModel
from recombtools.models.model import HOT, Model
from recombtools.models.orf_context import OrfContextModel
from recombtools.scanning.predict import predict
from recombtools.training.examples import DISTINCTIVE_COLUMNS, Examples, read_examples
from recombtools.training.map_labels import assayed
from recombtools.training.recipe import DEFAULT_SEED, Recipe

_REMEDY = "a test needs data that the model has not seen, so hold some out or use --method with --scheme"


def seen_regions(model: LandscapeModel, genome: Genome) -> Intervals:
    """Where the model saw labels. Sequences are recognised by their bases, whatever they are named."""
    trained = {entry["sha256"]: entry["spans"] for entry in model.card.training["sequences"]}
    lengths = {entry["length"] for entry in model.card.training["sequences"]}
    spans = [
        (sequence, start, end)
        for sequence in np.flatnonzero(np.isin(genome.lengths, list(lengths))).tolist()
        for start, end in trained.get(genome.checksum(sequence), ())
    ]
    return Intervals.of(*np.reshape(spans, (-1, 3)).T)


def evaluate_on_map(
    model: Model,
    genome: Genome,
    hotspot_map: HotspotMap,
    regions: Intervals | None = None,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Evaluation:
    if not isinstance(model, LandscapeModel):
        raise UsageError(
            f"{model.title} is tested with --hot and --cold; --hotspots is for landscape models such as yeast"
        )
    span = assayed(genome, hotspot_map)
    regions = span if regions is None else regions.within(span)
    _refuse_seen_regions(model, genome, regions)
    return evaluate_landscape(model, genome, hotspot_map, regions, seed, threads)


def evaluate_on_examples(
    model: Model,
    hot: Readable,
    cold: Readable,
    genome: Genome | None = None,
    regions: Intervals | None = None,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Evaluation:
    classifier = model.classifier if isinstance(model, OrfContextModel) else model
    recipe = Recipe(features=("nc",))
    if isinstance(classifier, CompositionModel):
        recipe = Recipe(features=tuple(classifier.encoding.features.specs), crop=classifier.encoding.features.crop)
    examples = read_examples(hot, cold, recipe, genome, regions, threads).examples
    if isinstance(classifier, CompositionModel):
        _refuse_seen_examples(classifier, examples)

    if isinstance(model, CompositionModel):
        rows = unsplit_predictions(examples, model.probability(examples.measured))
    elif genome is None or examples.intervals is None:
        raise UsageError(
            f"{model.title} reads the genome around each example: give --hot and --cold as BED, with --genome"
        )
    else:
        landscape = model.landscape if isinstance(model, OrfContextModel) else model
        assert isinstance(landscape, LandscapeModel)
        _refuse_seen_regions(landscape, genome, examples.intervals)
        scores = predict(genome, model, examples.intervals, threads=threads)
        rows = replace(unsplit_predictions(examples, scores.probability), called=scores.label == HOT)
        rows = rows[~np.isnan(scores.probability)]
    return Evaluation(summarise(rows, seed) | {"method": model.card.method, "scheme": "test set"}, rows)


def _refuse_seen_regions(model: LandscapeModel, genome: Genome, regions: Intervals) -> None:
    if len(seen := regions.within(seen_regions(model, genome))):
        place = f"{genome.names[seen.sequence[0]]}:{seen.start[0] + 1}-{seen.end[0]}"
        raise InputError(f"the model was trained on {seen.length.sum():,} of these bases, such as {place}; {_REMEDY}")


def _refuse_seen_examples(model: CompositionModel, examples: Examples) -> None:
    by_sequence = model.fingerprints[:, 0].all() and examples.fingerprints[:, 0].all()
    kind = 0 if by_sequence else 1
    seen = np.isin(examples.fingerprints[:, kind], model.fingerprints[:, kind])
    # With few columns, a few rows match by chance.
    by_chance = not by_sequence and examples.measured.shape[1] < DISTINCTIVE_COLUMNS and seen.mean() < 0.5
    if seen.any() and not by_chance:
        raise InputError(
            f"the model was trained on {seen.sum()} of these examples, such as {examples.name[seen][0]!r}; {_REMEDY}"
        )
