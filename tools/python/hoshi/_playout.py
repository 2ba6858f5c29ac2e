"""Random games, counted and checked against the reference."""

import inspect
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._errors import Error
from hoshi._game import Game, record_of
from hoshi._record import Record
from hoshi._weights import PolicyWeights, weights_of


@dataclass(frozen=True)
class _Statistics:
    games: int
    capped: int
    black_win_rate: float
    interval: tuple[float, float]
    mean_score: float
    mean_moves: float
    verified: int


@dataclass(frozen=True)
class HandicapReport(_Statistics):
    """The games of one handicap."""

    handicap: int
    komi: float
    median_lead: float


@dataclass(frozen=True)
class PlayoutReport(_Statistics):
    """The figures of `hoshi playout --json`. One with no game behind it is NaN.

    Two reports are equal if their games and figures are, however they were run.
    """

    by_handicap: tuple[HandicapReport, ...]
    scores_checked: int
    mismatches: int
    policy: str
    signature: str
    stream: int
    backend: str = field(compare=False)
    threads: int = field(compare=False)
    seconds: float = field(compare=False)
    weights: str | None = None  # Their name, unless they are the built-in ones.
    mismatch_sgf: str | None = field(default=None, compare=False, repr=False)
    ownership: NDArray[np.float64] | None = field(default=None, compare=False, repr=False)

    @property
    def games_per_second(self) -> float:
        return self.games / self.seconds


@dataclass(frozen=True, kw_only=True)
class PlayoutPart(PlayoutReport):
    """The report of one shard, with the exact sums that merge_playouts() needs."""

    json: str = field(compare=False, repr=False)


def playout(
    *,
    games: int = 10_000,
    policy: str | None = None,
    stream: int | None = None,
    weights: PolicyWeights | StrPath | None = None,
    size: int | str | None = None,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    handicap: int | str | None = None,
    placement: str | None = None,
    stones: str | Iterable[str] | None = None,
    start: Game | Record | None = None,
    first_game: int = 0,
    seed: int = 1,
    verify: str = "sample",
    ownership: bool = False,
    threads: int | None = None,
    backend: str = "auto",
    shard: str | None = None,
) -> PlayoutReport:
    """Plays random games as `hoshi playout` does, whose default holds for a keyword that is None.

    The games go on from the end of `start`, if it is given. With that or `weights` they are
    tactical by default. With `ownership`, the report has the mean owner of each point at the end,
    from 1 (Black) to -1 (White). With a `shard` such as "3/100" it plays that part, and returns a
    PlayoutPart.
    """
    return report_of(_core.playout(**picklable(locals())))


def merge_playouts(parts: Iterable[PlayoutReport | str], **keywords: Any) -> PlayoutReport:
    """The report of playout(**keywords), from those of all its shards in any order.

    A part may also be a PlayoutPart's `json`, or what `hoshi playout --shard I/N --json` printed.
    """
    inspect.signature(playout).bind(**keywords)
    if keywords.get("shard") is not None:
        raise Error("merge_playouts() takes the keywords of the whole run: leave out shard")
    texts = []
    for index, part in enumerate(parts):
        if isinstance(part, PlayoutReport) and not isinstance(part, PlayoutPart):
            raise Error(f"report {index} is not a part of a run: play it with a shard")
        texts.append(part.json if isinstance(part, PlayoutPart) else part)
    return report_of(_core.merge_playouts(texts, **picklable(keywords)))


def picklable(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of playout(), as values that can be read twice and sent to other processes."""
    start, stones = keywords.get("start"), keywords.get("stones")
    return keywords | {
        "start": None if start is None else record_of(start),
        "weights": weights_of(keywords.get("weights")),
        "stones": stones if stones is None or isinstance(stones, str) else tuple(stones),
    }


def report_of(fields: dict[str, Any]) -> PlayoutReport:
    rows = tuple(HandicapReport(**row) for row in fields.pop("by_handicap"))
    return (PlayoutPart if "json" in fields else PlayoutReport)(by_handicap=rows, **fields)
