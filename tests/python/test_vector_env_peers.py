"""hoshi.VectorEnv against the real Pgx and OpenSpiel, on the same moves.

They mask only simple ko and end a game that repeats a position. So hoshi plays under positional
superko to choose moves that repeat none, and a twin under simple ko must equal them.
"""

import hoshi
import numpy as np
import pytest

pytest.importorskip("gymnasium")


def played(layout, size, games, **keywords):
    """Yields the actions, the games that took them, and the twin's results, until all are over."""
    guide = hoshi.VectorEnv(games, size=size, layout=layout, **keywords)
    twin = hoshi.VectorEnv(games, size=size, layout=layout, ko="simple", **keywords)
    guide.reset(seed=size)
    observations, info = twin.reset(seed=size)
    playing = np.ones(games, np.bool_)
    yield None, playing, (observations, np.zeros(games), ~playing, info)
    while playing.any():
        actions = guide.random_actions()
        guide.step(actions)
        observations, rewards, terminated, truncated, info = twin.step(actions)
        yield actions, playing, (observations, rewards, terminated | truncated, info)
        playing = playing & ~(terminated | truncated)


@pytest.mark.parametrize(("size", "games"), [(9, 16), (19, 1)])
def test_pgx(size, games):
    jax = pytest.importorskip("jax")
    peer = pytest.importorskip("pgx").make(f"go_{size}x{size}")
    quickly = {"xla_backend_optimization_level": 0}  # Compiling takes longer than playing.
    step, init = (jax.jit(jax.vmap(f), compiler_options=quickly) for f in (peer.step, peer.init))
    state = init(np.arange(2 * games, dtype=np.uint32).reshape(games, 2))
    outcomes = []
    for actions, live, (observations, rewards, ended, info) in played("pgx", size, games):
        movers = np.asarray(state.current_player)
        if actions is not None:
            state = step(state, actions.astype(np.int32))
        assert np.array_equal(observations[live], np.asarray(state.observation)[live])
        assert np.array_equal(ended[live], np.asarray(state.terminated)[live])
        assert np.array_equal(rewards[live], np.asarray(state.rewards)[range(games), movers][live])
        on = live & ~ended
        assert np.array_equal(info["action_mask"][on], np.asarray(state.legal_action_mask)[on])
        outcomes += rewards[live & ended].tolist()
    assert np.abs(outcomes).tolist() == [1] * games


@pytest.mark.parametrize(
    ("size", "games", "komi"), [(3, 100, 0), (5, 40, 2), (9, 16, 7.5), (19, 2, 7.5)]
)
def test_openspiel(size, games, komi):
    pyspiel = pytest.importorskip("pyspiel")
    peer = pyspiel.load_game("go", {"board_size": size, "komi": float(komi)})
    states = [peer.new_initial_state() for _ in range(games)]
    for actions, live, results in played("openspiel", size, games, komi=komi):
        observations, rewards, ended, info = results
        for i in np.flatnonzero(live):
            state, mover = states[i], states[i].current_player()
            if actions is not None:
                state.apply_action(actions[i])
            assert observations[i].ravel().tolist() == state.observation_tensor(0)
            assert (ended[i], rewards[i]) == (state.is_terminal(), state.returns()[mover])
            if not ended[i]:
                assert np.flatnonzero(info["action_mask"][i]).tolist() == state.legal_actions()
    assert all(state.is_terminal() for state in states)


# On 2x2, Black's next stone on 0 would take three and leave the position after the first move.
BEFORE_A_REPETITION = [0, 3, 1, 2, 0, 1]


@pytest.mark.parametrize(("ko", "allowed"), [("positional", False), ("simple", True)])
def test_hoshi_masks_a_repetition_or_plays_on(ko, allowed):
    env = hoshi.VectorEnv(size=2, layout="pgx", ko=ko)
    env.reset()
    info = [env.step([action]) for action in BEFORE_A_REPETITION][-1][4]
    assert info["action_mask"][0, 0] == allowed
    assert not (allowed and env.step([0])[2].any())


def test_in_pgx_a_repetition_loses():
    jax = pytest.importorskip("jax")
    peer = pytest.importorskip("pgx.go").Go(size=2)
    step, state = jax.jit(peer.step), peer.init(jax.random.PRNGKey(0))
    black = state.current_player
    for action in [*BEFORE_A_REPETITION, 0]:
        assert state.legal_action_mask[action]
        assert not state.terminated
        state = step(state, action)
    assert (state.terminated, state.rewards[black]) == (True, -1)


def test_in_openspiel_a_repetition_is_a_draw():
    peer = pytest.importorskip("pyspiel").load_game("go", {"board_size": 2})
    state = peer.new_initial_state()
    for action in [*BEFORE_A_REPETITION, 0]:
        assert action in state.legal_actions()
        state.apply_action(action)
    assert (state.is_terminal(), state.returns()) == (True, [0, 0])
