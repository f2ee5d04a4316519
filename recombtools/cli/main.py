"""`recombtools COMMAND`."""

import click

from recombtools import __version__
from recombtools.cli import (
    evaluate_model,
    fasta_to_features,
    models,
    plot_spots,
    predict_bed,
    scan_genome,
    score_variants,
    train_model,
)
from recombtools.cli.command import CONTEXT

_MODULES = (
    scan_genome,
    predict_bed,
    score_variants,
    plot_spots,
    fasta_to_features,
    train_model,
    evaluate_model,
    models,
)


@click.group("recombtools", commands=[module.command for module in _MODULES], context_settings=CONTEXT)
@click.version_option(__version__, message="recombtools %(version)s")
def main() -> None:
    """Predict from DNA sequence where meiotic recombination starts: double-strand breaks, not crossovers."""
