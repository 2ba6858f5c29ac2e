"""Perft: counts of move sequences, games and positions, for checking a move generator."""

from dataclasses import dataclass

from hoshi import _core
from hoshi._game import Game, record_of


@dataclass(frozen=True)
class PerftCount:
    """`divide` splits the `nodes` by first move: the vertices in reading order, then "pass"."""

    nodes: int
    divide: dict[str, int]


def perft(
    game: Game,
    depth: int | None,
    *,
    passes: bool = True,
    backend: str = "auto",
    threads: int | None = None,
) -> PerftCount:
    """Counts the sequences of exactly `depth` alternate moves that can follow.

    With a depth of None it counts the ways to play on until two passes, on at most 4 points.
    """
    start = record_of(game)
    return PerftCount(*_core.perft(start, passes, depth=depth, backend=backend, threads=threads))


def count_positions(size: int | str, *, backend: str = "auto", threads: int | None = None) -> int:
    """Counts the boards of at most 20 points on which every chain has a liberty."""
    return _core.count_positions(size=size, backend=backend, threads=threads)
