"""The training example, on a tiny scale."""

import json
import subprocess
import sys

import pytest

pytest.importorskip("torch")


def test_the_alphazero_loop_goes_round(root, tmp_path):
    flags = "--size 5 --games 8 --playouts 8 --simulations 2 --minutes 0.005 --threads 1"
    script = root / "examples/alphazero.py"
    subprocess.run([sys.executable, script, *flags.split()], cwd=tmp_path, check=True)
    _, gated, *_ = json.loads((tmp_path / "alphazero/elo.json").read_text())
    assert gated["interval"][0] < gated["elo"] < gated["interval"][1]
    assert (tmp_path / "alphazero/network.pt").exists()
