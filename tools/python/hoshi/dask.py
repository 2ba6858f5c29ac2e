"""Playouts and self-play on a Dask cluster, with the result of one machine.

A task is a function of its arguments and writes no file, so it may run anywhere and any number of
times. Only the calling process needs the folder of a data set.
"""

import inspect
import itertools
import os
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

try:
    import cloudpickle
    from distributed import Client, Future, LocalCluster, as_completed
except ModuleNotFoundError as error:
    error.add_note("hoshi.dask needs Dask: pip install distributed")
    raise

import hoshi
from hoshi import _core
from hoshi._arguments import StrPath, at_least
from hoshi._playout import picklable
from hoshi._selfplay import prepare

__all__ = ["playout", "selfplay"]

_Keywords = dict[str, Any]
_Value = TypeVar("_Value")

# A task should be long beside its milliseconds of overhead, and short enough to lose.
_GAMES_PER_TASK = 200_000
_MAX_PLAYOUT_TASKS = 10_000
_TASKS_PER_THREAD = 4


def playout(
    *, scheduler: str | Client | None = None, workers: int | None = None, **keywords: Any
) -> hoshi.PlayoutReport:
    """hoshi.playout(**keywords) on a cluster.

    `scheduler` is an address such as "tcp://head:8786", or a Client. Without it a local cluster of
    `workers` processes is started, by default one for each core. `threads` is for each task, and 1
    by default.
    """
    keywords = picklable(_complete(hoshi.playout, keywords))
    if keywords["shard"] is not None:
        raise hoshi.Error("the cluster divides the games itself: leave out shard")
    games = _core.count_playouts(**keywords)
    with _connect(scheduler, workers) as client:
        start = time.perf_counter()
        threads = _threads(client)
        wanted = max(_TASKS_PER_THREAD * threads, games // _GAMES_PER_TASK)
        count = min(wanted, games, _MAX_PLAYOUT_TASKS)
        parts = [
            part for _, part in _run(client, partial(_play_part, count), range(count), keywords)
        ]
        seconds = time.perf_counter() - start
    report = hoshi.merge_playouts(parts, **keywords)
    return replace(report, seconds=seconds, threads=threads * report.threads)


def selfplay(
    out: StrPath,
    *,
    scheduler: str | Client | None = None,
    workers: int | None = None,
    **keywords: Any,
) -> hoshi.SelfplayReport:
    """hoshi.selfplay(out, **keywords) on a cluster, which is chosen as for playout().

    Each shard is one task. The evaluator is pickled, and must give the same answers everywhere.
    """
    keywords = prepare(_complete(hoshi.selfplay, keywords | {"out": os.fspath(out)}))
    _check_cluster(scheduler, workers)
    folder = _core.SelfplayFolder.open(**keywords)
    counts: _Keywords = dict.fromkeys(("resigned", "played_out", "resign_mistakes"), 0)
    if missing := folder.missing:
        keywords["games_per_shard"] = folder.games_per_shard
        keywords["evaluator_name"] = folder.evaluator_name or None
        with _connect(scheduler, workers) as client:
            play = partial(_play_shard, folder.release, folder.version)
            for shard, (arrays, sgf, report) in _run(client, play, missing, keywords):
                folder.store(shard, arrays, sgf)
                counts = {name: count + report[name] for name, count in counts.items()}
    return hoshi.SelfplayReport(**folder.finish() | counts)


def _play_part(count: int, index: int, pickled: bytes) -> hoshi.PlayoutReport:
    return hoshi.playout(**cloudpickle.loads(pickled) | {"shard": f"{index}/{count}"})


def _play_shard(release: str, version: int, shard: int, pickled: bytes) -> tuple[Any, ...]:
    return _core.play_selfplay_shard(shard, release, version, **cloudpickle.loads(pickled))


def _complete(function: Callable[..., object], keywords: _Keywords) -> _Keywords:
    """Adds the function's defaults, and raises TypeError for a keyword that it does not take."""
    bound = inspect.signature(function).bind(**keywords)
    bound.apply_defaults()
    if bound.arguments["threads"] is None:
        bound.arguments["threads"] = 1
    return dict(bound.arguments)


def _check_cluster(scheduler: str | Client | None, workers: int | None) -> None:
    if workers is not None:
        at_least(1, "workers", workers)
        if scheduler is not None:
            raise hoshi.Error("a scheduler has its own workers: leave out workers")


@contextmanager
def _connect(scheduler: str | Client | None, workers: int | None) -> Iterator[Client]:
    """Closes only what it has opened."""
    _check_cluster(scheduler, workers)
    if isinstance(scheduler, Client):
        yield scheduler
        return
    with ExitStack() as stack:
        cluster = scheduler or stack.enter_context(_local_cluster(workers))
        yield stack.enter_context(Client(cluster, set_as_default=False))


def _local_cluster(workers: int | None) -> LocalCluster:
    return LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    )


def _threads(client: Client) -> int:
    """At least 1, so that a cluster which grows on demand is given work."""
    return max(1, sum(client.nthreads().values()))


def _run(
    client: Client,
    task: Callable[[int, bytes], _Value],
    numbers: Iterable[int],
    keywords: _Keywords,
) -> Iterator[tuple[int, _Value]]:
    """Yields each number with its task's value as they come, and keeps only a few under way."""
    # A task's value is computed again when its worker dies, which scattered data cannot be.
    pickled = client.submit(bytes, cloudpickle.dumps(keywords), pure=False)
    waiting = iter(numbers)
    running: dict[Future[_Value], int] = {}
    finished = as_completed(loop=client.loop)
    try:
        while True:
            room = max(0, _TASKS_PER_THREAD * _threads(client) - len(running))
            for number in itertools.islice(waiting, room):
                future = client.submit(task, number, pickled, pure=False)
                running[future] = number
                finished.add(future)
            if not running:
                return
            future = next(finished)
            yield running.pop(future), future.result()
    finally:
        # Dask drops the tasks that nobody waits for.
        pickled.release()
        for future in running:
            future.release()
