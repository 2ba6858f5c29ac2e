"""Gymnasium's action spaces, made to sample from the boolean masks that hoshi gives."""

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.spaces import Discrete, MultiDiscrete
from numpy.typing import NDArray

from hoshi._errors import Error

if TYPE_CHECKING:
    _Discrete = Discrete[np.int64]
else:
    _Discrete = Discrete  # It takes no type argument before Gymnasium 1.2.2.


class Actions(_Discrete):
    def sample(self, mask: Any = None, probability: Any = None) -> np.int64:
        return super().sample(None if mask is None else np.asarray(mask, np.int8), probability)


class BatchActions(MultiDiscrete):
    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        """`mask` has a row for each game: an array such as info["action_mask"], or a tuple."""
        if mask is None or probability is not None:
            return super().sample(mask, probability)
        allowed = np.asarray(mask, np.bool_)
        if allowed.shape != (shape := (len(self.nvec), int(self.nvec[0]))):
            raise Error(f"mask must have the shape {shape}, not {allowed.shape}")
        counts = allowed.cumsum(1, np.int16)
        ranks = self.np_random.integers(np.maximum(counts[:, -1], 1))
        return np.asarray((counts > ranks[:, None]).argmax(1), np.int64)
