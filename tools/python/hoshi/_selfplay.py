"""Games played into a data set."""

from collections.abc import Iterable
from dataclasses import dataclass

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._dataset import DatasetSummary
from hoshi._gumbel import Evaluator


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
    handicap: int | str | None = None,
    placement: str | None = None,
    stones: str | Iterable[str] | None = None,
    policy: str | None = None,
    playouts: int | None = None,
    evaluator: Evaluator | None = None,
    evaluator_name: str | None = None,
    simulations: int | None = None,
    considered: int | None = None,
    label_playouts: int = 0,
    positions_per_game: int | None = None,
    layout: str = "hoshi",
    symmetries: bool = False,
    validation: float | str = 0,
    games_per_shard: int | None = None,
    seed: int = 1,
    shard: str | None = None,
    threads: int | None = None,
    backend: str = "auto",
) -> SelfplayReport:
    """Writes the data set that `hoshi selfplay` does. The same call resumes an interrupted one.

    With an `evaluator`, the moves come from gumbel_search(), which takes the games of a shard
    together. The manifest holds `evaluator_name`, or else a hash of some of the evaluator's
    answers, and a folder that was begun under another is refused.
    """
    return SelfplayReport(**_core.selfplay(**locals()))
