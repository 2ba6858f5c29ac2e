"""The batched environment, with Gymnasium's vector API."""

import copy
import operator
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from hoshi import _core
from hoshi._arguments import at_least, check_pickle_version
from hoshi._batch import GameBatch, native_of
from hoshi._errors import Error
from hoshi._rendering import draw
from hoshi._spaces import Actions, BatchActions

Array = NDArray[Any]
Info = dict[str, Any]

PICKLE_VERSION = 1
RENDER_MODES = ("ansi", "rgb_array")
SEED_LIMIT = 2**64


def _read_mode(mode: AutoresetMode | str) -> AutoresetMode:
    for known in AutoresetMode:
        if mode in (known, known.value, known.name.lower()):
            return known
    raise Error(f"unknown autoreset_mode {mode!r}: use 'NextStep', 'SameStep' or 'Disabled'")


def _limit_moves(max_moves: int | None, steps: int, opponent: str | None) -> int:
    moves = at_least(1, "max_episode_steps", steps) * (1 if opponent is None else 2)
    return moves if max_moves is None else min(max_moves, moves)


def _only(rows: NDArray[np.intp], array: Array) -> Array:
    """A copy with zeros in the other rows."""
    kept = np.zeros(array.shape, array.dtype)
    kept[rows] = array[rows]
    return kept


class VectorEnv(gymnasium.vector.VectorEnv[Array, ArrayLike, Array]):
    """`num_envs` games of Go that advance together.

    The caller plays both sides, unless there is an `opponent`: "uniform" or "tactical". A step is
    then the caller's move and its reply, with the caller's reward, and the caller has the `color`
    "black" or "white", or by default each in turn.

    An action is `row * columns + column` in the rows of `layout`, and the last is a pass.
    Observations are for the player to move, and rewards for the player who has just moved. `info`
    holds `action_mask` and `to_move` (0 for Black), and `score` for the games that end. Where games
    may differ, by `komi_spread`, a handicap or set_state(), it also has `komi` and `handicap`.
    Under the layout "katago" it has `global_features`.

    Two passes terminate a game, and `max_moves` (two for each point) truncates it. Either way it is
    counted as it stands. Gymnasium's `max_episode_steps` gives that limit in the caller's steps.
    The other keywords have the command line's meanings.

    No later call changes an array that has been returned. Calls from several threads take turns.
    A copy or a pickle goes on independently, and as the original would.
    """

    def __init__(
        self,
        num_envs: int = 1,
        *,
        size: int | str = 19,
        layout: str = "hoshi",
        rules: str = "chinese",
        ko: str | None = None,
        suicide: str | None = None,
        komi: float | None = None,
        handicap: int | str | None = None,
        placement: str | None = None,
        stones: str | Iterable[str] | None = None,
        max_moves: int | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        threads: int | None = None,
        backend: str = "auto",
        komi_spread: int = 0,
        opponent: str | None = None,
        color: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        if max_episode_steps is not None:
            max_moves = _limit_moves(max_moves, max_episode_steps, opponent)
        stones = stones if isinstance(stones, str | None) else tuple(stones)
        autoreset_mode = _read_mode(autoreset_mode).value  # A pickle holds plain values.
        self._keywords = {
            name: value
            for name, value in locals().items()
            if name not in ("self", "max_episode_steps")
        }
        if render_mode not in (None, *RENDER_MODES):
            raise Error(f"unknown render_mode {render_mode!r}: use 'ansi', 'rgb_array' or None")
        mode = _read_mode(autoreset_mode)
        self._games: _core.Environment | None = _core.Environment(
            **self._keywords, autoreset=mode.name.replace("_", "-")
        )
        self._is_reset = False
        self._reports_komi = bool(komi_spread or stones) or handicap is not None
        planes, masks, *_ = self._games.empty_observations()
        self.num_envs = len(planes)
        self._everywhere = np.ones(self.num_envs, np.bool_)
        self.render_mode = render_mode
        self.metadata = {
            "autoreset_mode": mode,
            "render_modes": list(RENDER_MODES),
            "render_fps": 4,
        }
        self.single_observation_space = gymnasium.spaces.Box(0, 1, planes.shape[1:], planes.dtype)
        self.single_action_space = Actions(masks.shape[1])
        self.action_space = BatchActions(np.full(self.num_envs, masks.shape[1]))

    @cached_property
    def observation_space(self) -> gymnasium.Space[Any]:  # type: ignore[override]
        """Made when it is first read, as its bounds take the memory of several observations."""
        return batch_space(self.single_observation_space, self.num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Array, Info]:
        """Begins a new game in every environment, or in those of `options["reset_mask"]`.

        Environment i gets the seed `seed + i`, or `seed[i]`. Without a seed it goes on to its next
        game, and the first reset takes a seed from the system.
        """
        games = self._open_games()
        which = self._read_reset_mask(options or {})
        if which is not None and not self._is_reset and not which.all():
            raise Error("the first reset() must be of every environment: leave out reset_mask")
        seeds = None
        if seed is not None or not self._is_reset:
            seeds = self._read_seeds(seed)
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
        planes, *rows = games.reset(seeds, which)
        self._is_reset = True
        return planes, self._info(rows, self._everywhere)

    def step(self, actions: ArrayLike) -> tuple[Array, Array, Array, Array, Info]:
        """Plays one action in each game.

        Raises IllegalMoveError, and changes no game, if an action is not in its game's mask.
        """
        stepped = self._begun_games().step(self._read_actions(actions))
        (planes, *rows), rewards, scores, terminated, truncated, last = stepped
        info = self._info(rows, self._everywhere)
        ended = terminated | truncated
        if np.count_nonzero(ended):
            ending = {"score": scores, "_score": ended}
            info |= ending if last is None else self._final_info(last, ending, ended)
        return planes, rewards, terminated, truncated, info

    def random_actions(self) -> NDArray[np.int64]:
        """A uniformly random legal action for each game, which may be the pass."""
        return self._begun_games().random_actions()

    def get_state(self) -> GameBatch:
        """The games as they stand, with their histories, komi and handicaps."""
        return GameBatch._wrap(self._begun_games().state())

    def set_state(self, state: GameBatch) -> tuple[Array, Info]:
        """Goes on from a batch of the same length, size and rules, and returns what reset() does.

        The games that follow are the environment's own. Against an opponent, the caller takes the
        side to move.
        """
        games = self._open_games()
        if not self._is_reset:
            games.reset(self._read_seeds(None), None)
        planes, *rows = games.set_state(native_of(state), None)
        self._is_reset = self._reports_komi = True
        return planes, self._info(rows, self._everywhere)

    def __getstate__(self) -> tuple[Any, ...]:
        games = (
            (self.get_state(), self._open_games().random_states().tolist())
            if self._is_reset
            else None
        )
        generator = copy.deepcopy(self._np_random), self._np_random_seed
        return PICKLE_VERSION, self._keywords, games, generator, self.spec, self._reports_komi

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        check_pickle_version(state[0], PICKLE_VERSION)
        _, keywords, games, generator, spec, reports_komi = state
        VectorEnv.__init__(self, **keywords)
        (self._np_random, self._np_random_seed), self.spec = generator, spec
        self._reports_komi = reports_komi
        if games:
            self._open_games().set_state(native_of(games[0]), np.array(games[1], np.uint64))
            self._is_reset = True

    def _repr_html_(self) -> str | None:
        return self.get_state()._repr_html_() if self._is_reset and self._games else None

    def render(self) -> tuple[Any, ...] | None:
        """A diagram of each board under `render_mode="ansi"`, or an image under "rgb_array"."""
        games = self._begun_games()
        if self.render_mode is None:
            return None
        if self.render_mode == "ansi":
            return tuple(games.text(index) for index in range(self.num_envs))
        return tuple(draw(games.board(index)) for index in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        """Frees the games. Arrays that have been returned stay valid."""
        self._games = None

    def _open_games(self) -> _core.Environment:
        games = self._games
        if games is None:
            raise Error("the environment is closed: make a new one")
        return games

    def _begun_games(self) -> _core.Environment:
        games = self._open_games()
        if not self._is_reset:
            raise Error("no game has begun: call reset() first")
        return games

    def _check_shape(self, name: str, array: Array) -> None:
        if array.shape != (self.num_envs,):
            raise Error(f"{name} must have the shape ({self.num_envs},), not {array.shape}")

    def _read_actions(self, actions: ArrayLike) -> NDArray[np.int64]:
        array = np.asarray(actions)
        self._check_shape("actions", array)
        if array.dtype.kind not in "iu":
            raise TypeError(f"actions must be integers, not {array.dtype}")
        return array.astype(np.int64)

    def _read_reset_mask(self, options: dict[str, Any]) -> NDArray[np.bool_] | None:
        for name in options.keys() - {"reset_mask"}:
            raise Error(f"unknown option {name!r}: the only one is 'reset_mask'")
        if "reset_mask" not in options:
            return None
        mask = np.array(options["reset_mask"])
        self._check_shape("reset_mask", mask)
        if mask.dtype != np.bool_:
            raise TypeError(f"reset_mask must be booleans, not {mask.dtype}")
        return mask

    def _read_seeds(self, seed: int | Sequence[int | None] | None) -> NDArray[np.uint64]:
        def read(one: int | None) -> int:
            if one is None:
                return int(self.np_random.integers(SEED_LIMIT, dtype=np.uint64))
            if not 0 <= operator.index(one) < SEED_LIMIT:
                raise Error(f"invalid seed {one}: use a whole number from 0 to {SEED_LIMIT - 1}")
            return one

        if not isinstance(seed, Sequence | np.ndarray):
            return np.arange(self.num_envs, dtype=np.uint64) + np.uint64(read(seed))
        seeds = np.array([read(one) for one in seed], np.uint64)
        self._check_shape("seed", seeds)
        return seeds

    def _info(self, rows: Sequence[Array | None], where: Array) -> Info:
        masks, to_move, komi, handicap, global_features = rows
        info = {
            "action_mask": masks,
            "_action_mask": where.copy(),
            "to_move": to_move,
            "_to_move": where.copy(),
        }
        if self._reports_komi:
            info.update(komi=komi, _komi=where.copy(), handicap=handicap, _handicap=where.copy())
        if global_features is not None:
            info.update(global_features=global_features, _global_features=where.copy())
        return info

    def _final_info(self, last: Sequence[Array], ending: Info, ended: Array) -> Info:
        """Of `last`, only the rows of the games that have ended are written."""
        planes, *others = last
        rows = np.flatnonzero(ended)
        observations = np.empty(self.num_envs, object)
        for row in rows.tolist():
            observations[row] = planes[row].copy()
        final = [None if array is None else _only(rows, array) for array in others]
        return {
            "final_obs": observations,
            "_final_obs": ended.copy(),
            "final_info": self._info(final, ended) | ending,
            "_final_info": ended.copy(),
        }


VectorEnv.__module__ = "hoshi"  # Pickles name it by its public module.
