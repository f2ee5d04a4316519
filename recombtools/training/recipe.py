"""How a classifier is made from labelled sequences, and the recipes of the published methods."""

from dataclasses import dataclass, replace
from typing import Any

from recombtools.errors import UsageError

DEFAULT_SEED = 1
ALL_FEATURES = "all"
CLASSIFIERS = ("svm", "forest", "knn", "adaboost", "lda")
KERNELS = ("rbf", "linear", "poly")
SELECTIONS = ("ifs", "ifs-family")
_NEEDS_CLASSIFIER = {
    **dict.fromkeys(("kernel", "degree", "cost", "gamma", "grid_search"), ("svm",)),
    **{"trees": ("forest", "adaboost"), "mtry": ("forest",), "neighbours": ("knn",)},
}


@dataclass(frozen=True)
class Recipe:
    method: str = "custom"
    features: tuple[str, ...] = ()
    crop: bool = False
    """Cut every sequence to its GC-richest 131 bp."""
    keep: dict[str, int] | None = None
    """How many columns to keep, by F-score: of `all` features, or of each family."""
    select: str | None = None
    """Choose `keep` by incremental feature selection, over all features or family by family."""
    select_step: int = 1
    scale: bool = True
    classifier: str = "forest"
    kernel: str = "rbf"
    degree: int = 3
    cost: float = 1.0
    gamma: float | None = None
    """None is one over the features' total variance."""
    grid_search: bool = False
    trees: int | None = None
    """None is 1,000 for a forest and 150 for AdaBoost."""
    mtry: int | None = None
    neighbours: int = 3
    window: int = 1000
    """With `min_ri`, the model's defaults in a scan."""
    min_ri: int = 8

    @property
    def sees_labels_before_fitting(self) -> bool:
        return "pstnp" in self.features or bool(self.keep or self.select)


METHODS = {
    "rf-dymhc": Recipe("rf-dymhc", ("gapdi:0", "gapdi:1"), mtry=4, window=500),
    "pstnp-svm": Recipe(
        "pstnp-svm",
        ("pstnp", "eiip", "nc", "dnc"),
        crop=True,
        keep={ALL_FEATURES: 172},
        scale=False,
        classifier="svm",
        gamma=1.0,
    ),
    "orf-context": Recipe("orf-context", ("orf",), classifier="svm", min_ri=0),
    "custom": Recipe(),
}
PAPER_SVM: dict[str, Any] = {"cost": 45.2548, "gamma": 4.0}


def make_recipe(method: str, **changes: Any) -> Recipe:
    """A method's recipe with changes, of which None and () change nothing."""
    if method not in METHODS:
        raise UsageError(f"{method!r} is not a method for hot and cold sequences; choose from {', '.join(METHODS)}")
    changes = {name: value for name, value in changes.items() if value is not None and value != ()}
    classifier = changes.get("classifier", METHODS[method].classifier)
    for name in changes.keys() & _NEEDS_CLASSIFIER.keys():
        if classifier not in _NEEDS_CLASSIFIER[name]:
            wanted = " or ".join(_NEEDS_CLASSIFIER[name])
            raise UsageError(f"--{name.replace('_', '-')} applies to --classifier {wanted}, not to {classifier}")
    fixed = bool(changes.keys() & {"cost", "gamma"})
    if fixed and changes.get("grid_search"):
        raise UsageError("--grid-search chooses --cost and --gamma; give one or the others")
    if {"keep", "select"} <= changes.keys():
        raise UsageError("--select chooses how many features to keep; give it or --keep")
    if isinstance(changes.get("keep"), int):
        changes["keep"] = {ALL_FEATURES: changes["keep"]}
    searches = classifier == "svm" and not fixed and METHODS[method].gamma is None
    return replace(METHODS[method], **{"grid_search": searches, **changes})
