"""`hoshi conform --kernel`, on the example plug-in and on copies of it with one thing changed."""

import json
import subprocess

import pytest

QUICK = ("conform", "--kernel", "mine.so", "--games", 2, "--timeout", 60, "--size", 9)


def build(hoshi, root, old="", new=""):
    source = (root / "examples/board.c").read_text()
    assert old in source
    command = [
        "cc",
        "-shared",
        "-fPIC",
        "-I",
        root / "lib/include",
        "-x",
        "c",
        "-o",
        "mine.so",
        "-",
    ]
    subprocess.run(command, input=source.replace(old, new), text=True, cwd=hoshi.folder, check=True)


def test_the_example_keeps_the_rules_that_it_states_and_no_others(hoshi, root):
    build(hoshi, root)
    report = hoshi.json(*QUICK)
    assert (report["ko"], report["counting"], report["faults"]) == ("simple", "area", [])
    assert set(report["checks"]) == {"ko", "captures", "scoring"}
    assert "another ko rule: simple" in hoshi.run(*QUICK, "--ko", "positional").stdout
    assert "leave out --kernel or the engine" in hoshi.error(*QUICK, "--", "true")
    assert "missing.so" in hoshi.error("conform", "--kernel", "missing.so")


@pytest.mark.parametrize(
    ("old", "new", "kind"),
    [
        (" || cell == board->ko", "", "accepts-ko"),
        (".ko = HOSHI_SIMPLE_KO", ".ko = HOSHI_POSITIONAL_SUPERKO", "accepts-repetition"),
        ("taken += chain.count;", "if ((taken += chain.count) == 3) abort();", "crash"),
    ],
)
def test_a_wrong_board_is_caught(hoshi, root, old, new, kind):
    build(hoshi, root, old, new)
    done = hoshi.run(*QUICK, "--check", "ko", "--json")
    assert done.returncode == 1
    assert [fault["kind"] for fault in json.loads(done.stdout)["faults"]] == [kind]


def test_a_legal_move_off_the_board_is_a_fault(hoshi, root):
    last = "points[count++] = (int16_t)point;\n  }\n"
    build(hoshi, root, last, f"{last}  if (count < 70) points[count++] = 999;\n")
    done = hoshi.run(*QUICK, "--check", "ko")
    assert (done.returncode, "999" in done.stdout) == (1, True)


def test_a_board_that_crashes_when_it_is_first_shown_is_a_fault(hoshi, root):
    build(hoshi, root, ".stones = board_stones", ".stones = (void*)abort")
    done = hoshi.run(*QUICK, "--check", "captures", "--json")
    assert [fault["kind"] for fault in json.loads(done.stdout)["faults"]] == ["crash"]
