"""The landscape network in PyTorch, and its export to ONNX."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from recombtools.features.channels import SCALE
from recombtools.models.graph import Graph
from recombtools.training.architecture import DILATIONS, WIDTH, smoothing
from recombtools.training.onnx_graph import GraphWriter

_INPUT_DROPOUT, _DROPOUT = 0.08, 0.05
_INPUT_SCALE = np.tile(SCALE, 2)


class Network(nn.Module):
    """Residual dilated convolutions over bins. Two outputs a bin: hotspot logit, and log strength.

    Bins with no known base are zeroed after every layer, just as padding is. So a gap, a contig's end and the edge of
    a training segment all look the same, and none can be learnt as a telomere.
    """

    def __init__(self, random: np.random.Generator, prevalence: float) -> None:
        super().__init__()
        self._random = random
        self.layers = nn.ModuleList([self._convolution(len(_INPUT_SCALE), WIDTH, 1, 1)])
        self.layers.extend(self._convolution(WIDTH, WIDTH, 3, dilation) for dilation in DILATIONS)
        self.norms = nn.ModuleList(nn.BatchNorm2d(WIDTH) for _ in self.layers)
        self.head = self._convolution(WIDTH, 2, 1, 1, bias=True)
        with torch.no_grad():
            for norm in list(self.norms)[1:]:
                norm.get_parameter("weight").fill_(0.5)
            self.head.weight.mul_(0.2)
            self.head.get_parameter("bias").copy_(torch.tensor([np.log(prevalence), -1]))
        self.to(memory_format=torch.channels_last)  # type: ignore[call-overload]

    def _convolution(self, inputs: int, outputs: int, taps: int, dilation: int, bias: bool = False) -> nn.Conv2d:
        layer = nn.Conv2d(inputs, outputs, (1, taps), 1, (0, dilation * (taps // 2)), (1, dilation), bias=bias)
        # PyTorch's own random numbers are global, and folds train on several threads at once.
        weights = self._random.uniform(-1, 1, layer.weight.shape) / np.sqrt(inputs * taps)
        layer.weight.data = torch.from_numpy(weights).float()
        return layer

    def _dropped(self, values: Tensor, share: float) -> Tensor:
        if not self.training:
            return values
        rows, channels, _, bins = values.shape
        noise = self._random.bit_generator.random_raw(-(-values.numel() // 8)).view(np.uint8)[: values.numel()]
        kept = (noise >= round(256 * share)) * np.float32(1 / (1 - round(256 * share) / 256))
        return values * torch.from_numpy(kept).view(rows, 1, bins, channels).permute(0, 3, 1, 2)

    def forward(self, counts: Tensor, mask: Tensor) -> Tensor:
        """From [rows, bins, channels] and [rows, bins] to [2, rows, bins]."""
        mask = mask[:, None, None]
        scaled = (counts * torch.from_numpy(_INPUT_SCALE))[:, None].permute(0, 3, 1, 2)
        state = self.norms[0](self.layers[0](self._dropped(scaled, _INPUT_DROPOUT))).relu() * mask
        for layer, norm, dilation in zip(list(self.layers)[1:], list(self.norms)[1:], DILATIONS):
            half = smoothing(dilation)
            seen = functional.avg_pool2d(state, (1, 2 * half + 1), 1, (0, half)) * mask if half else state
            state = (state + self._dropped(norm(layer(seen)).relu(), _DROPOUT)) * mask
        return self.head(self._dropped(state, _DROPOUT))[:, :, 0].transpose(0, 1)

    def _folded(self, index: int) -> tuple[np.ndarray, np.ndarray]:
        """A layer's weights and bias with its batch normalisation worked in."""
        layer: Any = self.layers[index]
        norm: Any = self.norms[index]
        gain = norm.weight / (norm.running_var + norm.eps).sqrt()
        return (layer.weight * gain[:, None, None, None]).detach().numpy(), (
            norm.bias - gain * norm.running_mean
        ).detach().numpy()

    def write(self, node: GraphWriter, counts: str, mask: str, core: bool) -> str:
        """With `core`, nothing is padded: each layer is narrower than the one before."""

        def trimmed(values: str, bins: int) -> str:
            return node("Slice", values, np.array([bins]), np.array([-bins]), np.array([3])) if core else values

        def padding(bins: int) -> list[int]:
            return [0, 0 if core else bins] * 2

        weights, bias = self._folded(0)
        state = node("Mul", node("Relu", node("Conv", counts, weights * _INPUT_SCALE[:, None, None], bias)), mask)
        for index, dilation in enumerate(DILATIONS, 1):
            seen, half = state, smoothing(dilation)
            if half:
                pooled = node(
                    "AveragePool", state, kernel_shape=[1, 2 * half + 1], pads=padding(half), count_include_pad=1
                )
                seen = node("Mul", pooled, trimmed(mask, half))
            change = node(
                "Relu", node("Conv", seen, *self._folded(index), dilations=[1, dilation], pads=padding(dilation))
            )
            mask = trimmed(mask, dilation + half)
            state = node("Mul", node("Add", trimmed(state, dilation + half), change), mask)
        return node("Conv", state, *(parameter.detach().numpy() for parameter in self.head.parameters()))


def to_graph(networks: Sequence[Network], core: bool = False) -> Graph:
    """The networks' mean. Rows become the height of one image."""
    node = GraphWriter(counts=["rows", "bins", len(_INPUT_SCALE)], mask=["rows", "bins"])
    counts = node("Transpose", node("Unsqueeze", "counts", np.array([0])), perm=[0, 3, 1, 2])
    mask = node("Unsqueeze", "mask", np.array([0, 1]))
    total = node("Sum", *(network.write(node, counts, mask, core) for network in networks))
    return Graph(node.serialize(node("Squeeze", node("Div", total, len(networks)), np.array([0]))))
