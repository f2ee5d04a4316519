"""Scores as BED9, TSV and bedGraph lines."""

import numpy as np

from recombtools.formats import table
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.track import COLD_RGB, HOT_RGB, NEITHER_RGB
from recombtools.models.model import LABEL_NAMES, Scores
from recombtools.scanning.spots import Spots

_COLOURS = np.array([NEITHER_RGB, HOT_RGB, COLD_RGB], object)  # Indexed by label.
_STRANDS = np.array([".", "+", "-"], object)
_RI = np.array([*map(str, range(11)), "NA"], object)


class ScoreText:
    def __init__(self, genome: Genome, has_strength: bool) -> None:
        self._names, self._names_as_text = genome.names, table.as_text(genome.names)
        self._has_strength = has_strength

    def bed(self, rows: Intervals, scores: Scores) -> bytes:
        score = np.rint(1000 * np.nan_to_num(scores.probability)).astype(np.int64)
        place = [self._names[rows.sequence], rows.start, rows.end, "." if rows.name is None else rows.name]
        return table.rows([*place, score, _STRANDS[rows.strands], rows.start, rows.end, _COLOURS[scores.label]])

    def bedgraph(self, bins: Intervals, values: np.ndarray) -> bytes:
        return table.rows([self._names[bins.sequence], bins.start, bins.end, values])

    def tsv_header(self) -> bytes:
        return table.line(
            ["chrom", "start", "end", "name", "label", "probability", "ri"] + ["strength"] * self._has_strength
        )

    def tsv(self, rows: Intervals, scores: Scores) -> bytes:
        labels = np.where(np.isnan(scores.probability), "NA", LABEL_NAMES[scores.label])
        return table.rows([*self._place(rows), labels, scores.probability, _RI[scores.ri], *_strength(scores)])

    def spots_tsv(self, spots: Spots) -> bytes:
        """Hotspots and then coldspots, each by rank."""
        ranks = spots.ranks()
        order = np.lexsort((ranks, -spots.scores.label))
        spots, scores = spots[order], spots.scores[order]
        titles = ["chrom", "start", "end", "name", "label", "summit", "probability", "strength", "rank"]
        strength = _strength(scores) or ["NA"]
        columns = [LABEL_NAMES[scores.label], spots.summit, scores.probability, *strength, ranks[order]]
        return table.line(titles) + table.rows([*self._place(spots.intervals), *columns])

    def _place(self, rows: Intervals) -> list[np.ndarray | str]:
        names = "." if rows.name is None else table.as_text(rows.name)
        return [self._names_as_text[rows.sequence], rows.start, rows.end, names]


def _strength(scores: Scores) -> list[np.ndarray | str]:
    return [] if scores.strength is None else [scores.strength]
