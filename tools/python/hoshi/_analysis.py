"""Scoring a position, and searching it for a move."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._game import Game, record_of
from hoshi._network import Network
from hoshi._picture import draw
from hoshi._record import Record


@dataclass(frozen=True, eq=False)
class Score:
    """The count of a position. `board` and `ownership` have the form of Game.board()."""

    result: str  # "B+3.5", "0" or "Void"
    score: float  # Black minus White, komi included
    winner: str | None
    points: tuple[float, float]  # Black's and White's
    dead: tuple[str, ...]
    finishing_moves: tuple[tuple[str, str], ...]  # Added before the count: colour and vertex
    chips: int  # The winner's, under the Dunhuang rules
    warnings: tuple[str, ...]  # Reasons to doubt the result
    ownership: NDArray[np.int8] = field(repr=False)
    board: NDArray[np.int8] = field(repr=False)  # As it was counted

    def _repr_svg_(self) -> str:
        return draw(self.board, self.ownership, self.dead, self.result).svg


def score(
    game: Game | Record,
    *,
    dead: str | Iterable[str] | None = None,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    seed: int = 1,
    finish: str = "auto",
    network: Network | StrPath | None = None,
) -> Score:
    """Counts the last position by the game's rules and komi, unless the keywords overrule them.

    `dead` is "auto" (an estimate), "marked" (by the record), "none", or vertices, each of which
    stands for its chain. The default is "auto", or "none" under the Tromp-Taylor rules.
    `finish` is "auto", "always" or "never": whether neutral points and protective moves are played.
    `network` estimates the dead stones in place of the built-in one.
    """
    fields = _core.score(
        record_of(game),
        dead=dead,
        rules=rules,
        ko=ko,
        suicide=suicide,
        komi=komi,
        seed=seed,
        finish=finish,
        network=network,
    )
    return Score(**fields)


@dataclass(frozen=True, eq=False)
class SearchResult:
    """A legal move, and what the search learnt."""

    move: str  # A vertex, or "pass"
    action: int
    win_rate: float  # The mover's, after this move
    visits: NDArray[np.int32] = field(repr=False)  # For each action
    ownership: NDArray[np.float32] = field(repr=False)  # Rows, from 1 (Black's) to -1 (White's)
    board: NDArray[np.int8] = field(repr=False)  # Before the move

    def _repr_svg_(self) -> str:
        return draw(self.board, self.ownership, (), f"{self.move} wins {self.win_rate:.0%}").svg


def search(
    game: Game | Record,
    *,
    playouts: int = 400,
    network: Network | StrPath | None = None,
    seed: int = 1,
) -> SearchResult:
    """Chooses a move on one core, by a search in which a network evaluates `playouts` leaves."""
    fields = _core.search(record_of(game), playouts=playouts, network=network, seed=seed)
    return SearchResult(**fields)
