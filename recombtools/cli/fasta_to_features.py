import logging
from typing import Any

import click

from recombtools.cli import options
from recombtools.cli.command import INPUT, make_command


@make_command("fasta-to-features")
@click.argument("sequences", type=INPUT)
@options.features
@options.model(required=False, help="Write the features that this classifier has learnt, instead of --features.")
@options.genome
@options.feature_type
@options.main_output("The table: a row a sequence.")
@options.threads
def command(**given: Any) -> None:
    """Describe each of SEQUENCES by its composition, for predicting meiotic double-strand breaks.

    SEQUENCES is FASTA or GenBank, or BED or GFF3 with --genome.
    """
    from recombtools.errors import UsageError
    from recombtools.features.feature_set import Encoding, FeatureSet
    from recombtools.features.write import write_features
    from recombtools.formats.stretches import read_stretches

    if given["model"]:
        from recombtools.models.composition import CompositionModel
        from recombtools.models.store import load_model

        options.refuse(given, ("features",), "with --model, which has its own features")
        model = load_model(given["model"])
        if not isinstance(model, CompositionModel):
            raise UsageError(f"{model.title} has no table of features; use --model rf-dymhc or pstnp-svm")
        encoding = model.encoding
    else:
        encoding = Encoding(FeatureSet(given["features"]))
    rows = read_stretches(given["sequences"], options.optional_genome(given), given["feature_type"])
    if unusable := write_features(encoding, rows.genome, rows.intervals, given["output"], given["threads"]):
        logging.warning("%d row(s) are NA: too short for these features, or mostly unknown", unusable)
