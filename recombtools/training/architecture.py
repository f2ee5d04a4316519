"""The shape of the landscape network, known without importing PyTorch."""

from recombtools.features.channels import BIN, REACH

MEMBERS, WIDTH = 3, 48
"""On a few thousand hotspots, several narrow networks averaged do better than one wide one."""
DILATIONS = (1, 2, 32, 16, 8, 4, 2, 1)
"""The widest come early, so that scoring a few bins, as for a variant, narrows quickly."""


def smoothing(dilation: int) -> int:
    """Far context is averaged over this many bins on each side, which keeps it from serving as a fingerprint."""
    return dilation // 4 if dilation >= 8 else 0


NETWORK_REACH = REACH + sum(dilation + smoothing(dilation) for dilation in DILATIONS)
SIGHT = NETWORK_REACH * BIN
"""Bases on each side that a bin's prediction depends on."""
