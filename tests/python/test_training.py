"""The training examples, on a tiny scale."""

import json
import runpy
import subprocess
import sys
from xml.etree import ElementTree

import pytest

torch = pytest.importorskip("torch")


@pytest.fixture(scope="module")
def example(root):
    return runpy.run_path(str(root / "examples/train.py"))


def test_a_tiny_run_learns(root, tmp_path):
    flags = "--size 6 --games 60 --playouts 10 --epochs 3 --match-games 4 --simulations 2"
    subprocess.run(
        [sys.executable, root / "examples/train.py", *flags.split()], cwd=tmp_path, check=True
    )
    report = json.loads((tmp_path / "training/report.json").read_text())
    first, *_, last = report["curve"]
    assert (first["epochs"], last["epochs"]) == (0, 3)
    assert last["policy_loss"] < first["policy_loss"] - 0.1
    assert last["accuracy"] > first["accuracy"] + 0.1
    assert report["match"]["games"] == 4
    assert len(ElementTree.parse(tmp_path / "training/curve.svg").findall("{*}polyline")) == 2


def test_the_baseline_gives_each_point_to_the_nearest_stone(example):
    planes = torch.zeros(2, 2, 2, 4)
    planes[0, 0, 0, 0] = planes[0, 1, 1, 3] = 1
    assert example["nearest_stone"](planes).tolist() == [[1, 1, 0, -1, 1, 0, -1, -1], [0] * 8]


def test_accuracy_skips_neutral_points_and_halves_ties(example):
    guess, ownership = torch.tensor([[0.2, -1, 0, 1, 1], [1, -1, 1, -1, 0]])
    assert example["accuracy"](guess, ownership) == 2.5 / 4


def test_the_interval_is_wilsons(example):
    assert example["wilson_interval"](90, 100) == pytest.approx((0.8256, 0.9448), abs=1e-4)


def test_the_alphazero_loop_goes_round(root, tmp_path):
    flags = "--size 5 --games 8 --playouts 8 --simulations 2 --minutes 0.005 --threads 1"
    script = root / "examples/alphazero.py"
    subprocess.run([sys.executable, script, *flags.split()], cwd=tmp_path, check=True)
    _, gated, *_ = json.loads((tmp_path / "alphazero/elo.json").read_text())
    assert gated["interval"][0] < gated["elo"] < gated["interval"][1]
    assert (tmp_path / "alphazero/network.pt").exists()
