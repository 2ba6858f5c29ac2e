"""hoshi selfplay, with its shards read by plain NumPy."""

import json
import signal
import subprocess
import time

import numpy as np
import pytest

RANDOM = ["--policy", "random"]
RUNS = {
    "mcts": ["--size", 5, "--games", 10, "--playouts", 12, "--handicap", "0-1"],
    "mix": [
        *("--size", "4,5x3", "--rules", "aga,japanese", "--games", 10, "--playouts", 4),
        *("--full-share", "50%", "--resign", 0.2, "--play-out", 0.3, "--layout", "katago"),
    ],
    "labels": [
        *RANDOM,
        *("--size", "5x4", "--games", 10, "--label-playouts", 8, "--positions-per-game", 3),
        *("--rules", "japanese", "--handicap", "1-3", "--placement", "free"),
    ],
}
SMALL_SHARDS = ["--games-per-shard", 3, "--validation", 0.2, "--komi-spread", 2]


def files(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def arrays(folder, split=""):
    shards = [np.load(path) for path in sorted(folder.glob(f"{split}*.npz"))]
    return {name: np.concatenate([shard[name] for shard in shards]) for name in shards[0]}


def test_random_games_are_those_of_playout(hoshi, tmp_path):
    run = ["--size", 7, "--games", 60, "--handicap", "0-2", "--seed", 4]
    report = hoshi.json("selfplay", "--out", "data", *RANDOM, *run, "--komi-per-stone", 0)
    played = hoshi.json("playout", *run)
    assert (report["games"], report["shards"]) == (60, 1)
    assert report["positions"] == round(60 * played["mean_moves"])

    data = arrays(tmp_path / "data")
    first = data["move"] == 0
    for_black = 1 - 2 * data["to_move"].astype(float)
    assert (data["handicap"] == data["game"] % 3).all()
    assert (data["score"] * for_black)[first].mean() == pytest.approx(played["mean_score"])
    assert (data["result"] * for_black)[first].mean() == pytest.approx(
        2 * played["black_win_rate"] - 1
    )


@pytest.mark.parametrize(
    "policy",
    [RANDOM, [*RANDOM, "--label-playouts", 16], ["--playouts", 8, "--layout", "openspiel"]],
)
def test_the_arrays_agree_with_each_other(hoshi, tmp_path, policy):
    run = ["--size", "5x4", "--games", 20, "--komi", 0.5, "--komi-spread", 1]
    hoshi.json("selfplay", "--out", "data", *run, *policy)
    data = arrays(tmp_path / "data")
    np.testing.assert_allclose(data["policy"].sum(axis=1), 1, atol=1e-5)
    assert not data["policy"][~data["legal"]].any()
    np.testing.assert_allclose(
        data["ownership"].sum(axis=1) + data["komi"], data["score"], atol=1e-4
    )
    assert set(data["komi"][data["to_move"] == 1]) == {-0.5, 0.5, 1.5}
    is_mean = (np.abs(data["result"]) < 1).any()
    assert is_mean == ("--label-playouts" in policy)


def test_kept_positions_are_rows_of_the_whole(hoshi, tmp_path):
    run = ["selfplay", "--size", 5, "--games", 8, *RANDOM, "--label-playouts", 5]
    hoshi.json(*run, "--out", "whole")
    assert hoshi.json(*run, "--out", "some", "--positions-per-game", 4)["positions"] == 32
    whole, some = arrays(tmp_path / "whole"), arrays(tmp_path / "some")
    rows = np.searchsorted(whole["game"], some["game"]) + some["move"]
    for name in whole:
        np.testing.assert_array_equal(whole[name][rows], some[name])


@pytest.mark.parametrize("kind", RUNS)
def test_threads_back_ends_and_jobs_give_the_same_bytes(hoshi, tmp_path, kind):
    run = ["selfplay", *RUNS[kind], *SMALL_SHARDS]
    assert hoshi.json(*run, "--out", "one", "--threads", 1)["shards"] == 4
    expected = files(tmp_path / "one")
    assert set(arrays(tmp_path / "one", "validation")["game"]) == {8, 9}

    for name in (each["name"] for each in hoshi.json("backends")["backends"] if each["available"]):
        hoshi.json(*run, "--out", name, "--backend", name, "--threads", 3)
        assert files(tmp_path / name) == expected
    jobs = [hoshi.json(*run, "--out", "jobs", "--shard", f"{job}/3") for job in (2, 0, 1)]
    assert [report["complete"] for report in jobs] == [False, False, True]
    assert files(tmp_path / "jobs") == expected


@pytest.mark.parametrize(("stop", "code"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_run_resumes_to_the_same_bytes(hoshi, tmp_path, stop, code):
    run = ["selfplay", "--size", 5, "--games", 200, *RANDOM, "--games-per-shard", 5]
    run += ["--label-playouts", 100]
    with subprocess.Popen([hoshi.path, *map(str, run), "--out", "data"], cwd=tmp_path) as process:
        while process.poll() is None and not (tmp_path / "data/train-00000.npz").exists():
            time.sleep(0.001)
        process.send_signal(stop)
    assert process.returncode == code
    assert not json.loads((tmp_path / "data/manifest.json").read_text())["complete"]
    kept = (tmp_path / "data/train-00000.npz").stat().st_mtime_ns

    hoshi.json(*run, "--out", "data")
    hoshi.json(*run, "--out", "whole")
    assert files(tmp_path / "data") == files(tmp_path / "whole")
    assert (tmp_path / "data/train-00000.npz").stat().st_mtime_ns == kept


@pytest.mark.parametrize("long", [["--playouts", "1M"], [*RANDOM, "--label-playouts", "10M"]])
def test_ctrl_c_does_not_wait_for_the_end_of_a_game(hoshi, tmp_path, long):
    with subprocess.Popen(
        [hoshi.path, "selfplay", "--out", "data", *long], cwd=tmp_path
    ) as process:
        while process.poll() is None and not (tmp_path / "data/manifest.json").exists():
            time.sleep(0.01)
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        try:
            assert process.wait(timeout=60) == 130
        finally:
            process.kill()


@pytest.mark.parametrize(
    ("flag", "value"),
    [
        ("--seed", 2),
        ("--games", 3),
        ("--rules", "aga"),
        ("--ko", "simple"),
        ("--suicide", "any"),
        ("--komi", 3),
        ("--komi-spread", 1),
        ("--handicap", 1),
        ("--placement", "free"),
        ("--stones", "A1,B2"),
        ("--policy", "random"),
        ("--playouts", 5),
        ("--label-playouts", 2),
        ("--positions-per-game", 2),
        ("--layout", "pgx"),
        ("--size", "2,1"),
        ("--rules", "chinese,aga"),
        ("--full-share", 0.5),
        ("--resign", 0.1),
        ("--format", "katago"),
    ],
)
def test_a_folder_of_other_settings_is_left_alone(hoshi, tmp_path, flag, value):
    def run(**changes):
        settings = {"--out": "data", "--size": 2, "--games": 1, "--games-per-shard": 4} | changes
        return ["selfplay", *(word for setting in settings.items() for word in setting)]

    hoshi.json(*run())
    before = files(tmp_path / "data")
    assert "data" in hoshi.error(*run(**{flag: value}))
    assert files(tmp_path / "data") == before


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ([*RANDOM, "--playouts", 5], "a setting of the mcts policy"),
        (["--policy", "gumbel"], "needs an evaluator"),
        (["--playouts", 0], "number of playouts 0"),
        (["--label-playouts", "11M"], "label playouts"),
        (["--positions-per-game", 0], "positions per game 0"),
        (["--games-per-shard", 0], "games per shard 0"),
        (["--komi", 999, "--komi-spread", 2], "komi spread"),
        (["--size", 5, "--handicap", 9], "handicap"),
        (["--size", "9,,13"], "size"),
        (["--size", "5,9", "--handicap", 9], "handicap"),
        (["--komi", "6,5"], "a decimal point"),
        (["--full-share", 0], "--full-share 0"),
        (["--fast-simulations", 2], "needs --full-share"),
        (["--play-out", 0.5], "needs --resign"),
        ([*RANDOM, "--resign", 0.1], "--resign needs a search"),
        (["--format", "katago", "--layout", "pgx"], "layout"),
        (["--format", "leela-zero"], "use npz or katago"),
        (["--games", "1T"], "number of games"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(hoshi, tmp_path, flags, message):
    assert message in hoshi.error("selfplay", "--out", "data", *flags)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("policy", [RANDOM, [*RANDOM, "--label-playouts", 2], ["--playouts", 1]])
@pytest.mark.parametrize("size", [1, "25x1"])
def test_the_thinnest_boards(hoshi, size, policy):
    assert hoshi.json("selfplay", "--out", "data", "--games", 2, "--size", size, *policy)[
        "complete"
    ]
    assert hoshi.json("dataset", "check", "data")["ok"]


def test_a_run_of_the_first_release_resumes_to_its_bytes(hoshi, root, tmp_path):
    stored = files(root / "tests/samples/selfplay-1")
    (tmp_path / "data").mkdir()
    for name in ("manifest.json", "train-00000.npz"):
        (tmp_path / "data" / name).write_bytes(stored[name])
    flags = "--size 5 --games 4 --games-per-shard 2 --label-playouts 7 --positions-per-game 6"
    flags += " --label-policy uniform"
    assert hoshi.json("selfplay", "--out", "data", *RANDOM, *flags.split())["complete"]
    assert files(tmp_path / "data") == stored


def test_a_run_of_an_older_release_resumes_from_the_same_records(hoshi, tmp_path):
    (tmp_path / "start.sgf").write_text("(;SZ[5]KM[0.5];B[cc])")
    (tmp_path / "other.sgf").write_text("(;SZ[5]KM[0.5];B[bb])")
    run = ["selfplay", *RANDOM, "--games", 2, "--from"]
    hoshi.json(*run, "start.sgf", "--out", "new")
    manifest = json.loads((tmp_path / "new/manifest.json").read_text())
    manifest |= {"version": 2, "complete": False, "positions": 0, "shards": []}
    manifest["settings"]["source"] |= {"hoshi": "0.2.0", "from": "1 records, abf70db9561c9e2b"}
    (tmp_path / "old").mkdir()
    (tmp_path / "old/manifest.json").write_text(json.dumps(manifest))
    assert "source.from" in hoshi.error(*run, "other.sgf", "--out", "old")
    assert hoshi.json(*run, "start.sgf", "--out", "old")["complete"]


def test_a_folder_keeps_its_size_of_a_shard(hoshi, tmp_path):
    run = ["selfplay", "--out", "data", *RANDOM, "--size", 3, "--games", 6]
    assert hoshi.json(*run, "--games-per-shard", 2, "--shard", "0/2")["shards"] == 2
    assert hoshi.json(*run)["shards"] == 3


def test_a_mix_takes_every_combination(hoshi, tmp_path):
    mix = ["--size", "3,4x2", "--rules", "aga,japanese", "--komi", "0.5,2", "--sgf"]
    hoshi.json("selfplay", "--out", "data", *RANDOM, "--games", 8, *mix)
    games = hoshi.run("score", "data/games", "--json").stdout.splitlines()
    kinds = [
        (len(game["ownership"]), game["rules"], game["komi"]) for game in map(json.loads, games)
    ]
    assert kinds == [
        (rows, rules, komi) for komi in (0.5, 2) for rules in ("aga", "japanese") for rows in (3, 2)
    ]


def test_only_full_searches_give_a_policy_target(hoshi, tmp_path):
    run = ["--size", 6, "--games", 10, "--playouts", 4, "--full-share", 0.25]
    hoshi.json("selfplay", "--out", "data", *run)
    data = arrays(tmp_path / "data")
    sums = data["policy"].sum(axis=1).round(4)
    assert set(sums) == {0, 1}
    assert sums.mean() == pytest.approx(0.25, abs=0.06)
    assert not np.isnan(data["value"]).any()


def test_katagos_files_weigh_only_the_full_searches(hoshi, tmp_path):
    run = ["selfplay", "--size", "5,6", "--games", 4, "--playouts", 4, "--full-share", 0.5]
    hoshi.json(*run, "--out", "katago", "--format", "katago")
    hoshi.json(*run, "--out", "npz")
    targets, ours = arrays(tmp_path / "katago")["globalTargetsNC"], arrays(tmp_path / "npz")
    np.testing.assert_array_equal(targets[:, 26], ours["policy"].any(axis=1))
    np.testing.assert_array_equal(targets[:, 20], ours["score"])


def test_mistaken_resignations_are_counted(hoshi, tmp_path):
    run = ["selfplay", "--size", 5, "--games", 12, "--playouts", 2, "--resign", 1, "--komi", 24]
    resigned = hoshi.json(*run, "--out", "resigned", "--play-out", 0)
    whole = hoshi.json(*run, "--out", "whole", "--play-out", 1)
    assert (resigned["played_out"], whole["resigned"]) == (0, 0)
    assert whole["played_out"] == resigned["resigned"] > 0

    def results(folder):
        data = arrays(tmp_path / folder)
        return data["result"][data["move"] == 0]

    assert whole["resign_mistakes"] == (results("resigned") != results("whole")).sum() > 0


def test_komi_rises_with_the_stones(hoshi, tmp_path):
    flags = "--size 7 --games 4 --handicap 0-3 --komi-per-stone 9.5"
    hoshi.json("selfplay", "--out", "data", *RANDOM, *flags.split())
    data = arrays(tmp_path / "data")
    white = data["to_move"] == 1
    pairs = set(zip(data["handicap"][white], data["komi"][white], strict=True))
    assert pairs == {(0, 7.5), (1, 0), (2, 19), (3, 28.5)}


def test_the_label_policy_changes_only_the_labels(hoshi, tmp_path):
    run = ["selfplay", "--size", 5, "--games", 2, *RANDOM, "--label-playouts", 8]
    for policy in ("uniform", "tactical"):
        hoshi.json(*run, "--out", policy, "--label-policy", policy)
    uniform, tactical = arrays(tmp_path / "uniform"), arrays(tmp_path / "tactical")
    changed = {name for name in uniform if uniform[name].tobytes() != tactical[name].tobytes()}
    assert changed == {"result", "score", "ownership"}


def test_games_start_from_files_in_turn(hoshi, tmp_path):
    (tmp_path / "a.sgf").write_text("(;SZ[5]KM[2];B[cc];W[];B[])(;SZ[5]KM[3];B[bb])")
    (tmp_path / "b.sgf").write_text("(;SZ[5]HA[2]AB[aa][ee];W[dd])")
    (tmp_path / "c.sgf").write_text("(;SZ[7];B[cc])")
    run = ["selfplay", "--out", "data", *RANDOM, "--games", 4, "--sgf", "--from", "a.sgf", "b.sgf"]
    assert "a.sgf, game 1: two passes" in hoshi.error(*run)
    assert "earlier --move" in hoshi.error(*run)
    assert "c.sgf: it is on a 7x7 board" in hoshi.error(*run, "c.sgf", "--move", 1)
    assert not (tmp_path / "data").exists()
    hoshi.json(*run, "--move", 1)
    data = arrays(tmp_path / "data")
    assert data["komi"][data["move"] == 1].tolist() == [2, 3, 0, 2]
    assert hoshi.run("check", "data/games").stdout.count(": legal") == 4


def test_a_shard_that_cannot_be_stored_is_refused_before_it_is_played(hoshi, tmp_path):
    run = ["selfplay", "--out", "data", *RANDOM, "--games", 7000, "--games-per-shard", 7000]
    assert "keep --games-per-shard under" in hoshi.error(*run)
    assert not (tmp_path / "data").exists()
