"""A data set's manifest and shards, checked as they are read.

docs/reference/datasets.md has the format.
"""

import io
import math
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hoshi import _core
from hoshi._errors import Error, ErrorKind

Arrays = dict[str, NDArray[Any]]


def _error(problem: str, kind: ErrorKind = ErrorKind.MALFORMED_INPUT) -> Error:
    return Error(f"{problem}: run the command that made the data set again", kind=kind)


@dataclass(frozen=True)
class Shard:
    path: Path
    split: str
    positions: int
    size: int
    crc32: int


@dataclass(frozen=True)
class Manifest:
    rows: int
    columns: int
    shape: tuple[int, ...]
    layout: str
    source: dict[str, str]  # The settings of the command that wrote it
    symmetries: bool
    shards: tuple[Shard, ...]

    @property
    def planes_last(self) -> bool:
        return self.layout in ("alphago-zero", "pgx")

    def load(self, shard: Shard) -> Arrays:
        """The shard's arrays, with the planes still packed."""
        try:
            with shard.path.open("rb") as file:
                content = file.read(min(shard.size + 1, shard.path.stat().st_size))
        except OSError as error:
            raise _error(f"cannot read {shard.path} ({error.strerror})", ErrorKind.IO) from None
        damaged = f"{shard.path} is damaged"
        if len(content) != shard.size or zlib.crc32(content) != shard.crc32:
            raise _error(f"{damaged}, as its size or checksum is not the manifest's")
        try:
            with np.load(io.BytesIO(content)) as archive:
                arrays: Arrays = dict(archive)
        except (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise _error(f"{damaged} ({error})") from None
        points = self.rows * self.columns
        widths = {
            "planes": (math.prod(self.shape) + 7) // 8,
            "legal": points + 1,
            "policy": points + 1,
            "ownership": points,
        }
        if any(array.shape[:1] != (shard.positions,) for array in arrays.values()) or any(
            name not in arrays or arrays[name].shape[1:] != (width,)
            for name, width in widths.items()
        ):
            raise _error(f"{shard.path} does not have the shape that the manifest gives")
        # Version 1 of the format has none of these, and version 2 has no `estimated`.
        arrays.setdefault("played", np.full(shard.positions, -1, np.int16))
        arrays.setdefault("value", np.full(shard.positions, np.nan, np.float32))
        arrays.setdefault("estimated", np.zeros(shard.positions, np.uint8))
        return arrays


def read_manifest(folder: Path) -> Manifest:
    """Raises Error unless the folder holds a complete data set of .npz shards."""
    fields = _core.read_manifest(folder)
    shards = tuple(Shard(folder / file, *rest) for file, *rest in fields.pop("shards"))
    return Manifest(shards=shards, **fields)


def read_window(folders: list[Path]) -> list[Manifest]:
    """The manifests of data sets that are to be read as one."""
    if not folders:
        raise Error("there is no folder to read: name at least one data set")
    manifests = [read_manifest(folder) for folder in folders]
    seeds: dict[tuple[str, str], Path] = {}
    for folder, manifest in zip(folders, manifests, strict=True):
        for name in ("columns", "rows", "layout", "symmetries"):
            here, first = getattr(manifest, name), getattr(manifests[0], name)
            if here != first:
                raise Error(
                    f"{folder} has {name}={here} and {folders[0]} has {name}={first}: "
                    "read them apart"
                )
        if manifest.source.get("command") == "selfplay":
            earlier = seeds.setdefault(
                (manifest.source["seed"], manifest.source.get("from", "")), folder
            )
            if not earlier.samefile(folder):
                raise Error(
                    f"{earlier} and {folder} share a seed, so one's validation games may be the "
                    "other's training games: give each its own seed or generation"
                )
    return manifests
