"""Gumbel AlphaZero search of many games at once, for a caller's network."""

import operator
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, SupportsIndex, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._batch import GameBatch, native_of
from hoshi._errors import Error
from hoshi._game import Game, native_or_record
from hoshi._network import Network
from hoshi._record import Record

_Answer: TypeAlias = tuple[ArrayLike, ArrayLike] | Mapping[str, ArrayLike]
Evaluator: TypeAlias = Network | Callable[[Mapping[str, NDArray[Any]]], _Answer]


@dataclass(frozen=True, eq=False)
class GumbelResult:
    """A row for each game. The columns of `policy` and `visits` are the layout's actions."""

    moves: tuple[str, ...]  # Vertices, or "pass"
    actions: NDArray[np.int64] = field(repr=False)  # The moves, for GameBatch.play()
    value: NDArray[np.float32] = field(repr=False)  # For the mover, from -1 to 1
    policy: NDArray[np.float32] = field(repr=False)  # The improved policy, a training target
    visits: NDArray[np.int32] = field(repr=False)


def gumbel_search(
    games: GameBatch | Iterable[Game | Record],
    evaluator: Evaluator,
    *,
    simulations: int = 32,
    considered: int = 16,
    noise: float = 1.0,
    layout: str = "hoshi",
    random_orientation: bool = False,
    seed: int = 1,
    numbers: Iterable[SupportsIndex] | None = None,
    threads: int | None = None,
    batch_size: int | None = None,
    leaves_per_game: int | None = None,
) -> GumbelResult:
    """Chooses a move in each of some games of one size, without playing it.

    The evaluator gets a dict of the arrays "planes", "legal", "komi" and "handicap", with a row for
    each position, and under the "katago" layout "global_features". It returns a logit for each row
    and action, and for each row a value from -1 to 1 for the mover; or a dict of "logits", "value",
    and optionally "score" and "ownership". A batch has exactly `batch_size` rows if that is given,
    and up to `leaves_per_game` of one game: by default 1, or `considered` if there is only one
    game. Neither changes the result. With `random_orientation`, as in self-play, each position is
    turned or reflected before the evaluator sees it.

    A game's noise follows from the seed, its number and its length. The `numbers` are 0, 1, 2 and
    so on unless they are given. A `noise` of 0 gives the best move.
    """
    roots: Any = games if isinstance(games, GameBatch) else list(map(native_or_record, games))
    indices = range(len(roots)) if numbers is None else [operator.index(n) for n in numbers]
    if len(indices) != len(roots) or not all(0 <= index < 2**64 for index in indices):
        raise Error(f"invalid numbers: give {len(roots)} from 0 to 2**64 - 1, one for each game")
    fields = _core.gumbel_search(
        native_of(roots) if isinstance(roots, GameBatch) else roots,
        np.array(indices, np.uint64),
        evaluator,
        simulations=simulations,
        considered=considered,
        noise=noise,
        layout=layout,
        random_orientation=random_orientation,
        seed=seed,
        threads=threads,
        batch_size=batch_size,
        leaves_per_game=leaves_per_game,
    )
    return GumbelResult(**fields)
