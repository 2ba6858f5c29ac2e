"""Runs the examples of the README and the manual. docs/testing.md says how to mark one."""

import importlib.util
import json
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass, field
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(
    r"^(?:<!-- test: ([^\n]*) -->\n+)?```(sh|bash|console|python|cpp)\n(.*?)^```$", re.M | re.S
)
CHANGES_THE_MACHINE = re.compile(
    r"\b(sudo|apt-get|pip3? install|conda |tools/test|cmake --install)"
)

# Runs each line of its input, a JSON string, and answers with a NUL.
PYTHON_SESSION = """
for _line in __import__("sys").stdin:
    exec(__import__("json").loads(_line))
    print("\\0", flush=True)
"""


@dataclass
class Example:
    place: str
    language: str
    code: str
    exit_code: int = 0
    shows_output: bool = False
    needs: list = field(default_factory=list)

    def obey(self, mark):
        word, _, rest = mark.partition(" ")
        if " -> " in mark:
            old, new = mark.split(" -> ")
            assert old in self.code, f"{self.place}: there is no {old!r}"
            self.code = self.code.replace(old, new)
        elif word == "exit":
            self.exit_code = int(rest)
        elif word == "needs":
            self.needs += re.split(r"[, ]+", rest)
        else:
            assert mark == "same output", f"{self.place}: unknown mark {mark!r}"
            self.shows_output = True


def examples_of(page):
    text = page.read_text()
    for found in BLOCK.finditer(text):
        marks, language, code = found.groups("")
        line = text.count("\n", 0, found.start(3))
        example = Example(f"{page.stem}-{line}", language, code)
        if not marks.startswith("skip"):
            for mark in filter(None, marks.split(";")):
                example.obey(mark.strip())
            yield example


def as_program(code):
    """A fragment becomes the body of main()."""
    if "int main(" in code:
        return code
    includes = re.findall(r"^#include .*\n", code, re.M)
    body = re.sub(r"^#include .*\n", "", code, flags=re.M)
    return "".join(includes) + f"#include <iostream>\nint main() {{\n{body}}}\n"


@pytest.fixture(scope="module")
def compiled(installed, tmp_path_factory):
    """Builds a C++ example against the installed package."""
    folder = tmp_path_factory.mktemp("examples")
    shutil.copy(ROOT / "tests/consumer/CMakeLists.txt", folder)

    def build(code):
        (folder / "main.cpp").write_text(as_program(code))
        if not (folder / "build").exists():
            settings = ["-G", "Ninja", f"-DCMAKE_PREFIX_PATH={installed}"]
            subprocess.run(["cmake", "-S", folder, "-B", folder / "build", *settings], check=True)
        subprocess.run(["cmake", "--build", folder / "build", "--clean-first"], check=True)
        return folder / "build/consumer"

    return build


def run_shell(example, **where):
    commands, shown = example.code, ""
    if example.language == "console":
        command = re.compile(r"^\$ ((?:.*\\\n)*.*\n)", re.M)
        commands, shown = "".join(command.findall(commands)), command.sub("", commands)
    assert not CHANGES_THE_MACHINE.search(commands), f"{example.place}: mark it to be skipped"
    done = subprocess.run(
        ["bash", "-ec", commands], input="", capture_output=True, text=True, timeout=600, **where
    )
    assert done.returncode == example.exit_code, f"{example.place}: {done.stdout}{done.stderr}"
    if example.shows_output:
        start, cut, _ = shown.partition("\n...\n")
        printed = re.sub(r" +$", "", done.stdout, flags=re.M)
        assert (printed[: len(start)] if cut else printed).strip() == start.strip(), example.place


def run_python(example, session):
    print(json.dumps(example.code), file=session.stdin, flush=True)
    assert any(line.endswith("\0\n") for line in session.stdout), f"{example.place}: see stderr"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_examples_run(page, build, playground, compiled):
    folder, environment = playground()
    (folder / "tools").mkdir()
    (folder / "tools/run").symlink_to(build / "hoshi")
    (folder / "examples").symlink_to(ROOT / "examples")
    where = {"cwd": folder, "env": environment}

    absent = set()
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", PYTHON_SESSION], **pipes, **where) as session:
        for example in examples_of(page):
            lacking = {
                name
                for name in example.needs
                if not shutil.which(name, path=environment["PATH"])
                and not importlib.util.find_spec(name)
            }
            if example.language == "python" and not (build / "python/hoshi").is_dir():
                lacking.add("the Python package")
            absent |= lacking
            if lacking:
                continue
            if example.language == "python":
                run_python(example, session)
            elif example.language == "cpp":
                subprocess.run([compiled(example.code)], check=True, **where)
            else:
                run_shell(example, **where)
    if absent:
        pytest.skip(f"the other examples ran, but some need {', '.join(sorted(absent))}")


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in {re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings}
