"""The speed of playouts, of the board and of scoring."""

import json

from figures.build import Build, cores, output
from figures.page import duration, number, table, times
from figures.timing import BACKEND_NAMES, Contender, Effort, Race, calibrated

SIZES = (9, 13, 19)
HEADER = ["", *(f"{size}×{size}" for size in SIZES)]


def _race(build: Build, effort: Effort, size: int, flags: dict[str, str]) -> Race:
    """The yardstick, and `hoshi playout` with each set of flags: on one thread unless they say."""

    def playout(words: str) -> Contender:
        command = ["playout", "--size", size, "--threads", 1, *words.split()]
        return calibrated(
            lambda games: build.hoshi(*command, "--games", games)["games_per_second"],
            effort.seconds,
        )

    def yardstick(games: int) -> float:
        return float(
            json.loads(output(build.program("yardstick"), size, games))["games_per_second"]
        )

    contenders = {"yardstick": calibrated(yardstick, effort.seconds)}
    contenders |= {name: playout(words) for name, words in flags.items()}
    return Race(contenders, effort.rounds)


def _by_backend(races: list[Race], absolute: list[str], relative: list[str]) -> list[list[str]]:
    speeds = [["Games a second, every core", *(number(race.rate("every core")) for race in races)]]
    speeds += [
        [f"Games a second, {BACKEND_NAMES[name]}", *(number(race.rate(name)) for race in races)]
        for name in absolute
    ]
    return speeds + [
        [
            f"Over the yardstick, {BACKEND_NAMES[name]}",
            *(times(race.ratio(name, "yardstick")) for race in races),
        ]
        for name in relative
    ]


def playouts(build: Build, effort: Effort) -> str:
    default = build.backends[0]
    flags = {name: f"--backend {name}" for name in build.backends} | {
        "simple": "--ko simple --verify none",
        "unverified": "--verify none",
        "scores": "--verify scores",
        "all": "--verify all",
        "japanese": "--rules japanese --verify none",
        "handicaps": "--handicap 2-9",
        "stream 1": "--stream 1",
        "stream 3": "--stream 3",
        "every core": f"--threads {cores()}",
    }
    races = [_race(build, effort, size, flags) for size in SIZES]

    rows = _by_backend(races, build.backends[:2], build.backends)
    for name in ("handicaps", "simple", "all"):
        rows.append([f"Games a second, `{flags[name]}`", *(number(r.rate(name)) for r in races)])
    rows.append(
        ["Stream 3 over stream 1", *(times(r.ratio("stream 3", "stream 1")) for r in races)]
    )
    for label, without, with_it in (
        ("positional superko", "simple", "unverified"),
        ("`--verify sample`", "unverified", default),
        ("`--verify scores`, over `sample`", default, "scores"),
        ("territory counting", "simple", "japanese"),
    ):
        costs = (f"{round(100 * race.ratio(without, with_it)) - 100}%" for race in races)
        rows.append([f"Extra time for {label}", *costs])
    return table(HEADER, rows)


def tactical(build: Build, effort: Effort) -> str:
    widest = build.backends[:2]
    flags = {name: f"--policy tactical --backend {name}" for name in widest}
    flags["every core"] = f"--policy tactical --threads {cores()}"
    races = [_race(build, effort, size, flags) for size in SIZES]
    return table(HEADER, _by_backend(races, widest, widest))


def _bench(
    build: Build, effort: Effort, cases: list[str], backends: list[str]
) -> dict[tuple[str, str], float]:
    """The median rates of `hoshi bench` on 19×19, by case and contender."""
    seconds = max(0.01, effort.rounds * effort.seconds * len(cases))
    flags = ["--cases", ",".join(cases), "--backend", ",".join(backends), "--seconds", seconds]
    results = build.hoshi("bench", "--size", 19, *flags)["results"]
    return {(result["case"], result["contender"]): result["median"] for result in results}


def rollouts(build: Build, effort: Effort) -> str:
    labels = {
        "rollout/one-tactical": "One tactical rollout",
        "rollout/one-uniform": "One uniform rollout",
        "rollout/same-position": "Each of 4,096 uniform rollouts from one position",
        "rollout/different-positions": "The same from 4,096 positions",
    }
    widest = build.backends[:2]
    rates = _bench(build, effort, list(labels), widest)
    rows = [
        [label, *(duration(1 / rates[case, name]) for name in widest)]
        for case, label in labels.items()
    ]
    return table(["", *(BACKEND_NAMES[name] for name in widest)], rows)


def board(build: Build, effort: Effort) -> str:
    labels = {
        "play/middle": "`Board::play`",
        "replay/superko": "`Game::play`, with positional superko",
        "undo/middle": "`Game::play` and `undo`",
        "mask/middle": "`Board::legal_moves`",
        "superko-mask/middle": "`Game::legal_moves`",
        "loop/uniform": "A uniform playout by a caller's own loop on `Board`",
        "search/200-playouts": "A search of 200 playouts",
    }
    results = _bench(build, effort, list(labels), build.backends[:1])
    rates = {case: rate for (case, _), rate in results.items()}
    rows = [[label, duration(1 / rates[case])] for case, label in labels.items()]
    return table(["Operation", "Time"], rows)


def area(build: Build, _: Effort) -> str:
    labels = {name: f"The area kernel, {BACKEND_NAMES[name]}" for name in build.backends[:2]}
    labels["count_area"] = "`count_area` of a batch, with its checks and copies"
    pairs = f"--benchmark_filter=^over_queue_fill/({'|'.join(labels)})/19/"
    report = json.loads(output(build.program("hoshi_bench"), pairs, "--benchmark_format=json"))
    medians = {
        run["name"].split("/")[1]: run
        for run in report["benchmarks"]
        if run.get("aggregate_name") == "median"
    }
    rows = [
        [label, duration(1 / medians[name]["rate"]), times(medians[name]["ratio"])]
        for name, label in labels.items()
    ]
    return table(["Area count", "Time", "Over a scalar queue fill"], rows)
