import logging
from typing import Any

import click

from recombtools.cli import options
from recombtools.cli.command import INPUT, make_command

_BASES = click.IntRange(0, 1_000_000)


@make_command("predict-bed")
@click.argument("regions", type=INPUT)
@options.model()
@options.genome
@options.main_output("The rows as BED9, in their order.")
@options.output_file("--tsv", help="The rows with label, probability, reliability index and strength.")
@click.option("--upstream", type=_BASES, default=0, help="Also score this many bp before each interval's 5' end.")
@click.option("--flank", type=_BASES, default=0, help="Also score this many bp on both sides.")
@click.option(
    "--strand",
    type=click.Choice(["given", "both", "plus"]),
    help="Classifiers: strands to read. [default: given, which is each row's own, or both if it has none]",
)
@options.cut_offs
@options.feature_type
@options.threads
def command(**given: Any) -> None:
    """Score REGIONS for meiotic double-strand breaks (not crossovers).

    REGIONS is BED or GFF3 with --genome, or FASTA or GenBank, whose records are scored whole.
    """
    import numpy as np

    from recombtools.errors import UsageError
    from recombtools.formats.stretches import read_stretches
    from recombtools.models.model import Options
    from recombtools.models.store import load_model
    from recombtools.scanning.predict import predict, widen
    from recombtools.scanning.write import write_scored

    settings = Options(min_ri=given["min_ri"], strand=given["strand"], min_probability=given["min_probability"])
    model = load_model(given["model"])
    model.check(settings)
    rows = read_stretches(given["regions"], options.optional_genome(given), given["feature_type"])
    if rows.are_records and (given["upstream"] or given["flank"]):
        raise UsageError("--upstream and --flank need intervals (BED or GFF3) with --genome")
    scored = None if rows.are_records else widen(rows.intervals, rows.genome, given["upstream"], given["flank"])
    scores = predict(rows.genome, model, scored, settings, given["threads"])
    write_scored(rows.intervals, scores, rows.genome, given["output"], given["tsv"])
    if unscored := int(np.isnan(scores.probability).sum()):
        logging.warning("%d row(s) are NA: shorter than %d bp, or mostly unknown", unscored, model.shortest)
