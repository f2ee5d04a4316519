"""The two jobs of the Snakefile. Parts hold scores, not text, so scan-genome's own writer makes the files."""

from collections.abc import Callable, Iterator
from typing import Any

import click

from recombtools.cli.command import CONTEXT, Command  # isort: skip  # Caps thread pools before NumPy loads.

import numpy as np

import recombtools as rt

FILE_KINDS = ("bed", "spots_tsv", "tsv", "bedgraph", "bigwig", "strength_bedgraph", "strength_bigwig")


def each_as_option(kinds: dict[str, type]) -> Callable[[Any], Any]:
    def decorate(function: Any) -> Any:
        for name, kind in kinds.items():
            function = click.option(f"--{name}", type=kind)(function)
        return function

    return decorate


@click.group(context_settings=CONTEXT)
def main() -> None:
    pass


@main.command(cls=Command)
@click.argument("genome_path")
@click.argument("model")
@click.argument("part", type=int)
@click.argument("parts", type=int)
@click.argument("output", type=click.File("wb", lazy=False))
@click.option("--threads", default=1)
@each_as_option({"window": int, "step": int, "min_ri": int, "strand": str, "min_probability": float})
def scan(genome_path: str, model: str, part: int, parts: int, output: Any, threads: int, **options: Any) -> None:
    genome = rt.read_genome(genome_path)
    part_of = (genome.offsets + genome.lengths // 2) * parts // (genome.lengths.sum() + 1)
    for track in rt.scan(
        genome, rt.load_model(model), rt.Options(**options), genome.records()[part_of == part], threads
    ):
        places = [
            getattr(rows, column) for rows in (track.windows, track.bins) for column in ("sequence", "start", "end")
        ]
        scores = [column for column in vars(track.scores).values() if column is not None]
        np.save(output, np.array([*places, *scores], float))


@main.command(cls=Command)
@click.argument("genome_path")
@click.argument("model")
@click.argument("parts", nargs=-1)
@each_as_option(dict.fromkeys(FILE_KINDS, str))
def join(genome_path: str, model: str, parts: tuple[str, ...], **files: Any) -> None:
    def tracks() -> Iterator[rt.Track]:
        for part in parts:
            with open(part, "rb") as chunks:
                while chunks.peek():
                    rows = np.load(chunks)
                    scores = rt.Scores(rows[6], rows[7].astype(np.int8), *rows[8:])
                    yield rt.Track(rt.Intervals.of(*rows[:3]), rt.Intervals.of(*rows[3:6]), scores)

    rt.write_scan(tracks(), rt.read_genome(genome_path), rt.load_model(model), rt.ScanFiles(**files))


if __name__ == "__main__":
    main()
