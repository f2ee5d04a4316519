"""One region in detail: the prediction, the spots, a measured map and genes."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from recombtools.formats.intervals import Intervals
from recombtools.formats.signal import Signal
from recombtools.plots import style
from recombtools.plots.scene import Scene, column_means, unit_of

_COLUMNS = 1300
_MOST_NAMED_GENES, _MOST_LANES = 80, 5
_LETTERS_ACROSS = 150


def zoom(scene: Scene, region: Intervals) -> Figure:
    sequence, start, end = int(region.sequence[0]), int(region.start[0]), int(region.end[0])
    heights = {
        "predicted": 1.8,
        "spots": 0.6,
        "measured": 1.8 * bool(scene.measured),
        "genes": 1.5 * (scene.genes is not None),
    }
    heights = {name: height for name, height in heights.items() if height}
    figure = style.new_figure(1 + sum(heights.values()))
    panels = dict(zip(heights, figure.subplots(len(heights), sharex=True, height_ratios=list(heights.values()))))
    edges = np.linspace(start, end, min(_COLUMNS, end - start) + 1)

    def draw_signal(axes: Axes, signal: Signal, colour: str, label: str) -> None:
        means = column_means(signal, edges + scene.genome.offsets[sequence])
        axes.stairs(means, edges, fill=True, color=colour, linewidth=0)
        axes.set(ylabel=label, ylim=(0, max(1.05 * means.max(), 1)))

    draw_signal(
        panels["predicted"],
        scene.predicted_signal,
        style.PREDICTED,
        scene.track_title if scene.track else "hotspot probability",
    )
    for lane, (spots, colour) in enumerate(((scene.spots.cold, style.COLD), (scene.spots.hot, style.HOT))):
        shown = spots.intervals[spots.intervals.overlap(region) > 0]
        panels["spots"].broken_barh(
            list(zip(shown.start, shown.length)), (lane - 0.4, 0.8), color=colour, linewidth=0.3
        )
    panels["spots"].set(ylim=(-0.6, 1.6), yticks=[0, 1], yticklabels=["coldspots", "hotspots"])
    if scene.measured and scene.measured_signal:
        label = "measured hotspots" if scene.measured.strength is None else "measured strength"
        draw_signal(panels["measured"], scene.measured_signal, style.MEASURED, label)
    if scene.genes is not None:
        _draw_genes(panels["genes"], scene.genes[scene.genes.overlap(region) > 0], start, end)

    for axes in panels.values():
        style.open_frame(axes)
    unit, unit_name = unit_of(end - start)
    name = style.literal(scene.genome.names[sequence], 60)
    axes.xaxis.set_major_formatter(FuncFormatter(lambda x, _: f"{x / unit:,.10g}"))
    axes.set(xlim=(start, end), xlabel=f"position on {name} ({unit_name})")
    figure.suptitle(style.literal(scene.title, 100) or f"Predicted meiotic breaks, {name}:{start + 1:,}-{end:,}")
    figure.align_ylabels()
    return figure


def _draw_genes(axes: Axes, genes: Intervals, start: int, end: int) -> None:
    axes.set(ylabel="genes", yticks=[])
    if len(genes) > _MOST_NAMED_GENES:
        for strand in (1, 0, -1):
            shown = genes[genes.strands == strand]
            axes.broken_barh(list(zip(shown.start, shown.length)), (strand - 0.35, 0.7), color="#777777", linewidth=0)
        axes.set(ylim=(-2, 2), yticks=[1, -1], yticklabels=["+", "\u2212"])
        return
    letter, genes = (end - start) / _LETTERS_ACROSS, genes[genes.order()]
    free_from = np.full(_MOST_LANES, -np.inf)
    for row in range(len(genes)):
        left, right, strand = max(genes.start[row], start), min(genes.end[row], end), genes.strands[row]
        name = "" if genes.name is None else style.literal(genes.name[row], 16)
        half = len(name) * letter / 2
        middle = np.clip((left + right) / 2, start + half, end - half)
        fits = free_from < min(left, middle - half)
        lane = fits.argmax() if fits.any() else free_from.argmin()
        free_from[lane] = max(right, middle + half) + letter / 2
        tail, head = (right, left) if strand < 0 else (left, right)
        neck = head - strand * min(letter, right - left)
        axes.fill(
            [tail, neck, head, neck, tail], lane + np.array([-0.15, -0.15, 0, 0.15, 0.15]), color="#777777", linewidth=0
        )
        if fits.any():
            axes.text(middle, lane + 0.22, name, ha="center", va="top", fontsize=7.5)
    axes.set_ylim(max(np.isfinite(free_from).sum(), 3) - 0.2, -0.4)
