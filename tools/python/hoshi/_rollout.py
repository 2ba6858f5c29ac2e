"""Playouts from each position of a batch."""

import operator
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import SupportsIndex

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._batch import MAX_DRAWN, GameBatch, gallery, native_of
from hoshi._errors import Error
from hoshi._picture import draw
from hoshi._weights import PolicyWeights, weights_of


@dataclass(frozen=True, eq=False)
class RolloutResult:
    """A row for each position of `batch`, from Black's side. What was not asked for is None."""

    batch: GameBatch = field(repr=False)
    black_win_rate: NDArray[np.float32]  # (N,); a draw counts half
    score: NDArray[np.float32]  # (N,): the mean, with komi
    ownership: NDArray[np.float32] | None = field(default=None, repr=False)  # (N, rows, columns)
    scores: NDArray[np.float32] | None = field(default=None, repr=False)  # (N, playouts)
    # (N, playouts, the longest playout): actions, and -1 after the end
    moves: NDArray[np.int16] | None = field(default=None, repr=False)

    def _repr_html_(self) -> str:
        pictures = [
            draw(
                board,
                None if self.ownership is None else self.ownership[index],
                caption=f"Black wins {self.black_win_rate[index]:.0%}, {self.score[index]:+.1f}",
            ).svg
            for index, board in enumerate(self.batch[:MAX_DRAWN].boards())
        ]
        return gallery(pictures, len(self.batch))


def rollout(
    batch: GameBatch,
    playouts: int = 64,
    *,
    policy: str = "tactical",
    weights: PolicyWeights | StrPath | None = None,
    seed: int | Iterable[SupportsIndex] = 1,
    ownership: bool = False,
    scores: bool = False,
    moves: bool = False,
    max_moves: int | None = None,
    threads: int | None = None,
    backend: str = "auto",
) -> RolloutResult:
    """Plays each game to its end `playouts` times by the "tactical" or the "uniform" policy.

    With a `seed` for each game, a game's result does not depend on its place in the batch. `scores`
    and `moves` ask for those of every playout, and `max_moves` cuts playouts short.
    """
    native = native_of(batch)
    seeds = None
    if isinstance(seed, Iterable) and not isinstance(seed, str):
        numbers = [operator.index(each) for each in seed]
        if len(numbers) != len(batch) or not all(0 <= number < 2**64 for number in numbers):
            raise Error(f"invalid seed: give one, or {len(batch)} from 0 to 2**64 - 1")
        seed, seeds = 1, np.array(numbers, np.uint64)
    fields = _core.rollout(
        native,
        seeds,
        playouts=playouts,
        policy=policy,
        weights=weights_of(weights),
        seed=seed,
        ownership=ownership,
        scores=scores,
        moves=moves,
        max_moves=max_moves,
        threads=threads,
        backend=backend,
    )
    return RolloutResult(batch, **fields)
