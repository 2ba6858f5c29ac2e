"""Data sets from game records, and the check of any data set."""

import os
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hoshi import _core
from hoshi._record import StrPath


@dataclass(frozen=True)
class _Contents:
    games: int
    positions: int
    shards: int
    complete: bool


@dataclass(frozen=True)
class ExportReport(_Contents):
    """What the folder now holds, and how many games were left out."""

    skipped: int
    skipped_by_reason: dict[str, int]


def export(
    files: StrPath | Iterable[StrPath],
    out: StrPath,
    *,
    layout: str | None = None,
    format: str = "npz",
    size: int | str | None = None,
    symmetries: bool = False,
    validation: float = 0,
    games_per_shard: int | None = None,
    dead: str = "marked",
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    seed: int = 1,
    shard: str | None = None,
    threads: int | None = None,
) -> ExportReport:
    """Turns SGF files, or folders of them, into the data set that `hoshi export` writes.

    After an interruption the same call goes on where it stopped.
    """
    keywords = {name: value for name, value in locals().items() if name not in ("files", "out")}
    paths = [files] if isinstance(files, str | bytes | os.PathLike) else list(files)
    return ExportReport(**_core.export(paths, out, **keywords))


class DatasetProblem(NamedTuple):
    """A file that is "damaged", "missing", "stray" or "unfinished", and what to do about it."""

    kind: str
    file: str
    message: str


@dataclass(frozen=True)
class DatasetCheck(_Contents):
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
    problems = tuple(DatasetProblem(*problem) for problem in fields.pop("problems"))
    return DatasetCheck(problems=problems, **fields)
