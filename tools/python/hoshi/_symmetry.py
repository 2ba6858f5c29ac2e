"""Applies the board's symmetries to a batch of positions."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._frame import Arrays, Frame


def turn_at_random(batch: Arrays, frame: Frame, generator: np.random.Generator) -> None:
    """Gives each row of the batch, whose planes are unpacked and flat, a new orientation."""
    for board, of_size in frame.boards(batch):
        turns = _turns(frame, board)
        chosen = generator.integers(len(turns), size=len(of_size), dtype=np.uint8)
        batch["symmetry"][of_size] = chosen
        for symmetry, (places, actions) in enumerate(turns[1:], 1):
            rows = of_size[chosen == symmetry]
            for name, sources in places.items():
                batch[name][rows] = batch[name][rows].take(sources, axis=1)
            batch["played"][rows] = actions[batch["played"][rows]]


@lru_cache(maxsize=64)
def _turns(
    frame: Frame, board: Frame
) -> list[tuple[dict[str, NDArray[np.intp]], NDArray[np.intp]]]:
    """For each orientation, where every element of an array comes from and every action goes."""
    on_board = frame.points_of(board)
    turns = []
    for sources in _core.symmetry_sources(board.columns, board.rows):
        points = frame.points_of(frame).copy()
        points[on_board] = on_board[sources]
        places = frame.places(points)
        # The last entry keeps -1, an unknown action, as it is.
        turns.append((places, np.append(np.argsort(places["legal"]), -1)))
    return turns
