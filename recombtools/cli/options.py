"""Options that several commands share."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import click

from recombtools.cli.command import INPUT, OUTPUT
from recombtools.errors import InputError, UsageError

if TYPE_CHECKING:
    from recombtools.formats.genome import Genome
    from recombtools.formats.intervals import Intervals

Decorator = Callable[[Any], Any]
REGION_OPTIONS = ("regions", "exclude_regions", "chroms", "exclude_chroms")


def together(*decorators: Decorator) -> Decorator:
    def decorate(function: Any) -> Any:
        for decorator in reversed(decorators):
            function = decorator(function)
        return function

    return decorate


def output_file(*names: str, help: str, **settings: Any) -> Decorator:
    return click.option(*names, type=OUTPUT, help=help, **settings)


def input_file(*names: str, help: str, **settings: Any) -> Decorator:
    return click.option(*names, type=INPUT, help=help, **settings)


def main_output(help: str) -> Decorator:
    return output_file("-o", "--output", default="-", help=help)


def model(
    required: bool = True, help: str = "A shipped model's name (see `recombtools models`) or a model file."
) -> Decorator:
    return input_file("--model", required=required, metavar="MODEL", help=help)


def _names(_context: click.Context, _option: click.Parameter, lists: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(name.strip() for names in lists for name in names.split(",") if name.strip())


threads = click.option("--threads", type=click.IntRange(1, 1024), default=1, help="Most threads to use.")
aliases = input_file("--aliases", help="Table of chromosome names; each line lists names of one sequence.")
genome = together(input_file("--genome", help="FASTA or GenBank that the coordinates refer to."), aliases)
feature_type = click.option("--feature-type", default="gene", help="Which rows of a GFF3 file to use.")
strength_column = click.option(
    "--strength-column", type=click.IntRange(4, 1000), help="Column of a map's strength. [default: 5; narrowPeak: 7]"
)
features = click.option(
    "--features",
    multiple=True,
    metavar="FAMILY",
    help="nc, dnc, eiip, codon, orf, gapdi:GAPS, kmer:K, rckmer:K, psednc or pstnp. Repeat to mix.",
)
regions = together(
    input_file("--regions", help="BED: use only these regions."),
    input_file("--exclude-regions", help="BED: leave these regions out."),
    click.option("--chroms", multiple=True, callback=_names, metavar="A,B", help="Use only these sequences."),
    click.option("--exclude-chroms", multiple=True, callback=_names, metavar="A,B", help="Leave these sequences out."),
)
cut_offs = together(
    click.option(
        "--min-ri", type=int, help="Classifiers: lowest reliability index, 0-10, for a call. [default: 8; yeast-orf: 0]"
    ),
    click.option(
        "--min-probability",
        type=float,
        help="Landscape models: lowest probability for a hotspot. [default: the model's]",
    ),
)


def selected_regions(genome: Genome | None, given: dict[str, Any]) -> Intervals | None:
    """None if no region option was given."""
    from recombtools.formats.regions import select_regions

    limits = {name: given[name] for name in REGION_OPTIONS if given[name]}
    if not limits:
        return None
    if genome is None:
        raise UsageError("region and chromosome options need --genome")
    if not len(selected := select_regions(genome, **limits)):
        raise InputError("the region and chromosome options leave no base of the genome; check them")
    return selected


def refuse(given: dict[str, Any], names: tuple[str, ...], reason: str) -> None:
    """Refuse any of these options that the user gave."""
    for name in names:
        if given[name] is not None and given[name] != ():
            raise UsageError(f"--{name.replace('_', '-')} does not apply {reason}")


def optional_genome(given: dict[str, Any]) -> Genome | None:
    from recombtools.formats.fasta import read_genome

    return read_genome(given["genome"], given["aliases"]) if given["genome"] else None
