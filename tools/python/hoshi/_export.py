"""Data sets from game records."""

import os
import warnings
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import cast

from hoshi import _core
from hoshi._arguments import StrPath
from hoshi._dataset import DatasetSummary
from hoshi._gumbel import Evaluator
from hoshi._network import Network
from hoshi._record import Record


@dataclass(frozen=True)
class ExportReport(DatasetSummary):
    """What the folder now holds, and how many games were left out."""

    skipped: int
    skipped_by_reason: dict[str, int]
    warnings: tuple[str, ...]  # What had to be assumed or skipped: the first of each kind
    known: dict[str, float]  # The share of rows with a "result", a "score" and "ownership"


def export(
    files: StrPath | Record | Iterable[StrPath | Record],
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
    min_rank: str | None = None,
    max_rank: str | None = None,
    result: str | Iterable[str] | None = None,
    drop_duplicates: bool = False,
    skip_damaged: bool = False,
    sources: StrPath | None = None,
    label_playouts: int = 0,
    label_policy: str = "tactical",
    network: Network | StrPath | None = None,
    evaluator: Evaluator | None = None,
    evaluator_name: str | None = None,
    batch_size: int | None = None,
) -> ExportReport:
    """Turns files, folders, archives or Records into the data set that `hoshi export` writes.

    An `evaluator`, as for selfplay(), gives each position's result, and its score and ownership if
    it has them. It sees the data set's layout, on this thread. With `batch_size` every call is
    filled up to that many rows, and otherwise it has 256 or fewer. The manifest names it by
    `evaluator_name`, or else by a hash of some of its answers.

    After an interruption the same call goes on where it stopped. Each of the report's warnings is
    also issued as a UserWarning.
    """
    keywords = {name: value for name, value in locals().items() if name not in ("files", "out")}
    if result is not None and not isinstance(result, str):
        keywords["result"] = ",".join(result)
    if sources is not None:
        keywords["sources"] = os.fspath(sources)
    items = [files] if isinstance(files, str | bytes | os.PathLike | Record) else files
    with ExitStack() as stack:
        paths: list[StrPath] = []
        for are_records, run in groupby(items, key=lambda item: isinstance(item, Record)):
            if are_records:
                paths.append(_spool(cast(Iterable[Record], run), stack))
            else:
                paths.extend(cast(Iterable[StrPath], run))
        report = ExportReport(**_core.export(paths, out, **keywords))
    for warning in report.warnings:
        warnings.warn(warning, stacklevel=2)
    return report


def _spool(records: Iterable[Record], stack: ExitStack) -> Path:
    """The games are read twice, so a generator of them goes to a temporary file first."""
    path = Path(stack.enter_context(TemporaryDirectory(prefix="hoshi-")), "records.sgf")
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        file.writelines(record.to_sgf() for record in records)
    return path
