"""The speed of the Python package. It runs in a process of its own, on the build's interpreter.

Usage: python -m figures.package SECTION full|quick BACKEND...
"""

import sys
import time
from collections.abc import Callable

import hoshi

from figures.build import cores
from figures.page import number, table, times
from figures.timing import BACKEND_NAMES, FULL, QUICK, Contender, Effort, Race

# By the side of the board.
GAMES_PER_CORE = {9: 512, 19: 256}
REPLAYED_MOVES = {9: 90, 19: 400}
MIDDLE_GAME = {9: 40, 19: 150}


def _repeated(work: Callable[[], object], items: int, effort: Effort) -> Contender:
    def rate() -> float:
        start, done = time.perf_counter(), 0
        while done == 0 or time.perf_counter() < start + effort.seconds / 4:
            work()
            done += items
        return done / (time.perf_counter() - start)

    return rate


def _replay(env: hoshi.VectorEnv, moves: int, effort: Effort) -> Contender:
    """The same random games again and again, so that choosing their moves is not timed."""
    env.reset(seed=1)
    recorded = []
    for _ in range(moves):
        recorded.append(env.random_actions())
        env.step(recorded[-1])

    def work() -> None:
        env.reset(seed=1)
        for actions in recorded:
            env.step(actions)

    return _repeated(work, moves * env.num_envs, effort)


def _random_play(env: hoshi.VectorEnv, effort: Effort) -> Contender:
    env.reset(seed=1)
    return _repeated(lambda: env.step(env.random_actions()), env.num_envs, effort)


def environment(effort: Effort, backends: list[str]) -> str:
    def contenders(size: int, threads: int) -> dict[str, Contender]:
        def make(layout: str, backend: str) -> hoshi.VectorEnv:
            count = effort.part(GAMES_PER_CORE[size] * threads)
            return hoshi.VectorEnv(
                count, size=size, layout=layout, backend=backend, threads=threads
            )

        replays = {
            f"`{layout}` layout, {BACKEND_NAMES[backend]}": _replay(
                make(layout, backend), REPLAYED_MOVES[size], effort
            )
            for layout in ("hoshi", "pgx", "openspiel")
            for backend in backends
        }
        label = "`pgx` layout, whole games by `random_actions()`"
        return replays | {label: _random_play(make("pgx", "auto"), effort)}

    header, columns = ["Steps a second"], []
    for size in GAMES_PER_CORE:
        # One core and two take turns in one race, so that they meet the same machine.
        entries = {threads: contenders(size, threads) for threads in range(1, min(2, cores()) + 1)}
        race = Race(
            {f"{n} {label}": one for n, some in entries.items() for label, one in some.items()},
            effort.rounds,
        )
        for threads, some in entries.items():
            header.append(f"{size}×{size}" + ", two cores" * (threads == 2))
            columns.append({label: number(race.rate(f"{threads} {label}")) for label in some})
    return table(header, ([label, *(column[label] for column in columns)] for label in columns[0]))


def _expansions(size: int, layout: str, effort: Effort) -> str:
    """One child of each of some middle games, by a GameBatch and by a loop over Games."""
    env = hoshi.VectorEnv(effort.part(512), size=size, threads=1)
    env.reset(seed=1)
    for _ in range(MIDDLE_GAME[size]):
        env.step(env.random_actions())
    batch, actions = env.get_state(), env.random_actions()
    pairs = list(zip(batch, actions.tolist(), strict=True))
    parents = actions.argsort()  # Any order but the batch's own.

    def by_batch() -> None:
        children = batch[parents].play(actions[parents], layout)
        children.planes(layout)
        children.legal_mask(layout)

    def by_game() -> None:
        for parent, action in pairs:
            child = parent.copy()
            child.play(action)
            child.planes(layout)
            child.legal_mask()

    work = {"batch": by_batch, "game": by_game}
    contenders = {name: _repeated(one, len(batch), effort) for name, one in work.items()}
    race = Race(contenders, effort.rounds)
    return f"{number(race.rate('batch'))} ({times(race.ratio('batch', 'game'))})"


def batches(effort: Effort, _: list[str]) -> str:
    rows = [
        [f"`{layout}` layout", *(_expansions(size, layout, effort) for size in MIDDLE_GAME)]
        for layout in ("hoshi", "pgx")
    ]
    return table(["Nodes a second", *(f"{size}×{size}" for size in MIDDLE_GAME)], rows)


if __name__ == "__main__":
    section = {"environment": environment, "batches": batches}[sys.argv[1]]
    print(section({"full": FULL, "quick": QUICK}[sys.argv[2]], sys.argv[3:]))
