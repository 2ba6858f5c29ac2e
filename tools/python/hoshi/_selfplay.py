"""Games played into a data set."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, field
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
    """What the folder now holds, whichever runs wrote it, and how this call's games resigned."""

    resigned: int = field(default=0, repr=False)
    played_out: int = field(default=0, repr=False)  # They went on where a player would resign.
    resign_mistakes: int = field(default=0, repr=False)  # That player then did not lose.


def selfplay(
    out: StrPath,
    *,
    games: int = 1000,
    size: int | str | Iterable[int | str] | None = None,
    rules: str | Iterable[str] | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | Iterable[float] | None = None,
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
    full_share: float | str = 1,
    fast_simulations: int | None = None,
    resign: float | str = 0,
    play_out: float | str = 0.1,
    label_playouts: int = 0,
    label_policy: str = "tactical",
    positions_per_game: int | None = None,
    format: str = "npz",
    layout: str | None = None,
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

    With an `evaluator`, the moves come from gumbel_search(). Each call has `batch_size` positions
    of one board size, and is filled up only when too few games are left; without it, a call has up
    to 256. The manifest holds `evaluator_name`, or else a hash of some of the evaluator's answers,
    and a folder that was begun under another is refused.

    Only `full_share` of the moves get the full search and a policy target, and the others get
    `fast_simulations`. A player resigns below the win rate `resign`, except in `play_out` of the
    games. If `size`, `rules` or `komi` is a list, the games take every combination in turn.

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
    for name in ("size", "rules", "komi"):
        if isinstance(items := keywords[name], Iterable) and not isinstance(items, str):
            keywords[name] = ",".join(str(float(x) if name == "komi" else x) for x in items)
    if not isinstance(keywords["stones"], str | None):
        keywords["stones"] = tuple(keywords["stones"])
    return keywords
