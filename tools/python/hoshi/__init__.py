"""Exact Go rules, playouts, search and training data, on SIMD kernels."""

from hoshi import _core
from hoshi._errors import Error, IllegalMoveError

__version__: str = _core.version()

__all__ = [
    "Error",
    "IllegalMoveError",
]
