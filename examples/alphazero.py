"""AlphaZero on a CPU: learn from hoshi's search, then play, train and gate until the time is up.

It needs PyTorch. docs/guides/training.md explains the steps and shows a run.
"""

import argparse
import copy
import itertools
import json
import shlex
import time
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import hoshi
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

Arrays = Mapping[str, NDArray[Any]]
HAS_BFLOAT16 = torch.ops.mkldnn._is_mkldnn_bf16_supported()
CHEAP_SELFPLAY = {"batch_size": 64, "full_share": 0.25, "resign": 0.02}


class Network(nn.Module):
    """A residual tower. Its value follows from the points that it expects to own, which takes far
    fewer games to learn than a value head of its own would."""

    def __init__(self, width: int = 32, blocks: int = 3) -> None:
        super().__init__()

        def layer(inputs: int) -> nn.Sequential:
            convolution = nn.Conv2d(inputs, width, 3, padding=1, bias=False)
            return nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU(inplace=True))

        self.stem = layer(22)
        self.global_bias = nn.Linear(19, width)
        self.blocks = nn.ModuleList(
            nn.Sequential(layer(width), layer(width)) for _ in range(blocks)
        )
        self.point_heads = nn.Conv2d(width, 2, 1)
        self.board_heads = nn.Linear(width, 2)

    def forward(self, batch: Arrays) -> dict[str, Tensor]:
        keys = "planes", "global_features", "legal", "komi"
        planes, global_features, legal, komi = (torch.from_numpy(batch[key]) for key in keys)
        with torch.autocast("cpu", enabled=HAS_BFLOAT16):
            features = self.stem(planes.contiguous(memory_format=torch.channels_last).float())
            features = features + self.global_bias(global_features)[:, :, None, None]
            for block in self.blocks:
                features = features + block(features)
            stone_logits, owner_logits = self.point_heads(features).float().flatten(2).unbind(1)
            pass_logit, confidence = self.board_heads(features.mean((2, 3))).float().unbind(1)
        logits = torch.cat([stone_logits, pass_logit[:, None]], 1).masked_fill(~legal, -1e9)
        ownership = owner_logits.tanh()
        score = ownership.sum(1).detach() + komi
        value = (score * confidence.sigmoid() / 4).tanh()
        return {"logits": logits, "value": value, "score": score, "ownership": ownership}

    def evaluate(self, batch: Arrays) -> Arrays:
        """The evaluator that hoshi calls."""
        with torch.inference_mode():
            return {name: rows.numpy() for name, rows in self(batch).items()}


def train(network: Network, window: list[Path], seconds: float, rate: float) -> Network:
    """A copy of the network, trained for this long with a learning rate that falls to 0."""
    network = copy.deepcopy(network)
    network.train()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05, fused=True)
    reader = hoshi.ShardReader(window, batch_size=128, symmetries=True, buffer=200_000)
    start, epochs = time.monotonic(), itertools.count()
    while True:
        reader.set_epoch(next(epochs))
        for batch in reader:
            done = min(1, (time.monotonic() - start) / seconds)
            optimizer.param_groups[0]["lr"] = rate * min(20 * done, 1 - done)
            target = {name: torch.from_numpy(rows) for name, rows in batch.items()}
            answer = network(batch)
            loss = (  # A row without a policy target is all zeros, and adds nothing to the first.
                nn.functional.cross_entropy(answer["logits"], target["policy"])
                + nn.functional.mse_loss(answer["value"], (target["result"] + target["value"]) / 2)
                + 8 * nn.functional.mse_loss(answer["ownership"], target["ownership"])
            )
            optimizer.zero_grad()
            torch.autograd.backward(loss)
            optimizer.step()
            if done == 1:
                network.eval()
                return network


def main(options: argparse.Namespace) -> None:
    torch.manual_seed(1)
    torch.set_num_threads(options.threads)
    start, budget = time.monotonic(), 60 * options.minutes
    board: dict[str, Any] = {"size": options.size, "threads": options.threads, "layout": "katago"}
    window: list[Path] = []

    def play(**policy: Any) -> None:
        number = len(window)
        made = hoshi.selfplay(
            options.out, generation=number, games=options.games, komi_spread=3, **board, **policy
        )
        window.append(options.out / f"generation-{number}")
        print(f"{time.monotonic() - start:5.0f} s  {window[-1]}: {made.positions:,} positions")

    # Hoshi's network is the first teacher. Its labels have less noise than one game's end.
    while not window or time.monotonic() < start + 0.35 * budget:
        play(playouts=options.playouts, label_policy="network")
    best = first = train(Network(), window, 0.25 * budget, rate=0.008)

    curve = [{"seconds": time.monotonic() - start, "elo": 0, "interval": (0, 0), "kept": True}]
    while len(curve) == 1 or time.monotonic() < start + 0.95 * budget:
        play(evaluator=best.evaluate, simulations=options.simulations, **CHEAP_SELFPLAY)
        new = train(best, window[-8:], 0.03 * budget, rate=0.002)
        players = {"new": new.evaluate, "best": best.evaluate, "first": first.evaluate}
        ratings = hoshi.arena(
            players, games=options.games // 4, simulations=4, seed=len(window), **board
        )
        best = new if ratings["new"].elo > ratings["best"].elo else best
        elo, seconds = ratings["new"].elo, time.monotonic() - start
        point = {"seconds": seconds, "elo": elo, "interval": ratings["new"].interval}
        curve.append(point | {"kept": best is new})
        print(f"{seconds:5.0f} s  Elo {elo:+5.0f} {'#' * round(elo / 10)}", flush=True)
        torch.save(best.state_dict(), options.out / "network.pt")
        (options.out / "elo.json").write_text(json.dumps(curve, indent=1))

    if options.opponent:
        rivals: dict[str, Any] = {
            "network": best.evaluate,
            "opponent": shlex.split(options.opponent),
        }
        print(hoshi.arena(rivals, games=40, simulations=8 * options.simulations, **board))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("--out", type=Path, default=Path("alphazero"), help="a new folder")
    parser.add_argument("--minutes", type=float, default=30, help="of learning")
    parser.add_argument("--threads", type=int, default=2, help="for hoshi and PyTorch")
    parser.add_argument("--size", type=int, default=9, help="of the board")
    parser.add_argument("--games", type=int, default=256, help="in a generation")
    parser.add_argument("--playouts", type=int, default=16, help="for a move of the teacher")
    parser.add_argument("--simulations", type=int, default=64, help="for a full search")
    parser.add_argument("--opponent", help="a GTP command for a last match of 40 games")
    try:
        main(parser.parse_args())
    except hoshi.Error as error:
        raise SystemExit(error) from None
