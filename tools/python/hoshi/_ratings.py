"""Elo ratings from games, by maximum likelihood in the Bradley-Terry model."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from hoshi import _core
from hoshi._record import Record


@dataclass(frozen=True)
class Rating:
    """A player's Elo above the anchor's, with its 95% interval."""

    elo: float
    interval: tuple[float, float]
    wins: int
    losses: int
    draws: int
    forfeits: int  # Among the losses


class Ratings(Mapping[str, Rating]):
    """The rating of each player. `games` has the records, with their players and results.

    A game that repeats another is no new evidence, so it counts in `wins` and `losses` only. Each
    pair is also given one draw, which keeps a rating finite after a clean sweep.
    """

    def __init__(self, names: Sequence[str], games: Sequence[Record], anchor: str) -> None:
        self.games = tuple(games)
        distinct: dict[object, int] = {}
        rows = [
            (
                names.index(game.players[0]),
                names.index(game.players[1]),
                game.result,
                distinct.setdefault((game.players, game.setup, game.moves), len(distinct)),
            )
            for game in games
        ]
        rated = _core.rate(rows, len(names), names.index(anchor))
        forfeits = Counter(
            game.players[game.result == "B+F"] for game in games if game.result in ("B+F", "W+F")
        )
        self._ratings = {
            name: Rating(elo, interval, wins, losses, draws, forfeits[name])
            for name, (elo, interval, wins, losses, draws) in zip(names, rated, strict=True)
        }

    def __getitem__(self, name: str) -> Rating:
        return self._ratings[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._ratings)

    def __len__(self) -> int:
        return len(self._ratings)

    def __repr__(self) -> str:
        width = max(map(len, self))
        lines = [f"{'':{width}}    Elo    95% interval   wins losses  draws  forfeits"]
        for name, rating in sorted(self.items(), key=lambda item: -item[1].elo):
            low, high = rating.interval
            lines.append(
                f"{name:{width}} {rating.elo:+6.0f} {low:+6.0f} to {high:+5.0f} "
                f"{rating.wins:6} {rating.losses:6} {rating.draws:6} {rating.forfeits:9}"
            )
        return "\n".join(lines)
