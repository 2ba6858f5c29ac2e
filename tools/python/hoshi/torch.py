"""Data sets for PyTorch's DataLoader."""

from collections.abc import Iterable, Iterator
from typing import Any

try:
    import torch
    from torch.utils.data import IterableDataset, get_worker_info
except ModuleNotFoundError as error:
    error.add_note("hoshi.torch needs PyTorch; hoshi.ShardReader reads the same data without it")
    raise

from hoshi._arguments import StrPath
from hoshi._frame import Arrays
from hoshi._reader import ShardReader

__all__ = ["ShardDataset"]


class ShardDataset(ShardReader, IterableDataset[Arrays]):
    """A ShardReader, with the same keywords, whose positions are divided among a loader's workers.

    It is fastest with its own `batch_size`, in a `DataLoader(dataset, batch_size=None)`.
    """

    def __init__(
        self, folder: StrPath | Iterable[StrPath], split: str = "train", **keywords: Any
    ) -> None:
        super().__init__(folder, split, **keywords)
        # In shared memory, so that set_epoch() reaches persistent workers too.
        self._shared_epoch = torch.zeros((), dtype=torch.int64).share_memory_()

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._shared_epoch.share_memory_()  # A deep copy or a pickle has it in private memory.

    def set_epoch(self, epoch: int) -> None:
        super().set_epoch(epoch)
        self._shared_epoch.fill_(epoch)

    def __iter__(self) -> Iterator[Arrays]:
        info = get_worker_info()
        worker, workers = (info.id, info.num_workers) if info else (0, 1)
        return self._read(int(self._shared_epoch), worker, workers)
