"""One game, played move by move."""

from collections.abc import Callable
from typing import Self, SupportsIndex, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._picture import Picture, draw
from hoshi._record import Record


class Game:
    """A board with its whole history, so that every ko rule is exact.

    A move is a vertex such as "Q16", "pass", or an action: row × columns + column from the top
    left, with the pass last. As in real records, play may go on after two passes.
    """

    __slots__ = ("_game",)

    def __init__(
        self,
        size: int | str = 19,
        *,
        rules: str = "chinese",
        ko: str | None = None,
        suicide: str | None = None,
        komi: float | None = None,
        handicap: int = 0,
        placement: str = "gtp",
        seed: int = 1,
    ) -> None:
        """An empty board, or one with handicap stones. `seed` draws those of free placement."""
        self._game = _core.Game.new(
            size=size,
            rules=rules,
            ko=ko,
            suicide=suicide,
            komi=komi,
            handicap=handicap,
            placement=placement,
            seed=seed,
        )

    @classmethod
    def from_record(
        cls,
        record: Record,
        move: int | None = None,
        *,
        rules: str | None = None,
        ko: str | None = None,
        suicide: str | None = None,
        komi: float | None = None,
    ) -> Self:
        """The game after `move` moves of a record, or after all. The keywords overrule it."""
        return cls._wrap(
            _core.Game.from_record(
                record, move=move, rules=rules, ko=ko, suicide=suicide, komi=komi
            )
        )

    @classmethod
    def _wrap(cls, native: _core.Game) -> Self:
        game = cls.__new__(cls)
        game._game = native
        return game

    @property
    def to_move(self) -> str:
        """Whose turn it is: "black" or "white"."""
        return self._game.to_move()

    @property
    def is_over(self) -> bool:
        """Whether the last two moves were passes."""
        return self._game.is_over()

    @property
    def prisoners(self) -> tuple[int, int]:
        """The stones that Black has taken, and those that White has."""
        return self._game.prisoners()

    def play(self, move: str | SupportsIndex, color: str | None = None) -> None:
        """Plays for the player to move, or for `color`. Raises IllegalMoveError."""
        self._game.play(move, color)

    def undo(self) -> None:
        """Takes back the last move. Raises Error if there is none."""
        self._game.undo()

    def is_legal(self, move: str | SupportsIndex, color: str | None = None) -> bool:
        """Whether play() would accept the move."""
        return self._game.is_legal(move, color)

    def legal_mask(self) -> NDArray[np.bool_]:
        """For each action, whether the player to move may take it."""
        return self._game.legal_mask()

    def board(self) -> NDArray[np.int8]:
        """Rows from the top, of 1 for Black, -1 for White and 0 for an empty point."""
        return self._game.board()

    def board_after(self, moves: int) -> NDArray[np.int8]:
        """The board() after the first `moves` moves."""
        return self._game.board_after(moves=moves)

    def start(self) -> NDArray[np.int8]:
        """The board() before the first move."""
        return self.board_after(0)

    def hash(self) -> int:
        """A 64-bit hash of the stones, the player to move and the ko ban, the same in every run."""
        return self._game.hash()

    def planes(self, layout: str = "hoshi") -> NDArray[np.uint8]:
        """What a network reads for the player to move, as in a data set of this layout."""
        return self._game.planes(layout)

    def record(self) -> Record:
        """The settings and the moves so far."""
        return cast(Record, self._game.record())

    def draw(self, ownership: ArrayLike | None = None, caption: str = "") -> Picture:
        """The board, under a heat map of `ownership` from 1 (Black's) to -1 if that is given."""
        return draw(self.board(), ownership, caption=caption)

    def _repr_svg_(self) -> str:
        return self.draw(caption="Over" if self.is_over else f"{self.to_move.title()} to move").svg

    def copy(self) -> Self:
        """A game that goes on independently."""
        return self._wrap(self._game.copy())

    __copy__ = copy

    def __eq__(self, other: object) -> bool:
        """Games are equal when they have the same rules, komi, start and moves.

        A game changes, so it is unhashable, as a list is. Key a dict by hash() or by record().
        """
        return self._game.equals(other._game) if isinstance(other, Game) else NotImplemented

    def __reduce__(self) -> tuple[Callable[[Record], Self], tuple[Record]]:
        return type(self).from_record, (self.record(),)

    def __str__(self) -> str:
        return self._game.text().rstrip("\n")

    def __repr__(self) -> str:
        record = self.record()
        return (
            f"<hoshi.Game: size {record.size}, {record.rules} rules, "
            f"after move {len(record.moves)}, {self.to_move} to move>"
        )


def native_or_record(game: Game | Record) -> object:
    """What the extension reads a game from soonest."""
    return game._game if isinstance(game, Game) else record_of(game)


def record_of(game: Game | Record) -> Record:
    if isinstance(game, Game):
        return game.record()
    if not isinstance(game, Record):
        raise TypeError(f"expected a hoshi.Game or a hoshi.Record, not {type(game).__name__}")
    return game
