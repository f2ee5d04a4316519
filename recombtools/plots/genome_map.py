"""The whole genome on one page, a row a chromosome."""

from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Patch

from recombtools.formats.genome import Genome
from recombtools.formats.signal import Signal
from recombtools.plots import style
from recombtools.plots.scene import Scene, column_means, unit_of

_COLUMNS = 600
_MOST_OWN_ROWS, _PACKED_ROWS, _WRAPPED_ROWS = 30, 12, 6
_WRAP_FROM = 2_000_000
_STRIP = 0.09  # Heights are shares of a row.


class Row(NamedTuple):
    label: str
    start: int
    """With `end`, a stretch of the sequences laid end to end."""
    end: int


def genome_map(scene: Scene) -> Figure:
    genome = scene.genome
    rows = _rows(genome)
    width = max(row.end - row.start for row in rows)
    unit, unit_name = unit_of(width)
    edges = [np.linspace(row.start, row.end, max(_COLUMNS * (row.end - row.start) // width, 1) + 1) for row in rows]
    figure = style.new_figure(1.5 + len(rows) * (0.5 if len(rows) > 8 else 0.9) * (1.3 if scene.measured else 1))
    axes = figure.subplots()
    positions = [(row_edges - row_edges[0]) / unit for row_edges in edges]

    def draw_signal(signal: Signal, base: float, height: float, colour: str) -> None:
        means = [column_means(signal, row_edges) for row_edges in edges]
        everything = np.concatenate(means)
        top = np.percentile(everything[everything > 0], 99.5) if everything.max() > 0 else 1
        for number, (x, values) in enumerate(zip(positions, means)):
            level = number + base
            axes.stairs(
                level - height * np.clip(values / top, 0, 1), x, baseline=level, fill=True, color=colour, linewidth=0
            )

    base = 0.45 if scene.measured else 0.7
    draw_signal(scene.predicted_signal, base, base - 0.05, style.PREDICTED)
    for place, (spots, colour) in enumerate(((scene.spots.hot, style.HOT), (scene.spots.cold, style.COLD))):
        _draw_strip(axes, Signal(genome, spots.intervals), edges, positions, base + place * _STRIP, colour)
    legend = {scene.track_title if scene.track else "hotspot density": style.PREDICTED}
    legend |= {
        f"hotspots ({len(scene.spots.hot.values):,})": style.HOT,
        f"coldspots ({len(scene.spots.cold.values):,})": style.COLD,
    }
    if scene.measured_signal:
        draw_signal(scene.measured_signal, base + 2 * _STRIP, -0.35, style.MEASURED)
        legend["measured hotspots (downwards)"] = style.MEASURED

    axes.set(xlim=(0, width / unit), ylim=(len(rows), 0))
    packed = f"; {len(genome):,} sequences laid end to end" if len(genome) > _MOST_OWN_ROWS else ""
    axes.set_xlabel(f"position in the row ({unit_name}){packed}")
    axes.set_yticks(np.arange(len(rows)) + base, [row.label for row in rows], fontsize=8 if packed else 10)
    axes.tick_params(axis="y", length=0)
    axes.spines[["top", "right", "left"]].set_visible(False)
    figure.suptitle(style.literal(scene.title or "Predicted meiotic breaks", 100))
    handles = [Patch(color=colour, label=label) for label, colour in legend.items()]
    figure.legend(handles=handles, loc="outside lower center", ncols=len(legend), frameon=False)
    return figure


def _draw_strip(
    axes: Axes, spots: Signal, edges: list[np.ndarray], positions: list[np.ndarray], top: float, colour: str
) -> None:
    """Where spots are narrower than a column, a deeper colour means more of them."""
    shares = [column_means(spots, row_edges) for row_edges in edges]
    everything = np.concatenate(shares)
    full = np.percentile(everything[everything > 0], 90) if everything.max() > 0 else 1
    for number, (x, share) in enumerate(zip(positions, shares)):
        depth = np.where(share > 0, np.clip(share / full, 0.2, 1), 0)[None, :, None]
        pixels = depth * to_rgba(colour) + (1 - depth) * np.array(to_rgba("#F2F2F2"))
        axes.imshow(
            pixels, extent=(0, x[-1], number + top + _STRIP, number + top), aspect="auto", interpolation="nearest"
        )


def _rows(genome: Genome) -> list[Row]:
    total, longest = int(genome.lengths.sum()), int(genome.lengths.max())
    if len(genome) > _MOST_OWN_ROWS:
        cuts = np.unique(np.linspace(0, total, _PACKED_ROWS + 1).astype(np.int64))
        first, last = (
            genome.names[np.searchsorted(genome.offsets, at, "right") - 1] for at in (cuts[:-1], cuts[1:] - 1)
        )
        labels = [style.literal(a) + f"\nto {style.literal(b)}" * (a != b) for a, b in zip(first, last)]
        return list(map(Row, labels, cuts[:-1].tolist(), cuts[1:].tolist()))
    width = longest
    if longest >= _WRAP_FROM and total < 3 * longest:
        rounding = 10 ** int(np.log10(longest / _WRAPPED_ROWS)) // 2
        width = longest // _WRAPPED_ROWS // rounding * rounding
    pieces = genome.records().cut(width)
    return [
        Row(
            style.literal(genome.names[sequence]) + f"\nfrom {start / 1e6:g} Mb" * (width < longest),
            offset + start,
            offset + end,
        )
        for sequence, offset, start, end in zip(
            pieces.sequence, genome.offsets[pieces.sequence].tolist(), pieces.start.tolist(), pieces.end.tolist()
        )
    ]
