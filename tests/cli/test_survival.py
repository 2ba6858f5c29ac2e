"""Commands on a full disk, in a read-only folder, short of memory, killed, and run twice."""

import os
import resource
import shlex
import subprocess
import time

import pytest

RANDOM = "hoshi gtp --policy random"
FILLERS = [
    "playout --size 9 --games 600 --sgf-dir out",
    "ko generate --count 100 --size 4 --kind all --out out",
    "selfplay --size 5 --games 200 --games-per-shard 2 --policy random --out out",
]
FAULTY_KO_TEST = (
    f"conform --check ko --games 20 --timeout 60 --ko positional --out out -- {RANDOM} --ko simple"
)
WRITERS = [
    *FILLERS,
    "playout --size 5 --games 10 --svg out/a.svg",
    "score game.sgf --svg out/a.svg",
    "handicap 15k 9k --sgf out/a.sgf",
    f"match --size 5 --games 2 --sgf-dir out --black '{RANDOM}' --white '{RANDOM}'",
    FAULTY_KO_TEST,
]


def name_of(line):
    return line.partition(" -")[0]


@pytest.fixture
def start(build, tmp_path):
    """Starts a command line in a folder that holds game.sgf and an empty folder `out`."""
    (tmp_path / "game.sgf").write_text("(;SZ[5];B[cc])")
    (tmp_path / "out").mkdir()
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return lambda line, **options: subprocess.Popen(
        shlex.split(line), cwd=tmp_path, env=environment, **pipes, **options
    )


def finish(process):
    output, errors = process.communicate(timeout=600)
    return process.returncode, output, errors


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


def leave_no_room():
    resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))


def assert_failed_to_write(process, folder):
    code, _, errors = finish(process)
    assert (code, errors.count("\n")) == (2, 1), errors
    assert "cannot write out/" in errors
    assert list(folder.iterdir()) == []


@pytest.mark.parametrize("line", WRITERS, ids=name_of)
def test_a_full_disk_is_one_error_and_leaves_no_part_of_a_file(start, tmp_path, line):
    assert_failed_to_write(start(f"hoshi {line}", preexec_fn=leave_no_room), tmp_path / "out")


@pytest.mark.parametrize("line", WRITERS, ids=name_of)
def test_a_read_only_folder_is_one_error(start, tmp_path, line):
    (tmp_path / "out").chmod(0o555)
    as_any_user = "setpriv --bounding-set -dac_override " if os.geteuid() == 0 else ""
    assert_failed_to_write(start(f"{as_any_user}hoshi {line}"), tmp_path / "out")


def test_faults_that_cannot_be_saved_are_still_printed(start):
    _, output, _ = finish(start(f"hoshi {FAULTY_KO_TEST}", preexec_fn=leave_no_room))
    assert "accepts-repetition" in output


@pytest.mark.parametrize("line", ["playout --threads 1024", "check big.sgf"], ids=name_of)
def test_too_little_memory_is_one_error(start, tmp_path, line):
    def cap_memory():
        resource.setrlimit(resource.RLIMIT_AS, (64 << 20, 64 << 20))

    (tmp_path / "big.sgf").write_bytes(b"(;C[" + b"x" * (40 << 20) + b"])")
    code, _, errors = finish(start(f"hoshi {line}", preexec_fn=cap_memory))
    assert (code, errors.count("\n")) == (2, 1), errors
    assert "fewer --threads" in errors


@pytest.mark.parametrize("line", FILLERS, ids=name_of)
def test_two_runs_at_once_complete_the_folder_of_a_killed_one(start, tmp_path, line):
    out = tmp_path / "out"
    assert finish(start(f"hoshi {line.removesuffix('out')}whole"))[0] == 0
    whole = contents(tmp_path / "whole")

    killed = start(f"hoshi {line}")
    while killed.poll() is None and len(os.listdir(out)) < 5:
        time.sleep(0.001)
    killed.kill()
    finish(killed)
    for name, content in contents(out).items():
        assert content == whole[name] or name == "manifest.json"

    both = [start(f"hoshi {line}") for _ in range(2)]
    assert [finish(process)[::2] for process in both] == [(0, ""), (0, "")]
    assert contents(out) == whole
