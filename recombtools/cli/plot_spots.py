from typing import Any

import click

from recombtools.cli import options
from recombtools.cli.command import INPUT, make_command
from recombtools.errors import UsageError


@make_command("plot-spots")
@click.argument("spots", type=INPUT)
@options.input_file("--genome", required=True, help="The FASTA or GenBank that was scanned.")
@options.aliases
@options.input_file("--track", help="Predicted strength or probability, as bigWig or bedGraph.")
@options.input_file("--genes", help="GFF3 or BED, for the zoom and the report's nearest genes.")
@options.feature_type
@options.input_file("--hotspots", help="A measured map to draw beside the prediction.")
@options.strength_column
@options.model(required=False, help="The model that made SPOTS, for its credit and accuracy in the report.")
@click.option("--region", metavar="CHROM:START-END", help="Zoom on this region (positions from 1).")
@click.option("--title", default="", help="Above the picture and the report.")
@options.output_file("--png", help="The picture as PNG.")
@options.output_file("--pdf", help="The picture as PDF.")
@options.output_file("--html", help="A report in one file, which works offline.")
@options.threads
def command(**given: Any) -> None:
    """Draw predicted hotspots and coldspots of meiotic double-strand breaks (not crossovers).

    SPOTS is the BED from scan-genome or predict-bed.
    """
    if not (given["png"] or given["pdf"] or given["html"]):
        raise UsageError("give at least one of --png, --pdf and --html")

    from recombtools.formats.bed import read_intervals
    from recombtools.formats.fasta import read_genome
    from recombtools.formats.hotspot_map import read_hotspot_map
    from recombtools.formats.regions import parse_region
    from recombtools.formats.track import read_spots, read_track
    from recombtools.models.store import load_model
    from recombtools.plots.scene import Scene
    from recombtools.plots.write import plot_spots

    model = load_model(given["model"]) if given["model"] else None
    genome = read_genome(given["genome"], given["aliases"])
    region = parse_region(given["region"], genome) if given["region"] else None
    scene = Scene(
        genome,
        read_spots(given["spots"], genome),
        read_track(given["track"], genome) if given["track"] else None,
        read_intervals(given["genes"], genome, given["feature_type"]) if given["genes"] else None,
        read_hotspot_map(given["hotspots"], genome, given["strength_column"]) if given["hotspots"] else None,
        given["title"],
    )
    plot_spots(scene, given["png"], given["pdf"], given["html"], region, model)
