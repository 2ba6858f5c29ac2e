"""Installs a wheel in each way that pip can, and tries it elsewhere: installed.py WHEEL"""

import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import zipfile
from pathlib import Path

wheel = Path(sys.argv[1]).resolve()
assert wheel.stat().st_size < 10_000_000
assert min(map(int, re.findall(r"manylinux_2_(\d+)", wheel.name))) <= 34

names = [Path(name) for name in zipfile.ZipFile(wheel).namelist()]
assert {Path("hoshi/py.typed"), Path("hoshi/_core.pyi")} <= set(names)
licenses = [name.name for name in names if "licenses" in name.parts]
carried = [name.name.split("-")[0] for name in names if name.parent.name == "hoshi.libs"]
assert "libtbb" in carried
for library in ["LICENSE", "libarchive", "nanobind", *carried]:
    assert any(name.startswith(library) for name in licenses), library

PROGRAM = """
import hoshi, importlib.metadata
assert hoshi.__version__ == importlib.metadata.version("hoshi")
report = hoshi.playout(size=9, handicap=2, games=100, verify="all")
assert (report.verified, report.mismatches) == (100, 0)
assert hoshi.Network().evaluate(hoshi.GameBatch(2, size=9)).policy.shape == (2, 82)
assert hoshi.export("games.tar.xz", "data", size=9).positions == 2
print(report.signature)
"""
PLAYOUT = "playout --size 9 --handicap 2 --games 100 --verify all --json"

with tempfile.TemporaryDirectory() as name:
    folder = Path(name)

    def output(*command, **variables):
        environment = os.environ | variables
        return subprocess.check_output(command, cwd=folder, env=environment, text=True).strip()

    (folder / "game.sgf").write_text("(;SZ[9]RU[Chinese]KM[7.5]RE[B+R];B[cc];W[gg])")
    with tarfile.open(folder / "games.tar.xz", "w:xz") as archive:
        archive.add(folder / "game.sgf", "game.sgf")

    # pip allows --user only in an environment that sees the system's packages.
    output(sys.executable, "-m", "venv", "--without-pip", "--system-site-packages", "venv")
    python = folder / "venv/bin/python"
    pip = [sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile"]
    pip += ["--disable-pip-version-check", "--no-warn-script-location", "--ignore-installed"]
    user = {"PYTHONUSERBASE": str(folder / "user")}
    output(*pip, "--no-deps", "--user", wheel, **user)
    output(*pip, "--no-deps", "--target", "target", wheel)
    signatures = {
        json.loads(output(folder / place / "bin/hoshi", *PLAYOUT.split(), **variables))["signature"]
        for place, variables in (("user", user), ("target", {}))
    }

    output(*pip, wheel)
    signatures.add(json.loads(output(folder / "venv/bin/hoshi", *PLAYOUT.split()))["signature"])
    assert signatures == {output(python, "-c", PROGRAM)}
    assert (
        json.loads(output(folder / "venv/bin/hoshi", "check", "games.tar.xz", "--json"))["moves"]
        == 2
    )
print(
    f"{wheel.name}, {wheel.stat().st_size / 1e6:.1f} MB, works on Python {sys.version.split()[0]}"
)
