"""Turning positions into the orientations that keep the board's shape."""

import numpy as np
from numpy.typing import NDArray

from hoshi._manifest import Arrays, Manifest


class Symmetries:
    """For each orientation and each array with points in it, where every element comes from."""

    def __init__(self, manifest: Manifest) -> None:
        self.count = 8 if manifest.rows == manifest.columns else 4
        self._sources = [_sources(manifest, symmetry) for symmetry in range(self.count)]

    def turn(self, batch: Arrays, chosen: NDArray[np.uint8]) -> None:
        """Gives each row of the batch, whose planes are unpacked and flat, its orientation."""
        for symmetry in range(1, self.count):
            rows = np.flatnonzero(chosen == symmetry)
            for name, sources in self._sources[symmetry].items():
                batch[name][rows] = batch[name][rows].take(sources, axis=1)
        batch["symmetry"] = chosen


def _sources(manifest: Manifest, symmetry: int) -> dict[str, NDArray[np.intp]]:
    count = manifest.rows * manifest.columns
    grid = np.arange(count).reshape(manifest.rows, manifest.columns)
    if symmetry & 4:
        grid = grid.T
    if symmetry & 1:
        grid = grid[:, ::-1]
    if symmetry & 2:
        grid = grid[::-1]
    points = grid.ravel()

    elements = np.arange(np.prod(manifest.shape))
    if manifest.planes_last:
        planes = elements.reshape(count, -1)[points]
    else:
        planes = elements.reshape(-1, count)[:, points]
    actions = np.append(points, count)
    return {"planes": planes.ravel(), "legal": actions, "policy": actions, "ownership": points}
