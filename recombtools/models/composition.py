"""A classifier on features of a stretch's own sequence: rf-dymhc, pstnp-svm and custom models."""

from typing import Self

import numpy as np

from recombtools.errors import UsageError
from recombtools.features.feature_set import Encoding, FeatureSet
from recombtools.features.pstnp import POSITIONS, TRIPLETS
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.model_file import Arrays
from recombtools.formats.sequences import Sequences
from recombtools.models.model import Card, Grid, Model, Options, Scores, majority_scores, nest, unnest
from recombtools.models.predictor import Predictor, restore_predictor

_LEARNT = ("propensities", "selected", "scaling")


class CompositionModel(Model):
    kind = "composition"
    accepted_options = ("window", "step", "min_ri", "strand")

    def __init__(self, card: Card, encoding: Encoding, predictor: Predictor, fingerprints: np.ndarray) -> None:
        self.card, self.encoding, self.predictor, self.fingerprints = card, encoding, predictor, fingerprints
        self._window, self._min_ri, self.shortest = (
            int(card.settings[name]) for name in ("window", "min_ri", "shortest")
        )
        self.batch_rows = encoding.features.batch_rows

    def grid(self, options: Options) -> Grid:
        window = options.window or self._window
        if window < self.shortest:
            raise UsageError(f"--window must be at least {self.shortest} for {self.title}")
        return Grid(window, options.step or window)

    def score(self, genome: Genome, intervals: Intervals, options: Options) -> Scores:
        plus = genome.gather(intervals)
        strands = {"both": 0, "plus": 1}.get(options.strand or "given", intervals.strands) + np.zeros(len(plus), int)
        total = np.where(plus.length >= self.shortest, 0.0, np.nan)
        if (rows := strands >= 0).any():
            total[rows] += self._sequence_probability(plus[rows])
        if (rows := strands <= 0).any():
            total[rows] += self._sequence_probability(plus.reverse_complement()[rows])
        return majority_scores(total / (1 + (strands == 0)), self.min_ri(options))

    def min_ri(self, options: Options) -> int:
        return self._min_ri if options.min_ri is None else options.min_ri

    def _sequence_probability(self, sequences: Sequences) -> np.ndarray:
        return self.probability(self.encoding.features.measure(sequences, np.float32))

    def probability(self, measured: np.ndarray) -> np.ndarray:
        """From the label-free values of the model's features."""
        usable = ~np.isnan(measured[:, 0])
        probability = np.full(len(measured), np.nan)
        encoded = self.encoding.encode(measured if usable.all() else measured[usable])
        probability[usable] = self.predictor.probability(self.encoding.scale(encoded))
        return probability

    def arrays(self) -> Arrays:
        learnt = {name: getattr(self.encoding, name) for name in _LEARNT}
        arrays = {name: array for name, array in learnt.items() if array is not None}
        return arrays | nest("classifier", self.predictor.arrays) | {"fingerprints": self.fingerprints}

    @classmethod
    def restore(cls, card: Card, arrays: Arrays) -> Self:
        features = FeatureSet(card.settings["features"], card.settings["crop"], card.settings["context"])
        encoding = Encoding(features, *map(arrays.get, _LEARNT))
        for table, shape in (
            (encoding.propensities, (POSITIONS, TRIPLETS)),
            (encoding.scaling, (2, len(encoding.columns))),
        ):
            if table is not None and table.shape != shape:
                raise ValueError("a table has the wrong shape")
        predictor = restore_predictor(unnest("classifier", arrays), len(encoding.columns))
        return cls(card, encoding, predictor, arrays["fingerprints"])
