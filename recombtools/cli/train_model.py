import logging
from typing import Any

import click

from recombtools.cli import learning, options
from recombtools.cli.command import make_command
from recombtools.errors import UsageError

_CARD_TEXTS = ("name", "description", "organism", "credit")


@make_command("train-model")
@learning.inputs
@options.input_file("--landscape", metavar="MODEL", help="orf-context: use this landscape model instead of --hotspots.")
@options.output_file("-o", "--output", required=True, help="The model file.")
@learning.settings
@click.option("--name", default="", help="For the model's card.")
@click.option("--description", default="", help="For the card: what the model is for.")
@click.option("--organism", default="", help="For the card.")
@click.option("--credit", default="", help="For the card: who measured the training data.")
@options.input_file("--held-out", help="For the card: the --json of evaluate-model for this method and data.")
def command(**given: Any) -> None:
    """Learn where meiotic double-strand breaks (not crossovers) form.

    \b
    From a map:                   --method landscape --genome G --hotspots MAP
    From hot and cold sequences:  --method rf-dymhc, pstnp-svm or custom, with --hot and --cold
    From hot and cold genes:      --method orf-context, with all of these
    """
    recipe = learning.recipe_of(given)
    if given["method"] != "orf-context":
        options.refuse(given, ("landscape",), "except to --method orf-context")
    if given["landscape"]:
        options.refuse(given, learning.MAP_OPTIONS, "with --landscape, which is trained already")

    from recombtools.evaluation.result import curves_tsv, read_held_out
    from recombtools.evaluation.train import train_classifier
    from recombtools.formats.outputs import Outputs
    from recombtools.models.describe import figures_in_words
    from recombtools.models.landscape import LandscapeModel
    from recombtools.models.model import Model
    from recombtools.models.store import load_model, save_model
    from recombtools.training.orf_context import require_genes

    held_out = read_held_out(given["held_out"]) if given["held_out"] else None
    genome = options.optional_genome(given)
    regions = options.selected_regions(genome, given)
    model: Model
    if recipe is None:
        model = learning.trainer_of(given, genome, regions).train()
    else:
        labelled, landscape = learning.examples_of(given, recipe, genome, regions), None
        if recipe.method == "orf-context":
            require_genes(labelled)
            under = (
                load_model(given["landscape"])
                if given["landscape"]
                else learning.trainer_of(given, genome, regions).train()
            )
            if not isinstance(under, LandscapeModel):
                raise UsageError(f"--landscape takes a landscape model, such as yeast, not {under.title}")
            landscape = under
        model = train_classifier(recipe, labelled, landscape, given["seed"], given["threads"])
    if model.card.held_out:
        logging.getLogger(__name__).info(figures_in_words(model.card.held_out))
    model.card.held_out = held_out or model.card.held_out
    for name in _CARD_TEXTS:
        setattr(model.card, name, given[name])
    with Outputs() as outputs:
        if given["curve"]:
            outputs.open(given["curve"]).write(curves_tsv({"training": model.card.training["curve"]}))
        save_model(model, given["output"])
