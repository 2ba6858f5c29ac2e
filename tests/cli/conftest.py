"""Fixtures for tests that run the built programs as a user would."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


class Program:
    """A built program, run in a scratch folder."""

    def __init__(self, path, folder):
        self.path = path
        self.folder = folder

    def run(self, *arguments, **options):
        command = [self.path, *map(str, arguments)]
        return subprocess.run(
            command, cwd=self.folder, capture_output=True, text=True, timeout=600, **options
        )

    def json(self, *arguments):
        """The one JSON object of a run that succeeds."""
        done = self.run(*arguments, "--json")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)

    def error(self, *arguments):
        """The one line of a run that is refused."""
        done = self.run(*arguments)
        assert (done.returncode, done.stdout) == (2, "")
        assert done.stderr.count("\n") == 1
        return done.stderr


@pytest.fixture(scope="session")
def build():
    return Path(os.environ.get("HOSHI_BUILD_DIR", ROOT / "build" / "dev"))


@pytest.fixture
def hoshi(build, tmp_path):
    return Program(build / "hoshi", tmp_path)


@pytest.fixture
def playground(build, tmp_path_factory):
    """Makes a folder with game.sgf and games/, and an environment with hoshi on its paths."""

    def make():
        folder = tmp_path_factory.mktemp("playground")
        playout = ["playout", "--games", "4", "--seed", "1", "--sgf-dir", "games"]
        subprocess.run([build / "hoshi", *playout], cwd=folder, check=True, capture_output=True)
        shutil.copy(min((folder / "games").glob("*.sgf")), folder / "game.sgf")
        programs = [build, Path(sys.executable).parent, os.environ["PATH"], "/usr/games"]
        path = os.pathsep.join(map(str, programs))
        return folder, {**os.environ, "PATH": path, "PYTHONPATH": str(build / "python")}

    return make


@pytest.fixture(scope="session")
def installed(build, tmp_path_factory):
    """The prefix that `cmake --install` has filled."""
    prefix = tmp_path_factory.mktemp("prefix")
    subprocess.run(["cmake", "--install", build, "--prefix", prefix], check=True)
    return prefix
