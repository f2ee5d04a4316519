"""An evaluation's outcome, and its tables."""

import json
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np

from recombtools.errors import InputError
from recombtools.evaluation.metrics import NAMES, Figures, Predictions
from recombtools.formats import table
from recombtools.formats.genome import Genome
from recombtools.formats.source import Readable, open_source
from recombtools.models.describe import headline
from recombtools.models.model import reliability_index
from recombtools.training.tuning import CurvePoint

_OTHER_FIGURES = ("rho_1kb", "rho_5kb", "brier", "n")


@dataclass
class Evaluation:
    figures: Figures
    """What --json writes."""
    predictions: Predictions
    curves: dict[str, list[CurvePoint]] = field(default_factory=dict)
    """Feature selection curves, by the fold that they were measured in."""

    def json(self) -> bytes:
        return json.dumps(self.figures, indent=1, allow_nan=False).encode() + b"\n"

    def figures_tsv(self) -> bytes:
        return _tsv([("predictor", "subset", "metric", "value", "ci_low", "ci_high"), *self._figure_rows()])

    def _figure_rows(self) -> Iterator[tuple]:
        figures = self.figures
        parts = [("model", "all", figures), ("gc_baseline", "all", figures["gc_baseline"])]
        parts += [("paper_protocol_LEAKY", "all", figures["paper_protocol"])] if "paper_protocol" in figures else []
        parts += [("model", f"fold_{fold['fold']}", fold) for fold in figures["folds"]]
        parts += [("model", f"ri_{level['ri']}", level) for level in figures["by_ri"]]
        for predictor, subset, part in parts:
            for name in (name for name in (*NAMES, *_OTHER_FIGURES) if name in part):
                yield predictor, subset, name, part[name], *part.get("ci", {}).get(name, (None, None))
        for kind, spots in figures.get("spots", {}).items():
            yield from (("model", kind, name, value, None, None) for name, value in spots.items())

    def predictions_tsv(self, genome: Genome | None) -> bytes:
        rows, columns = self.predictions, {}
        if rows.intervals is not None and genome is not None:
            at = rows.intervals
            columns = {"chrom": table.as_text(genome.names)[at.sequence], "start": at.start, "end": at.end}
        if rows.name is not None:
            columns["name"] = table.as_text(rows.name)
        labels = np.array(["cold", "hot"], object)
        columns |= {"truth": labels[rows.hot.astype(int)], "label": labels[rows.called.astype(int)]}
        columns |= {
            "probability": rows.probability.round(6),
            "ri": reliability_index(rows.probability),
            "fold": rows.fold,
        }
        if rows.strength is not None:
            columns["strength"] = rows.strength
        return table.line(columns) + table.rows(list(columns.values()))


def curves_tsv(curves: dict[str, list[CurvePoint]]) -> bytes:
    points = [(fold, *point) for fold, curve in curves.items() for point in curve]
    return _tsv([("fold", *CurvePoint._fields), *points])


def _tsv(rows: list[tuple]) -> bytes:
    return b"".join(table.line("NA" if cell is None else str(cell) for cell in row) for row in rows)


def read_held_out(path: Readable) -> Figures:
    """The headline figures of an evaluation's JSON."""
    with open_source(path) as source:
        text = source.text().read()
    try:
        figures = json.loads(text)
        if figures["scheme"] and not figures.get("shuffled_labels"):
            return headline(figures)
    except (ValueError, KeyError, TypeError):
        pass
    raise InputError(f"{source.name}: expected the --json of evaluate-model, on real labels")
