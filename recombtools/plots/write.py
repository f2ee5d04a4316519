"""Write a scene as PNG, PDF and HTML."""

from recombtools.errors import InputError
from recombtools.formats.intervals import Intervals
from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike
from recombtools.models.model import Model
from recombtools.plots.genome_map import genome_map
from recombtools.plots.report import report
from recombtools.plots.scene import Scene
from recombtools.plots.style import render
from recombtools.plots.zoom import zoom

_LONGEST_AS_ZOOM = 500_000


def plot_spots(
    scene: Scene,
    png: PathLike | None = None,
    pdf: PathLike | None = None,
    html: PathLike | None = None,
    region: Intervals | None = None,
    model: Model | None = None,
) -> None:
    """The picture is the zoom if there is a region, and else the whole map. The report has both."""
    genome = scene.genome
    if not genome.lengths.any() or (region is not None and not region.length.all()):
        raise InputError(f"{genome.source}: there are no bases to draw")
    figures = [] if region is None else [zoom(scene, region)]
    if region is None or html:
        is_one_short = len(genome) == 1 and genome.lengths[0] <= _LONGEST_AS_ZOOM
        figures.append(zoom(scene, genome.records()) if is_one_short else genome_map(scene))
    pictures = [render(figure, "png") for figure in figures] if png or html else []
    with Outputs() as outputs:
        if png:
            outputs.open(png).write(pictures[0])
        if pdf:
            outputs.open(pdf).write(render(figures[0], "pdf"))
        if html:
            outputs.open(html).write(report(scene, pictures, region, model))
