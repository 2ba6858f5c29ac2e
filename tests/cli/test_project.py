"""The installed package, and the direction of dependencies."""

import re
import subprocess

LAYERS = [
    "core",
    "reference",
    "game",
    "formats",
    "playout",
    "life",
    "data",
    "env",
    "search",
    "selfplay",
    "engine",
    "ko",
    "bench",
]


def test_a_project_finds_the_installed_library(root, build, tmp_path):
    prefix, folder = tmp_path / "prefix", tmp_path / "build"
    for command in (
        ["--install", build, "--prefix", prefix],
        ["-S", root / "tests/consumer", "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}"],
        ["--build", folder],
    ):
        subprocess.run(["cmake", *command], check=True)
    lines = subprocess.check_output([folder / "consumer"], text=True).splitlines()
    assert lines[0] == "4 liberties, 80 replies, 81 points"
    assert [line[0] for line in lines[1:]] == ["2", "3", "4"]


def test_the_manual_shows_the_program_that_is_tested(root):
    assert (root / "tests/consumer/main.cpp").read_text() in (root / "docs/library.md").read_text()


def included_folders(folder):
    sources = folder.rglob("*.[ch]pp")
    return {name for path in sources for name in re.findall(r'#include "(\w+)/', path.read_text())}


def test_dependencies_point_one_way(root):
    assert {path.name for path in (root / "lib").glob("*/") if path.is_dir()} == {
        *LAYERS,
        "include",
    }
    for height, layer in enumerate(LAYERS):
        assert not included_folders(root / "lib" / layer) & set(LAYERS[height + 1 :]), layer
    assert included_folders(root / "kernels") == {"generic", "hoshi_kernels", "parts", "simd"}
    assert "hoshi_kernels" not in included_folders(root / "lib/reference")
    assert included_folders(root / "lib/include") == {"hoshi"}
