"""A model's card in words."""

from collections.abc import Mapping
from typing import Any

from recombtools.models.model import Model

FIGURE_NAMES = {
    "acc": "accuracy",
    "sn": "sensitivity",
    "sp": "specificity",
    "mcc": "MCC",
    "auroc": "AUROC",
    "ap": "average precision",
    "rho_1kb": "Spearman at 1 kb",
    "rho_5kb": "Spearman at 5 kb",
}


def headline(figures: Mapping[str, Any]) -> dict[str, Any]:
    """The part of an evaluation that a card keeps."""
    return {name: figures[name] for name in ("scheme", *FIGURE_NAMES) if figures.get(name) is not None}


def figures_in_words(figures: Mapping[str, Any]) -> str:
    values = [
        f"{title} {figures[name]:.4f}"
        for name, title in FIGURE_NAMES.items()
        if isinstance(figures.get(name), int | float)
    ]
    scheme = {"oob": "out-of-bag"}.get(str(figures.get("scheme")), figures.get("scheme"))
    return f"{', '.join(values)} ({scheme})" if values else "not measured"


def describe(model: Model) -> dict[str, str]:
    card, training = model.card, model.card.training
    size = (
        f"{training.get('hotspots')} hotspots in {training.get('bases')} bp"
        if "bases" in training
        else f"{training.get('hot')} hot and {training.get('cold')} cold sequences"
    )
    facts = {
        "model": model.title,
        "purpose": card.description,
        "method": card.method,
        "organism": card.organism,
        "trained on": size,
        "credit": card.credit,
        "held out": figures_in_words(card.held_out),
        "flank": f"{model.flank} bp",
    }
    return {title: text for title, text in facts.items() if text}
