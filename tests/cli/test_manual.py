"""Runs the manual's examples and follows its links.

A page's blocks run in order, in a folder that holds game.sgf and games/, and its Python blocks
share their variables. C++ is built against the installed package. A comment before a block, such
as <!-- test: 2M -> 200; needs torch -->, changes how it runs:

    OLD -> NEW    Replace this text first, to make the example quick.
    exit 1        Expect this exit code.
    same output   Expect what the console block shows, up to a line of "...".
    needs NAME    Skip the block without this program or Python module.
    skip, REASON  Never run the block.
"""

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
PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").rglob("*.md"))]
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
def compiled(request, tmp_path_factory):
    """Builds a C++ example against the installed package."""
    folder = tmp_path_factory.mktemp("examples")
    shutil.copy(ROOT / "tests/consumer/CMakeLists.txt", folder)

    def build(code):
        (folder / "main.cpp").write_text(as_program(code))
        if not (folder / "build").exists():
            installed = request.getfixturevalue("installed")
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
    for name in ("docs", "examples", "lib"):
        (folder / name).symlink_to(ROOT / name)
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


def without_code_blocks(page):
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def links_of(page):
    """The file and the anchor of each relative link and picture."""
    prose = re.sub(r"`[^`\n]*`", "", without_code_blocks(page))
    for name, anchor in re.findall(r"""(?:\]\(|src=")(?!https?:)([^)"#]*)#?([^)"]*)""", prose):
        yield (page.parent / name).resolve() if name else page, anchor


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", without_code_blocks(page).lower(), re.M)
    return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_the_links_lead_somewhere(page):
    for target, anchor in links_of(page):
        assert target.exists(), target
        assert not anchor or anchor in anchors_of(target), f"{target}#{anchor}"


def test_the_readme_links_to_every_page_and_every_picture_is_shown():
    assert set(PAGES[1:]) <= {target for target, _ in links_of(PAGES[0])}
    shown = {target for page in PAGES for target, _ in links_of(page)}
    assert set((ROOT / "docs").rglob("*.svg")) <= shown


def test_the_pages_that_the_sources_name_exist():
    folders = (".ci", "bench", "cmake", "examples", "kernels", "lib", "tests", "tools")
    sources = [*ROOT.iterdir(), *(path for name in folders for path in (ROOT / name).rglob("*"))]
    named = {
        (str(source.relative_to(ROOT)), name)
        for source in sources
        if source.is_file() and source.suffix != ".pyc"
        for name in re.findall(r"(?<![\w/])docs/[\w/-]+\.\w+", source.read_text("latin-1"))
    }
    assert len(named) > 20
    assert sorted((source, name) for source, name in named if not (ROOT / name).exists()) == []
