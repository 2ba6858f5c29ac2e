"""What the folder of a data set holds, and the check of it."""

from dataclasses import dataclass
from typing import NamedTuple

from hoshi import _core
from hoshi._arguments import StrPath


@dataclass(frozen=True)
class DatasetSummary:
    games: int
    positions: int
    shards: int
    complete: bool


class DatasetProblem(NamedTuple):
    """A file that is "damaged", "missing", "stray" or "unfinished", and what to do about it."""

    kind: str
    file: str
    message: str


@dataclass(frozen=True)
class DatasetCheck(DatasetSummary):
    """What the sound shards hold, and what is wrong. It is true if nothing is."""

    problems: tuple[DatasetProblem, ...]

    @property
    def ok(self) -> bool:
        return not self.problems

    def __bool__(self) -> bool:
        return self.ok


def check_dataset(folder: StrPath, *, threads: int | None = None) -> DatasetCheck:
    """Reads every shard, as `hoshi dataset check` does."""
    fields = _core.check_dataset(folder, threads=threads)
    problems = tuple(DatasetProblem(**problem) for problem in fields.pop("problems"))
    return DatasetCheck(problems=problems, **fields)
