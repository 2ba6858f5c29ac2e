"""Runs clang-tidy on the C++ files given, or on all of them: tidy.py BUILD_DIR [FILE...].

Files that the build compiles as one are checked as one, which takes a fraction of the time.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# From version 21 on it skips the system's headers, which makes it several times faster.
CLANG_TIDY = ["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}"]
# A file that the build does not compile, such as a fuzzer, borrows its flags and may miss these.
CLANG_TIDY += [f"--extra-arg=-I{ROOT / name}" for name in ("lib", "lib/include", "bench", "tests")]
# Options that only g++ knows, and its precompiled header.
GCC_ONLY = re.compile(
    r" (-fno-tree-(reassoc|ter)|--param=\S+|-Wno-restrict|-Werror|-include \S+cmake_pch\S+)"
)


def read_commands(build: Path) -> dict[Path, dict[str, str]]:
    """One way to compile each file: of a kernel's, that for the widest target."""
    entries = json.loads((build / "compile_commands.json").read_text())
    return {
        Path(entry["file"]): {**entry, "command": GCC_ONLY.sub("", entry["command"])}
        for entry in entries
    }


def unity_files(compiled: list[Path]) -> dict[Path, Path]:
    """The generated file that includes each source, where there is one."""
    return {
        Path(source).resolve(): unity
        for unity in compiled
        if unity.exists()
        for source in re.findall(r'#include "(.+\.cpp)"', unity.read_text())
    }


def is_clean(database: str, unit: Path) -> bool:
    done = subprocess.run([*CLANG_TIDY, "-p", database, unit], capture_output=True, text=True)
    if done.returncode != 0:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    listing = ["git", "ls-files", "-co", "--exclude-standard", "--", "*.cpp"]
    names = sys.argv[2:] or subprocess.check_output(listing, text=True).splitlines()
    sources = [Path(name).resolve() for name in names]
    commands = read_commands(Path(sys.argv[1]))
    unity = unity_files(list(commands))
    units = list(dict.fromkeys(unity.get(source, source) for source in sources))

    with tempfile.TemporaryDirectory() as database, ThreadPoolExecutor(os.cpu_count()) as pool:
        Path(database, "compile_commands.json").write_text(json.dumps(list(commands.values())))
        clean = sum(pool.map(lambda unit: is_clean(database, unit), units))
    print(f"clang-tidy: {clean} of {len(units)} units, with {len(sources)} files, are clean")
    return 0 if clean == len(units) else 1


if __name__ == "__main__":
    sys.exit(main())
