"""Every #include points down: from tests and tools to lib, through its layers, to the kernels."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
SEARCHED = [
    ROOT / folder
    for folder in ("lib", "lib/include", "kernels", "kernels/include", "bench", "tests", "tools")
]
GENERATED = {"build_settings.hpp", "built_in_network.hpp", "tactical_policy_text.hpp"}
# lib/CMakeLists.txt lists its folders from the lowest up.
LAYERS = re.search(r"set\(layers (.+)\)", (ROOT / "lib/CMakeLists.txt").read_text())[1].split()

# A public header is in the layer that holds the source file of its name, or else in this one.
HEADER_LAYERS = {
    "core": [
        "color",
        "kernel",
        "move",
        "outcome",
        "point_set",
        "progress",
        "result",
        "share",
        "symmetry",
    ],
    "board": ["record", "setup"],
    "batch": ["layout"],
    "playout": ["playout"],
    "network": ["evaluator"],
    "life": ["life"],
    "dataset": ["dataset"],
    "play": ["selfplay"],
}

LIB = {f"lib/{layer}" for layer in LAYERS}
MAY_INCLUDE = {
    "kernels/include": set(),
    "kernels": {"kernels/include"},
    **{
        f"lib/{layer}": {"kernels/include", *(f"lib/{lower}" for lower in LAYERS[:height])}
        for height, layer in enumerate(LAYERS)
    },
    # It must share no logic with what it checks.
    "lib/reference": {"lib/core"},
    "bench": {"kernels/include", *LIB},
    "tools/common": LIB,
    "tools/train_policy": {"kernels", "kernels/include", *LIB},
    "tools/python": {"tools/common", *LIB},
    "tools/cli": {"bench", "tools/common", *LIB},
    "tests": {"bench", "kernels", "kernels/include", *LIB},
    "examples": LIB,
}

# The front ends use the public API. These are the private headers that they may also include.
FRONT_END_HEADERS = {
    # Plumbing that is no part of a Go library's interface.
    "core/text.hpp",
    "io/overrides.hpp",
    "io/record_pipeline.hpp",
    "os/files.hpp",
    "os/huge_pages.hpp",
    # The files of a data set, for Python's readers and Dask.
    "dataset/folder.hpp",
    "play/selfplay/shards.hpp",
    # The benchmark, which is no part of the library.
    "harness/harness.hpp",
}


def is_public(path):
    return path.is_relative_to(ROOT / "lib/include")


def part_of(path):
    if is_public(path):
        layers = [layer for layer, stems in HEADER_LAYERS.items() if path.stem in stems]
        sources = (ROOT / "lib").rglob(f"{path.stem}.cpp")
        layers = layers or sorted(
            {x.relative_to(ROOT).parts[1] for x in sources} - {"reference"}, key=LAYERS.index
        )
        assert layers, f"add {path.name} to HEADER_LAYERS"
        return f"lib/{layers[0]}"
    parts = [part for part in MAY_INCLUDE if path.is_relative_to(ROOT / part)]
    assert parts, f"{path} is in no layer"
    return max(parts, key=len)


def includes_of(path, text):
    """The name and the file of each include of this project, with None for a missing file."""
    for bracket, name in re.findall(r'^\s*#\s*include\s*(["<])(.+?)[">]', text, re.M):
        places = [(folder / name).resolve() for folder in (path.parent, *SEARCHED)]
        header = next((place for place in places if place.is_file()), None)
        if header or (bracket == '"' and name not in GENERATED):
            yield name, header


def wrong_includes(path, text):
    for name, header in includes_of(path, text):
        if header is None:
            yield name
            continue
        points_down = part_of(header) in {part_of(path), *MAY_INCLUDE[part_of(path)]}
        needs_public = is_public(path) or part_of(path) == "examples" != part_of(header)
        if not points_down or (needs_public and not is_public(header)):
            yield name


def test_every_include_points_down():
    sources = [
        path
        for folder in ("bench", "examples", "kernels", "lib", "tests", "tools")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".c", ".cpp", ".h", ".hpp")
    ]
    assert {part_of(path) for path in sources} >= LIB
    wrong = [
        f"{path.relative_to(ROOT)} includes {name}"
        for path in sources
        for name in wrong_includes(path, path.read_text())
    ]
    assert wrong == []


def test_the_front_ends_include_only_the_listed_private_headers():
    private = {
        name
        for path in (ROOT / "tools").rglob("*.[ch]pp")
        if not path.is_relative_to(ROOT / "tools/train_policy")
        for name, header in includes_of(path, path.read_text())
        if header and not is_public(header) and not header.is_relative_to(ROOT / "tools")
    }
    assert private == FRONT_END_HEADERS
    assert len(private) <= 8


@pytest.mark.parametrize(
    ("source", "included"),
    [
        ("lib/core/text.cpp", '"board/stones.hpp"'),
        ("lib/core/text.cpp", '"../board/stones.hpp"'),
        ("lib/core/text.cpp", "<hoshi/board.hpp>"),
        ("lib/board/game.cpp", '"hoshi/sgf.hpp"'),
        ("lib/board/game.cpp", '"simd/simd.hpp"'),
        ("lib/reference/game.cpp", '"hoshi_kernels/kernels.hpp"'),
        ("lib/include/hoshi/point.hpp", '"core/text.hpp"'),
        ("lib/include/hoshi/board.hpp", '"hoshi/playout.hpp"'),
        ("lib/ko/case.cpp", '"../../tools/cli/output.hpp"'),
        ("kernels/dispatch.cpp", '"hoshi/point.hpp"'),
        ("tools/python/bindings/module.cpp", '"../../cli/output.hpp"'),
        ("tools/cli/main.cpp", '"support/diagram.hpp"'),
        ("bench/main.cpp", '"output.hpp"'),
    ],
)
def test_an_include_that_points_up_or_across_is_caught(source, included):
    assert list(wrong_includes(ROOT / source, f"#  include {included}\n")) == [included[1:-1]]
