"""A data set's manifest and shards, checked as they are read. docs/datasets.md has the format."""

import io
import json
import math
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hoshi._errors import Error

VERSION = 1
MAX_MANIFEST_BYTES = 64 << 20
ADVICE = "run the command that made the data set again"

Arrays = dict[str, NDArray[Any]]


@dataclass(frozen=True)
class Shard:
    path: Path
    split: str
    positions: int
    size: int
    crc32: int


@dataclass(frozen=True)
class Manifest:
    layout: str
    rows: int
    columns: int
    shape: tuple[int, ...]
    symmetries: bool
    shards: tuple[Shard, ...]

    def load(self, shard: Shard) -> Arrays:
        """The shard's arrays, with the planes still packed."""
        content = _read(shard.path, shard.size + 1, ADVICE)
        damaged = f"{shard.path} is damaged"
        if len(content) != shard.size or zlib.crc32(content) != shard.crc32:
            raise Error(f"{damaged}, as its size or checksum is not the manifest's: {ADVICE}")
        try:
            with np.load(io.BytesIO(content)) as archive:
                arrays: Arrays = dict(archive)
        except (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise Error(f"{damaged} ({error}): {ADVICE}") from None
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
            raise Error(f"{shard.path} does not have the shape that the manifest gives: {ADVICE}")
        return arrays


def read_manifest(folder: Path) -> Manifest:
    """Raises Error unless the folder holds a complete data set of .npz shards."""
    path = folder / "manifest.json"
    content = _read(path, MAX_MANIFEST_BYTES, "name a folder that selfplay or export wrote")
    try:
        return _parse(json.loads(content), folder)
    except Error as error:
        raise Error(f"{path}: {error}") from None
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise Error(f"{path} is damaged, or is not a manifest of hoshi's ({error!r})") from None


def _read(path: Path, most: int, advice: str) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(min(most, path.stat().st_size))
    except OSError as error:
        raise Error(f"cannot read {path} ({error.strerror}): {advice}") from None


def _count(value: object, most: float = math.inf) -> int:
    if type(value) is not int or not 0 <= value <= most:
        raise ValueError(f"{value!r:.40} is not a valid count")
    return value


def _parse(manifest: Any, folder: Path) -> Manifest:
    if manifest["format"] != "hoshi-dataset":
        raise ValueError("another format")
    if (version := _count(manifest["version"])) > VERSION:
        raise Error(f"it has version {version}, and this hoshi reads {VERSION}: upgrade hoshi")
    settings = manifest["settings"]
    if settings["shard_format"] != "npz":
        raise Error("its shards are not .npz files: export them with the format npz")
    if not manifest["complete"]:
        raise Error(f"the data set is not complete: {ADVICE}, or wait for its other jobs")

    rows, columns = _count(settings["rows"], 25), _count(settings["columns"], 25)
    shape = tuple(_count(side, 255) for side in settings["shape"])
    if len(shape) != 3 or (rows, columns) not in (shape[:2], shape[1:]) or 0 in shape:
        raise ValueError("the shape of the planes is not the board's")
    shards = tuple(_parse_shard(entry, folder) for entry in manifest["shards"])
    if sum(shard.positions for shard in shards) != manifest["positions"]:
        raise ValueError("the positions of the shards do not add up")
    return Manifest(str(settings["layout"]), rows, columns, shape, settings["symmetries"], shards)


def _parse_shard(entry: Any, folder: Path) -> Shard:
    if Path(entry["file"]).name != entry["file"] or entry["split"] not in ("train", "validation"):
        raise ValueError("a shard is outside the folder or the splits")
    counts = (_count(entry[field]) for field in ("positions", "bytes", "crc32"))
    return Shard(folder / entry["file"], entry["split"], *counts)
