"""hoshi.Network: its files and its arrays."""

import copy
import gzip
import pickle
import zlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import hoshi
import numpy as np
import pytest


@pytest.fixture(scope="module")
def packed(root):
    return (root / "data/network.bin.gz").read_bytes()


@pytest.fixture(scope="module")
def batch():
    games = hoshi.GameBatch(40, size="7x5")
    random = np.random.default_rng(1)
    for _ in range(11):
        mask = games.legal_mask()
        games = games.play((random.random(mask.shape) * mask).argmax(axis=1))
    return games


def bits(answer):
    return [each.tobytes() for each in vars(answer).values() if isinstance(each, np.ndarray)]


def test_an_evaluation_has_a_row_for_each_game(batch):
    answer = hoshi.Network().evaluate(batch)
    assert np.array_equal(answer.policy > 0, batch.legal_mask())
    assert answer.policy.sum(axis=1) == pytest.approx(np.ones(40), abs=1e-5)
    assert answer.black_win_rate.shape == answer.score.shape == (40,)
    assert answer.ownership.shape == (40, 5, 7)
    assert "<svg" in answer._repr_html_()
    assert hoshi.Network().evaluate(batch[:0]).policy.shape == (0, 36)


def test_an_answer_depends_on_the_game_alone(batch):
    network = hoshi.Network()
    expected = network.evaluate(batch, threads=1)
    with ThreadPoolExecutor(3) as pool:
        for answer in pool.map(lambda count: network.evaluate(batch, threads=count), (1, 2, 3)):
            assert bits(answer) == bits(expected)
    alone = hoshi.Network(backend="scalar").evaluate(batch[37])
    assert alone.policy.tobytes() == expected.policy[37].tobytes()
    assert alone.ownership.tobytes() == expected.ownership[37].tobytes()


def test_ready_inputs_are_answered_for_the_mover(batch):
    network = hoshi.Network()
    assert batch.to_move.all()
    expected = network.evaluate(batch)
    outputs = network.run(batch.planes("katago").astype(float), batch.global_features().tolist())
    assert np.array_equal(outputs.score, -expected.score)
    assert np.array_equal(outputs.ownership, -expected.ownership)
    assert np.array_equal((1 - outputs.value) / 2, expected.black_win_rate)
    best = np.where(batch.legal_mask(), outputs.logits, -np.inf).argmax(axis=1)
    assert np.array_equal(best, expected.policy.argmax(axis=1))


@pytest.mark.parametrize(
    ("planes", "features", "message"),
    [
        (np.zeros((1, 17, 9, 9)), np.zeros((1, 19)), r"use \(N, 22, rows, columns\)"),
        (np.zeros((2, 22, 9, 9)), np.zeros((1, 19)), r"use \(2, 19\)"),
        (np.zeros((1, 22, 9, 26)), np.zeros((1, 19)), "25"),
        (np.full((1, 22, 9, 9), 0.5), np.zeros((1, 19)), "only 0 and 1"),
        (np.zeros((1, 22, 9, 9)), np.full((1, 19), np.inf), "not finite"),
    ],
)
def test_inputs_that_do_not_fit_are_refused(planes, features, message):
    with pytest.raises(hoshi.Error, match=message):
        hoshi.Network().run(planes, features)


def test_a_file_is_known_by_its_contents(packed, batch, tmp_path):
    plain = gzip.decompress(packed)
    in_two_members = gzip.compress(plain[:1000]) + gzip.compress(plain[1000:], 1)
    built_in = hoshi.Network()
    assert built_in.name == f"{plain.split()[0].decode()}@{zlib.crc32(plain):08x}"
    for name, content in {"a.bin": plain, "b.bin.gz": plain, "圍碁": in_two_members}.items():
        (tmp_path / name).write_bytes(content)
        network = hoshi.Network(tmp_path / name)
        assert network.name == built_in.name
        assert bits(network.evaluate(batch[:2])) == bits(built_in.evaluate(batch[:2]))


def test_a_damaged_or_missing_file_is_refused(packed, tmp_path):
    path = tmp_path / "network.bin.gz"
    wrong_checksum = packed[:-8] + bytes([packed[-8] ^ 1]) + packed[-7:]
    for content, reason in [
        (packed[:20], "cut short"),
        (packed[: len(packed) // 2], "cut short"),
        (packed[:-1], "cut short"),
        (wrong_checksum, "gzip data is damaged"),
        (gzip.compress(packed), "not a KataGo network"),
    ]:
        path.write_bytes(content)
        with pytest.raises(hoshi.Error, match=f"{path.name}: .*{reason}") as caught:
            hoshi.Network(path)
        assert caught.value.kind == hoshi.ErrorKind.MALFORMED_INPUT
    for missing, reason in [(tmp_path / "none", "No such file"), (tmp_path, "Is a directory")]:
        with pytest.raises(hoshi.Error, match=reason) as caught:
            hoshi.Network(missing)
        assert caught.value.kind == hoshi.ErrorKind.IO


def test_a_pickle_of_version_1_opens():
    stored = b"\x80\x02choshi\nNetwork\n)\x81(K\x01NVauto\nVan-older-one@00000000\ntb."
    assert pickle.loads(stored).name == hoshi.Network().name
    with pytest.raises(hoshi.Error, match="newer hoshi"):
        pickle.loads(stored.replace(b"K\x01", b"K\x02"))


def test_a_pickle_finds_its_file_again(packed, tmp_path, monkeypatch):
    assert pickle.loads(pickle.dumps(hoshi.Network())).name == hoshi.Network().name
    plain = gzip.decompress(packed)
    monkeypatch.chdir(tmp_path)
    Path("mine.bin").write_bytes(b"my-" + plain)
    network = hoshi.Network("mine.bin")
    stored = pickle.dumps(network)
    monkeypatch.chdir("/")
    assert pickle.loads(stored).name == network.name

    (tmp_path / "mine.bin").write_bytes(plain)
    assert copy.deepcopy(network).name == network.name
    with pytest.raises(hoshi.Error, match="now holds"):
        pickle.loads(stored)
