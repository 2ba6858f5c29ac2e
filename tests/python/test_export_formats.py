"""Exports of mixed sizes, in KataGo's files, and with an evaluator for a labeller."""

import threading

import hoshi
import numpy as np
import pytest

pytestmark = pytest.mark.filterwarnings("ignore:.*names no")

WALLS = "SZ[5:2]KM[0.5]AB[ca][cb]AW[da][db]"


def random_record(size, rules="chinese", moves=50):
    generator = np.random.default_rng(1)
    game = hoshi.Game(size, rules=rules)
    for _ in range(moves):
        stones = np.flatnonzero(game.legal_mask()[:-1])
        game.play(generator.choice(stones) if len(stones) else "pass")
    return game.record()


def katago_files(folder, records, **options):
    if isinstance(records, str):
        records = hoshi.parse_sgf(records)
    report = hoshi.export(records, folder, format="katago", **options)
    return report, dict(np.load(folder / "train-00000.npz"))


def whole(folders, **options):
    reader = hoshi.ShardReader(folders, batch_size=10**4, shuffle=False, **options)
    (batch,) = reader
    return reader, batch


def test_katago_inputs_are_those_of_a_batch_in_both_formats(tmp_path):
    records = [random_record(7), random_record("4x9", "japanese"), random_record(21, moves=2)]
    with pytest.warns(UserWarning, match="21x21, beyond 19x19"):
        report, files = katago_files(tmp_path / "katago", records)
    assert (report.positions, report.skipped) == (100, 1)
    assert {name: (array.dtype.name, *array.shape[1:]) for name, array in files.items()} == {
        "binaryInputNCHWPacked": ("uint8", 22, 11),
        "globalInputNC": ("float32", 19),
        "policyTargetsNCMove": ("int16", 2, 82),
        "globalTargetsNC": ("float32", 80),
        "scoreDistrN": ("int8", 282),
        "valueTargetsNCHW": ("int8", 5, 9, 9),
    }
    planes = np.unpackbits(files["binaryInputNCHWPacked"], axis=2, count=81).reshape(-1, 22, 9, 9)
    hoshi.export(records[:2], tmp_path / "own", layout="katago", size="all")
    _, own = whole(tmp_path / "own")
    np.testing.assert_array_equal(own["planes"], planes[..., :7])
    np.testing.assert_array_equal(own["global_features"], files["globalInputNC"])

    for row in range(100):
        record, move = records[row // 50], row % 50
        batch = hoshi.GameBatch.from_games([hoshi.Game.from_record(record, move)])
        (expected,) = batch.planes("katago")
        padding = [(0, 0), *((0, 9 - side) for side in expected.shape[1:])]
        np.testing.assert_array_equal(planes[row], np.pad(expected, padding))
        np.testing.assert_array_equal(files["globalInputNC"][row], batch.global_features()[0])
        played = planes[row + 1, 9].argmax() if move < 49 else None
        assert played in (None, 0, files["policyTargetsNCMove"][row, 0].argmax())
        if move < 50 - 32:
            for plane, later in ((2, row + 8), (3, row + 32)):
                stones = planes[later, 1].astype(np.int8) - planes[later, 2]
                np.testing.assert_array_equal(files["valueTargetsNCHW"][row, plane], stones)
        assert files["globalTargetsNC"][row, 33] == (move <= 50 - 32)


def test_katago_targets_are_from_the_movers_side(tmp_path):
    _, files = katago_files(tmp_path, f"(;{WALLS}RE[B+1.5];B[ab];W[];B[])")
    policies, targets = files["policyTargetsNCMove"], files["globalTargetsNC"]
    assert policies.argmax(2).tolist() == [[5, 25], [25, 25], [25, 25]]
    assert targets[:2, :4].tolist() == [[1, 0, 0, 1.5], [0, 1, 0, -1.5]]
    assert targets[:2, [20, 21, 47, 51, 63]].tolist() == [
        [1.5, 1.5, -0.5, 0, 3],
        [-1.5, -1.5, 0.5, 1, 3],
    ]
    assert targets[:, 28].tolist() == [1, 1, 0]
    assert (targets[:, [24, 25, 26, 27, 29, 33, 34]] == 1).all()
    leads = files["scoreDistrN"] @ (np.arange(170) - 84.5) / 100
    assert leads.tolist() == [1.5, -1.5, 1.5]
    owners = np.array([[1, 1, 1, -1, -1]] * 2 + [[0] * 5] * 3)
    np.testing.assert_array_equal(files["valueTargetsNCHW"][:2, 0], [owners, -owners])
    np.testing.assert_array_equal(files["valueTargetsNCHW"][0, 4], 120 * owners)


def test_what_katago_files_do_not_know_has_no_weight_also_when_resumed(tmp_path):
    endings = ["RE[B+1.5];B[aa]", "RE[B+9];B[aa]", "RE[B+R];B[aa]", ";B[aa]"]
    sgf = "".join(f"(;{WALLS}{ending})" for ending in endings)
    for _ in range(2):
        report, files = katago_files(tmp_path, sgf, label_policy="none")
        assert report.known == {"result": 0.75, "score": 0.5, "ownership": 0.25}
    targets = files["globalTargetsNC"]
    assert np.isfinite(targets).all()
    assert targets[:, [35, 29, 27, 34]].tolist() == [
        [0, 1, 1, 1],
        [0, 1, 0, 0],
        [0] * 4,
        [1, 0, 0, 0],
    ]
    assert (files["scoreDistrN"].sum(1) == 100).all()
    assert (files["policyTargetsNCMove"].sum(2) > 0).all()

    shard = tmp_path / "train-00000.npz"
    sound = shard.read_bytes()
    shard.write_bytes(sound[:99] + b"\xff" + sound[100:])
    assert [problem.kind for problem in hoshi.check_dataset(tmp_path).problems] == ["damaged"]
    katago_files(tmp_path, sgf, label_policy="none")
    assert shard.read_bytes() == sound
    with pytest.raises(hoshi.Error, match="KataGo's training files"):
        hoshi.ShardReader(tmp_path)


@pytest.mark.parametrize("option", [{"layout": "pgx"}, {"symmetries": True}, {"validation": 0.01}])
def test_katago_files_refuse_what_its_trainer_would_misread(tmp_path, option):
    with pytest.raises(hoshi.Error, match=f"leave out `{next(iter(option))}`"):
        katago_files(tmp_path / "data", "(;B[aa])", **option)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("layout", ["pgx", "openspiel", "katago"])
def test_mixed_sizes_are_padded_in_a_folder_as_in_a_window(tmp_path, layout):
    terms = {5: "japanese", "6x3": "tromp-taylor", "2x7": "aga"}
    records = [random_record(size, rules, 12) for size, rules in terms.items()]
    folders = [tmp_path / str(size) for size in terms]
    for record, folder in zip(records, folders, strict=True):
        hoshi.export(record, folder, layout=layout)
    hoshi.export(records, tmp_path / "mixed", layout=layout, size="all")
    reader, mixed = whole(tmp_path / "mixed")
    np.testing.assert_equal(mixed | {"game": 0}, whole(folders)[1] | {"game": 0})
    assert mixed["on_board"].shape == (36, 7, 6)
    assert mixed["on_board"][::12].sum((1, 2)).tolist() == [25, 18, 14]
    names = ("rules", "ko", "suicide", "counting", "tax")
    assert [mixed[name][::12].tolist() for name in names] == [
        [5, 1, 2],
        [0, 1, 2],
        [0, 2, 0],
        [1, 0, 0],
        [1, 0, 0],
    ]
    parts = {part["game"][0]: part for part in reader.by_size(mixed)}
    for game, folder in enumerate(folders):
        np.testing.assert_equal(parts[game] | {"game": 0}, whole(folder)[1] | {"game": 0})

    def rows(name):
        reader = hoshi.ShardReader(tmp_path / name, symmetries=True)
        return {(int(r["game"]), int(r["move"]), int(r["symmetry"])): r for r in reader}

    hoshi.export(records, tmp_path / "turned", layout=layout, size="all", symmetries=True)
    written, turned = rows("turned"), rows("mixed")
    assert len({key[2] for key in turned}) > 4
    for key, row in turned.items():
        np.testing.assert_equal(row, written[key])


def test_every_version_shares_a_window_with_other_sizes(root, tmp_path):
    hoshi.export(random_record(4, moves=3), tmp_path, layout="pgx", symmetries=True)
    samples = [root / f"tests/samples/dataset-{version}" for version in (1, 2, 3)]
    _, window = whole([*samples, tmp_path])
    assert window["planes"].shape == (60, 4, 5, 17)
    assert window["rows"].tolist() == [2] * 36 + [4] * 24
    assert window["rules"].tolist() == [-1] * 24 + [0] * 36
    assert window["played"].tolist() == [-1] * 12 + window["policy"][12:].argmax(1).tolist()


def echo(batch):
    """Labels that tell what it was shown, in the layout openspiel."""
    assert threading.current_thread() is threading.main_thread()
    black = batch["planes"][:, 0].reshape(len(batch["komi"]), -1)
    value = black.mean(1)
    return {
        "logits": batch["legal"] * 0,
        "value": value,
        "score": batch["komi"],
        "ownership": black,
    }


@pytest.mark.parametrize("batch_size", [None, 16])
def test_an_evaluator_labels_each_position_for_its_mover(tmp_path, batch_size):
    sizes = set()

    def evaluator(batch):
        sizes.add(len(batch["planes"]))
        return echo(batch)

    options = {"layout": "openspiel", "batch_size": batch_size, "evaluator_name": "echo"}
    hoshi.export([random_record(7)] * 9, tmp_path, evaluator=evaluator, threads=2, **options)
    assert sizes == {batch_size or 50}
    _, rows = whole(tmp_path)
    expected = echo(rows)
    np.testing.assert_allclose(rows["result"], expected["value"], rtol=1e-6)
    np.testing.assert_array_equal(rows["score"], rows["komi"])
    np.testing.assert_array_equal(rows["ownership"], expected["ownership"])
    assert (rows["estimated"] == 7).all()


def test_an_evaluator_leaves_the_labels_that_it_lacks_and_is_named_by_its_answers(tmp_path):
    def export(value):
        def evaluator(batch):
            return batch["legal"] * 0, np.full(len(batch["legal"]), value)

        hoshi.export(hoshi.parse_sgf(f"(;{WALLS}RE[B+1.5];B[aa])"), tmp_path, evaluator=evaluator)

    export(0.25)
    (row,) = hoshi.ShardReader(tmp_path)
    assert (row["result"], row["score"], row["ownership"][0], row["estimated"]) == (0.25, 1.5, 1, 1)
    export(0.25)
    with pytest.raises(hoshi.Error, match="other settings"):
        export(0.5)


@pytest.mark.parametrize("field", ["value", "score", "ownership"])
@pytest.mark.parametrize("spoil", [lambda array: array * np.nan, lambda array: array[1:]])
def test_a_bad_answer_is_named_and_keeps_the_finished_shards(tmp_path, field, spoil):
    def evaluator(batch):
        answer = echo(batch)
        return answer | {field: spoil(answer[field])} if len(batch["komi"]) == 7 else answer

    records = [random_record(5, moves=moves) for moves in (6, 7)]
    with pytest.raises(hoshi.Error, match=field):
        hoshi.export(records, tmp_path, layout="openspiel", evaluator=evaluator, games_per_shard=1)
    assert hoshi.check_dataset(tmp_path).shards == 1
