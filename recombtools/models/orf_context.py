"""Hot or cold gene, from its own sequence and from the breaks that a landscape model predicts around it."""

from dataclasses import asdict
from typing import Self

import numpy as np

from recombtools.errors import UsageError
from recombtools.features.feature_set import gc_content
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.model_file import Arrays
from recombtools.models.composition import CompositionModel
from recombtools.models.landscape import LandscapeModel, RunningSum
from recombtools.models.model import Card, Grid, Model, Options, Scores, majority_scores, nest, unnest

DISTANCES = (0, 500, 1000, 2000, 4000, 8000, 16000)
CONTEXT_COLUMNS = [f"{value}_within_{distance}" for distance in DISTANCES for value in ("breaks", "hotspots", "gc")]


def context_values(landscape: LandscapeModel, genome: Genome, genes: Intervals) -> np.ndarray:
    """Log break density, log hotspot density and GC content of each gene with each of the DISTANCES around it."""
    spans = [genes.widened(distance, distance, genome.lengths) for distance in DISTANCES]
    profile = landscape.profile(genome, spans[-1])
    sums = RunningSum(profile.strength), RunningSum(profile.probability)
    scored = RunningSum(~np.isnan(profile.probability))
    columns, gc = [], np.full(len(genes), 0.5)
    for span in spans:
        bins = profile.locate(span)
        # Beside a large gap, the narrower span's GC content stands in.
        gc = np.where(np.isnan(wider := gc_content(genome.gather(span))), gc, wider)
        columns += [*(np.log(0.02 + total(*bins) / np.maximum(scored(*bins), 1)) for total in sums), gc]
    return np.column_stack(columns)


class OrfContextModel(Model):
    kind = "orf-context"
    accepted_options = ("min_ri",)

    def __init__(self, classifier: CompositionModel, landscape: LandscapeModel) -> None:
        self.card, self.classifier, self.landscape = classifier.card, classifier, landscape
        self.card.settings["landscape"] = asdict(landscape.card)
        self.flank = DISTANCES[-1] + landscape.flank
        self.shortest, self.batch_rows = classifier.shortest, classifier.batch_rows

    def check_intervals(self, intervals: Intervals | None) -> None:
        if intervals is None or not intervals.strands.all():
            raise UsageError(
                f"{self.title} scores genes: give BED or GFF3 with a strand (+ or -) on every row, and --genome; "
                "for other input use --model yeast"
            )

    def grid(self, options: Options) -> Grid:
        raise UsageError(f"{self.title} scores genes with predict-bed and does not scan; use --model yeast")

    def score(self, genome: Genome, intervals: Intervals, options: Options) -> Scores:
        own = self.classifier.encoding.features.measure(genome.oriented(intervals))
        probability = self.classifier.probability(np.hstack([own, context_values(self.landscape, genome, intervals)]))
        return majority_scores(
            np.where(intervals.length >= self.shortest, probability, np.nan), self.classifier.min_ri(options)
        )

    def arrays(self) -> Arrays:
        return self.classifier.arrays() | nest("landscape", self.landscape.arrays())

    @classmethod
    def restore(cls, card: Card, arrays: Arrays) -> Self:
        if card.settings["context"] != CONTEXT_COLUMNS:
            raise ValueError("the context columns are not the expected ones")
        landscape = LandscapeModel.restore(Card(**card.settings["landscape"]), unnest("landscape", arrays))
        return cls(CompositionModel.restore(card, arrays), landscape)
