"""Gradient descent for the landscape network."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from recombtools.features.channels import BIN, both_strands, known_bases
from recombtools.formats.genome import Genome
from recombtools.formats.intervals import Intervals
from recombtools.models.landscape import HIGHEST_LOG_STRENGTH
from recombtools.progress import progress
from recombtools.training.map_labels import MapLabels
from recombtools.training.network import Network

_SEGMENTS, _SEGMENT_BINS = 8, 256
_LEARNING_RATE, _WEIGHT_DECAY, _WARM_UP_STEPS = 0.008, 0.4, 50


class Batch(NamedTuple):
    counts: Tensor
    mask: Tensor
    known: Tensor
    hot: Tensor
    strength: Tensor


def fit_network(genome: Genome, labels: MapLabels, steps: int, random: np.random.Generator) -> Network:
    torch.set_num_threads(1)  # Members and folds get a thread each, so results do not depend on the number of threads.
    network = Network(random, labels.hotspots.length.sum() / labels.known.length.sum())
    kernels = list(network.layers.parameters())
    adam = torch.optim.Adam([*network.norms.parameters(), *network.head.parameters()], fused=True)
    muon = _Muon(kernels)
    for step in progress(range(steps), steps, "training"):
        batch = _batch(genome, labels, random)
        rate = adam.param_groups[0]["lr"] = _LEARNING_RATE * min(
            (step + 1) / min(_WARM_UP_STEPS, steps / 4), 1 - step / steps
        )
        network.zero_grad()
        _loss(network(batch.counts, batch.mask), batch).backward()
        adam.step()
        muon.step(rate)
    return network.eval()


class _Muon:
    """Momentum, made orthogonal (Jordan et al. 2024). PyTorch's own takes no convolutions."""

    def __init__(self, kernels: Iterable[Tensor]) -> None:
        self._kernels = [(kernel, torch.zeros_like(kernel)) for kernel in kernels]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for kernel, momentum in self._kernels:
            assert kernel.grad is not None
            update = kernel.grad.lerp(momentum.lerp_(kernel.grad, 0.05), 0.95).reshape(len(kernel), -1)
            update = update / (update.norm() + 1e-7)
            for _ in range(5):  # Newton-Schulz steps towards the nearest orthogonal matrix.
                gram = update @ update.T
                update = torch.addmm(
                    update, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), update, beta=3.4445
                )
            kernel.mul_(1 - rate * _WEIGHT_DECAY).sub_(
                update.view(kernel.shape), alpha=rate * 0.2 * max(update.shape) ** 0.5
            )


def _batch(genome: Genome, labels: MapLabels, random: np.random.Generator) -> Batch:
    """Segments at any offset, on either strand. Half hold a hotspot for certain, since a map may have few."""
    anchors = []
    for rows, weights in ((labels.known, labels.known.length / labels.known.length.sum()), (labels.hotspots, None)):
        chosen = rows[random.choice(len(rows), _SEGMENTS // 2, p=weights)]
        anchors.append((chosen.sequence, random.integers(chosen.start, chosen.end)))
    sequence, anchor = np.concatenate(anchors, 1)
    length = _SEGMENT_BINS * BIN
    start = anchor - random.integers(length, size=_SEGMENTS)
    bases = np.stack([genome.fetch(*place, place[1] + length) for place in zip(sequence.tolist(), start.tolist())])
    edges = np.clip(start[:, None] + np.arange(0, length + 1, BIN), 0, genome.lengths[sequence, None])
    truth = labels.of(Intervals(np.repeat(sequence, _SEGMENT_BINS), edges[:, :-1].ravel(), edges[:, 1:].ravel()))
    bases_known = known_bases(bases)
    known = truth.known.reshape(bases_known.shape) & (2 * bases_known >= BIN)
    targets = np.stack([bases_known > 0, known, truth.hot.reshape(known.shape), truth.strength.reshape(known.shape)])

    counts, mirrored = both_strands(bases)
    flipped = random.random(_SEGMENTS) < 0.5
    counts[flipped], targets[:, flipped] = mirrored[flipped], targets[:, flipped, ::-1]
    return _mixed(Batch(torch.from_numpy(counts).float(), *torch.from_numpy(targets).float()), random)


def _mixed(batch: Batch, random: np.random.Generator) -> Batch:
    """Mixup: a little of another segment, in its counts and its labels, makes memorising places harder."""
    share = torch.from_numpy(0.5 * random.random((_SEGMENTS, 1), np.float32) ** 3) * batch.known.roll(1, 0)

    def mix(values: Tensor) -> Tensor:
        return values.lerp(values.roll(1, 0).nan_to_num(), share)

    counts = batch.counts.lerp(batch.counts.roll(1, 0), share[..., None])
    return Batch(counts, batch.mask, batch.known, mix(batch.hot), mix(batch.strength))


def _loss(outputs: Tensor, batch: Batch) -> Tensor:
    logit, log_strength = outputs
    loss = functional.binary_cross_entropy_with_logits(logit, batch.hot, batch.known)
    has_strength = batch.known * batch.strength.isfinite()
    pair = torch.stack([log_strength.clamp(max=HIGHEST_LOG_STRENGTH).exp(), batch.strength.nan_to_num()]) * has_strength
    # Strength spans a thousandfold, so it is compared on flattened scales: over 200 bp, 1 kb and 5 kb.
    for bins, flatten in (
        (4, lambda x: (x + 0.5).log()),
        (20, lambda x: 1.6 / (x + 0.4)),
        (100, lambda x: (x + 0.1).log()),
    ):
        predicted, measured = flatten(functional.avg_pool1d(pair, bins, bins // 4))
        loss = loss + 0.08 * (predicted - measured).square().mean()
    return loss
