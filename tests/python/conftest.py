"""Makes the package in the build folder the one that the tests and their children import."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("HOSHI_BUILD_DIR", ROOT / "build" / "dev")).resolve()

sys.path.insert(0, str(BUILD / "python"))
os.environ["PYTHONPATH"] = os.pathsep.join(
    filter(None, [str(BUILD / "python"), os.environ.get("PYTHONPATH")])
)


@pytest.fixture(scope="session")
def command():
    """Runs `hoshi ARGUMENTS --json`, checks its exit code, and returns what it prints."""

    def run(*arguments, exit_code=0):
        line = [BUILD / "hoshi", *map(str, arguments), "--json"]
        done = subprocess.run(line, capture_output=True, text=True, timeout=600)
        assert done.returncode == exit_code, done.stderr
        return json.loads(done.stdout)

    return run
