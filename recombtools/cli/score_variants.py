import logging
from typing import Any

import click

from recombtools.cli import options
from recombtools.cli.command import INPUT, make_command
from recombtools.errors import UsageError


@make_command("score-variants")
@click.argument("variants", type=INPUT, required=False)
@options.model()
@options.input_file("--genome", required=True, help="FASTA or GenBank that the variants refer to.")
@options.aliases
@click.option("--saturate", metavar="REGION", help="Instead of a VCF, every substitution in CHROM:START-END (from 1).")
@options.input_file("--insert", help="Instead of a VCF, constructs (FASTA or GenBank) to place with --at.")
@click.option("--at", metavar="CHROM:POS", help="The base (from 1) after which --insert goes.")
@options.main_output("The effects, as a table.")
@options.output_file("--vcf", help="The variants again, with their effects in INFO.")
@click.option(
    "--flank", type=click.IntRange(1, 20_000), help="Bp on each side to compare. [default: 250; --insert: 2000]"
)
@click.option(
    "--mark-wrong-ref", is_flag=True, default=None, help="Mark rows whose REF is not the genome's, and go on."
)
@options.threads
def command(**given: Any) -> None:
    """Predict what VARIANTS (VCF or BCF) do to meiotic double-strand breaks (not crossovers).

    These are model predictions. They have not been checked against measured allele effects.
    """
    if sum(given[name] is not None for name in ("variants", "saturate", "insert")) != 1:
        raise UsageError("give one of: a VCF, --saturate REGION, or --insert CONSTRUCT")
    if bool(given["insert"]) != bool(given["at"]):
        raise UsageError("--insert and --at go together")
    if not given["variants"]:
        options.refuse(given, ("vcf", "mark_wrong_ref"), "without a VCF")

    from recombtools.formats.fasta import read_genome, read_sequences
    from recombtools.formats.regions import parse_region
    from recombtools.models.store import load_model
    from recombtools.variants.alleles import saturate, score_vcf
    from recombtools.variants.edits import as_landscape
    from recombtools.variants.effects import VARIANT_FLANK
    from recombtools.variants.insertion import NEIGHBOURHOOD, score_insertions, write_insertions

    model = as_landscape(load_model(given["model"]))
    genome = read_genome(given["genome"], given["aliases"])
    output, threads = given["output"], given["threads"]
    flank = given["flank"] or (NEIGHBOURHOOD if given["insert"] else VARIANT_FLANK)
    if given["insert"]:
        at = parse_region(given["at"], genome)
        if at.length[0] != 1:
            raise UsageError("--at takes one position, as in chrIII:100000")
        constructs = read_sequences(given["insert"])
        insertions = score_insertions(genome, model, constructs, int(at.sequence[0]), int(at.end[0]), flank, threads)
        write_insertions(insertions, genome, output)
        return
    if given["variants"]:
        statuses = score_vcf(
            given["variants"], genome, model, output, given["vcf"], flank, bool(given["mark_wrong_ref"]), threads
        )
    else:
        statuses = saturate(parse_region(given["saturate"], genome), genome, model, output, flank, threads)
    if skipped := [f"{count} {status}" for status, count in statuses.items() if status != "ok"]:
        logging.warning("alleles that are NA: %s", ", ".join(skipped))
