"""A board as an RGB image, for Gymnasium's video and window wrappers."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

CELL = 24
BOARD, BLACK, WHITE = (220, 179, 92), (20, 20, 20), (245, 245, 245)


@cache
def _disc(radius: float) -> NDArray[np.bool_]:
    offsets = np.arange(CELL) - (CELL - 1) / 2
    return np.asarray(np.hypot(offsets[:, None], offsets) <= radius)


def draw(board: NDArray[np.int8]) -> NDArray[np.uint8]:
    """`board` holds 1 for Black's stones and -1 for White's."""
    rows, columns = board.shape
    image = np.full((rows * CELL, columns * CELL, 3), BOARD, np.uint8)
    middle = CELL // 2
    image[middle::CELL, middle : 1 - middle] = BLACK
    image[middle : 1 - middle, middle::CELL] = BLACK
    image[np.kron(board != 0, _disc(middle - 0.5)).astype(np.bool_)] = BLACK
    image[np.kron(board < 0, _disc(middle - 1.5)).astype(np.bool_)] = WHITE
    return image
