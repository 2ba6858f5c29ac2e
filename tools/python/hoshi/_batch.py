"""Many games as one value."""

import operator
from collections.abc import Iterable, Iterator
from typing import Any, Self, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._arguments import check_pickle_version
from hoshi._errors import Error, ErrorKind
from hoshi._game import Game, record_of
from hoshi._record import Record

PICKLE_VERSION = 1
MAX_DRAWN = 12


class GameBatch:
    """Games of one size and rules, each with its own komi, handicap and whole history.

    A batch never changes: indexing and playing give new ones, which share their past with it. As in
    Game, play may go on after two passes. An error names the game that it is about.
    """

    __slots__ = ("_batch",)

    def __init__(
        self,
        count: int = 1,
        *,
        size: int | str = 19,
        rules: str = "chinese",
        ko: str | None = None,
        suicide: str | None = None,
        komi: ArrayLike | None = None,
        handicap: int | str | None = None,
        placement: str | None = None,
        stones: str | Iterable[str] | None = None,
        seed: int = 1,
    ) -> None:
        """Games before their first move. A range of handicaps such as "2-9" is used in turn."""
        keywords = {name: value for name, value in locals().items() if name not in ("self", "komi")}
        self._batch = _core.GameBatch.new(**keywords)
        if komi is not None:
            self._batch = self.with_komi(komi)._batch

    @classmethod
    def empty(cls, count: int, **keywords: Any) -> Self:
        """The same as GameBatch(count, **keywords)."""
        return cls(count, **keywords)

    @classmethod
    def from_boards(
        cls,
        boards: ArrayLike,
        to_move: ArrayLike = 0,
        *,
        rules: str = "chinese",
        ko: str | None = None,
        suicide: str | None = None,
        komi: ArrayLike | None = None,
        handicap: ArrayLike = 0,
    ) -> Self:
        """Positions without a past, from (N, rows, columns) of 1 for Black, -1 for White and 0.

        `to_move` (0 for Black, 1 for White), `komi` and `handicap` are one value, or one a game.
        """
        cells = _array("boards", boards)
        if cells.ndim != 3:
            raise Error(f"boards must have the shape (N, rows, columns), not {cells.shape}")
        _require("boards", (cells == 0) | (cells == 1) | (cells == -1), cells, "1, -1 or 0")
        turns = _per_game("to_move", to_move, len(cells))
        _require("to_move", (turns == 0) | (turns == 1), turns, "0 for Black or 1 for White")
        stones = _per_game("handicap", handicap, len(cells))
        points = cells.shape[1] * cells.shape[2]
        _require("handicap", np.isin(stones, np.arange(points + 1)), stones, f"0 to {points}")
        native = _core.GameBatch.from_boards(
            np.ascontiguousarray(cells, np.int8), turns == 1, rules=rules, ko=ko, suicide=suicide
        )
        batch = cls._wrap(native.with_handicaps(stones.astype(np.int32)))
        return batch if komi is None else batch.with_komi(komi)

    @classmethod
    def from_games(cls, games: Iterable[Game | Record]) -> Self:
        """The ends of games or records, with their histories, komi and handicaps."""
        return cls._wrap(_core.GameBatch.from_records([record_of(game) for game in games]))

    @classmethod
    def concatenate(cls, batches: Iterable["GameBatch"]) -> Self:
        """The games of several batches of one size and rules, in order."""
        return cls._wrap(_core.GameBatch.concatenate([native_of(batch) for batch in batches]))

    @classmethod
    def _wrap(cls, native: _core.GameBatch) -> Self:
        batch = cls.__new__(cls)
        batch._batch = native
        return batch

    def with_komi(self, komi: ArrayLike) -> Self:
        """The same games with one komi, or one for each."""
        return self._wrap(
            self._batch.with_komi(_per_game("komi", komi, len(self)).astype(np.float64))
        )

    def __len__(self) -> int:
        return self._batch.size()

    def __getitem__(self, which: ArrayLike | slice) -> Self:
        """The batch of the games that an index, indices, a slice or a mask chooses, as in NumPy."""
        count = len(self)
        indices = (
            np.arange(*which.indices(count)) if isinstance(which, slice) else np.atleast_1d(which)
        )
        if indices.dtype == np.bool_ and indices.shape == (count,):
            indices = np.flatnonzero(indices)
        indices = _integers("indices", indices)
        if len(indices) > 0 and indices.min() < 0:
            indices = np.where((indices < 0) & (indices >= -count), indices + count, indices)
        return self._wrap(self._batch.gather(indices))

    def __iter__(self) -> Iterator[Game]:
        return map(self.game, range(len(self)))

    def play(self, actions: ArrayLike, layout: str = "hoshi") -> Self:
        """Each game after one action, counted in the rows of `layout`. Raises IllegalMoveError."""
        return self._wrap(
            self._batch.play(_integers("actions", _array("actions", actions)), layout)
        )

    def planes(self, layout: str = "hoshi") -> NDArray[Any]:
        """What a network reads for each player to move, with the types of VectorEnv."""
        return self._batch.planes(layout)

    def global_features(self) -> NDArray[np.float32]:
        """The 19 numbers of each game that go with planes("katago"): passes, komi and rules."""
        return self._batch.global_features()

    def legal_mask(self, layout: str = "hoshi") -> NDArray[np.bool_]:
        """For each game and action, whether it is legal. It is exact under every ko rule."""
        return self._batch.legal_mask(layout)

    def boards(self) -> NDArray[np.int8]:
        """In the form that from_boards() takes."""
        return self._batch.boards()

    def scores(self) -> NDArray[np.float32]:
        """Black minus White with komi, for the boards as they stand, with no stone dead."""
        return self._batch.scores()

    def hashes(self) -> NDArray[np.uint64]:
        """Game.hash() of each."""
        return self._batch.hashes()

    @property
    def to_move(self) -> NDArray[np.int8]:
        """0 for Black and 1 for White."""
        return self._batch.to_move()

    @property
    def is_over(self) -> NDArray[np.bool_]:
        """Whether the last two moves were passes."""
        return self._batch.is_over()

    @property
    def move_count(self) -> NDArray[np.int32]:
        return self._batch.move_count()

    @property
    def komi(self) -> NDArray[np.float32]:
        """What White gets."""
        return self._batch.komi()

    @property
    def handicap(self) -> NDArray[np.int16]:
        return self._batch.handicap()

    def game(self, index: SupportsIndex) -> Game:
        """One game with its history, to play on independently."""
        return Game.from_record(self[operator.index(index)]._batch.unpack(0)[0])

    def copy(self) -> Self:
        """The batch itself, as it never changes."""
        return self

    __copy__ = copy

    def __deepcopy__(self, memo: dict[int, object]) -> Self:
        return self

    def __getstate__(self) -> tuple[int, Record, list[Any]]:
        games = [self._batch.unpack(index) for index in range(len(self))]
        return PICKLE_VERSION, self._settings(), games

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_pickle_version(state[0], PICKLE_VERSION)
        _, settings, games = state
        no_games = self.from_games([settings])[:0]._batch
        self._batch = _core.GameBatch.concatenate(
            [no_games, *(_core.GameBatch.pack(*game) for game in games)]
        )

    def _settings(self) -> Record:
        """An empty record with the size and the rules."""
        settings: Record = self._batch.settings()  # type: ignore[assignment]
        return settings

    def __repr__(self) -> str:
        settings = self._settings()
        return f"<hoshi.GameBatch: {len(self)} games, size {settings.size}, {settings.rules} rules>"

    def _repr_html_(self) -> str:
        return gallery([game._repr_svg_() for game in self[:MAX_DRAWN]], len(self))


def gallery(pictures: list[str], count: int) -> str:
    """HTML for the pictures of the first games of `count`."""
    cells = "".join(f"<div>{svg[svg.index('<svg') :]}</div>" for svg in pictures)
    rest = f"<p>and {count - len(pictures):,} more</p>" if count > len(pictures) else ""
    return f'<div style="display:flex;flex-wrap:wrap;gap:8px">{cells}</div>{rest}'


def native_of(batch: GameBatch) -> _core.GameBatch:
    if not isinstance(batch, GameBatch):
        raise TypeError(f"expected a hoshi.GameBatch, not {type(batch).__name__}")
    return batch._batch


def _array(name: str, values: ArrayLike) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        shapes = [np.asarray(row, object).shape for row in values]  # type: ignore[union-attr]
        odd = next((index for index, shape in enumerate(shapes) if shape != shapes[0]), 0)
        raise Error(f"game {odd} of the batch: its {name} do not have the shape of all") from None
    if array.dtype.kind not in "biuf":
        raise TypeError(f"{name} must be numbers, not {array.dtype}")
    return array


def _integers(name: str, array: NDArray[Any]) -> NDArray[np.int64]:
    if array.ndim != 1:
        raise Error(f"{name} must have one dimension, not the shape {array.shape}")
    if array.dtype.kind not in "iu" and len(array) > 0:
        raise TypeError(f"{name} must be integers, not {array.dtype} of the shape {array.shape}")
    if array.dtype == np.uint64:
        array = np.minimum(array, 2**63 - 1)  # So that none wraps round to a valid one.
    return array.astype(np.int64)


def _per_game(name: str, values: ArrayLike, count: int) -> NDArray[Any]:
    array = _array(name, values)
    if array.shape not in ((), (1,), (count,)):
        raise Error(f"{name} must be one value or have the shape ({count},), not {array.shape}")
    return np.broadcast_to(array, (count,))


def _require(name: str, is_valid: NDArray[np.bool_], values: NDArray[Any], valid: str) -> None:
    if not is_valid.all():
        where = tuple(np.argwhere(~is_valid)[0])
        kind = ErrorKind.INVALID_POSITION if name == "boards" else ErrorKind.INVALID_ARGUMENT
        raise Error(
            f"game {where[0]} of the batch: invalid {values[where]} in {name}: use {valid}",
            kind=kind,
        )
