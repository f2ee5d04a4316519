from __future__ import annotations

import logging
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

from recombtools.cli import learning, options
from recombtools.cli.command import make_command
from recombtools.errors import UsageError
from recombtools.training.recipe import PAPER_SVM, Recipe

if TYPE_CHECKING:
    from recombtools.evaluation.result import Evaluation
    from recombtools.formats.genome import Genome
    from recombtools.formats.intervals import Intervals


@make_command("evaluate-model")
@learning.inputs
@options.model(required=False, help="Test this trained model, instead of a --method.")
@click.option(
    "--scheme",
    help="oob, jackknife, kfold:K, chromosomes:K or blocks:K. [default: kfold:10; with --hotspots, blocks:5]",
)
@click.option("--shuffle-labels", is_flag=True, default=None, help="The null control: figures should fall to chance.")
@click.option("--paper-protocol", is_flag=True, default=None, help="Also run the PSTNP-SVM paper's LEAKY evaluation.")
@options.main_output("The figures, as a table.")
@options.output_file("--json", help="The figures, as JSON.")
@options.output_file("--predictions", help="Each row's or bin's held-out prediction.")
@options.output_file("--plot", help="ROC, precision-recall, calibration, accuracy by RI and the selection curve.")
@click.option("--plot-format", type=click.Choice(["png", "pdf"]), default="png", help="Of --plot.")
@learning.settings
def command(**given: Any) -> None:
    """Measure how well meiotic double-strand breaks (not crossovers) are predicted on unseen data.

    With --method, everything that sees labels is refitted in each fold. With --model, a trained model is tested.
    """
    recipe = None if given["model"] else _recipe(given)

    from recombtools.evaluation.result import curves_tsv
    from recombtools.formats.outputs import Outputs
    from recombtools.models.describe import figures_in_words

    genome = options.optional_genome(given)
    regions = options.selected_regions(genome, given)
    evaluation = _of_model(given, genome, regions) if given["model"] else _of_method(given, recipe, genome, regions)
    evaluation.figures["shuffled_labels"] = bool(given["shuffle_labels"])
    with Outputs() as outputs:
        if given["json"]:
            outputs.open(given["json"]).write(evaluation.json())
        if given["predictions"]:
            outputs.open(given["predictions"]).write(evaluation.predictions_tsv(genome))
        if given["curve"]:
            outputs.open(given["curve"]).write(curves_tsv(evaluation.curves))
        if given["plot"]:
            from recombtools.plots.evaluation import evaluation_figure
            from recombtools.plots.style import render

            outputs.open(given["plot"]).write(render(evaluation_figure(evaluation), given["plot_format"]))
        outputs.open(given["output"]).write(evaluation.figures_tsv())
    if leaky := evaluation.figures.get("paper_protocol"):
        logging.warning("Paper protocol: accuracy %.4f. %s", leaky["acc"], leaky["warning"])
        logging.warning("Without the leak: %s", figures_in_words(evaluation.figures))


def _recipe(given: dict[str, Any]) -> Recipe | None:
    if not given["method"]:
        raise UsageError("give a --method to cross-validate, or a trained --model to test")
    if given["method"] in ("landscape", "orf-context"):
        options.refuse(given, ("paper_protocol",), f"to --method {given['method']}; it is for --method pstnp-svm")
    as_in_paper = given["method"] == "pstnp-svm" and given["classifier"] in (None, "svm") and not given["grid_search"]
    return learning.recipe_of(given, **(PAPER_SVM if given["paper_protocol"] and as_in_paper else {}))


def _of_method(
    given: dict[str, Any], recipe: Recipe | None, genome: Genome | None, regions: Intervals | None
) -> Evaluation:
    from recombtools.evaluation.cross_validation import cross_validate
    from recombtools.evaluation.landscape import cross_validate_landscape
    from recombtools.evaluation.orf_context import cross_validate_orf_context
    from recombtools.evaluation.paper_protocol import evaluate_with_paper_protocol
    from recombtools.evaluation.splitters import Scheme

    scheme = Scheme.parse(given["scheme"] or ("blocks:5" if given["hotspots"] else "kfold:10"))
    seed, threads = given["seed"], given["threads"]
    if recipe is None:
        trainer = learning.trainer_of(given, genome, regions)
        return cross_validate_landscape(trainer.shuffled() if given["shuffle_labels"] else trainer, scheme)
    labelled = learning.examples_of(given, recipe, genome, regions)
    if given["shuffle_labels"]:
        labelled = replace(labelled, examples=labelled.examples.shuffled(seed))
    if recipe.method == "orf-context":
        trainer = replace(learning.trainer_of(given, genome, regions), threads=1)
        return cross_validate_orf_context(recipe, labelled, trainer.train, scheme, seed, threads)
    evaluate = evaluate_with_paper_protocol if given["paper_protocol"] else cross_validate
    return evaluate(recipe, labelled, scheme, seed, threads)


def _of_model(given: dict[str, Any], genome: Genome | None, regions: Intervals | None) -> Evaluation:
    from recombtools.evaluation.trained import evaluate_on_examples, evaluate_on_map
    from recombtools.formats.hotspot_map import read_hotspot_map
    from recombtools.models.store import load_model

    for_training = ("method", "scheme", "shuffle_labels", "paper_protocol", "steps", "curve", *learning.RECIPE_OPTIONS)
    options.refuse(given, for_training, "to a trained --model; give --method instead")
    model, seed, threads = load_model(given["model"]), given["seed"], given["threads"]
    if not given["hotspots"]:
        learning.require(given, ("hot", "cold"), "--model without --hotspots")
        return evaluate_on_examples(model, given["hot"], given["cold"], genome, regions, seed, threads)
    options.refuse(given, ("hot", "cold"), "with --hotspots; give a map or examples")
    if genome is None or len(given["hotspots"]) > 1:
        raise UsageError("--model is tested against one --hotspots map, with --genome")
    hotspot_map = read_hotspot_map(given["hotspots"][0], genome, given["strength_column"])
    return evaluate_on_map(model, genome, hotspot_map, regions, seed, threads)
