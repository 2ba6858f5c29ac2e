"""The board size of padded arrays. A smaller board lies in the first rows and columns."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]

# Planes are padded this many rows at a time, as unpacking makes them eight times as large.
_ROWS_UNPACKED = 1024


@dataclass(frozen=True)
class Frame:
    rows: int
    columns: int
    planes: int
    planes_last: bool

    @property
    def shape(self) -> tuple[int, int, int]:
        board = self.rows, self.columns
        return (*board, self.planes) if self.planes_last else (self.planes, *board)

    @property
    def widths(self) -> dict[str, int]:
        """The lengths of the rows that have points in them, with the planes packed."""
        points = self.rows * self.columns
        return {
            "planes": (points * self.planes + 7) // 8,
            "legal": points + 1,
            "policy": points + 1,
            "ownership": points,
        }

    def points_of(self, board: "Frame") -> NDArray[np.intp]:
        points = np.arange(self.rows * self.columns).reshape(self.rows, self.columns)
        return points[: board.rows, : board.columns].ravel()

    def places(self, points: NDArray[np.intp]) -> dict[str, NDArray[np.intp]]:
        """Where some points lie in a row of each array, with the planes unpacked and flat."""
        count = self.rows * self.columns
        elements = np.arange(count * self.planes)
        if self.planes_last:
            planes = elements.reshape(count, -1)[points]
        else:
            planes = elements.reshape(-1, count)[:, points]
        actions = np.append(points, count)
        return {"planes": planes.ravel(), "legal": actions, "policy": actions, "ownership": points}

    def boards(self, batch: Arrays) -> Iterator[tuple["Frame", NDArray[np.intp]]]:
        """Each size of board in a batch, with the rows that have it."""
        sizes = 256 * batch["rows"].astype(np.intp) + batch["columns"]
        for size in np.unique(sizes).tolist():
            yield replace(self, rows=size // 256, columns=size % 256), np.flatnonzero(sizes == size)

    def on_board(self, batch: Arrays) -> NDArray[np.bool_]:
        rows, columns = (batch[name][:, None, None] for name in ("rows", "columns"))
        inside = (np.arange(self.rows)[:, None] < rows) & (np.arange(self.columns) < columns)
        return np.asarray(inside)

    def unpack(self, planes: NDArray[np.uint8]) -> NDArray[np.uint8]:
        return np.unpackbits(planes, axis=1, count=math.prod(self.shape))

    def pad(self, arrays: Arrays, board: "Frame") -> None:
        """Widens the packed arrays of a smaller frame to this one."""
        places = self.places(self.points_of(board))

        def widened(name: str, array: NDArray[Any], width: int) -> NDArray[Any]:
            wide = np.zeros((len(array), width), array.dtype)
            wide[:, places[name]] = array
            return wide

        parts = np.array_split(arrays["planes"], len(arrays["planes"]) // _ROWS_UNPACKED + 1)
        elements = math.prod(self.shape)
        arrays["planes"] = np.concatenate(
            [np.packbits(widened("planes", board.unpack(part), elements), axis=1) for part in parts]
        )
        for name in ("legal", "policy", "ownership"):
            arrays[name] = widened(name, arrays[name], self.widths[name])
        # The last entry keeps -1, an unknown action, as it is.
        arrays["played"] = np.append(places["legal"], -1).astype(np.int16)[arrays["played"]]

    def crop(self, batch: Arrays, board: "Frame") -> None:
        """Removes the padding from a batch whose rows all have this board."""
        places = self.places(self.points_of(board))
        for name, kept in places.items():
            batch[name] = batch[name].reshape(len(batch[name]), -1).take(kept, axis=1)
        batch["planes"] = batch["planes"].reshape(-1, *board.shape)
        batch["on_board"] = board.on_board(batch)
        played = np.searchsorted(places["legal"], batch["played"]).astype(np.int16)
        batch["played"] = np.minimum(played, batch["played"])
