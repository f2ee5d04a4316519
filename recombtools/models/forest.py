"""Forest inference on 1,024 rows at once, a bit a row.

Each threshold becomes a mask of the rows at or below it. A split then picks, bit by bit, between the votes of its
two children, so a tree is a short list of bitwise steps with no branches.
"""

from __future__ import annotations

from typing import Any

import numpy as np

from recombtools.formats.intervals import enumerate_groups
from recombtools.formats.model_file import Arrays
from recombtools.jit import Array, Flow, Value, aligned_zeros, kernel

MOST_TREES = 10_000
_BLOCK_ROWS = 1024
_BLOCK = np.dtype((np.void, _BLOCK_ROWS // 8))
_LEAF_SLOTS = 2  # Slot 0 is a cold leaf and slot 1 a hot one; a tree's splits take the slots after them.
_MEMO = 1 << 12


class Forest:
    def __init__(self, arrays: Arrays, columns: int) -> None:
        """Splits are listed tree by tree, children first; `left` and `right` are slots."""
        self.arrays, self.columns = arrays, columns
        sizes, feature, left, right = (arrays[name].astype(np.int64) for name in ("sizes", "feature", "left", "right"))
        threshold = arrays["threshold"].astype(np.float32)
        if not (0 < len(sizes) <= MOST_TREES and 0 < sizes.min() <= sizes.max() <= sizes.sum() == len(feature)):
            raise ValueError("the trees' sizes do not add up")
        slot = enumerate_groups(sizes)[1] + _LEAF_SLOTS
        in_range = (feature >= 0) & (feature < columns) & (np.minimum(left, right) >= 0)
        if not (in_range & (np.maximum(left, right) < slot) & np.isfinite(threshold)).all():
            raise ValueError("a split points outside its tree")
        self.trees = len(sizes)
        self._tree_start = np.r_[0, np.cumsum(sizes)]
        self._slots = int(sizes.max()) + _LEAF_SLOTS
        self._children = np.column_stack([left, right]).astype(np.uint32)

        # Levels: all thresholds in order of feature and value, each feature's between two sentinels.
        features = np.arange(columns, dtype=np.int64) << 32
        keys = np.r_[(feature << 32) + _ordered(threshold), features - 2**31, features + 2**31 - 1]
        self._keys, level = np.unique(keys, return_inverse=True)
        self._level = level[: len(feature)]
        self._first_level = np.r_[level[len(feature) :][:columns], len(self._keys)]

    @classmethod
    def from_sklearn(cls, forest: Any) -> Forest:
        trees = [_splits(estimator.tree_) for estimator in forest.estimators_]
        arrays = {name: np.concatenate([tree[name] for tree in trees]) for name in trees[0]}
        return cls(arrays | {"sizes": np.array([len(tree["left"]) for tree in trees])}, forest.n_features_in_)

    def probability(self, values: np.ndarray) -> np.ndarray:
        return self.votes(values) / self.trees

    def votes(self, values: np.ndarray) -> np.ndarray:
        """How many trees call each row hot."""
        rows, columns = values.shape
        if columns != self.columns:
            raise ValueError(f"the forest takes {self.columns} columns, not {columns}")
        levels, used = np.empty((rows, columns), np.uint32), np.zeros(len(self._keys), np.uint8)
        memo = np.full((columns, _MEMO, 2), -1, np.int32) if rows > _MEMO else np.full((columns, 1, 2), -1, np.int32)
        ordered = _ordered(np.ascontiguousarray(values, np.float32))
        _find_levels(ordered, rows, columns, self._keys, self._first_level, memo, memo.shape[1], levels, used)

        # Windows take few distinct values, so masks for the levels in use fit in the processor's cache.
        used[self._first_level[:-1]] = 1
        mask_of = np.cumsum(used, dtype=np.uint32) + np.uint32(self._slots - 1)
        first_mask = np.r_[mask_of[self._first_level[:-1]], mask_of[-1] + 1]
        table = aligned_zeros(int(first_mask[-1]), _BLOCK)
        table[1:2].view(np.uint8)[:] = 0xFF
        blocks, digits = -(-rows // _BLOCK_ROWS), self.trees.bit_length()
        tally = aligned_zeros(blocks * digits, _BLOCK)
        masks = (levels, rows, columns, mask_of, first_mask, table, table.view(np.uint64))
        _vote(*masks, self.trees, self._tree_start, mask_of[self._level], self._children, digits, tally)

        bits = np.unpackbits(tally.view(np.uint8), bitorder="little").reshape(blocks, digits, _BLOCK_ROWS)
        return np.einsum("bdr,d->br", bits, (1 << np.arange(digits)).astype(np.uint16)).ravel()[:rows].astype(np.int64)


def _ordered(values: np.ndarray) -> np.ndarray:
    """32-bit integers in the same order as these 32-bit floats."""
    bits = values.view(np.int32)
    return bits if bits.min(initial=0) >= 0 else np.where(bits < 0, -(bits & 0x7FFFFFFF), bits)


def _splits(tree: Any) -> Arrays:
    is_split = tree.children_left >= 0
    slot = tree.value[:, 0].argmax(1)
    if not is_split.any():
        return {"feature": np.zeros(1, np.int32), "threshold": np.zeros(1, np.float32), "left": slot, "right": slot}
    # Deepest first: steps of one depth do not wait for each other.
    nodes = np.flatnonzero(is_split)[np.argsort(-tree.compute_node_depths()[is_split], kind="stable")]
    slot[nodes] = np.arange(len(nodes)) + _LEAF_SLOTS
    # scikit-learn compares 32-bit values with 64-bit thresholds; rounding those down keeps every decision.
    nearest = tree.threshold[nodes].astype(np.float32)
    return {
        "feature": tree.feature[nodes].astype(np.int32),
        "threshold": np.where(nearest > tree.threshold[nodes], np.nextafter(nearest, -np.inf), nearest),
        "left": slot[tree.children_left[nodes]].astype(np.int32),
        "right": slot[tree.children_right[nodes]].astype(np.int32),
    }


@kernel
def _find_levels(
    flow: Flow,
    values: Array,
    rows: Value,
    columns: Value,
    keys: Array,
    first_level: Array,
    memo: Array,
    memo_size: Value,
    levels: Array,
    used: Array,
) -> None:
    """For each value, the first threshold of its feature that is not below it. `memo` holds (value, level) pairs."""
    for row in flow.range(0, rows):
        for column in flow.range(0, columns):
            value = values[row * columns + column]
            entry = (column * memo_size + ((value >> 15) & (memo_size - 1))) * 2
            with flow.when((memo[entry] ^ value) | (memo[entry + 1] < 0)):
                below, last = first_level[column], first_level[column + 1] - 1
                for power in reversed(range(26)):
                    step = ((below + (1 << power)) < last) << power
                    below += step * (keys[below + step] < (column << 32) + value)
                memo[entry], memo[entry + 1], used[below + 1] = value, below + 1, 1
            levels[row * columns + column] = memo[entry + 1]


@kernel
def _vote(
    flow: Flow,
    levels: Array,
    rows: Value,
    columns: Value,
    mask_of: Array,
    first_mask: Array,
    table: Array,
    table_words: Array,
    trees: Value,
    tree_start: Array,
    split_mask: Array,
    children: Array,
    digits: Value,
    tally: Array,
) -> None:
    """`table` holds one tree's slots, then the masks. `tally` counts each block's votes in binary, a row a digit."""
    for block in flow.range(0, rows, _BLOCK_ROWS):
        for mask in flow.range(first_mask[0], first_mask[columns]):
            table[mask] = table[0]
        for row in flow.range(0, _BLOCK_ROWS):
            word, bit = row >> 6, flow.constant(1) << (row & 63)
            for column in flow.range(0, columns * (block + row < rows)):
                table_words[mask_of[levels[(block + row) * columns + column]] * (_BLOCK_ROWS // 64) + word] |= bit
        for column in flow.range(0, columns):
            for mask in flow.range(first_mask[column] + 1, first_mask[column + 1]):
                table[mask] |= table[mask - 1]

        counter = (block >> (_BLOCK_ROWS.bit_length() - 1)) * digits
        for tree in flow.range(0, trees):
            first, last = tree_start[tree], tree_start[tree + 1]
            for split in flow.range(first, last):
                left, right = table[children[split * 2]], table[children[split * 2 + 1]]
                table[split - first + _LEAF_SLOTS] = right ^ (table[split_mask[split]] & (left ^ right))
            root = last - first + (_LEAF_SLOTS - 1)
            for digit in flow.range(counter, counter + digits):
                tally[digit], table[root] = tally[digit] ^ table[root], tally[digit] & table[root]
