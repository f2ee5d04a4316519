"""One HTML file that needs no network."""

import base64
from collections.abc import Iterator
from itertools import groupby
from typing import Any

import jinja2
import numpy as np

from recombtools import __version__
from recombtools.features.channels import BIN
from recombtools.formats import dna
from recombtools.formats.intervals import Intervals
from recombtools.formats.track import Values
from recombtools.models.describe import describe
from recombtools.models.model import Model
from recombtools.plots import style
from recombtools.plots.scene import Scene

MOST_HOTSPOTS, MOST_COLDSPOTS = 200, 50
LONGEST_SHOWN = 20_000
_LINE = 100


def report(scene: Scene, pictures: list[bytes], region: Intervals | None = None, model: Model | None = None) -> bytes:
    """`pictures` are PNG. With `region`, the table and the sequence are limited to it."""
    shown = scene.genome.records() if region is None else region
    hot, cold = (_within(spots, shown) for spots in (scene.spots.hot, scene.spots.cold))
    heat = scene.predicted_signal.within(hot.intervals) / BIN if scene.track else hot.values
    rows = [
        *_rows(scene, "hot", hot, np.argsort(-heat, kind="stable")[:MOST_HOTSPOTS]),
        *_rows(scene, "cold", cold, np.argsort(-cold.intervals.length, kind="stable")[:MOST_COLDSPOTS]),
    ]
    templates = jinja2.Environment(loader=jinja2.PackageLoader("recombtools.plots", ""), autoescape=True)
    return templates.get_template("report.html").render(
        scene=scene,
        style=style,
        version=__version__,
        pictures=[base64.b64encode(picture).decode() for picture in pictures],
        counts={"hot": len(hot.values), "cold": len(cold.values), "bases": int(shown.length.sum())},
        most={"hot": MOST_HOTSPOTS, "cold": MOST_COLDSPOTS},
        rows=rows,
        sequences=list(_sequences(scene, shown)) if shown.length.sum() <= LONGEST_SHOWN else [],
        facts=describe(model) if model else None,
    ).encode(errors="replace")  # fmt: skip


def _within(spots: Values, regions: Intervals) -> Values:
    inside = spots.intervals.overlap(regions) > 0
    return Values(spots.intervals[inside], spots.values[inside])


def _rows(scene: Scene, label: str, spots: Values, chosen: np.ndarray) -> Iterator[dict[str, Any]]:
    for rank, row in enumerate(chosen.tolist(), 1):
        spot = spots.intervals[row : row + 1]
        yield {
            "rank": rank,
            "label": label,
            "name": "" if spot.name is None else spot.name[0],
            "chrom": scene.genome.names[spot.sequence[0]],
            "start": spot.start[0] + 1,
            "end": spot.end[0],
            "probability": spots.values[row],
            "strength": scene.predicted_signal.within(spot)[0] / BIN,
            "genes": "" if scene.genes is None else _nearest_genes(scene.genes, spot),
        }


def _nearest_genes(genes: Intervals, spot: Intervals) -> str:
    genes = genes[genes.sequence == spot.sequence[0]]
    distance = np.maximum(np.maximum(genes.start - spot.end[0], spot.start[0] - genes.end), 0)
    nearest = np.argsort(distance, kind="stable")[:2] if genes.name is not None else ()
    return ", ".join(f"{genes[row].name} ({distance[row]:,} bp)" for row in nearest)


def _sequences(scene: Scene, shown: Intervals) -> Iterator[dict[str, Any]]:
    """Lines of runs of letters, each run with its label."""
    for row in range(len(shown)):
        sequence, start, end = int(shown.sequence[row]), int(shown.start[row]), int(shown.end[row])
        bases = shown[row : row + 1].cut(1)
        marks = [bases.overlap(spots.intervals) > 0 for spots in (scene.spots.hot, scene.spots.cold)]
        marked = list(
            zip(np.select(marks, ["hot", "cold"], ""), dna.to_letters(scene.genome.fetch(sequence, start, end)))
        )
        lines = [
            (
                start + first + 1,
                [
                    (mark, "".join(base for _, base in run))
                    for mark, run in groupby(marked[first : first + _LINE], lambda pair: pair[0])
                ],
            )
            for first in range(0, end - start, _LINE)
        ]
        yield {"name": scene.genome.names[sequence], "lines": lines}
