"""Predict meiotic recombination hotspots and coldspots from DNA sequence.

`__init__.pyi` lists the public API. Each name is imported on first use, so a command loads only what it needs.
"""

import os

import lazy_loader

# From the moment of its import, ONNX Runtime would keep a device ID and report usage to its maker.
os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
