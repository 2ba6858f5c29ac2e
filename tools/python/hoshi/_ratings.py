"""Elo ratings from games, by maximum likelihood in the Bradley-Terry model."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from hoshi._record import Record

_ELO_PER_LOGIT = 400 / math.log(10)
_Z_95 = 1.959963984540054


@dataclass(frozen=True)
class Rating:
    """A player's Elo above the anchor's, with its 95% interval."""

    elo: float
    interval: tuple[float, float]
    wins: int
    losses: int
    draws: int


class Ratings(Mapping[str, Rating]):
    """The rating of each player. `games` has the records, with their players and results.

    A game that repeats another is no new evidence, so it counts in `wins` and `losses` only. Each
    pair is also given one draw, which keeps a rating finite after a clean sweep.
    """

    def __init__(self, names: Sequence[str], games: Sequence[Record], anchor: str) -> None:
        self.games = tuple(games)
        distinct = {(game.players, game.setup, game.moves): game for game in games}
        wins, draws = _tally(names, games)
        distinct_wins, distinct_draws = _tally(names, list(distinct.values()))
        points = distinct_wins + (distinct_draws + 1 - np.eye(len(names))) / 2
        elos, errors = (_ELO_PER_LOGIT * each for each in _fit(points, names.index(anchor)))
        self._ratings = {
            name: Rating(
                float(elos[i]),
                (float(elos[i] - _Z_95 * errors[i]), float(elos[i] + _Z_95 * errors[i])),
                int(wins[i].sum()),
                int(wins[:, i].sum()),
                int(draws[i].sum()),
            )
            for i, name in enumerate(names)
        }

    def __getitem__(self, name: str) -> Rating:
        return self._ratings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ratings)

    def __len__(self) -> int:
        return len(self._ratings)

    def __repr__(self) -> str:
        width = max(map(len, self))
        lines = [f"{'':{width}}    Elo    95% interval   wins losses  draws"]
        for name, rating in sorted(self.items(), key=lambda item: -item[1].elo):
            low, high = rating.interval
            lines.append(
                f"{name:{width}} {rating.elo:+6.0f} {low:+6.0f} to {high:+5.0f} "
                f"{rating.wins:6} {rating.losses:6} {rating.draws:6}"
            )
        return "\n".join(lines)


def _tally(
    names: Sequence[str], games: Sequence[Record]
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """How often the player of each row beat that of each column, and how often they drew."""
    wins, draws = np.zeros((2, len(names), len(names)))
    for game in games:
        black, white = map(names.index, game.players)
        wins[black, white] += game.result.startswith("B+")
        wins[white, black] += game.result.startswith("W+")
        draws[black, white] += game.result == "0"
    return wins, draws + draws.T


def _fit(
    points: NDArray[np.float64], anchor: int
) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
    """Strengths in logits by Newton's method, and their standard errors by Fisher's information."""
    games = points + points.T
    free = np.delete(np.arange(len(points)), anchor)
    strengths, errors = np.zeros((2, len(points)))
    for _ in range(200):
        expected = 1 / (1 + np.exp(strengths - strengths[:, None]))
        weights = games * expected * (1 - expected)
        covariance = np.linalg.inv((np.diag(weights.sum(1)) - weights)[np.ix_(free, free)])
        step = covariance @ (points - games * expected).sum(1)[free]
        strengths[free] += step / max(1, np.abs(step).max())
        if np.abs(step).max() < 1e-9:
            break
    errors[free] = np.sqrt(np.diag(covariance))
    return strengths, errors
