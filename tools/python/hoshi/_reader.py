"""A data set as a stream of positions, with NumPy alone."""

import math
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike, NDArray

from hoshi._arguments import StrPath, at_least
from hoshi._errors import Error
from hoshi._frame import Arrays
from hoshi._manifest import read_window
from hoshi._symmetry import turn_at_random

# Single positions are prepared this many at a time.
_UNBATCHED = 256
# The independent random streams of an epoch.
_SHARD_ORDER, _ROW_ORDER, _BUFFER = range(3)


class ShardReader:
    """Yields each position of a split once, as a dict of the shards' arrays.

    Several folders of one layout are read as one data set: a replay window. Boards of mixed sizes
    are padded with zeros to the largest, and `on_board` tells which points are real.

    `planes` is unpacked to `shape`. With `batch_size`, each array has that many rows, or fewer in
    the last batch. `shuffle` mixes the shards, and `buffer` positions at a time; memory holds those
    and one shard. `symmetries` reorients each position at random. The same `seed` and epoch give
    the same stream.

    With `world_size` processes, each `rank` gets a share of its own. The shares are equally long,
    so an epoch leaves out fewer than `world_size` batches.
    """

    def __init__(
        self,
        folder: StrPath | Iterable[StrPath],
        split: str = "train",
        *,
        batch_size: int | None = None,
        shuffle: bool = True,
        symmetries: bool = False,
        seed: int = 1,
        buffer: int = 32_768,
        rank: int = 0,
        world_size: int = 1,
    ) -> None:
        if split not in ("train", "validation"):
            raise Error(f"unknown split {split!r}: use 'train' or 'validation'")
        self._batch_size = None if batch_size is None else at_least(1, "batch_size", batch_size)
        self._shuffle = shuffle
        self._seed = at_least(0, "seed", seed)
        self._buffer = at_least(1, "buffer", buffer)
        self._rank = at_least(0, "rank", rank)
        self._world_size = at_least(self._rank + 1, "world_size", world_size)
        self._epoch = 0

        folders = [folder] if isinstance(folder, str | os.PathLike) else list(folder)
        manifests = read_window([Path(each).absolute() for each in folders])
        frames = [manifest.shards[0].frame for manifest in manifests]
        self._frame = replace(
            frames[0],
            rows=max(frame.rows for frame in frames),
            columns=max(frame.columns for frame in frames),
        )
        self._shards = [
            shard for manifest in manifests for shard in manifest.shards if shard.split == split
        ]
        if not self._shards:
            names = " + ".join(map(str, folders))
            raise Error(f"{names} has no {split} games: make it with another validation share")
        if len(self) == 0:
            raise Error(
                f"the {self.positions} {split} positions make fewer batches than the {world_size} "
                "ranks: use a smaller batch_size or world_size"
            )
        # A data set that was written with symmetries holds every orientation already.
        self._turns = symmetries and not manifests[0].symmetries

    @property
    def shape(self) -> tuple[int, ...]:
        """Of one position's planes."""
        return self._frame.shape

    @property
    def positions(self) -> int:
        """In the whole split."""
        return sum(shard.positions for shard in self._shards)

    def set_epoch(self, epoch: int) -> None:
        """Chooses the order and the symmetries of the passes that begin from now on."""
        self._epoch = at_least(0, "epoch", epoch)

    def by_size(self, batch: Mapping[str, ArrayLike]) -> Iterator[Arrays]:
        """Splits a batch into one for each size of board, unpadded as an evaluator sees it."""
        arrays = {name: np.asarray(array) for name, array in batch.items()}
        for board, rows in self._frame.boards(arrays):
            part = {name: array[rows] for name, array in arrays.items()}
            self._frame.crop(part, board)
            yield part

    def __len__(self) -> int:
        return math.ceil(self.positions / (self._batch_size or 1)) // self._world_size

    def __iter__(self) -> Iterator[Arrays]:
        return self._read(self._epoch, worker=0, workers=1)

    def _read(self, epoch: int, worker: int, workers: int) -> Iterator[Arrays]:
        """An epoch orders all the positions, and each worker of each rank reads one slice."""
        count, unit = len(self), self._batch_size or 1
        begin, end = (
            min((self._rank * count + count * index // workers) * unit, self.positions)
            for index in (worker, worker + 1)
        )
        generator = self._generator(epoch, _BUFFER, begin)
        step = self._batch_size or _UNBATCHED
        for buffer, size in self._buffers(epoch, begin, end, math.ceil(self._buffer / unit) * unit):
            order = self._order(generator, size)
            for first in range(0, size, step):
                rows = order[first : first + step]
                batch = self._batch(buffer, rows, generator)
                if self._batch_size:
                    yield batch
                else:
                    for row in range(len(rows)):
                        yield {name: array[row].copy() for name, array in batch.items()}

    def _buffers(
        self, epoch: int, begin: int, end: int, capacity: int
    ) -> Iterator[tuple[Arrays, int]]:
        """Fills one buffer again and again, and tells how many of its rows are in use."""
        capacity = min(capacity, end - begin)
        buffer: Arrays = {}
        size = 0
        for number, rows in self._slice(epoch, begin, end):
            arrays = self._shards[number].load(self._frame)
            buffer = buffer or {
                name: np.empty((capacity, *array.shape[1:]), array.dtype)
                for name, array in arrays.items()
            }
            while len(rows) > 0:
                taken, rows = np.split(rows, [capacity - size])
                for name, array in buffer.items():
                    array[size : size + len(taken)] = arrays[name][taken]
                size += len(taken)
                if size == capacity:
                    yield buffer, size
                    size = 0
            del arrays  # Before the next shard is loaded.
        if size > 0:
            yield buffer, size

    def _slice(self, epoch: int, begin: int, end: int) -> Iterator[tuple[int, NDArray[np.intp]]]:
        """The shards and their rows from `begin` to `end` in the epoch's order."""
        offset = 0
        for number in self._order(self._generator(epoch, _SHARD_ORDER), len(self._shards)).tolist():
            positions = self._shards[number].positions
            first, last = max(begin - offset, 0), min(end - offset, positions)
            if first < last:
                order = self._order(self._generator(epoch, _ROW_ORDER, number), positions)
                yield number, order[first:last]
            offset += positions

    def _batch(
        self, buffer: Arrays, rows: NDArray[np.intp], generator: np.random.Generator
    ) -> Arrays:
        batch = {name: array[rows] for name, array in buffer.items()}
        batch["planes"] = self._frame.unpack(batch["planes"])
        if self._turns:
            turn_at_random(batch, self._frame, generator)
        batch["planes"] = batch["planes"].reshape(-1, *self.shape)
        batch["on_board"] = self._frame.on_board(batch)
        return batch

    def _generator(self, epoch: int, stream: int, index: int = 0) -> np.random.Generator:
        return np.random.default_rng(
            np.random.SeedSequence(self._seed, spawn_key=(epoch, stream, index))
        )

    def _order(self, generator: np.random.Generator, count: int) -> NDArray[np.intp]:
        return generator.permutation(count) if self._shuffle else np.arange(count)
