"""Games played into a data set."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hoshi import _core
from hoshi._arguments import StrPath, at_least
from hoshi._dataset import DatasetSummary
from hoshi._errors import Error
from hoshi._game import Game, record_of
from hoshi._gumbel import Evaluator
from hoshi._network import Network
from hoshi._record import Record


@dataclass(frozen=True)
class SelfplayReport(DatasetSummary):
    """What the folder now holds, whichever runs wrote it."""


def selfplay(
    out: StrPath,
    *,
    games: int = 1000,
    size: int | str | None = None,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    komi_spread: int = 0,
    komi_per_stone: float | None = None,
    handicap: int | str | None = None,
    placement: str | None = None,
    stones: str | Iterable[str] | None = None,
    start: Game | Record | Iterable[Game | Record] | None = None,
    policy: str | None = None,
    playouts: int | None = None,
    network: Network | StrPath | None = None,
    evaluator: Evaluator | None = None,
    evaluator_name: str | None = None,
    simulations: int | None = None,
    considered: int | None = None,
    batch_size: int | None = None,
    label_playouts: int = 0,
    label_policy: str = "tactical",
    positions_per_game: int | None = None,
    layout: str = "hoshi",
    symmetries: bool = False,
    validation: float | str = 0,
    games_per_shard: int | None = None,
    sgf: bool = False,
    seed: int = 1,
    generation: int | None = None,
    shard: str | None = None,
    threads: int | None = None,
    backend: str = "auto",
) -> SelfplayReport:
    """Writes the data set that `hoshi selfplay` does. The same call resumes an interrupted one.

    With an `evaluator`, the moves come from gumbel_search(), which takes `games_per_shard` games
    together. The manifest holds `evaluator_name`, or else a hash of some of the evaluator's
    answers, and a folder that was begun under another is refused. With `batch_size` the evaluator
    always gets that many rows.

    In a training loop, give `generation`: number 7 is written to `out`/generation-7, and has random
    numbers of its own. The games go on from those of `start` in turn, if it is given.
    """
    return SelfplayReport(**_core.selfplay(**prepare(locals())))


def prepare(keywords: dict[str, Any]) -> dict[str, Any]:
    """The keywords of selfplay() as the extension takes them. They can be pickled."""
    keywords = dict(keywords)
    if (generation := keywords.pop("generation")) is not None:
        generation = at_least(0, "generation", generation)
        keywords["out"] = os.path.join(keywords["out"], f"generation-{generation}")
        keywords["seed"] = (at_least(0, "seed", keywords["seed"]) + (generation << 32)) % 2**64
    if (start := keywords["start"]) is not None:
        games = [start] if isinstance(start, Game | Record) else start
        keywords["start"] = [record_of(game) for game in games]
        if not keywords["start"]:
            raise Error("start holds no game: give at least one")
    if not isinstance(keywords["stones"], str | None):
        keywords["stones"] = tuple(keywords["stones"])
    return keywords
