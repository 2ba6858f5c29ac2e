"""Exact Go rules, playouts, search and training data, on SIMD kernels."""

from typing import TYPE_CHECKING

from hoshi import _core
from hoshi._errors import Error, IllegalMoveError

if TYPE_CHECKING:
    from hoshi._vector_env import VectorEnv
else:

    def __getattr__(name: str) -> object:
        """Imports Gymnasium only for those who use it."""
        if name != "VectorEnv":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from hoshi._vector_env import VectorEnv

        return VectorEnv


__version__: str = _core.version()

__all__ = [
    "Error",
    "IllegalMoveError",
    "VectorEnv",
]
