"""hoshi.VectorEnv as Gymnasium's users meet it. tests/differential checks its rules."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import hoshi
import numpy as np
import pytest

gymnasium = pytest.importorskip("gymnasium")
wrappers = gymnasium.wrappers.vector
AutoresetMode = gymnasium.vector.AutoresetMode

PASS = 9  # On 3x3.


def begun(num_envs=2, seed=1, **keywords):
    env = hoshi.VectorEnv(num_envs, **{"size": 3, "layout": "pgx", **keywords})
    env.reset(seed=seed)
    return env


def play(env, *rounds):
    return [env.step(actions) for actions in rounds][-1]


def test_importing_hoshi_does_not_import_gymnasium():
    code = "import sys, hoshi; assert 'gymnasium' not in sys.modules; hoshi.VectorEnv"
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("layout", "shape", "dtype"),
    [
        ("alphago-zero", (4, 7, 17), np.uint8),
        ("pgx", (4, 7, 17), np.bool_),
        ("openspiel", (4, 4, 7), np.float32),
        ("leela-zero", (18, 4, 7), np.uint8),
        ("hoshi", (16, 4, 7), np.uint8),
    ],
)
def test_arrays_fit_the_spaces(layout, shape, dtype):
    env = begun(3, size="7x4", layout=layout)
    actions = env.random_actions()
    observations, *flags, info = env.step(actions)
    assert (observations.shape, observations.dtype) == ((3, *shape), dtype)
    assert observations in env.observation_space
    assert observations[0] in env.single_observation_space
    assert actions in env.action_space
    assert env.single_action_space.n == 29
    assert [(one.shape, one.dtype) for one in flags] == [((3,), t) for t in ("f", bool, bool)]
    assert set(info) == {"action_mask", "_action_mask", "to_move", "_to_move"}
    assert info["action_mask"].shape == (3, 29)
    assert info["to_move"].tolist() == [1, 1, 1]


def test_rewards_and_scores_are_the_movers():
    env = begun(komi=0.5)
    _, rewards, terminated, truncated, info = play(env, [4, 4], [PASS, 0], [PASS, PASS])
    assert (rewards.tolist(), terminated.tolist()) == ([1, 0], [True, False])
    assert (info["score"][0], info["_score"].tolist()) == (8.5, [True, False])
    assert not truncated.any()
    _, rewards, _, _, info = env.step([0, PASS])
    assert (rewards.tolist(), info["score"][1]) == ([0, 1], 0.5)


@pytest.mark.parametrize(("rules", "reward"), [("chinese", 1), ("japanese", 0)])
def test_the_move_cap_truncates_and_counts_unless_the_game_is_void(rules, reward):
    _, rewards, terminated, truncated, _ = begun(1, max_moves=1, rules=rules).step([4])
    assert (rewards[0], terminated[0], truncated[0]) == (reward, False, True)


def test_next_step_ignores_the_action_after_the_end():
    env = begun()
    last = play(env, [4, 4], [PASS, 0], [PASS, 1])[0]
    observations, rewards, terminated, _, info = env.step([-77, 8])
    assert last[0].any()
    assert not observations[0].any()
    assert (rewards[0], terminated[0], info["action_mask"][0].all()) == (0, False, True)


def test_same_step_keeps_the_last_position_in_the_info():
    rounds = [4, 4], [PASS, 0], [PASS, 1]
    expected, _, _, _, expected_info = play(begun(), *rounds)
    observations, rewards, terminated, _, info = play(begun(autoreset_mode="SameStep"), *rounds)
    assert (rewards[0], terminated[0], observations[0].any()) == (1, True, False)
    assert np.array_equal(observations[1], expected[1])
    assert np.array_equal(info["final_obs"][0], expected[0])
    assert info["final_obs"][1] is None
    assert info["_final_obs"].tolist() == info["_final_info"].tolist() == [True, False]
    for key in ("action_mask", "to_move", "score"):
        assert np.array_equal(info["final_info"][key][0], expected_info[key][0])
        assert info["final_info"][f"_{key}"].tolist() == [True, False]


def test_without_autoreset_the_caller_resets_the_games_that_end():
    env = begun(autoreset_mode=AutoresetMode.DISABLED)
    before, _, terminated, _, _ = play(env, [4, 4], [PASS, 0], [PASS, 1])
    with pytest.raises(hoshi.IllegalMoveError, match="environment 0 is over"):
        env.step([0, 8])
    after, _ = env.reset(options={"reset_mask": terminated})
    assert not after[0].any()
    assert np.array_equal(after[1], before[1])
    assert env.step([0, 8])[4]["to_move"].tolist() == [1, 0]


def test_environment_i_has_the_seed_plus_i():
    def draws(env, seed):
        return env.reset(seed=seed)[0], env.random_actions()

    four, one = (begun(count, size=9, handicap=5, placement="free") for count in (4, 1))
    boards, actions = draws(four, 10)
    assert len({board.tobytes() for board in boards}) == 4
    for seed in (10, np.int64(10), [10, 11, 12, 13]):
        assert all(map(np.array_equal, draws(four, seed), (boards, actions)))
    assert all(map(np.array_equal, draws(one, 12), (boards[2:3], actions[2:3])))
    assert not np.array_equal(draws(four, None)[0], boards)
    assert four.np_random_seed == 10


def test_handicaps_are_used_in_turn():
    env = hoshi.VectorEnv(4, size=9, layout="openspiel", handicap="1-3")
    stones = [env.reset(seed=seed)[0][:, 0].sum(axis=(1, 2)).tolist() for seed in (1, None)]
    assert stones == [[0, 2, 3, 0], [2, 3, 0, 2]]


def test_random_actions_are_uniform_over_the_mask():
    env = begun(4000, size=12)
    mask = play(env, np.full(4000, 63), np.full(4000, 64))[4]["action_mask"][0]
    counts = np.bincount(np.concatenate([env.random_actions() for _ in range(10)]))
    assert np.array_equal(counts > 0, mask)
    chi_squared = ((counts[mask] - counts[mask].mean()) ** 2 / counts[mask].mean()).sum()
    assert 90 < chi_squared < 210  # 142 degrees of freedom.


def test_kept_arrays_never_change_and_dropped_ones_are_used_again():
    env = begun(8, size=9)
    kept, addresses = [], set()
    for step in range(40):
        observations, _, _, _, info = env.step(env.random_actions())
        assert not observations.flags.owndata
        if step < 10:
            kept += [(view, view.copy()) for view in (observations[3, 2:], info["action_mask"])]
        else:
            addresses.add(observations.ctypes.data)
    env.close()
    assert all(np.array_equal(view, copy) for view, copy in kept)
    assert len(addresses) == 2


def test_threads_may_share_an_environment():
    env = begun(300, size=9, max_moves=1000, ko="simple", autoreset_mode="SameStep")
    passes = np.full(300, 81)
    with ThreadPoolExecutor(4) as pool:
        ends = list(pool.map(lambda _: env.step(passes)[2].sum(), range(200)))
    assert sorted(ends) == [0] * 100 + [300] * 100


@pytest.mark.parametrize(
    ("actions", "error", "message"),
    [
        ([8, 1], hoshi.IllegalMoveError, r"action 1 \(W B3\) in environment 1: .* occupied"),
        ([8, 0], hoshi.IllegalMoveError, "suicide"),
        ([8, 10], hoshi.IllegalMoveError, "action 10 in environment 1: .* 9 to pass"),
        ([8, -1], hoshi.IllegalMoveError, "invalid action -1"),
        ([8, 2**32 + 8], hoshi.IllegalMoveError, "invalid action 4294967304"),
        ([8], hoshi.Error, r"shape \(2,\), not \(1,\)"),
        ([[8], [8]], hoshi.Error, r"not \(2, 1\)"),
        (8, hoshi.Error, "shape"),
        ([8.0, 8.0], TypeError, "integers, not float64"),
        ([True, True], TypeError, "integers"),
    ],
)
def test_a_bad_step_changes_no_game(actions, error, message):
    env, twin = begun(), begun()
    for one in (env, twin):
        play(one, [1, 1], [PASS, PASS], [3, 3])
    with pytest.raises(error, match=message):
        env.step(actions)
    strided = np.array([8, 0, 7, 0], np.uint8)[::2]
    assert np.array_equal(env.step(strided)[0], twin.step([8, 7])[0])


def test_a_repetition_is_masked_and_refused():
    env = begun(1, size="2x1")
    assert not play(env, [0], [1])[4]["action_mask"][0, 0]
    with pytest.raises(hoshi.IllegalMoveError, match="repeats a position"):
        env.step([0])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"num_envs": 0}, "invalid num_envs 0"),
        ({"num_envs": -1}, "invalid num_envs"),
        ({"num_envs": 10**9}, "invalid num_envs"),
        ({"num_envs": 16 * 10**6, "max_moves": 10**6}, "no memory"),
        ({"size": 26}, "size"),
        ({"layout": "pgz"}, "unknown layout"),
        ({"handicap": 10}, "invalid handicap"),
        ({"max_moves": 0}, "invalid max_moves"),
        ({"autoreset_mode": "sometimes"}, "unknown autoreset_mode"),
        ({"render_mode": "human"}, "unknown render_mode"),
        ({"backend": "reference"}, "back end 'reference'"),
    ],
)
def test_bad_settings_are_refused(keywords, message):
    with pytest.raises(hoshi.Error, match=message):
        hoshi.VectorEnv(**keywords)


def test_calls_out_of_order_and_bad_resets_are_refused():
    env = hoshi.VectorEnv(2, size=3)
    with pytest.raises(hoshi.Error, match=r"reset\(\) first"):
        env.step([0, 0])
    env.reset()
    for bad in ({"seed": -1}, {"seed": [1]}, {"options": {"reset_mask": [True]}}):
        with pytest.raises(hoshi.Error):
            env.reset(**bad)
    for bad in ({"seed": 1.5}, {"options": {"reset_mask": [1, 0]}}):
        with pytest.raises(TypeError):
            env.reset(**bad)
    env.close()
    with pytest.raises(hoshi.Error, match="closed"):
        env.reset()


def test_rendering_has_the_top_row_first_in_any_layout():
    text, image = (begun(1, layout="openspiel", render_mode=m) for m in ("ansi", "rgb_array"))
    for env in (text, image):
        play(env, [0], [8])
    rows = [line.split()[1:4] for line in text.render()[0].splitlines()[1:4]]
    assert rows == [[".", ".", "O"], [".", ".", "."], ["X", ".", "."]]
    (frame,) = image.render()
    assert (frame.shape, frame.dtype) == ((72, 72, 3), np.uint8)
    assert frame[56, 8].max() < 50 < 200 < frame[8, 56].min()


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
def test_gymnasiums_wrappers_work(mode):
    env = hoshi.VectorEnv(4, size=3, layout="pgx", max_moves=5, autoreset_mode=mode)
    wrapped = env
    if mode == AutoresetMode.NEXT_STEP:  # Gymnasium's observation wrappers refuse the other.
        wrapped = wrappers.DtypeObservation(wrappers.FlattenObservation(env), np.float32)
    wrapped = wrappers.RecordEpisodeStatistics(wrappers.ClipReward(wrapped, -0.5, 0.5))
    wrapped = wrappers.DictInfoToList(wrapped)
    wrapped.reset(seed=1)
    episodes = []
    for _ in range(12):
        observations, _, _, _, infos = wrapped.step(env.random_actions())
        assert observations in wrapped.observation_space
        episodes += [info["episode"] for info in infos if "episode" in info]
    assert len(episodes) >= 8
    assert all(abs(episode["r"]) == 0.5 and 2 <= episode["l"] <= 5 for episode in episodes)
    wrapped.close()
    assert env.closed
