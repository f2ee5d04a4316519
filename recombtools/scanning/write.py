"""Write a scan, or scored intervals, to the files asked for."""

from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass

import numpy as np

from recombtools.errors import InputError, UsageError
from recombtools.formats.browser import LONGEST_INDEXED, BrowserText, track_line
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.formats.outputs import Outputs, is_stream
from recombtools.formats.source import PathLike
from recombtools.models.model import Model, Scores
from recombtools.scanning.scan import Track
from recombtools.scanning.spots import SpotCaller, Spots
from recombtools.scanning.text import ScoreText

_ROWS_AT_ONCE = 1 << 15


@dataclass(frozen=True)
class ScanFiles:
    bed: PathLike | None = None
    tsv: PathLike | None = None
    spots_tsv: PathLike | None = None
    bedgraph: PathLike | None = None
    bigwig: PathLike | None = None
    strength_bedgraph: PathLike | None = None
    strength_bigwig: PathLike | None = None
    track_name: str | None = None
    """Gives BED and bedGraph a track line."""
    bgzip: bool = False
    """Compresses BED and bedGraph, and puts a tabix index beside each."""

    @property
    def browser_texts(self) -> list[PathLike]:
        return [path for path in (self.bed, self.bedgraph, self.strength_bedgraph) if path]

    def check(self, model: Model) -> None:
        if (self.strength_bedgraph or self.strength_bigwig) and not model.has_strength:
            raise UsageError(f"{model.title} predicts no strength; use --model yeast, or train on a map with strengths")
        if self.bgzip and any(map(is_stream, self.browser_texts)):
            raise UsageError("--bgzip writes an index beside each file; name a file with -o")


def write_scan(tracks: Iterable[Track], genome: Genome, model: Model, files: ScanFiles) -> np.ndarray:
    """Returns, for each sequence, whether any of it could be scored."""
    files.check(model)
    if files.bgzip and genome.lengths.max() > LONGEST_INDEXED:
        raise InputError(f"{genome.source}: tabix indexes sequences of up to 536 Mb; leave out --bgzip")
    text, caller = ScoreText(genome, model.has_strength), SpotCaller(model.has_strength)
    scored, all_spots = np.zeros(len(genome), bool), []

    with Outputs() as outputs, ExitStack() as open_bigwigs:

        def browser_text(path: PathLike, title: str, attributes: str) -> BrowserText:
            first_line = track_line(f"{files.track_name} {title}", attributes) if files.track_name else b""
            return BrowserText(outputs, path, first_line, files.bgzip)

        bigwigs = {}
        for value, path in (("probability", files.bigwig), ("strength", files.strength_bigwig)):
            if path:
                from recombtools.formats.bigwig import open_bigwig

                bigwigs[value] = open_bigwigs.enter_context(open_bigwig(outputs.path(path), genome))
        bedgraphs = {
            value: browser_text(path, value, "type=bedGraph visibility=full")
            for value, path in (("probability", files.bedgraph), ("strength", files.strength_bedgraph))
            if path
        }
        bed = browser_text(files.bed, "spots", 'itemRgb="On"') if files.bed else None
        spots_tsv = outputs.open(files.spots_tsv) if files.spots_tsv else None
        if tsv := outputs.open(files.tsv) if files.tsv else None:
            tsv.write(text.tsv_header())

        def write_spots(spots: Spots) -> None:
            if bed:
                bed.write(text.bed(spots.intervals, spots.scores))
            if spots_tsv:
                all_spots.append(spots)

        for track in tracks:
            write_spots(caller.add(track))
            if tsv:
                tsv.write(text.tsv(track.windows, track.scores))
            known = ~np.isnan(track.scores.probability)
            bins, scores = track.bins[known], track.scores[known]
            scored[bins.sequence] = True
            for value, bedgraph in bedgraphs.items():
                bedgraph.write(text.bedgraph(bins, getattr(scores, value)))
            for value, add_to_bigwig in bigwigs.items():
                add_to_bigwig(bins, getattr(scores, value))

        write_spots(caller.finish())
        if spots_tsv:
            spots_tsv.write(text.spots_tsv(Spots.concatenate(all_spots)))
        for writer in filter(None, (bed, *bedgraphs.values())):
            writer.close()
    return scored


def write_scored(
    intervals: Intervals, scores: Scores, genome: Genome, bed: PathLike | None = None, tsv: PathLike | None = None
) -> None:
    text = ScoreText(genome, scores.strength is not None)
    with Outputs() as outputs:
        for path, header, lines in ((bed, b"", text.bed), (tsv, text.tsv_header(), text.tsv)):
            if path:
                handle = outputs.open(path)
                handle.write(header)
                for first in range(0, len(intervals), _ROWS_AT_ONCE):
                    rows = slice(first, first + _ROWS_AT_ONCE)
                    handle.write(lines(intervals[rows], scores[rows]))
