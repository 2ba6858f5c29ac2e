"""The speed and memory of whole commands that read and write files."""

import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from figures.build import Build, UnavailableError, corpus
from figures.page import duration, number, table
from figures.timing import Contender, Effort, Race

MAX_ROUNDS = 5  # These runs take about a second each.


@dataclass(frozen=True)
class Run:
    """One run of a command on one thread, in an empty folder."""

    seconds: float
    peak_bytes: int  # Linux reports at least this script's own.
    written_bytes: int
    stdout: str


def _run(build: Build, *arguments: object) -> Run:
    command = list(map(str, [build.program("hoshi"), *arguments, "--threads", 1]))
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as log:
        start = time.perf_counter()
        with subprocess.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=log, text=True
        ) as child:
            assert child.stdout
            stdout = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
            child.returncode = os.waitstatus_to_exitcode(status)
        seconds = time.perf_counter() - start
        if child.returncode != 0:
            log.seek(0)
            raise subprocess.CalledProcessError(child.returncode, command, stdout, log.read())
        written = sum(path.stat().st_size for path in Path(folder).rglob("*") if path.is_file())
    return Run(seconds, usage.ru_maxrss * 1024, written, stdout)


def _random_games(build: Build, count: int, file: Path) -> Path:
    """Writes the first games of `hoshi playout` as one collection."""
    with tempfile.TemporaryDirectory() as folder, file.open("wb") as collection:
        build.hoshi("playout", "--games", count, "--sgf-dir", folder, "--threads", 1)
        for game in sorted(Path(folder).iterdir()):
            collection.write(game.read_bytes())
    return file


def export(build: Build, effort: Effort) -> str:
    last: dict[str, Run] = {}

    def positions(label: str) -> int:
        return int(json.loads(last[label].stdout)["positions"])

    def contender(label: str, arguments: list[object]) -> Contender:
        def rate() -> float:
            last[label] = _run(build, "export", *arguments, "--size", 19, "--out", "data", "--json")
            return positions(label) / last[label].seconds

        return rate

    with tempfile.TemporaryDirectory() as folder:
        games = _random_games(build, effort.part(1000), Path(folder, "games.sgf"))
        few = _random_games(build, effort.part(70), Path(folder, "few.sgf"))
        cases: dict[str, list[object]] = {}
        try:
            real = [corpus("records")] * effort.part(12)
            cases |= {"Real": [*real], "Real, `--layout pgx`": [*real, "--layout", "pgx"]}
            cases["Real, `--format katago`"] = [*real, "--format", "katago"]
        except UnavailableError as reason:
            print(f"Skipped the export of real games: {reason}.", file=sys.stderr)
        cases |= {
            "Random": [games],
            "Random, five times as many": [games] * 5,
            "Random, `--format leela-zero`": [games, "--format", "leela-zero"],
            "Random, 70 with `--symmetries`": [few, "--symmetries"],
        }
        contenders = {label: contender(label, arguments) for label, arguments in cases.items()}
        race = Race(contenders, min(effort.rounds, MAX_ROUNDS))

    rows = [
        [
            label,
            number(race.rate(label)),
            f"{last[label].written_bytes / positions(label):.0f}",
            f"{last[label].peak_bytes / 1e6:.0f} MB",
        ]
        for label in cases
    ]
    return table(["19×19 games", "Positions a second", "Bytes a position", "Peak memory"], rows)


def commands(build: Build, effort: Effort) -> str:
    def contender(*arguments: object) -> Contender:
        return lambda: 1 / _run(build, *arguments).seconds

    copies, cases = effort.part(20), effort.part(1000)
    with tempfile.TemporaryDirectory() as folder:
        count = effort.part(1000)
        games = _random_games(build, count, Path(folder, "games.sgf"))
        perft = "perft --size 9 --depth 4 --no-pass"
        contenders = {
            f"`check` of {copies * count:,} random 19×19 games": contender(
                "check", *[games] * copies
            ),
            f"`ko generate --count {cases}`": contender(
                "ko", "generate", "--count", cases, "--out", "cases"
            ),
            f"`{perft}`": contender(*perft.split()),
        }
        race = Race(contenders, min(effort.rounds, MAX_ROUNDS))
    return table(
        ["Command", "Time"], ([name, duration(1 / race.rate(name))] for name in contenders)
    )
