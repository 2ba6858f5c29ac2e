"""The installed package, and what the set-up says when it cannot install."""

import json
import os
import re
import shutil
import subprocess


def test_a_project_finds_the_installed_library(root, installed, tmp_path):
    settings = [f"-DCMAKE_PREFIX_PATH={installed}", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run(["cmake", "-S", root / "tests/consumer", "-B", tmp_path, *settings], check=True)
    subprocess.run(["cmake", "--build", tmp_path], check=True)
    lines = subprocess.check_output([tmp_path / "consumer"], text=True).splitlines()
    assert lines[0] == "4 liberties, 80 replies, 81 points"
    assert [line[0] for line in lines[1:]] == ["2", "3", "4"]

    (entry,) = json.loads((tmp_path / "compile_commands.json").read_text())
    flags = {word.partition("=")[0] for word in entry["command"].split() if word.startswith("-")}
    assert flags <= {"-isystem", "-std", "-o", "-c"}


def test_a_program_that_needs_only_the_rules_is_small(root, installed, tmp_path):
    settings = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("TBB", "LibArchive", "ZLIB")]
    settings += [f"-DCMAKE_PREFIX_PATH={installed}", "-DRULES_ONLY=ON"]
    subprocess.run(["cmake", "-S", root / "tests/consumer", "-B", tmp_path, *settings], check=True)
    subprocess.run(["cmake", "--build", tmp_path], check=True)

    def output(*command):
        return subprocess.check_output(command, cwd=tmp_path, text=True)

    assert output("./play") == ""
    assert "RE[B+17.5]" in output("./count")
    assert not re.search("tbb|archive|xml|icu", output("readelf", "--dynamic", "whole"))
    # A program links a family of kernels, which is named by its table, only if it uses it.
    for program, families in (("play", set()), ("whole", {"ScoreTable"})):
        symbols = output("nm", "--demangle", program)
        assert set(re.findall(r"table_for<hoshi::kernels::(\w+)", symbols)) == families
    assert (tmp_path / "play").stat().st_size < 400_000


def test_the_installed_command_runs_verified_playouts(installed, tmp_path):
    command = [installed / "bin/hoshi", "playout", "--size", "9", "--games", "20", "--json"]
    report = json.loads(subprocess.check_output([*command, "--verify", "all"], cwd=tmp_path))
    assert (report["verified"], report["mismatches"]) == (20, 0)


def test_each_installed_header_compiles_alone(installed):
    headers = sorted((installed / "include/hoshi").glob("*.h*"))
    assert len(headers) > 20
    command = ["c++", "-std=c++20", "-fsyntax-only", "-I", installed / "include"]
    subprocess.run([*command, "-x", "c++-header", *headers], check=True)


def test_the_manual_shows_the_program_that_is_tested(root):
    page = (root / "docs/reference/library.md").read_text()
    assert (root / "tests/consumer/main.cpp").read_text() in page


def test_a_project_that_embeds_hoshi_gets_the_library_alone(root, tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.25)\n"
        "project(embedder LANGUAGES CXX)\n"
        f'add_subdirectory("{root}" hoshi)\n'
    )
    settings = ["-DCMAKE_DISABLE_FIND_PACKAGE_CLI11=ON", "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON"]
    subprocess.run(["cmake", "-S", tmp_path, "-B", tmp_path / "build", *settings], check=True)
    for entry in json.loads((tmp_path / "build/compile_commands.json").read_text()):
        # The harness is declared, but built only for a program that links it.
        assert entry["directory"].endswith(("/hoshi/lib", "/hoshi/kernels", "/hoshi/bench/harness"))
        assert " -O3 " in entry["command"]
        assert " -Wall " not in entry["command"]
    # Without a build type, a path that begins with $<CONFIG> would lead out of the build folder.
    assert list((tmp_path / "build").rglob("build_settings.hpp"))


def test_no_source_relies_on_the_core_header_of_fmt(root):
    """In fmt 12.2 it has no fmt::format."""
    folders = ("bench", "lib", "tests", "tools")
    sources = [path for folder in folders for path in (root / folder).rglob("*.[ch]pp")]
    assert sources
    assert [path for path in sources if "<fmt/core.h>" in path.read_text()] == []


def test_cmake_names_every_missing_library(root, tmp_path):
    hidden = [f"-DCMAKE_DISABLE_FIND_PACKAGE_{name}=ON" for name in ("xsimd", "TBB")]
    done = subprocess.run(
        ["cmake", "-S", root, "-B", tmp_path, *hidden], capture_output=True, text=True
    )
    assert done.returncode != 0
    assert "apt-get install libxsimd-dev libtbb-dev\n" in done.stderr


def test_the_two_commands_say_what_they_could_not_install(root, tmp_path):
    """On a path where nothing is installed, and where apt-get and sudo are stand-ins that fail."""
    for program in ("bash", "dirname", "env", "readlink", "true", "uname"):
        os.symlink(shutil.which(program), tmp_path / program)
    for program in ("apt-get", "dpkg-query", "sudo"):
        os.symlink(shutil.which("false"), tmp_path / program)
    for script, package in (("run", "libxsimd-dev"), ("test", "libgtest-dev")):
        done = subprocess.run(
            [root / "tools" / script], env={"PATH": tmp_path}, capture_output=True, text=True
        )
        assert done.returncode == 2
        assert package in done.stderr.partition("As root, run:")[2]
