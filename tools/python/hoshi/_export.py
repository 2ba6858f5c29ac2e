"""Data sets from game records."""

import os
from collections.abc import Iterable
from dataclasses import dataclass

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._dataset import DatasetSummary


@dataclass(frozen=True)
class ExportReport(DatasetSummary):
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
    validation: float | str = 0,
    games_per_shard: int | None = None,
    dead: str = "marked",
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    seed: int = 1,
    shard: str | None = None,
    threads: int | None = None,
    charset: str | None = None,
) -> ExportReport:
    """Turns SGF files, or folders of them, into the data set that `hoshi export` writes.

    After an interruption the same call goes on where it stopped.
    """
    keywords = {name: value for name, value in locals().items() if name not in ("files", "out")}
    paths = [files] if isinstance(files, str | bytes | os.PathLike) else list(files)
    return ExportReport(**_core.export(paths, out, **keywords))
