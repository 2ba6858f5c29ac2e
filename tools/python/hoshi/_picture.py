"""Boards as SVG, which a notebook shows."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._errors import Error


@dataclass(frozen=True)
class Picture:
    """An image that draws itself in a notebook. `svg` can be saved as a file."""

    svg: str = field(repr=False)

    def _repr_svg_(self) -> str:
        return self.svg


def draw(
    board: NDArray[np.int8],
    ownership: ArrayLike | None = None,
    dead: Iterable[str] = (),
    caption: str = "",
) -> Picture:
    owners = np.asarray([] if ownership is None else ownership, np.float64)
    if ownership is not None and owners.shape not in (board.shape, (board.size,)):
        raise Error(f"ownership must have the shape {board.shape}, not {owners.shape}")
    heat = np.nan_to_num(owners).clip(-1, 1).ravel().tolist()
    return Picture(_core.draw(board[None], heat, tuple(dead), caption))
