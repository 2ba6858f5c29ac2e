"""Applies the board's symmetries to a batch of positions."""

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._manifest import Arrays, Manifest


class Symmetries:
    """For each orientation and each array with points in it, where every element comes from."""

    def __init__(self, manifest: Manifest) -> None:
        table = _core.symmetry_sources(manifest.columns, manifest.rows)
        self.count = len(table)
        self._sources = [_sources(manifest, points) for points in table]
        # Where each action goes. The last column keeps -1, an unknown action, as it is.
        self._actions = np.array(
            [[*np.argsort(each["legal"]), -1] for each in self._sources], np.int16
        )

    def apply(self, batch: Arrays, chosen: NDArray[np.uint8]) -> None:
        """Gives each row of the batch, whose planes are unpacked and flat, its orientation."""
        for symmetry in range(1, self.count):
            rows = np.flatnonzero(chosen == symmetry)
            for name, sources in self._sources[symmetry].items():
                batch[name][rows] = batch[name][rows].take(sources, axis=1)
        batch["played"] = self._actions[chosen, batch["played"]]
        batch["symmetry"] = chosen


def _sources(manifest: Manifest, points: NDArray[np.int64]) -> dict[str, NDArray[np.int64]]:
    count = len(points)
    elements = np.arange(np.prod(manifest.shape))
    if manifest.planes_last:
        planes = elements.reshape(count, -1)[points]
    else:
        planes = elements.reshape(-1, count)[:, points]
    actions = np.append(points, count)
    return {"planes": planes.ravel(), "legal": actions, "policy": actions, "ownership": points}
