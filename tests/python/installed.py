"""Tries an installed wheel. Run it from an empty folder, with its environment first on PATH."""

import json
import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import hoshi

package = Path(hoshi.__file__).parent
assert package.is_relative_to(sys.prefix), package
assert (package / "py.typed").is_file()
assert "class Game" in (package / "_core.pyi").read_text()
assert hoshi.__version__ == version("hoshi")

report = hoshi.playout(size=9, handicap=2, games=100, verify="all")
assert (report.verified, report.mismatches) == (100, 0)

loaded = {Path(line.split()[-1]) for line in Path("/proc/self/maps").read_text().splitlines()}
for name in ("libtbb-", "libfmt-", "libarchive-"):
    assert any(path.name.startswith(name) and path.is_relative_to(sys.prefix) for path in loaded), (
        name
    )

command = "hoshi playout --size 9 --handicap 2 --games 100 --verify all --json"
assert json.loads(subprocess.check_output(command.split()))["signature"] == report.signature
assert (Path(sys.prefix) / "bin/hoshi").is_file()
print(f"hoshi {hoshi.__version__} works from {package}")
