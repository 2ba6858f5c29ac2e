"""Each signal, sent to each long command alone and to its whole process tree."""

import json
import os
import re
import shlex
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

RANDOM = "hoshi gtp --policy random"
MATCH = f"match --size 5 --threads 1 --black '{RANDOM}' --white '{RANDOM}' --sgf-dir out"
KO_GENERATE = "ko generate --size 4 --threads 1 --out out"
# None of these would end by itself within the test's timeout.
COMMANDS = {
    "playout": "playout --size 25 --games 1G --verify all --threads 1",
    "selfplay": "selfplay --size 9 --games 1M --policy random --threads 1 --out out",
    "export": "export --threads 1 --games-per-shard 1 --out out many.sgf",
    "perft": "perft --size 19 --depth 9 --threads 1",
    "ko generate": f"{KO_GENERATE} --count 100k",
    "conform ko": f"conform --check ko --seconds 9999 --timeout 600 --junit out.xml -- {RANDOM}",
    "conform": f"conform --check undo --seconds 9999 --timeout 600 --junit out.xml -- {RANDOM}",
    "match": f"{MATCH} --games 1M --timeout 600",
    "komi": "komi --seconds 9999 --playouts 1000000 --threads 1",
    "bench": "bench --size 5 --cases area --seconds 86400",
}


@pytest.fixture
def start(build, tmp_path):
    """Starts a command, and waits until it catches SIGTERM."""
    environment = {**os.environ, "PATH": f"{build}{os.pathsep}{os.environ['PATH']}"}
    started = []

    def run(line, on_hangup=signal.SIG_DFL):
        if "many.sgf" in line:
            (tmp_path / "many.sgf").write_text("(;SZ[5]RE[B+R];B[cc])" * 20_000)
        process = subprocess.Popen(
            ["hoshi", *shlex.split(re.sub(r"( -- |$)", r" --json\1", line, count=1))],
            cwd=tmp_path,
            env=environment,
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGHUP, on_hangup),
        )
        started.append(process)
        wait_for(
            lambda: process.poll() is not None or has_signal(process, "SigCgt", signal.SIGTERM)
        )
        return process

    yield run
    for process in started:
        process.kill()
        process.communicate()


def wait_for(condition):
    for _ in range(12_000):
        if condition():
            return
        time.sleep(0.005)
    pytest.fail("it never happened")


def has_signal(process, field, number):
    mask = re.search(rf"{field}:\s*(\w+)", Path(f"/proc/{process.pid}/status").read_text())[1]
    return int(mask, 16) >> (number - 1) & 1


def descendants(pid):
    """The deepest first."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    children = [int(child) for path in lists for child in path.read_text().split()]
    return [found for child in children for found in (*descendants(child), child)]


def finish(process):
    output = process.communicate(timeout=60)[0]
    return process.returncode, json.loads(output or "{}")


@pytest.mark.parametrize("whole_tree", [False, True], ids=["alone", "tree"])
@pytest.mark.parametrize(
    "number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP], ids=["INT", "TERM", "HUP"]
)
@pytest.mark.parametrize("command", COMMANDS)
def test_a_signal_stops_a_command_and_blames_nobody(start, tmp_path, command, number, whole_tree):
    process = start(COMMANDS[command])
    wait_for(lambda: has_signal(process, "SigCgt", number))
    engines = COMMANDS[command].count(RANDOM)
    wait_for(lambda: len(descendants(process.pid)) >= 2 * engines)  # Each is under a subreaper.
    time.sleep(0.03)
    others = descendants(process.pid)
    if whole_tree and others:  # The worst order: the engines are dead before hoshi hears of it.
        for pid in others:
            os.kill(pid, number)
        time.sleep(0.1)
    process.send_signal(number)

    code, report = finish(process)
    assert code == 130
    assert (report.get("forfeits", 0), report.get("faults", [])) == (0, [])
    assert [pid for pid in others if Path(f"/proc/{pid}").exists()] == []
    assert list(tmp_path.rglob(".hoshi-*")) == []
    if command == "match":
        assert report["games"] == len(list(tmp_path.glob("out/*.sgf")))
    if "--junit" in COMMANDS[command]:
        assert ElementTree.parse(tmp_path / "out.xml").find("testsuite").get("errors") == "1"


def test_a_second_signal_ends_a_command_that_cannot_stop(start, tmp_path):
    os.mkfifo(tmp_path / "out.xml")  # Nobody reads it, so the report cannot be written.
    process = start(COMMANDS["conform ko"])
    while process.poll() is None:
        process.terminate()
        time.sleep(0.05)
    assert process.returncode == -signal.SIGTERM


def test_sighup_stays_ignored_under_nohup(start):
    assert has_signal(start(COMMANDS["match"], signal.SIG_IGN), "SigIgn", signal.SIGHUP)


def test_a_match_resumes_from_its_folder(start, tmp_path):
    process = start(COMMANDS["match"])
    wait_for(lambda: len(list(tmp_path.glob("out/*.sgf"))) >= 3)
    process.terminate()
    played = finish(process)[1]["games"]
    (tmp_path / "out/game0002.sgf").unlink()

    resumed = finish(start(f"{MATCH} --games {played + 2}"))[1]
    assert len(list(tmp_path.glob("out/*"))) == played + 2
    whole = finish(start(f"{MATCH}2 --games {played + 2}"))[1]
    assert (resumed.pop("resumed"), whole.pop("resumed")) == (played - 1, 0)
    assert resumed == whole


def test_the_stored_game_of_a_match_is_resumed(start, root, tmp_path):
    (tmp_path / "out").mkdir()
    (tmp_path / "out/game0001.sgf").write_bytes((root / "tests/samples/match-1.sgf").read_bytes())
    assert finish(start(f"{MATCH} --games 1"))[1]["resumed"] == 1


def test_ko_generate_keeps_what_it_has_found_until_the_same_command_ends(start, tmp_path):
    line = f"{KO_GENERATE} --count 40"
    process = start(line)
    process.terminate()
    code, report = finish(process)
    assert (code, report["interrupted"]) == (130, True)
    assert 0 < report["cases"] == len(list(tmp_path.glob("out/*.sgf")))
    assert finish(start(f"{line} --seed 2"))[0] == 2

    code, report = finish(start(line))
    assert (code, report["cases"]) == (0, len(list(tmp_path.glob("out/*.sgf"))))
    assert not (tmp_path / "out/UNFINISHED").exists()


@pytest.mark.parametrize(
    "line",
    [
        f"{COMMANDS['playout']} --svg absent/a.svg",
        f"{COMMANDS['playout']} --sgf-dir /dev/null/games",
        f"{COMMANDS['ko generate']} --out /dev/null/cases",
        f"{COMMANDS['match']} --sgf-dir /dev/null/games",
        f"{COMMANDS['bench']} --benchmark-out absent/a.json",
        f"{COMMANDS['bench']} --svg --json",
        f"conform --seconds 9999 --junit absent/a.xml -- {RANDOM}",
    ],
)
def test_an_output_is_checked_before_the_work(start, tmp_path, line):
    assert finish(start(line)) == (2, {})
    assert list(tmp_path.iterdir()) == []
