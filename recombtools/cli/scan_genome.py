import logging
from typing import Any

import click

from recombtools.cli import options
from recombtools.cli.command import INPUT, check_paths, make_command


@make_command("scan-genome")
@click.argument("genome", type=INPUT)
@options.model()
@options.main_output("Hotspots and coldspots as BED9.")
@options.output_file("--spots-tsv", help="The spots ranked, with summit, peak probability and total strength.")
@options.output_file("--tsv", help="Every window or bin.")
@options.output_file("--bedgraph", help="Hotspot probability as bedGraph.")
@options.output_file("--bigwig", help="Hotspot probability as bigWig.")
@options.output_file("--strength-bedgraph", help="Break density as bedGraph; 1 is the training genome's average.")
@options.output_file("--strength-bigwig", help="Break density as bigWig.")
@click.option("--track-line", is_flag=True, help="Start BED and bedGraph with a track line for UCSC and IGV.")
@click.option("--track-name", metavar="TEXT", help="Name in the track line, which it turns on. [default: the model's]")
@click.option("--bgzip", is_flag=True, help="Compress BED and bedGraph, and write a tabix index FILE.tbi beside each.")
@click.option("--window", type=int, help="Classifiers: window width in bp. [default: the model's]")
@click.option("--step", type=int, help="Classifiers: bp between windows. [default: no overlap]")
@click.option(
    "--strand", type=click.Choice(["both", "plus"]), help="Classifiers: strands to read. [default: both, averaged]"
)
@options.cut_offs
@options.regions
@options.aliases
@options.threads
def command(**given: Any) -> None:
    """Map where meiotic double-strand breaks (not crossovers) form along GENOME, a FASTA or GenBank file."""
    from recombtools.formats.browser import INDEX_SUFFIX
    from recombtools.formats.fasta import read_genome
    from recombtools.models.model import Options
    from recombtools.models.store import load_model
    from recombtools.scanning.scan import scan
    from recombtools.scanning.write import ScanFiles, write_scan

    settings = Options(*(given[name] for name in ("window", "step", "min_ri", "strand", "min_probability")))
    model = load_model(given["model"])
    paths = ("tsv", "spots_tsv", "bedgraph", "bigwig", "strength_bedgraph", "strength_bigwig")
    track_name = given["track_name"] or (model.title if given["track_line"] else None)
    files = ScanFiles(
        given["output"], track_name=track_name, bgzip=given["bgzip"], **{name: given[name] for name in paths}
    )
    model.check(settings)
    grid = model.grid(settings)
    files.check(model)
    if files.bgzip:
        check_paths([f"{path}{INDEX_SUFFIX}" for path in files.browser_texts])

    genome = read_genome(given["genome"], given["aliases"])
    regions = options.selected_regions(genome, given)
    scored = write_scan(scan(genome, model, settings, regions, given["threads"]), genome, model, files)
    if unscored := int((~scored[slice(None) if regions is None else list(set(regions.sequence))]).sum()):
        shortest = max(grid.window, model.shortest)
        logging.warning("%d sequence(s) were not scored: shorter than %d bp, or mostly unknown", unscored, shortest)
