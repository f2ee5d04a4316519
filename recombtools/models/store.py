"""Load and save models, and find the shipped ones."""

import os
from dataclasses import asdict
from pathlib import Path
from pkgutil import resolve_name

from recombtools.errors import InputError, UsageError
from recombtools.formats.model_file import open_model_file, write_model_file
from recombtools.formats.outputs import Outputs
from recombtools.formats.source import PathLike
from recombtools.models.model import Card, Model

SHIPPED = ("yeast", "yeast-orf", "rf-dymhc", "pstnp-svm")
SHIPPED_FOLDER = Path(__file__).parent.parent / "shipped"
_KINDS = {
    "composition": "recombtools.models.composition:CompositionModel",
    "landscape": "recombtools.models.landscape:LandscapeModel",
    "orf-context": "recombtools.models.orf_context:OrfContextModel",
}


def load_model(name_or_path: PathLike) -> Model:
    """A shipped model by name, or a model file. Write `./yeast` for a file that has a shipped name."""
    path = SHIPPED_FOLDER / f"{name_or_path}.model" if name_or_path in SHIPPED else name_or_path
    if path != "-" and not os.path.exists(path):
        raise UsageError(f"{os.fspath(path)!r} is neither a file nor a shipped model ({', '.join(SHIPPED)})")
    with open_model_file(path) as (manifest, arrays):
        if (kind := manifest.pop("kind")) not in _KINDS:
            raise InputError(f"{os.fspath(path)}: this kind of model, {kind!r}, is from a newer recombtools; upgrade")
        return resolve_name(_KINDS[kind]).restore(Card(**manifest), arrays)


def save_model(model: Model, path: PathLike) -> None:
    with Outputs() as outputs:
        write_model_file(outputs.open(path), {"kind": model.kind, **asdict(model.card)}, model.arrays())
