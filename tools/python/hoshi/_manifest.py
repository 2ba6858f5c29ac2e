"""A data set's manifest and shards, checked as they are read.

docs/reference/datasets.md has the format.
"""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from hoshi import _core
from hoshi._errors import Error, ErrorKind
from hoshi._frame import Arrays, Frame


def _error(problem: str, kind: ErrorKind = ErrorKind.MALFORMED_INPUT) -> Error:
    return Error(f"{problem}: run the command that made the data set again", kind=kind)


@dataclass(frozen=True)
class Shard:
    path: Path
    frame: Frame
    split: str
    positions: int
    size: int
    crc32: int

    def load(self, frame: Frame) -> Arrays:
        """The arrays, padded to a frame and with the planes still packed."""
        try:
            with self.path.open("rb") as file:
                content = file.read(min(self.size + 1, self.path.stat().st_size))
        except OSError as error:
            raise _error(f"cannot read {self.path} ({error.strerror})", ErrorKind.IO) from None
        damaged = f"{self.path} is damaged"
        if len(content) != self.size or zlib.crc32(content) != self.crc32:
            raise _error(f"{damaged}, as its size or checksum is not the manifest's")
        try:
            with np.load(io.BytesIO(content)) as archive:
                arrays: Arrays = dict(archive)
        except (ValueError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise _error(f"{damaged} ({error})") from None
        if any(array.shape[:1] != (self.positions,) for array in arrays.values()) or any(
            name not in arrays or arrays[name].shape[1:] != (width,)
            for name, width in self.frame.widths.items()
        ):
            raise _error(f"{self.path} does not have the shape that the manifest gives")
        # Version 2 of the format has only the first two of these, and version 1 has none.
        for name, value in {
            "played": np.int16(-1),
            "value": np.float32(np.nan),
            "estimated": np.uint8(0),
            "columns": np.uint8(self.frame.columns),
            "rows": np.uint8(self.frame.rows),
            **dict.fromkeys(("rules", "ko", "suicide", "counting", "tax"), np.int8(-1)),
        }.items():
            arrays.setdefault(name, np.full(self.positions, value))
        if frame != self.frame:
            frame.pad(arrays, self.frame)
        return arrays


@dataclass(frozen=True)
class Manifest:
    layout: str
    source: dict[str, str]  # The settings of the command that wrote it
    symmetries: bool
    shards: tuple[Shard, ...]


def read_manifest(folder: Path) -> Manifest:
    """Raises Error unless the folder holds a complete data set in the format npz."""
    fields = _core.read_manifest(folder)
    frame = Frame(*fields.pop("frame"))
    shards = tuple(Shard(folder / file, frame, *rest) for file, *rest in fields.pop("shards"))
    return Manifest(shards=shards, **fields)


def read_window(folders: list[Path]) -> list[Manifest]:
    """The manifests of data sets that are to be read as one."""
    if not folders:
        raise Error("there is no folder to read: name at least one data set")
    manifests = [read_manifest(folder) for folder in folders]
    seeds: dict[tuple[str, str], Path] = {}
    for folder, manifest in zip(folders, manifests, strict=True):
        for name in ("layout", "symmetries"):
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
