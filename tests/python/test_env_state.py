"""The environment's state, its opponent, and its place in Gymnasium."""

import copy
import pickle
import subprocess
import sys

import gymnasium
import hoshi
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

SETTINGS = {"size": 3, "handicap": "0-2", "placement": "free", "komi": 0.5, "komi_spread": 2}


def play(env, steps):
    return [env.step(env.random_actions()) for _ in range(steps)]


@pytest.mark.parametrize("clone", [copy.copy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "options",
    [
        {"layout": "pgx", "max_moves": 40},
        {"layout": "leela-zero", "autoreset_mode": "SameStep", "rules": "japanese"},
        {"layout": "openspiel", "opponent": "tactical"},
    ],
)
def test_a_copy_goes_on_alone_as_the_original_does(clone, options):
    env = hoshi.VectorEnv(24, **SETTINGS, **options)
    env.reset()
    for steps in (7, 13):
        play(env, steps)
        twin = clone(env)
        assert data_equivalence(play(twin, 30), play(env, 30), exact=True)


def test_the_state_is_what_the_last_step_showed():
    env = hoshi.VectorEnv(40, layout="leela-zero", **SETTINGS)
    env.reset(seed=3)
    komi = set()
    for steps in (1, 1, 5, 30, 2):
        planes, _, terminated, _, info = play(env, steps)[-1]
        state = env.get_state()
        np.testing.assert_array_equal(state.planes("leela-zero"), planes)
        np.testing.assert_array_equal(state.legal_mask("leela-zero"), info["action_mask"])
        np.testing.assert_array_equal(state.is_over, terminated)
        for name in ("komi", "handicap", "to_move"):
            np.testing.assert_array_equal(getattr(state, name), info[name])
        komi |= set(info["komi"])
    assert komi == {-1.5, -0.5, 0.5, 1.5, 2.5}


def test_a_given_game_keeps_its_ko_prisoners_and_komi():
    game = hoshi.Game("4x1", rules="japanese", komi=-20)
    for move in ("A1", "D1", "C1", "B1"):
        game.play(move) if game.is_legal(move) else game.play("pass")
    env = hoshi.VectorEnv(1, size="4x1", rules="japanese", max_moves=20)
    _, info = env.set_state(hoshi.GameBatch.from_games([game]))
    np.testing.assert_array_equal(info["action_mask"][0], game.legal_mask())
    assert sum(game.prisoners) > 0
    for _ in range(2):
        info = env.step([4])[-1]
        game.play("pass")
    assert -info["score"][0] == env.get_state().scores()[0] > 15

    for wrong, message in [
        (hoshi.GameBatch(2, size="4x1", rules="japanese"), "2 games"),
        (hoshi.GameBatch(1, size=4, rules="japanese"), "4x4"),
        (hoshi.GameBatch(1, size="4x1"), "rules"),
    ]:
        with pytest.raises(hoshi.Error, match=message):
            env.set_state(wrong)
    assert list(env.get_state()) == [game]


@pytest.mark.parametrize("color", ["black", "white", None])
def test_the_caller_keeps_its_color_and_gets_its_own_reward(color):
    env = hoshi.VectorEnv(8, size=5, komi=0.5, opponent="tactical", color=color, max_moves=99)
    _, info = env.reset(seed=1)
    mine = info["to_move"]
    assert mine.tolist() == {"black": [0] * 8, "white": [1] * 8, None: [0, 1] * 4}[color]
    playing = np.ones(8, bool)
    while playing.any():
        _, reward, terminated, truncated, info = env.step(np.full(8, 25))
        ended = playing & (terminated | truncated)
        assert (reward[ended] == -1).all()  # It only ever passes.
        playing &= ~ended
        assert (info["to_move"] == mine)[playing].all()


@pytest.mark.parametrize("modules", ["gymnasium, hoshi", "hoshi, gymnasium"])
def test_make_vec_works_in_either_order_of_imports(modules):
    code = f"import {modules}; assert gymnasium.make_vec('hoshi/Go-v0', 3, size=9).num_envs == 3"
    subprocess.run([sys.executable, "-W", "error", "-c", code], check=True)


def test_the_action_spaces_sample_from_the_masks():
    env = gymnasium.make_vec("hoshi/Go-v0", num_envs=2000, size=2)
    env.reset(seed=1)
    env.action_space.seed(1)
    mask = env.step(np.zeros(2000, int))[-1]["action_mask"]
    for given in (mask, tuple(mask.astype(np.int8))):
        counts = np.bincount(env.action_space.sample(given), minlength=5)
        np.testing.assert_allclose(counts, [0, 500, 500, 500, 500], rtol=0.15)

    single = gymnasium.make("hoshi/Go-v0", size=3, opponent="uniform")
    _, info = single.reset(seed=1)
    ended = False
    while not ended:
        _, reward, *ends, info = single.step(single.action_space.sample(info["action_mask"]))
        ended = any(ends)
    assert reward == np.sign(info["score"])


@pytest.mark.parametrize("opponent", [None, "uniform"])
def test_max_episode_steps_counts_the_callers_steps(opponent):
    env = gymnasium.make_vec("hoshi/Go-v0", 2, size=9, opponent=opponent, max_episode_steps=3)
    env.reset(seed=1)
    steps = [env.step(env.random_actions())[3].tolist() for _ in range(3)]
    assert steps == [[False, False], [False, False], [True, True]]


def test_a_seed_decides_the_colour_and_the_handicap():
    settings = {"size": 9, "handicap": "2-4", "opponent": "uniform"}
    single = gymnasium.make("hoshi/Go-v0", **settings)
    infos = [single.reset(seed=seed)[1] for seed in range(6)]
    starts = [(info["handicap"], info["to_move"]) for info in infos]
    assert len(set(starts)) == 6
    _, info = hoshi.VectorEnv(6, **settings).reset(seed=0)
    assert list(zip(info["handicap"], info["to_move"], strict=True)) == starts


@pytest.mark.parametrize("opponent", [None, "uniform"])
def test_katago_inputs_are_those_of_the_state(opponent):
    options = {"size": 5, "layout": "katago", "rules": "japanese", "komi_spread": 3}
    options |= {"handicap": "0-2", "placement": "free", "opponent": opponent}
    env = hoshi.VectorEnv(70, autoreset_mode="SameStep", **options)
    waiting = hoshi.VectorEnv(70, autoreset_mode="Disabled", **options)
    planes, info = env.reset(seed=1)
    endings = 0
    for _ in range(60):
        state = env.get_state()
        for shown, known in ((planes, info), waiting.set_state(state)):
            np.testing.assert_array_equal(shown, state.planes("katago"), strict=True)
            np.testing.assert_array_equal(known["global_features"], state.global_features())
        actions = env.random_actions()
        planes, *_, info = env.step(actions)
        if opponent is None and "final_obs" in info:
            last, *_, last_info = waiting.step(actions)
            ended = info["_final_obs"]
            np.testing.assert_array_equal(np.stack(info["final_obs"][ended]), last[ended])
            features = info["final_info"]["global_features"]
            np.testing.assert_array_equal(features[ended], last_info["global_features"][ended])
        endings += "final_obs" in info
    assert endings > 0
