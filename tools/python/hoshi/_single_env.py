"""One game with Gymnasium's plain API, for gymnasium.make()."""

from typing import Any, SupportsIndex

import gymnasium
import numpy as np
from numpy.typing import NDArray

from hoshi._vector_env import RENDER_MODES, Info, VectorEnv


class SingleEnv(gymnasium.Env[NDArray[Any], np.int64]):
    """It takes the keywords of VectorEnv."""

    metadata = {"render_modes": list(RENDER_MODES), "render_fps": 4}  # noqa: RUF012

    def __init__(self, **keywords: Any) -> None:
        self._env = VectorEnv(1, autoreset_mode="Disabled", **keywords)
        self.observation_space = self._env.single_observation_space
        self.action_space = self._env.single_action_space
        self.render_mode = self._env.render_mode

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[NDArray[Any], Info]:
        super().reset(seed=seed)
        planes, info = self._env.reset(seed=seed, options=options)
        return planes[0], _first_row(info)

    def step(self, action: SupportsIndex) -> tuple[NDArray[Any], float, bool, bool, Info]:
        planes, rewards, terminated, truncated, info = self._env.step(
            np.reshape(np.asarray(action), -1)
        )
        return (
            planes[0],
            float(rewards[0]),
            bool(terminated[0]),
            bool(truncated[0]),
            _first_row(info),
        )

    def render(self) -> Any:
        frames = self._env.render()
        return frames and frames[0]

    def close(self) -> None:
        self._env.close()


def _first_row(info: Info) -> Info:
    return {name: rows[0] for name, rows in info.items() if not name.startswith("_")}
