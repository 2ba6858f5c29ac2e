"""The built programs, and how to run them."""

import json
import os
import re
import subprocess
import sys
from functools import cached_property
from pathlib import Path
from typing import Any

from figures.timing import BACKEND_NAMES

ROOT = Path(__file__).resolve().parents[2]


class UnavailableError(Exception):
    """This machine lacks something that a figure needs."""


def output(*command: object, env: dict[str, str] | None = None) -> str:
    words = list(map(str, command))
    return subprocess.run(words, capture_output=True, text=True, check=True, env=env).stdout


def corpus(part: str) -> Path:
    folder = Path(os.environ.get("HOSHI_SHARED_DIR", ROOT.parent / "shared")) / "corpus" / part
    if not folder.is_dir():
        raise UnavailableError(f"the public game records are not in {folder}")
    return folder


class Build:
    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    @classmethod
    def make(cls) -> "Build":
        """Builds what the figures need, in the folder and with the settings of tools/test."""
        targets = ["--target", "hoshi_cli", "hoshi_bench", "hoshi_python"]
        for command in (
            ["tools/setup", "test"],
            ["cmake", "--preset", "test"],
            ["cmake", "--build", "--preset", "dev", "--parallel", str(cores()), *targets],
        ):
            subprocess.run(command, cwd=ROOT, stdout=sys.stderr, check=True)
        return cls(ROOT / "build/dev")

    def program(self, name: str) -> Path:
        if not (self.folder / name).is_file():
            raise UnavailableError(f"there is no {name} in {self.folder}")
        return self.folder / name

    def hoshi(self, *arguments: object) -> Any:
        return json.loads(output(self.program("hoshi"), *arguments, "--json"))

    def python(self, *arguments: object) -> str:
        """Runs the interpreter that the package was built for."""
        if not (self.folder / "python/hoshi").is_dir():
            raise UnavailableError(f"there is no Python package in {self.folder}")
        cache = self.folder / "CMakeCache.txt"
        named = cache.exists() and re.search(
            r"^Python_EXECUTABLE:\w+=(.+)", cache.read_text(), re.M
        )
        path = os.pathsep.join([str(self.folder / "python"), str(ROOT / "bench")])
        environment = {**os.environ, "PYTHONPATH": path}
        return output(named[1] if named else sys.executable, *arguments, env=environment)

    @cached_property
    def backends(self) -> list[str]:
        """Those that this CPU can run, the widest first."""
        usable = {one["name"] for one in self.hoshi("backends")["backends"] if one["available"]}
        return [name for name in BACKEND_NAMES if name in usable]

    def machine(self) -> str:
        flags = ["--cases", "area/middle", "--size", 5, "--seconds", 0.01]
        found = self.hoshi("bench", *flags)["machine"]
        return "Measured on: {cpu}, {cores} cores, {compiler}, hoshi {hoshi}.".format(**found)


def cores() -> int:
    return len(os.sched_getaffinity(0))
