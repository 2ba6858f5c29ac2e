"""Networks in KataGo's format, run on the CPU."""

import os
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._arguments import StrPath, check_pickle_version
from hoshi._batch import GameBatch, native_of
from hoshi._errors import Error
from hoshi._rollout import RolloutResult

PICKLE_VERSION = 1
PLANES = 22
GLOBAL_FEATURES = 19


@dataclass(frozen=True, eq=False)
class Evaluation:
    """A row for each game of `batch`, from Black's side."""

    batch: GameBatch = field(repr=False)
    policy: NDArray[np.float32] = field(repr=False)  # (N, points + 1); 0 where illegal
    black_win_rate: NDArray[np.float32]  # (N,); a draw or no result counts half
    score: NDArray[np.float32]  # (N,): the lead, with komi
    ownership: NDArray[np.float32] = field(repr=False)  # (N, rows, columns)

    def _repr_html_(self) -> str:
        return RolloutResult(
            self.batch, self.black_win_rate, self.score, self.ownership
        )._repr_html_()


@dataclass(frozen=True, eq=False)
class NetworkOutputs:
    """A row for each position, from the mover's side."""

    logits: NDArray[np.float32] = field(repr=False)  # (N, points + 1), legal or not
    value: NDArray[np.float32]  # (N,): the chance of a win less that of a loss
    score: NDArray[np.float32]  # (N,): the lead, with komi
    ownership: NDArray[np.float32] = field(repr=False)  # (N, rows, columns)


class Network:
    """A network with policy, value, score and ownership, for every board size.

    Any number of threads may use one. Its answers have the same bits on every back end and number
    of threads. A pickle holds the path of its file, and not the weights.
    """

    __slots__ = ("_backend", "_network", "_path")

    def __init__(self, path: StrPath | None = None, *, backend: str = "auto") -> None:
        """The built-in network, or that of a .bin.gz or .bin file of KataGo's."""
        self._network = _core.Network.new(path, backend=backend)
        self._path = None if path is None else os.path.abspath(path)
        self._backend = backend

    @property
    def name(self) -> str:
        """The name in the file, and a hash of its contents."""
        return self._network.name

    def evaluate(self, batch: GameBatch, *, threads: int | None = None) -> Evaluation:
        """Evaluates each game once, as it stands on the board."""
        return Evaluation(batch, **self._network.evaluate(native_of(batch), threads=threads))

    def run(
        self, planes: ArrayLike, global_features: ArrayLike, *, threads: int | None = None
    ) -> NetworkOutputs:
        """Evaluates what GameBatch.planes("katago") and global_features() give."""
        bits = np.asarray(planes)
        features = np.ascontiguousarray(global_features, np.float32)
        if bits.ndim != 4 or bits.shape[1] != PLANES:
            raise Error(f"invalid planes of shape {bits.shape}: use (N, {PLANES}, rows, columns)")
        if features.shape != (expected := (len(bits), GLOBAL_FEATURES)):
            raise Error(f"invalid global_features of shape {features.shape}: use {expected}")
        if not ((bits == 0) | (bits == 1)).all():
            raise Error("invalid planes: use only 0 and 1")
        bits = np.ascontiguousarray(bits, np.uint8)
        return NetworkOutputs(**self._network.run(bits, features, threads=threads))

    def __repr__(self) -> str:
        return f"<hoshi.Network {self.name}>"

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        return self

    def __getstate__(self) -> tuple[int, str | None, str, str]:
        return PICKLE_VERSION, self._path, self._backend, self.name

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_pickle_version(state[0], PICKLE_VERSION)
        path, backend, name = state[1:]
        Network.__init__(self, path, backend=backend)
        if path is not None and self.name != name:
            raise Error(f"{path} now holds the network {self.name}: put {name} back there")
