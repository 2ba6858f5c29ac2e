"""Measures hoshi's own figures on this machine, and prints them as the tables of docs/figures.md.

After the build it takes about five minutes. Keep the machine quiet meanwhile.
"""

import argparse
import shlex
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from figures import accuracy, commands, kernels, page
from figures.build import ROOT, Build, UnavailableError
from figures.timing import FULL, QUICK, Effort

Section = Callable[[Build, Effort], str]


def _from_python(name: str) -> Section:
    def measure(build: Build, effort: Effort) -> str:
        arguments = [name, "quick" if effort is QUICK else "full", *build.backends[:2]]
        return build.python("-m", "figures.package", *arguments).strip()

    return measure


SECTIONS: dict[str, Section] = {
    "playouts": kernels.playouts,
    "tactical": kernels.tactical,
    "realism": accuracy.realism,
    "rollouts": kernels.rollouts,
    "board": kernels.board,
    "area": kernels.area,
    "environment": _from_python("environment"),
    "batches": _from_python("batches"),
    "export": commands.export,
    "commands": commands.commands,
    "dead-stones": accuracy.dead_stones,
}


def _read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="bench/reproduce", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=", ".join(SECTIONS))
    parser.add_argument("--build", type=Path, metavar="DIR", help="use this build, and build none")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--quick", action="store_true", help="a trial, whose figures mean nothing")
    mode.add_argument(
        "--write", action="store_true", help="put the tables in docs/figures.md and the README"
    )
    options = parser.parse_args()
    for name in options.sections:
        if name not in SECTIONS:
            parser.error(f"unknown section {name!r}: use {', '.join(SECTIONS)}")
    return options


def _write(texts: dict[str, str]) -> None:
    path, readme = ROOT / "docs/figures.md", ROOT / "README.md"
    figures = path.read_text(encoding="utf-8")
    for name, text in texts.items():
        figures = page.replace(figures, name, text)
    path.write_text(figures, encoding="utf-8")
    readme.write_text(page.update_readme(readme.read_text("utf-8"), figures), encoding="utf-8")
    if kept := [name for name in SECTIONS if name not in texts]:
        print(f"These tables still hold an earlier run: {', '.join(kept)}.", file=sys.stderr)


def main() -> None:
    options = _read_options()
    build = Build(options.build) if options.build else Build.make()
    texts = {"machine": build.machine()}
    print(texts["machine"], flush=True)

    for name in options.sections or SECTIONS:
        print(f"\n## {name}\n", flush=True)
        try:
            texts[name] = SECTIONS[name](build, QUICK if options.quick else FULL)
            print(texts[name], flush=True)
        except UnavailableError as reason:
            print(f"Skipped: {reason}.", flush=True)
    if options.write:
        _write(texts)


if __name__ == "__main__":
    try:
        main()
    except UnavailableError as error:
        sys.exit(f"bench/reproduce: {error}")
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.stderr or ''}bench/reproduce: this failed: {shlex.join(error.cmd)}")
    except KeyboardInterrupt:
        sys.exit(130)
