"""An evaluation as one figure."""

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.metrics import precision_recall_curve, roc_curve

from recombtools.evaluation.result import Evaluation
from recombtools.plots import style

_UNIT = {"xlim": (-0.01, 1.01), "ylim": (-0.01, 1.01)}
_FAMILY_COLOURS = (style.HOT, style.COLD, "#E69F00", "#CC79A7", style.PREDICTED, "#56B4E9", style.MEASURED)


def evaluation_figure(evaluation: Evaluation) -> Figure:
    rows, figures = evaluation.predictions, evaluation.figures
    layout = [["roc", "precision"], ["calibration", "ri"]] + [["curve", "curve"]] * bool(evaluation.curves)
    figure = style.new_figure(3.8 * len(layout))
    panels = figure.subplot_mosaic(layout)  # type: ignore[arg-type]

    predictors = (
        ("model", rows.probability, figures, style.HOT),
        ("GC content", rows.gc, figures["gc_baseline"], style.COLD),
    )
    for name, score, summary, colour in predictors if 0 < rows.hot.sum() < len(rows) else ():
        false, true, _ = roc_curve(rows.hot, score)
        panels["roc"].plot(false, true, color=colour, label=f"{name}: AUROC {summary['auroc']:.3f}")
        precision, recall, _ = precision_recall_curve(rows.hot, score, drop_intermediate=True)
        panels["precision"].step(
            recall, precision, where="post", color=colour, label=f"{name}: average precision {summary['ap']:.3f}"
        )
    panels["roc"].set(title="ROC", xlabel="false positive rate", ylabel="sensitivity", **_UNIT)
    panels["precision"].set(title="Precision and recall", xlabel="recall", ylabel="precision", **_UNIT)
    panels["precision"].axhline(rows.hot.mean(), color="grey", linestyle=":", label="chance")

    bands = figures["calibration"]
    panels["calibration"].plot(
        *([band[key] for band in bands] for key in ("predicted", "observed")), "o-", color=style.HOT
    )
    panels["calibration"].set(title="Calibration", xlabel="predicted probability", ylabel="share that is hot", **_UNIT)
    for name in ("roc", "calibration"):
        panels[name].plot([0, 1], [0, 1], ":", color="grey")

    ri, accuracy, count = (np.array([level[key] for level in figures["by_ri"]]) for key in ("ri", "acc", "n"))
    panels["ri"].bar(ri, count / count.sum(), color=style.FAINT, label="share of rows")
    panels["ri"].plot(ri, accuracy, "o-", color=style.HOT, label="accuracy")
    panels["ri"].set(
        title="Accuracy by reliability index", xlabel="RI", xticks=range(11), xlim=(-0.6, 10.6), ylim=(0, 1.03)
    )
    if evaluation.curves:
        _draw_curves(panels["curve"], evaluation)

    for name, axes in panels.items():
        style.open_frame(axes)
        if name != "calibration" and axes.get_legend_handles_labels()[0]:
            axes.legend(frameon=False)
    shuffled = ", SHUFFLED LABELS" if figures.get("shuffled_labels") else ""
    figure.suptitle(style.literal(f"{figures['method']}: {figures['scheme']}{shuffled}", 100))
    return figure


def _draw_curves(axes: Axes, evaluation: Evaluation) -> None:
    families = dict.fromkeys(point.family for curve in evaluation.curves.values() for point in curve)
    for number, family in enumerate(families):
        colour, labelled = _FAMILY_COLOURS[number % len(_FAMILY_COLOURS)], set()
        for fold, curve in evaluation.curves.items():
            leaky = not fold.isdigit()
            label = f"{family}: " + ("paper protocol (LEAKY)" if leaky else "inside each training fold")
            points = np.array([point[1:] for point in curve if point.family == family])
            axes.plot(
                *points.T,
                "--" if leaky else ".-",
                color=colour,
                alpha=0.7,
                linewidth=1,
                label=None if label in labelled else label,
            )
            labelled.add(label)
    axes.set(title="Incremental feature selection", xlabel="features, by F-score", ylabel="accuracy")
