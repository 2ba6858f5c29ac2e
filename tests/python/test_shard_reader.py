import copy
import json
import pickle
import shutil
import subprocess
import sys
import tracemalloc

import hoshi
import numpy as np
import pytest


def write_records(folder, size, games):
    generator = np.random.default_rng(1)
    folder.mkdir()
    for number in range(games):
        game = hoshi.Game(size)
        for _ in range(generator.integers(4, 12)):
            game.play(generator.choice(np.flatnonzero(game.legal_mask()[:-1])))
        game.play("pass")
        game.play("pass")
        (folder / f"{number:02}.sgf").write_text(game.record().to_sgf())
    return folder


@pytest.fixture(scope="module")
def records(tmp_path_factory):
    return write_records(tmp_path_factory.mktemp("reader") / "records", 5, 40)


@pytest.fixture(scope="module")
def data(records):
    hoshi.export(records, records.parent / "data", validation=0.25, games_per_shard=4)
    return records.parent / "data"


def keys(batches):
    return [
        key
        for batch in batches
        for key in zip(*(np.ravel(batch[name]).tolist() for name in ("game", "move")), strict=True)
    ]


def stored_keys(data, split="train"):
    return keys(np.load(path) for path in sorted(data.glob(f"{split}-*.npz")))


def test_export_writes_what_the_command_does(command, records, data, tmp_path):
    expected = command(
        "export", records, "--out", tmp_path, "--validation", 0.25, "--games-per-shard", 4
    )
    assert {p.name: p.read_bytes() for p in data.iterdir()} == {
        p.name: p.read_bytes() for p in tmp_path.iterdir()
    }
    check = hoshi.check_dataset(data)
    assert (check.ok, check.games, check.positions) == (True, 40, expected["positions"])
    with pytest.raises(hoshi.Error):
        hoshi.export([records], data, layout="pgx")


@pytest.mark.parametrize("split", ["train", "validation"])
@pytest.mark.parametrize(("batch_size", "buffer"), [(None, 1), (7, 20), (16, 10**9), (1000, 5)])
def test_an_epoch_has_each_position_once(data, split, batch_size, buffer):
    options = {"batch_size": batch_size, "buffer": buffer}
    reader = hoshi.ShardReader(data, split, **options)
    assert sorted(keys(reader)) == sorted(stored_keys(data, split))
    assert len(list(reader)) == len(reader)
    in_order = hoshi.ShardReader(data, split, shuffle=False, **options)
    assert keys(in_order) == stored_keys(data, split)


def test_the_order_depends_on_the_seed_and_the_epoch(data):
    reader = hoshi.ShardReader(data, batch_size=8)
    first = keys(reader)
    assert keys(reader) == first != keys(hoshi.ShardReader(data, batch_size=8, seed=2))
    assert len({game for game, _ in first[:20]}) > 4
    reader.set_epoch(1)
    assert keys(reader) != first


def test_ranks_have_equal_shares_without_repeats(data):
    shares = [list(hoshi.ShardReader(data, batch_size=4, rank=r, world_size=3)) for r in range(3)]
    assert len({len(share) for share in shares}) == 1
    seen = [key for share in shares for key in keys(share)]
    assert len(set(seen)) == len(seen) > len(stored_keys(data)) - 3 * 4


def test_the_planes_are_the_games(records, tmp_path):
    hoshi.export(records / "00.sgf", tmp_path, layout="pgx")
    for row in hoshi.ShardReader(tmp_path):
        game = hoshi.Game.from_record(hoshi.load_sgf(records / "00.sgf"), row["move"])
        np.testing.assert_array_equal(row["planes"], game.planes("pgx"), strict=True)


@pytest.mark.parametrize("size", [5, "6x4"])
@pytest.mark.parametrize("layout", ["alphago-zero", "pgx", "openspiel", "leela-zero", "hoshi"])
def test_symmetries_are_those_that_export_writes(tmp_path, size, layout):
    records = write_records(tmp_path / "records", size, 8)
    hoshi.export(records, tmp_path / "plain", layout=layout)
    hoshi.export(records, tmp_path / "turned", layout=layout, symmetries=True)

    def rows(name):
        reader = hoshi.ShardReader(tmp_path / name, symmetries=True)
        return {(int(r["game"]), int(r["move"]), int(r["symmetry"])): r for r in reader}

    written, turned = rows("turned"), rows("plain")
    assert {key[2] for key in turned} == {key[2] for key in written}
    for key, row in turned.items():
        np.testing.assert_equal(row, written[key])


def test_memory_does_not_grow_with_the_data_set(tmp_path):
    records = write_records(tmp_path / "records", 19, 80)
    report = hoshi.export(records, tmp_path / "data", games_per_shard=2)
    reader = hoshi.ShardReader(tmp_path / "data", batch_size=4, buffer=16)
    next(iter(reader))
    tracemalloc.start()
    assert sum(len(batch["game"]) for batch in reader) == report.positions
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < report.positions * 4000 / 4


@pytest.fixture
def spoilt(data, tmp_path):
    return shutil.copytree(data, tmp_path / "data")


@pytest.mark.parametrize("damage", ["flip", "cut", "grow", "swap", "remove"])
def test_a_damaged_shard_is_named(spoilt, damage):
    path = spoilt / "train-00002.npz"
    content = path.read_bytes()
    path.unlink()
    if damage != "remove":
        path.write_bytes(
            {
                "flip": content[:200] + bytes([content[200] ^ 1]) + content[201:],
                "cut": content[:-1],
                "grow": content + b"\n",
                "swap": (spoilt / "train-00001.npz").read_bytes(),
            }[damage]
        )
    with pytest.raises(hoshi.Error, match=r"train-00002\.npz"):
        list(hoshi.ShardReader(spoilt))
    check = hoshi.check_dataset(spoilt)
    assert not check
    assert [problem.file for problem in check.problems] == [path.name]


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda m: m.update(version=4), "version 4.*newer hoshi"),
        (lambda m: m.update(complete=False, shards=[], positions=0), "not complete"),
        (lambda m: m.update(format="other"), "not that of a hoshi data set"),
        (lambda m: m["shards"][0].update(file="../train-00000.npz"), "'file' does not agree"),
        (lambda m: m["settings"].update(layout="pgx", shape=[5, 5, 17]), "shape"),
    ],
)
def test_a_bad_manifest_is_refused(spoilt, change, words):
    manifest = json.loads((spoilt / "manifest.json").read_text())
    change(manifest)
    (spoilt / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(hoshi.Error, match=words):
        list(hoshi.ShardReader(spoilt))


def test_bad_arguments_are_refused(records, data, tmp_path):
    starved = {"batch_size": 1000, "world_size": 2}
    for keywords in [{"split": "test"}, {"batch_size": 0}, {"rank": 2, "world_size": 2}, starved]:
        with pytest.raises(hoshi.Error, match=list(keywords)[-1]):
            hoshi.ShardReader(data, **keywords)
    with pytest.raises(hoshi.Error, match="selfplay or export"):
        hoshi.ShardReader(records)
    hoshi.export(records, tmp_path)
    with pytest.raises(hoshi.Error, match="no validation games"):
        hoshi.ShardReader(tmp_path, "validation")


@pytest.mark.parametrize("policy", ["uniform", "tactical"])
def test_selfplay_folders_of_one_seed_are_refused(tmp_path, policy):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        hoshi.selfplay(tmp_path / name, size=5, games=2, policy=policy, seed=seed)
    assert hoshi.ShardReader([tmp_path / "a", tmp_path / "c"]).positions > 0
    with pytest.raises(hoshi.Error, match="share a seed"):
        hoshi.ShardReader([tmp_path / "a", tmp_path / "b"])


def test_the_stored_samples_open(root):
    rows = list(hoshi.ShardReader(root / "tests/samples/dataset-1", shuffle=False))
    assert (len(rows), rows[0]["planes"].shape) == (12, (2, 5, 17))
    with pytest.raises(hoshi.Error, match="Leela Zero chunks"):
        hoshi.ShardReader(root / "tests/samples/chunks-1")


def test_the_package_lists_its_public_names_alone():
    assert set(dir(hoshi)) == {*hoshi.__all__, "__version__"}


def test_the_package_imports_no_optional_library():
    script = "import hoshi, sys; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"torch", "distributed"} & set(modules)


@pytest.mark.filterwarnings("ignore:This DataLoader will create")
@pytest.mark.parametrize(
    ("own", "loaders", "clone"),
    [
        (16, None, lambda x: x),
        (None, 16, copy.deepcopy),
        (16, None, lambda x: pickle.loads(pickle.dumps(x))),
    ],
)
def test_a_loaders_workers_repeat_nothing_and_follow_the_epoch(data, own, loaders, clone):
    torch = pytest.importorskip("torch")
    from hoshi.torch import ShardDataset

    dataset = clone(ShardDataset(data, batch_size=own, symmetries=True))
    loader = torch.utils.data.DataLoader(dataset, loaders, num_workers=3, persistent_workers=True)
    first = list(loader)
    assert first[0]["planes"].shape == (16, *dataset.shape)
    assert isinstance(first[0]["policy"], torch.Tensor)
    dataset.set_epoch(1)
    second = keys(loader)
    assert keys(first) != second
    assert sorted(keys(first)) == sorted(second) == sorted(stored_keys(data))
