"""What scanning and predicting may ask of any model."""

from __future__ import annotations

from abc import ABC, abstractmethod
from dataclasses import dataclass, field
from typing import Any, ClassVar, Self

import numpy as np

from recombtools.errors import UsageError
from recombtools.formats.columns import Columns
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.model_file import Arrays

HOT, NEITHER, COLD = 1, 0, -1
LABEL_NAMES = np.array(["neither", "hot", "cold"], object)
"""Indexed by label."""
DECIMALS = 6
WIDEST_WINDOW = 1_000_000


@dataclass(frozen=True)
class Scores(Columns):
    probability: np.ndarray
    """Of a hotspot; NaN where nothing can be scored."""
    label: np.ndarray
    strength: np.ndarray | None = None
    """Breaks expected, in units of an average 50 bp of the training genome."""

    @property
    def ri(self) -> np.ndarray:
        return reliability_index(self.probability)


def reliability_index(probability: np.ndarray) -> np.ndarray:
    """floor(10 |2p - 1|), in whole millionths so that rounding moves no vote across a step; -1 for NaN."""
    one = 10**DECIMALS
    millionths = np.rint(np.nan_to_num(probability) * one).astype(np.int64)
    return np.where(np.isnan(probability), -1, 10 * np.abs(2 * millionths - one) // one)


def majority_scores(probability: np.ndarray, min_ri: int) -> Scores:
    """Hot above one half and cold below it, where the reliability index reaches `min_ri`."""
    probability = probability.round(DECIMALS)
    side = np.where(reliability_index(probability) >= min_ri, np.sign(probability - 0.5), NEITHER)
    return Scores(probability, side.astype(np.int8))


@dataclass(frozen=True)
class Options:
    """How to score. None is the model's own default."""

    window: int | None = None
    step: int | None = None
    min_ri: int | None = None
    strand: str | None = None
    """`both` averages the strands, `plus` reads the plus strand, and `given` an interval's own, if it has one."""
    min_probability: float | None = None

    def __post_init__(self) -> None:
        limits = {"window": (1, WIDEST_WINDOW), "step": (1, 10**9), "min_ri": (0, 10), "min_probability": (0, 1)}
        for name, (lowest, highest) in limits.items():
            if (value := getattr(self, name)) is not None and not lowest <= value <= highest:
                raise UsageError(f"--{name.replace('_', '-')} must be from {lowest} to {highest:,}, not {value}")
        if self.strand not in (None, "both", "plus", "given"):
            raise UsageError(f"--strand must be both, plus or given, not {self.strand!r}")


@dataclass(frozen=True)
class Grid:
    """Windows that start at multiples of `step`."""

    window: int
    step: int
    keeps_last: bool = False
    """Whether a sequence's last, shorter window is scored."""


@dataclass
class Card:
    """A model's account of itself, as plain JSON."""

    method: str
    settings: dict[str, Any] = field(default_factory=dict)
    training: dict[str, Any] = field(default_factory=dict)
    """Sizes, spans and checksums of the training data."""
    held_out: dict[str, Any] = field(default_factory=dict)
    name: str = ""
    description: str = ""
    organism: str = ""
    credit: str = ""

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, dict if name in ("settings", "training", "held_out") else str):
                raise TypeError(f"the model's {name} has the wrong type")


class Model(ABC):
    kind: ClassVar[str]
    """Names the class in a model file."""
    accepted_options: ClassVar[tuple[str, ...]]
    card: Card
    flank: int = 0
    """Bases on each side of an interval that can change its score."""
    shortest: int
    """A shorter interval, or for a model with flanks a shorter sequence, is not scored."""
    has_strength: bool = False
    batch_rows: int = 1 << 15

    @property
    def title(self) -> str:
        return self.card.name or self.card.method

    def check(self, options: Options) -> None:
        for name, value in vars(options).items():
            if value is not None and name not in self.accepted_options:
                suited = "yeast" if name == "min_probability" else "rf-dymhc or pstnp-svm"
                raise UsageError(
                    f"--{name.replace('_', '-')} does not apply to {self.title}; it is for --model {suited}"
                )

    def check_intervals(self, intervals: Intervals | None) -> None:  # noqa: B027
        """Refuse intervals that the model cannot score in principle. None stands for records with no genome."""

    @abstractmethod
    def grid(self, options: Options) -> Grid:
        """The windows of a scan."""

    @abstractmethod
    def score(self, genome: Genome, intervals: Intervals, options: Options) -> Scores:
        """One batch. A row's scores never depend on the other rows. Safe to call from several threads."""

    @abstractmethod
    def arrays(self) -> Arrays:
        """With the card, all that `restore` needs."""

    @classmethod
    @abstractmethod
    def restore(cls, card: Card, arrays: Arrays) -> Self:
        """Raises if the parts do not fit together."""


def nest(prefix: str, arrays: Arrays) -> Arrays:
    return {f"{prefix}/{name}": array for name, array in arrays.items()}


def unnest(prefix: str, arrays: Arrays) -> Arrays:
    return {name.removeprefix(f"{prefix}/"): array for name, array in arrays.items() if name.startswith(f"{prefix}/")}
