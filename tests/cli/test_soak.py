"""tests/soak.py, for a moment."""

import json
import subprocess
import sys


def soak(root, program, folder, games):
    command = [sys.executable, root / "tests/soak.py", program, "--ledger", "ledger"]
    command += ["--games", str(games)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def test_a_second_run_goes_on_and_adds_up(root, hoshi, tmp_path):
    assert "4,020 games verified, 0 mismatches" in soak(root, hoshi.path, tmp_path, 100).stdout
    done = soak(root, hoshi.path, tmp_path, 5000)
    assert (done.returncode, "8,020 games verified" in done.stdout) == (0, True)
    lines = (tmp_path / "ledger").read_text().splitlines()
    assert [json.loads(line)["batch"] for line in lines] == [0, 1, 2]


def test_a_wrong_kernel_fails_it(root, build, tmp_path):
    assert soak(root, build / "hoshi_faulty", tmp_path, 10_000).returncode == 1
    assert list(tmp_path.glob("hoshi-mismatch-*.sgf"))


def test_a_stored_ledger_of_version_1_is_counted(root, hoshi, tmp_path):
    stored = (root / "tests/samples/soak-1.jsonl").read_text()
    (tmp_path / "ledger").write_text(stored)
    assert "4,020 games verified" in soak(root, hoshi.path, tmp_path, 100).stdout
    assert (tmp_path / "ledger").read_text() == stored
