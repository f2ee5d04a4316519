"""Colours that colour-blind readers can tell apart (Okabe and Ito's), and rendering."""

import io
import warnings

from matplotlib.axes import Axes
from matplotlib.figure import Figure

HOT, COLD, MEASURED, PREDICTED, FAINT = "#D55E00", "#0072B2", "#222222", "#009E73", "#DDDDDD"
WIDTH_INCHES, DPI = 12, 120


def new_figure(height_inches: float) -> Figure:
    return Figure((WIDTH_INCHES, height_inches), DPI, layout="constrained")


def open_frame(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)


def literal(text: str, longest: int = 28) -> str:
    """A user's name as a label: short enough to fit, and never read as mathematics."""
    half = (longest - 1) // 2
    return (text if len(text) <= longest else f"{text[:half]}\u2026{text[-half:]}").replace("$", r"\$")


def render(figure: Figure, file_format: str) -> bytes:
    """`png` or `pdf`."""
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure.savefig(
            content := io.BytesIO(),
            format=file_format,
            metadata={"CreationDate": None} if file_format == "pdf" else None,
        )
    return content.getvalue()
