"""tools/train_network, in a run of a few steps with the built-in network as the teacher."""

import importlib
import subprocess
import sys
from pathlib import Path

import hoshi
import numpy as np
import pytest

torch = pytest.importorskip("torch")

ROOT = Path(__file__).resolve().parents[2]
TOOL = ROOT / "tools/train_network"


def test_a_run_writes_a_network_whose_lead_follows_the_komi(tmp_path):
    out = tmp_path / "network.bin.gz"
    command = [sys.executable, "-B", TOOL / "remake.py", ROOT / "data/network.bin.gz", out]
    subprocess.run([*command, "--labels", "10", "--steps", "3"], check=True)
    answer = hoshi.Network(out).evaluate(hoshi.GameBatch(3, size=25, komi=[0, 7.5, 600]))
    assert answer.score[0] - answer.score == pytest.approx([0, 7.5, 600], abs=0.05)
    assert (answer.ownership == answer.ownership[0]).all()


def test_the_file_computes_what_the_model_does(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(TOOL)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    module, katago_file = map(importlib.import_module, ("model", "katago_file"))
    torch.manual_seed(1)
    model = module.Model().requires_grad_(False)
    for weights in model.parameters():
        weights.copy_((weights + 0.02 * torch.randn_like(weights)).bfloat16())
    for writer in (model.stem, model.from_globals, *(block.second for block in model.blocks)):
        for weights in writer.parameters():
            weights[module.CARRIER] = 0
    (tmp_path / "random.bin.gz").write_bytes(katago_file.to_bytes(model, "random"))

    batch = hoshi.GameBatch(2, size="7x4", komi=[-20, 6.5]).play([3, 9]).play([10, 28])
    planes, features = batch.planes("katago"), batch.global_features()
    found = hoshi.Network(tmp_path / "random.bin.gz").run(planes, features)
    expected = model(torch.from_numpy(planes).float(), torch.from_numpy(features))
    np.testing.assert_allclose(found.logits, expected.logits, atol=1e-3)
    np.testing.assert_allclose(found.value, torch.tanh(expected.win_logit / 2), atol=1e-3)
    np.testing.assert_allclose(found.score, expected.lead, atol=0.01)
    ownership = expected.ownership_logits.tanh().view(2, 4, 7)
    np.testing.assert_allclose(found.ownership, ownership, atol=1e-3)
