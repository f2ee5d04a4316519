"""Predict meiotic recombination hotspots and coldspots from DNA sequence.

`__init__.pyi` lists the public API. Each name is imported on first use, so a command loads only what it needs.
"""

import lazy_loader

__version__ = "0.1.0"
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
