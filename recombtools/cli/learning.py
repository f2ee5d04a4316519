"""The options of train-model and evaluate-model, and their meaning."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import click

from recombtools.cli import options
from recombtools.errors import UsageError
from recombtools.training.recipe import CLASSIFIERS, DEFAULT_SEED, KERNELS, METHODS, SELECTIONS, Recipe, make_recipe

if TYPE_CHECKING:
    from recombtools.formats.genome import Genome
    from recombtools.formats.intervals import Intervals
    from recombtools.training.examples import LabelledSet
    from recombtools.training.landscape import LandscapeTrainer

RECIPE_OPTIONS = (
    *("features", "classifier", "kernel", "degree", "cost", "gamma", "grid_search", "trees", "mtry", "neighbours"),
    *("keep", "select", "select_step"),
)
MAP_OPTIONS = ("hotspots", "strength_column", "steps")
_POSITIVE = click.FloatRange(1e-9, 1e6)


def _number(_context: click.Context, _option: click.Parameter, value: float | None) -> float | None:
    if value != value:  # NaN passes every range.
        raise click.BadParameter("nan is not a number.")
    return value


inputs = options.together(
    click.option("--method", type=click.Choice(["landscape", *METHODS]), help="What to learn."),
    options.input_file("--hot", help="Hot examples: FASTA, BED with --genome, or a table from fasta-to-features."),
    options.input_file("--cold", help="Cold examples, in the same way."),
    options.genome,
    options.input_file(
        "--hotspots", multiple=True, help="A measured map, as BED or narrowPeak. Repeat for more; the first leads."
    ),
    options.strength_column,
    options.regions,
)
settings = options.together(
    click.option(
        "--steps", type=click.IntRange(1, 1_000_000), help="Landscape: training steps. [default: by the map's size]"
    ),
    options.features,
    click.option("--classifier", type=click.Choice(CLASSIFIERS), help="[default: the method's; custom: forest]"),
    click.option("--kernel", type=click.Choice(KERNELS), help="SVM. [default: rbf]"),
    click.option("--degree", type=click.IntRange(2, 5), help="SVM: of the polynomial kernel. [default: 3]"),
    click.option(
        "-C", "--cost", type=_POSITIVE, callback=_number, help="SVM: fix C. [default: grid search; pstnp-svm: 1]"
    ),
    click.option(
        "--gamma", type=_POSITIVE, callback=_number, help="SVM: fix gamma. [default: grid search; pstnp-svm: 1]"
    ),
    click.option(
        "--grid-search/--no-grid-search", default=None, help="SVM: search for C and gamma in the training rows."
    ),
    click.option("--trees", type=click.IntRange(1, 10_000), help="Forest or AdaBoost. [default: 1000 or 150]"),
    click.option(
        "--mtry", type=click.IntRange(1), help="Forest: features tried at a split. [default: square root; rf-dymhc: 4]"
    ),
    click.option("--neighbours", type=click.IntRange(1, 1000), help="k-NN. [default: 3]"),
    click.option(
        "--keep", type=click.IntRange(1), help="Keep this many features, by F-score. [default: all; pstnp-svm: 172]"
    ),
    click.option(
        "--select", type=click.Choice(SELECTIONS), help="Incremental feature selection: over all, or family by family."
    ),
    click.option("--select-step", type=click.IntRange(1), help="Features added at each step of --select. [default: 1]"),
    options.output_file("--curve", help="The curve of --select, as a table."),
    click.option("--seed", type=click.IntRange(0, 2**32 - 1), default=DEFAULT_SEED, help="For all that is random."),
    options.threads,
)


def require(given: dict[str, Any], names: tuple[str, ...], what: str) -> None:
    if missing := [f"--{name}" for name in names if not given[name]]:
        raise UsageError(f"{what} needs {' and '.join(missing)}")


def recipe_of(given: dict[str, Any], **defaults: Any) -> Recipe | None:
    """Checks that the options suit the method. A landscape has no recipe."""
    require(given, ("method",), "this command")
    method = given["method"]
    if given["curve"]:
        require(given, ("select",), "--curve")
    if method == "landscape":
        options.refuse(given, ("hot", "cold", *RECIPE_OPTIONS), "to --method landscape; it is for --method custom")
        require(given, ("genome", "hotspots"), "--method landscape")
        return None
    require(given, ("hot", "cold"), f"--method {method}")
    if method == "orf-context":
        require(given, ("genome",) if given.get("landscape") else ("genome", "hotspots"), "--method orf-context")
    else:
        options.refuse(given, MAP_OPTIONS, f"to --method {method}; it is for --method landscape")
    return make_recipe(method, **defaults | {name: given[name] for name in RECIPE_OPTIONS if given[name] is not None})


def examples_of(given: dict[str, Any], recipe: Recipe, genome: Genome | None, regions: Intervals | None) -> LabelledSet:
    from recombtools.training.examples import read_examples

    return read_examples(given["hot"], given["cold"], recipe, genome, regions, given["threads"])


def trainer_of(given: dict[str, Any], genome: Genome | None, regions: Intervals | None) -> LandscapeTrainer:
    from recombtools.formats.hotspot_map import read_hotspot_map
    from recombtools.training.landscape import LandscapeTrainer
    from recombtools.training.map_labels import report_skipped

    assert genome is not None
    maps = [read_hotspot_map(path, genome, given["strength_column"]) for path in given["hotspots"]]
    trainer = LandscapeTrainer(genome, maps, regions, given["steps"], given["seed"], given["threads"])
    report_skipped(genome, maps, trainer.span)
    return trainer
