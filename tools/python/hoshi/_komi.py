"""The komi that makes a handicap even."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._errors import Error
from hoshi._network import Network


@dataclass(frozen=True)
class EvenKomi:
    """What White needs beside the rule set's compensation. It is NaN if no game was finished."""

    handicap: int
    komi: float
    interval: tuple[float, float]  # The 95% credible interval
    games: int


def komi(
    *,
    size: int | str = 19,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    handicap: int | str | None = None,
    placement: str | None = None,
    stones: str | Iterable[str] | None = None,
    seconds: float | None = None,
    games: int | None = None,
    playouts: int | None = None,
    network: Network | StrPath | None = None,
    engine: Sequence[StrPath] = (),
    timeout: float = 60,
    seed: int = 1,
    threads: int | None = None,
) -> tuple[EvenKomi, ...]:
    """Finds the even komi of each handicap by self-play, as `hoshi komi` does.

    It plays for `seconds`, which is 60 unless `games` limits the games of each handicap. The player
    is hoshi's search with `playouts` a move, or the GTP program whose command is `engine`.
    """
    keywords = dict(locals())
    if isinstance(keywords.pop("engine"), str):
        raise Error("give the engine's command as a list, such as ['gnugo', '--mode', 'gtp']")
    return tuple(
        EvenKomi(**row) if row["games"] else EvenKomi(row["handicap"], math.nan, (math.nan,) * 2, 0)
        for row in _core.komi(list(engine), **keywords)["by_handicap"]
    )
