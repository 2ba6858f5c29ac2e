"""Older x86 and NEON, under QEMU."""

import json
import platform
import re
import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

import pytest

ARGUMENTS = ["playout", "--size", "9", "--handicap", "0-4", "--games", "300"]


def require(*programs):
    for program in programs:
        if platform.machine() != "x86_64" or not shutil.which(program):
            pytest.skip(f"needs x86-64 and {program}")


def output(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def build_kernel_check(root, folder, *settings):
    output("cmake", "-S", root / "tests/kernels", "-B", folder, "-G", "Ninja", *settings)
    output("cmake", "--build", folder, "--parallel", "1")
    return folder / "kernel_check"


@pytest.fixture(scope="module")
def unoptimised(root, build):
    require("qemu-x86_64")
    return build_kernel_check(root, build / "kernel_check-x86", "-DCMAKE_CXX_FLAGS=-O0")


@pytest.mark.parametrize(
    ("cpu", "best"),
    [
        ("qemu64", "scalar"),
        ("Nehalem", "sse4.2"),
        ("Haswell,-xsave", "sse4.2"),
        ("Haswell", "avx2"),
    ],
)
@pytest.mark.parametrize("stream", ["1", "3"])
def test_one_binary_plays_the_same_games_on_any_x86(hoshi, cpu, best, stream):
    require("qemu-x86_64")
    arguments = [*ARGUMENTS, "--stream", stream]
    expected = hoshi.json(*arguments, "--backend", "reference")["signature"]
    for threads in ("1", "2", "7"):
        command = ["qemu-x86_64", "-cpu", cpu, hoshi.path, *arguments, "--threads", threads]
        report = json.loads(output(*command, "--json"))
        assert (report["backend"], report["signature"]) == (best, expected)


def test_no_code_for_one_cpu_can_be_linked_in_for_another(unoptimised):
    """Unoptimised, every inline function is a symbol, of which the linker keeps any one copy."""
    objects_of = defaultdict(list)
    for entry in json.loads((unoptimised.parent / "compile_commands.json").read_text()):
        if found := re.search(r"-DHOSHI_TARGET=(\w+) .* -o (\S+)", entry["command"]):
            objects_of[found[1]].append(Path(entry["directory"], found[2]))
    assert len(objects_of) == 4
    owners = {}
    for target, objects in objects_of.items():
        for line in output("nm", "--defined-only", "--demangle", "-A", *objects).splitlines():
            _, kind, symbol = line.split(maxsplit=2)
            if kind == "W":
                mangled = f"7kernels{len(target)}{target}"  # nm gives up on some long names.
                assert any(name in symbol for name in (f"kernels::{target}::", mangled, "xsimd::"))
                assert owners.setdefault(symbol, target) == target, symbol


def test_neon_and_an_unoptimised_old_x86_agree_with_the_reference(root, build, unoptimised):
    require("qemu-aarch64", "aarch64-linux-gnu-g++")
    for_arm = build_kernel_check(
        root,
        build / "kernel_check-arm",
        *("-DCMAKE_SYSTEM_NAME=Linux", "-DCMAKE_SYSTEM_PROCESSOR=aarch64"),
        *("-DCMAKE_CXX_COMPILER=aarch64-linux-gnu-g++", "-DCMAKE_CXX_FLAGS=-O1"),
    )
    text = output("qemu-aarch64", for_arm) + output("qemu-x86_64", "-cpu", "Nehalem", unoptimised)
    names, signatures, mismatches = zip(*map(str.split, text.splitlines()), strict=True)
    assert names == ("scalar", "neon", "scalar", "sse4.2")
    assert (len(set(signatures)), set(mismatches)) == (1, {"0"})
