"""Real clusters of processes, on the loopback interface."""

import os
import signal
import threading
import time

import hoshi
import numpy as np
import pytest

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")

import hoshi.dask  # noqa: E402


class Saboteur(distributed.WorkerPlugin):
    """Kills its own worker just after a task has begun, when it has finished others; only once."""

    def __init__(self, mark):
        self.mark = mark
        self.begun = 0

    def transition(self, key, start, finish, **_):
        self.begun += finish == "executing" and "play" in str(key)
        if self.begun == 2:
            try:
                self.mark.touch(exist_ok=False)
            except FileExistsError:
                return
            threading.Timer(0.002, os.kill, (os.getpid(), signal.SIGKILL)).start()


@pytest.fixture(scope="module")
def client():
    with hoshi.dask._local_cluster(2) as cluster, distributed.Client(cluster) as client:
        yield client


@pytest.fixture
def sabotaged(client, tmp_path):
    """A client that loses a worker in the middle of its next run."""
    client.wait_for_workers(2)
    before = set(client.run(os.getpid).values())
    client.register_plugin(Saboteur(tmp_path / "killed"), name="saboteur")
    yield client
    assert (tmp_path / "killed").exists()
    while all(psutil.pid_exists(pid) for pid in before):
        time.sleep(0.01)


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_workers_need_no_file_of_weights(client, monkeypatch):
    monkeypatch.chdir(os.path.join(os.path.dirname(__file__), "../samples/weights-2"))
    run = {"size": 5, "games": 100, "weights": "weights.txt"}  # The workers are in another folder.
    report = hoshi.dask.playout(scheduler=client, **run)
    assert report == hoshi.playout(**run)
    assert report.weights == hoshi.PolicyWeights("weights.txt").name


def test_playouts_equal_one_machines_when_a_worker_is_killed(sabotaged):
    run = {"size": 13, "handicap": "2-5", "games": 40_003, "first_game": 9, "ownership": True}
    report, expected = hoshi.dask.playout(scheduler=sabotaged, **run), hoshi.playout(**run)
    assert report == expected
    np.testing.assert_array_equal(report.ownership, expected.ownership)


def test_a_data_set_equals_one_machines_when_a_worker_is_killed(sabotaged, tmp_path):
    run = {"size": 7, "games": 23, "playouts": 20, "games_per_shard": 2, "validation": 0.2}
    report = hoshi.dask.selfplay(tmp_path / "many", scheduler=sabotaged, **run)
    assert report == hoshi.selfplay(tmp_path / "one", **run)
    assert files(tmp_path / "many") == files(tmp_path / "one")


def test_a_run_is_resumed_with_an_evaluator_and_no_shared_folder(client, tmp_path, monkeypatch):
    def evaluator(batch):
        return np.zeros(batch["legal"].shape), batch["planes"][:, 0].mean(axis=(1, 2))

    monkeypatch.chdir(tmp_path)  # The workers stay where they were, so "many" is not theirs.
    run = {"size": 5, "games": 8, "games_per_shard": 2, "evaluator": evaluator, "simulations": 4}
    assert not hoshi.selfplay("many", shard="0/3", **run).complete
    assert hoshi.dask.selfplay("many", scheduler=client.scheduler.address, **run).complete
    hoshi.selfplay("one", **run)
    assert files(tmp_path / "many") == files(tmp_path / "one")


def test_an_error_on_a_worker_reaches_the_caller(client, tmp_path):
    def evaluator(batch):
        raise OverflowError("out of memory")

    with pytest.raises(OverflowError, match="out of memory"):
        hoshi.dask.selfplay(
            tmp_path, scheduler=client, size=5, games=2, evaluator=evaluator, evaluator_name="a"
        )
    game = hoshi.Game(5, handicap=1)
    assert hoshi.dask.playout(scheduler=client, start=game, games=3) == hoshi.playout(
        start=game, games=3
    )


def test_the_local_cluster_listens_on_loopback_alone(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [each for process in processes for each in process.net_connections()]
    assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_local_cluster_is_the_default():
    assert hoshi.dask.playout(workers=1, size=5, games=99) == hoshi.playout(size=5, games=99)


def test_bad_keywords_are_refused_before_any_work(client, tmp_path):
    with pytest.raises(TypeError, match="gmaes"):
        hoshi.dask.playout(gmaes=5)
    with pytest.raises(hoshi.Error, match="size"):
        hoshi.dask.playout(size=40)
    with pytest.raises(hoshi.Error, match="leave out workers"):
        hoshi.dask.selfplay(tmp_path / "data", scheduler=client, workers=2)
    assert not (tmp_path / "data").exists()
