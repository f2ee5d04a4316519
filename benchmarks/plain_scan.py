"""The peer for scan timings: NumPy prefix sums and scikit-learn's forest, as a careful user would write them.

plain_scan.py FOREST.pickle GENOME.fa.gz OUT.bed
"""

import gzip
import pickle
import sys

import numpy as np

WINDOW, STEP, MIN_RI = 500, 50, 8
CODES = np.full(256, 4, np.uint8)
CODES[list(b"ACGTacgt")] = [0, 1, 2, 3] * 2


def frequencies(bases):
    steps = len(bases) // STEP
    starts = np.arange(steps - WINDOW // STEP + 1) * STEP
    blocks = []
    for distance in (1, 2):
        pairs = np.full(len(bases), 24, np.uint8)
        pairs[:-distance] = bases[:-distance] * 5 + bases[distance:]
        cells = pairs[: steps * STEP].reshape(steps, STEP) + np.arange(steps)[:, None] * 25
        sums = np.zeros((steps + 1, 25), np.int32)
        np.cumsum(np.bincount(cells.ravel(), minlength=steps * 25).reshape(steps, 25), 0, out=sums[1:])
        counts = sums[WINDOW // STEP :] - sums[: len(starts)]
        for overhang in range(1, distance + 1):
            counts[np.arange(len(starts)), pairs[starts + WINDOW - overhang]] -= 1
        known = counts.reshape(-1, 5, 5)[:, :4, :4].reshape(-1, 16)
        blocks.append((known / np.maximum(known.sum(1, keepdims=True), 1)).astype(np.float32))
    return starts[known.sum(1) >= WINDOW / 2], np.hstack(blocks)[known.sum(1) >= WINDOW / 2]


def main(forest_path, genome_path, output_path):
    with open(forest_path, "rb") as handle:
        forest = pickle.load(handle).set_params(n_jobs=2)
    with gzip.open(genome_path) as genome, open(output_path, "w") as output:
        for record in genome.read().split(b">")[1:]:
            title, _, letters = record.partition(b"\n")
            starts, values = frequencies(CODES[np.frombuffer(letters.replace(b"\n", b""), np.uint8)])
            votes = np.rint(forest.predict_proba(values)[:, 1] * 1000).astype(int)
            called = np.abs(2 * votes - 1000) // 100 >= MIN_RI
            name = title.split()[0].decode()
            output.writelines(
                f"{name}\t{start}\t{start + WINDOW}\t{count}\n" for start, count in zip(starts[called], votes[called])
            )


if __name__ == "__main__":
    main(*sys.argv[1:])
