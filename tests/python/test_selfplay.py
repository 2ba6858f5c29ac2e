"""hoshi.gumbel_search and hoshi.selfplay."""

import json
import signal
import threading

import hoshi
import numpy as np
import pytest

FINE = {"logits": np.zeros((2, 10)), "value": [0, 0]}


def network(seed=0):
    """A linear model in integers, whose answer for a row cannot depend on the batch."""

    def evaluate(batch):
        planes = batch["planes"].reshape(len(batch["planes"]), -1)
        shape = planes.shape[1], batch["legal"].shape[1] + 1
        sums = planes @ np.random.default_rng(seed).integers(-9, 10, shape)
        return sums[:, 1:] / 32, np.clip((sums[:, 0] + batch["komi"]) / 128, -1, 1)

    return evaluate


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def arrays(folder):
    shards = [np.load(path) for path in sorted(folder.glob("*.npz"))]
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


def test_the_shards_are_those_of_the_command(command, tmp_path):
    settings = {
        "games": 6,
        "size": 7,
        "rules": "aga",
        "handicap": "0-2",
        "komi_spread": 2,
        "playouts": 4,
        "label_playouts": 3,
        "positions_per_game": 5,
        "layout": "pgx",
        "validation": 0.3,
        "seed": 9,
    }
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in settings.items()]
    printed = command("selfplay", "--out", tmp_path / "command", *flags)
    assert vars(hoshi.selfplay(out=tmp_path / "python", **settings)) == printed
    assert files(tmp_path / "python") == files(tmp_path / "command")


def test_the_evaluator_sees_the_games_and_may_keep_its_arrays():
    games = [hoshi.Game(7, komi=5.5), hoshi.Game(7, handicap=2, komi=-3)]
    games[0].play("C3")
    games[0].play("pass")
    batches = []

    def keeper(batch):
        assert threading.current_thread() is threading.main_thread()
        batches.append(batch)
        return network()(batch)

    hoshi.gumbel_search(games, keeper, simulations=5, layout="pgx")
    roots = batches[0]
    assert len(batches) == 6
    np.testing.assert_array_equal(roots["planes"], [game.planes("pgx") for game in games])
    np.testing.assert_array_equal(roots["legal"], [game.legal_mask() for game in games])
    assert roots["legal"].dtype == bool
    assert (list(roots["komi"]), list(roots["handicap"])) == ([-5.5, -3], [0, 2])
    assert not any(array.flags.owndata for array in roots.values())


def test_an_evaluator_that_changes_its_mask_gets_no_illegal_move():
    game = hoshi.Game(3)
    game.play("B2")

    def scribbler(batch):
        batch["legal"][:] = True
        return network()(batch)

    result = hoshi.gumbel_search([game], scribbler)
    assert (result.policy[0, 4], result.visits[0, 4], result.visits.sum()) == (0, 0, 32)


@pytest.mark.parametrize("layout", ["hoshi", "leela-zero"])
def test_self_play_is_the_search_at_every_move(tmp_path, layout):
    options = {"evaluator": network(), "simulations": 6, "considered": 3, "layout": layout}
    hoshi.selfplay(tmp_path / "a", games=5, size="4x3", seed=3, **options)
    hoshi.selfplay(tmp_path / "b", games=5, size="4x3", seed=3, games_per_shard=2, **options)
    data, rebatched = arrays(tmp_path / "a"), arrays(tmp_path / "b")
    for name in data:
        np.testing.assert_array_equal(data[name], rebatched[name])

    game = hoshi.Game("4x3")
    for policy in data["policy"][data["game"] == 3]:
        result = hoshi.gumbel_search(
            [game], seed=3, numbers=[3], random_orientation=True, **options
        )
        np.testing.assert_array_equal(result.policy[0], policy)
        game.play(result.moves[0])
    assert game.is_over or len(game.record().moves) == 36


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        (None, "gave a NoneType: return the pair"),
        ((1, 2, 3), "gave a tuple of 3"),
        ((np.zeros((2, 9)), np.zeros(2)), r"logits of shape \(2, 9\): use \(2, 10\)"),
        ((np.zeros((10, 2)), np.zeros(2)), r"logits of shape \(10, 2\)"),
        ((np.zeros((2, 10)), 0), r"values of shape \(\): use \(2,\)"),
        ((np.zeros((2, 10)), [0, np.nan]), "row 1 .* the value nan"),
        ((np.full((2, 10), np.nan), [0, 0]), "action 0 the logit nan"),
        ({"logits": np.zeros((2, 10))}, "without 'logits' or 'value'"),
        (FINE | {"value": [[0, 0]]}, r"a value of shape \(1, 2\)"),
        (FINE | {"score": [0]}, r"a score of shape \(1,\): use \(2,\)"),
        (FINE | {"score": [0, np.inf]}, "row 1 .* the score inf"),
        (FINE | {"ownership": np.zeros((2, 10))}, r"an ownership of shape \(2, 10\): use \(2, 9\)"),
        (FINE | {"ownership": np.full((2, 3, 3), np.nan)}, "point 0 the ownership nan"),
    ],
)
def test_bad_answers_are_named(answer, message):
    with pytest.raises(hoshi.Error, match=message):
        hoshi.gumbel_search([hoshi.Game(3)] * 2, lambda batch: answer)


def test_answers_may_have_any_type_and_order():
    def odd(batch):
        logits, values = network()(batch)
        return [np.asfortranarray(logits.astype(np.float16)), values[:, None].tolist()]

    games = [hoshi.Game(3)] * 3
    expected = hoshi.gumbel_search(games, network())
    np.testing.assert_array_equal(hoshi.gumbel_search(games, odd).policy, expected.policy)


@pytest.mark.parametrize(
    "options",
    [{"numbers": []}, {"numbers": [-1]}, {"simulations": 0}, {"considered": 0}, {"noise": np.nan}],
)
def test_bad_options_are_named(options):
    with pytest.raises(hoshi.Error, match=next(iter(options))):
        hoshi.gumbel_search([hoshi.Game(3)], network(), **options)


@pytest.mark.parametrize("fault", [ZeroDivisionError, KeyboardInterrupt, hoshi.Error])
def test_a_run_that_its_evaluator_broke_resumes(tmp_path, fault):
    def fragile(batch):
        logits, values = network()(batch)
        if (tmp_path / "data/train-00000.npz").exists():
            if fault is KeyboardInterrupt:
                signal.raise_signal(signal.SIGINT)
            values = values * np.nan if fault is hoshi.Error else 1 / 0
        return logits, values

    options = {"games": 20, "size": 3, "simulations": 2, "games_per_shard": 2, "batch_size": 1}
    with pytest.raises(fault):
        hoshi.selfplay(tmp_path / "data", evaluator=fragile, threads=1, **options)
    assert hoshi.selfplay(tmp_path / "data", evaluator=network(), **options).complete
    hoshi.selfplay(tmp_path / "whole", evaluator=network(), **options)
    assert files(tmp_path / "data") == files(tmp_path / "whole")


def test_another_network_is_refused_unless_it_has_the_same_name(tmp_path):
    def run(folder, weights, **options):
        return hoshi.selfplay(tmp_path / folder, games=2, size=3, evaluator=weights, **options)

    run("hashed", network(1))
    with pytest.raises(hoshi.Error, match="evaluator_name"):
        run("hashed", network(2))
    run("named", network(1), evaluator_name='net "7"')
    with pytest.raises(hoshi.Error, match="evaluator_name"):
        run("named", network(1), evaluator_name="net 8")
    assert run("named", network(2), evaluator_name='net "7"').complete
    manifest = json.loads((tmp_path / "named/manifest.json").read_text())
    assert manifest["settings"]["source"]["evaluator_name"] == 'net "7"'


@pytest.mark.parametrize(
    "options", [{"playouts": 10**6}, {"evaluator": network(), "label_playouts": 10**7}]
)
def test_other_threads_run_and_ctrl_c_stops_a_long_run(tmp_path, options):
    timer = threading.Timer(0.5, signal.raise_signal, [signal.SIGINT])
    timer.start()
    with pytest.raises(KeyboardInterrupt):
        hoshi.selfplay(tmp_path / "data", games=2, size=4, **options)


@pytest.mark.parametrize(
    "options", [{"evaluator": network(), "policy": "random"}, {"simulations": 8}]
)
def test_a_setting_of_another_policy_is_refused(tmp_path, options):
    with pytest.raises(hoshi.Error, match="a setting of the gumbel policy"):
        hoshi.selfplay(tmp_path / "data", **options)


def test_the_arrays_and_the_sgf_hold_what_was_played(tmp_path):
    options = {"evaluator": network(), "simulations": 4, "layout": "leela-zero"}
    run = {"games": 3, "size": "4x3", "games_per_shard": 2, "komi_spread": 2}
    hoshi.selfplay(tmp_path, **run, **options)
    hoshi.selfplay(tmp_path, sgf=True, **run, **options)
    assert hoshi.check_dataset(tmp_path)
    data = arrays(tmp_path)
    records = hoshi.parse_sgf(b"".join(sorted_files(tmp_path / "games")))
    assert len(records) == 3
    for number, record in enumerate(records):
        rows = np.flatnonzero(data["game"] == number)
        assert len(rows) == len(record.moves)
        assert hoshi.score(record).score == data["score"][rows[0]]
        for move in range(min(3, len(rows))):
            game = hoshi.Game.from_record(record, move)
            result = hoshi.gumbel_search(
                [game], numbers=[number], random_orientation=True, **options
            )
            assert result.moves[0] == record.moves[move][1]
            assert (result.actions[0], result.value[0]) == (
                data["played"][rows[move]],
                data["value"][rows[move]],
            )


def sorted_files(folder):
    return [content for _, content in sorted(files(folder).items())]


def test_one_batch_shape_changes_no_byte(tmp_path):
    shapes = set()

    def compiled(batch):
        shapes.add(tuple(len(array) for array in batch.values()))
        return network()(batch)

    options = {"games": 7, "size": 3, "simulations": 3}
    hoshi.selfplay(tmp_path / "fixed", evaluator=compiled, batch_size=4, **options)
    hoshi.selfplay(tmp_path / "free", evaluator=network(), **options)
    assert shapes == {(4, 4, 4, 4)}
    assert files(tmp_path / "fixed") == files(tmp_path / "free")


def test_batches_are_full_whatever_the_shards_and_repeat_no_position(tmp_path):
    def calls_of(name, **options):
        calls = []

        def watched(batch):
            assert threading.current_thread() is threading.main_thread()
            calls.append(list(dict.fromkeys(map(bytes, batch["planes"]))))
            return network()(batch)

        run = {"games": 60, "size": [4, 5], "simulations": 4, "batch_size": 8}
        hoshi.selfplay(tmp_path / name, evaluator=watched, evaluator_name="a", **run, **options)
        return calls

    calls = calls_of("one", games_per_shard=1, threads=1)
    rows = [row for call in calls for row in call]
    assert {len(call) for call in calls[len(calls) // 10 : len(calls) * 3 // 4]} == {8}
    assert len(set(rows)) > 0.99 * len(rows)  # Two positions can be turned into one.
    assert calls_of("two", games_per_shard=60, threads=2) == calls


@pytest.mark.parametrize("layout", ["hoshi", "pgx", "openspiel"])
@pytest.mark.parametrize(("size", "orientations"), [("5x5", 8), ("5x4", 4)])
def test_a_turned_answer_is_turned_back(layout, size, orientations):
    seen = set()

    def symmetric(batch):
        """It reads only each point's distances from the stones."""
        planes = batch["planes"] if layout != "pgx" else batch["planes"].transpose(0, 3, 1, 2)
        seen.update(row.tobytes() for row in planes if row[:2].sum() == 3)
        stones = planes[:, 0].astype(int) - planes[:, 1]
        y, x = np.indices(stones.shape[1:]).reshape(2, -1)
        near = stones.reshape(len(stones), -1) @ (9 - abs(y - y[:, None]) - abs(x - x[:, None]))
        logits = np.pad(near / 8, ((0, 0), (0, 1)), constant_values=-np.inf)
        assert not (batch["legal"][:, :-1] & (stones.reshape(near.shape) != 0)).any()
        return {"logits": logits, "value": near.sum(1) / 2048, "ownership": np.sign(near)}

    game = hoshi.Game(size, rules="tromp-taylor")
    for move in ("B1", "C3", "D4"):
        game.play(move)
    options = {"layout": layout, "simulations": 8}
    for seed in range(40):
        turned = hoshi.gumbel_search(
            [game], symmetric, seed=seed, random_orientation=True, **options
        )
        plain = hoshi.gumbel_search([game], symmetric, seed=seed, **options)
        np.testing.assert_array_equal(turned.policy, plain.policy)
    assert len(seen) == orientations


@pytest.mark.parametrize("format", ["npz", "katago"])
def test_a_function_with_score_and_ownership_plays_as_its_network(tmp_path, format):
    def function(batch):
        return vars(hoshi.Network().run(batch["planes"], batch["global_features"]))

    options = {"games": 4, "size": [6, "7x5"], "rules": ["japanese", "tromp-taylor"]}
    options |= {"simulations": 3, "layout": "katago", "format": format, "evaluator_name": "a"}
    hoshi.selfplay(tmp_path / "function", evaluator=function, **options)
    hoshi.selfplay(tmp_path / "network", evaluator=hoshi.Network(), **options)
    assert files(tmp_path / "function") == files(tmp_path / "network")


@pytest.mark.parametrize("layout", ["hoshi", "leela-zero"])
@pytest.mark.parametrize(("rules", "move"), [("chinese", "pass"), ("tromp-taylor", "A1")])
def test_the_ownership_of_a_function_names_the_dead_stones(layout, rules, move):
    (record,) = hoshi.parse_sgf(b"(;SZ[4]AB[ba][ab][bb][cb][db][ac][bc][cc][dc][cd]AW[bd])")
    game = hoshi.Game.from_record(record, rules=rules)

    def all_black(batch):
        sign = np.where(batch["komi"] < 0, 1, -1)
        logits = np.zeros(batch["legal"].shape)
        return {"logits": logits, "value": sign, "ownership": np.outer(sign, np.ones(16))}

    assert hoshi.gumbel_search([game], all_black, layout=layout).moves == (move,)


@pytest.mark.parametrize(("rules", "score"), [("chinese", 25), ("tromp-taylor", 14)])
def test_dead_stones_are_removed_unless_the_rules_count_them(tmp_path, rules, score):
    def passer(batch):
        logits = np.full(batch["legal"].shape, -np.inf)
        logits[:, -1] = 0
        return logits, np.zeros(len(logits))

    start = hoshi.parse_sgf(b"(;SZ[5]KM[0]AB[ca:ce][da][dc][de]AW[aa])")
    hoshi.selfplay(tmp_path, games=1, start=start, rules=rules, evaluator=passer)
    assert arrays(tmp_path)["score"].tolist() == [score, -score]


@pytest.mark.parametrize(
    "options",
    [{"policy": "random", "label_playouts": 2}, {"playouts": 4}, {"evaluator": network()}],
)
def test_games_go_on_from_given_positions(tmp_path, options):
    start = hoshi.GameBatch(2, size=3, rules="aga", komi=[1, -2]).play([4, 0]).play([1, 9])
    hoshi.selfplay(tmp_path, games=4, start=start, layout="pgx", sgf=True, **options)
    data = arrays(tmp_path)
    first = np.unique(data["game"], return_index=True)[1]
    planes = np.unpackbits(data["planes"][first], axis=1, count=9 * 17)
    np.testing.assert_array_equal(planes, start[[0, 1, 0, 1]].planes("pgx").reshape(4, -1))
    assert (data["move"][first].tolist(), data["komi"][first].tolist()) == ([2] * 4, [-1, 2] * 2)
    record = hoshi.load_sgf(tmp_path / "games/train-00000.sgf", 2)
    assert (record.rules, record.moves[:2]) == ("aga", start.game(1).record().moves)
    with pytest.raises(hoshi.Error, match="start position 1: two passes"):
        hoshi.selfplay(tmp_path / "over", start=start.play([9, 9]), **options)


def test_generations_have_noise_of_their_own_and_are_read_as_one(tmp_path):
    options = {"games": 3, "size": 3, "simulations": 2, "evaluator": network()}
    made = [hoshi.selfplay(tmp_path, generation=number, **options) for number in (1, 2)]
    folders = [tmp_path / "generation-1", tmp_path / "generation-2"]
    played = [arrays(folder)["played"].tolist() for folder in folders]
    assert played[0] != played[1]
    (window,) = hoshi.ShardReader(folders, batch_size=10**4, shuffle=False)
    assert window["played"].tolist() == played[0] + played[1]
    assert len(window["played"]) == made[0].positions + made[1].positions

    for name in "ab":
        hoshi.selfplay(tmp_path / name, **options)
    with pytest.raises(hoshi.Error, match="share a seed"):
        hoshi.ShardReader([tmp_path / "a", tmp_path / "b"])
    hoshi.selfplay(tmp_path / "pgx", layout="pgx", **options)
    with pytest.raises(hoshi.Error, match="layout=pgx"):
        hoshi.ShardReader([folders[0], tmp_path / "pgx"])


def test_version_1_shares_a_window_with_new_data(root, tmp_path):
    old = root / "tests/samples/selfplay-1"
    made = hoshi.selfplay(tmp_path, games=2, size=5, policy="random", seed=2)
    (window,) = hoshi.ShardReader([old, tmp_path], batch_size=10**4, symmetries=True)
    known = window["played"] >= 0
    assert (known.sum(), (~known).sum()) == (made.positions, hoshi.ShardReader(old).positions)
    np.testing.assert_array_equal(window["played"][known], window["policy"][known].argmax(1))
    assert np.isnan(window["value"]).all()
