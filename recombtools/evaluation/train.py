"""Train a classifier on all examples, and note on its card the figures that come free."""

from recombtools.errors import UsageError
from recombtools.evaluation.cross_validation import has_out_of_bag, out_of_bag
from recombtools.models.describe import headline
from recombtools.models.landscape import LandscapeModel
from recombtools.models.model import Model
from recombtools.models.orf_context import OrfContextModel
from recombtools.training.examples import LabelledSet
from recombtools.training.fit import fit, to_model
from recombtools.training.orf_context import require_genes, with_context
from recombtools.training.recipe import DEFAULT_SEED, Recipe


def train_classifier(
    recipe: Recipe,
    labelled: LabelledSet,
    landscape: LandscapeModel | None = None,
    seed: int = DEFAULT_SEED,
    threads: int = 1,
) -> Model:
    """`landscape` is for orf-context. The selection curve, if any, goes under `curve` in the card's `training`."""
    if (recipe.method == "orf-context") != (landscape is not None):
        raise UsageError("orf-context, and no other method, takes a landscape model")
    if landscape:
        require_genes(labelled)
        labelled = with_context(labelled, landscape)
    bagged = {"oob_score": True} if has_out_of_bag(recipe) else {}
    fitted = fit(recipe, labelled.features, labelled.examples.distinct(), seed, threads, **bagged)
    model = to_model(fitted, labelled, seed)
    if bagged:
        model.card.held_out = headline(out_of_bag(fitted, labelled.examples, seed).figures)
    return OrfContextModel(model, landscape) if landscape else model
