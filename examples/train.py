"""Trains a small network on hoshi's self-play, on one core, and tests what it has learnt.

It needs PyTorch. docs/guides/training.md explains the steps and shows a run.
"""

import argparse
import json
import math
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import hoshi
import torch
from hoshi.torch import ShardDataset
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.utils.data import DataLoader

Batch = Mapping[str, Tensor]


class Prediction(NamedTuple):
    logits: Tensor
    value: Tensor
    ownership: Tensor


class Network(nn.Module):
    """A residual tower. Its value follows from the points that it expects to own, which takes far
    fewer games to learn than a value head of its own would."""

    def __init__(self, planes: int, width: int = 32, blocks: int = 3) -> None:
        super().__init__()

        def layer(inputs: int) -> nn.Sequential:
            convolution = nn.Conv2d(inputs, width, 3, padding=1, bias=False)
            return nn.Sequential(convolution, nn.BatchNorm2d(width), nn.ReLU())

        self.stem = layer(planes)
        self.blocks = nn.ModuleList(
            nn.Sequential(layer(width), layer(width)) for _ in range(blocks)
        )
        self.point_heads = nn.Conv2d(width, 2, 1)
        self.board_heads = nn.Linear(width, 2)

    def forward(self, batch: Batch) -> Prediction:
        features = self.stem(batch["planes"].float().contiguous(memory_format=torch.channels_last))
        for block in self.blocks:
            features = features + block(features)
        stone_logits, owner_logits = self.point_heads(features).flatten(2).unbind(1)
        pass_logit, confidence = self.board_heads(features.mean((2, 3))).unbind(1)
        logits = torch.cat([stone_logits, pass_logit[:, None]], 1)
        ownership = owner_logits.tanh()
        lead = ownership.sum(1).detach() + batch["komi"]
        value = (lead * confidence.sigmoid() / 4).tanh()
        return Prediction(logits.masked_fill(~batch["legal"], -1e9), value, ownership)

    def evaluate(self, batch: Mapping[str, NDArray[Any]]) -> tuple[NDArray[Any], NDArray[Any]]:
        """An evaluator for hoshi.gumbel_search and hoshi.selfplay."""
        self.eval()
        with torch.no_grad():
            logits, value, _ = self({name: torch.from_numpy(rows) for name, rows in batch.items()})
        return logits.numpy(), value.numpy()


def losses(prediction: Prediction, batch: Batch) -> dict[str, Tensor]:
    return {
        "policy_loss": nn.functional.cross_entropy(prediction.logits, batch["policy"]),
        "value_loss": nn.functional.mse_loss(prediction.value, batch["result"]),
        "ownership_loss": nn.functional.mse_loss(prediction.ownership, batch["ownership"]),
    }


def nearest_stone(planes: Tensor) -> Tensor:
    """1 where the nearest stone along the lines is the mover's, -1 for the other's, 0 for a tie."""
    cross = torch.tensor([[0.0, 1, 0], [1, 1, 1], [0, 1, 0]]).expand(2, 1, 3, 3)
    reached = planes[:, :2].float()
    steps_ahead = torch.zeros_like(reached[:, 0])
    for _ in range(sum(planes.shape[2:])):
        steps_ahead += reached[:, 0] - reached[:, 1]
        reached = nn.functional.conv2d(reached, cross, padding=1, groups=2).sign()
    return steps_ahead.sign().flatten(1)


def accuracy(guess: Tensor, ownership: Tensor) -> float:
    """The share of the owned points whose owner has the sign of the guess. A 0 counts half."""
    return float((1 + (guess.sign() * ownership)[ownership != 0].mean()) / 2)


def validate(network: Network, held_out: Batch) -> dict[str, float]:
    network.eval()
    with torch.no_grad():
        parts = zip(*(rows.split(256) for rows in held_out.values()), strict=True)
        outputs = [network(dict(zip(held_out, part, strict=True))) for part in parts]
    prediction = Prediction(*(torch.cat(pieces) for pieces in zip(*outputs, strict=True)))
    figures = {name: float(loss) for name, loss in losses(prediction, held_out).items()}
    return figures | {"accuracy": accuracy(prediction.ownership, held_out["ownership"])}


def train(network: Network, dataset: ShardDataset, epochs: int) -> Iterator[float]:
    """Yields the epochs done: at the start, and about three times in each."""
    loader: Iterable[Batch] = DataLoader(dataset, batch_size=None)
    steps = epochs * len(dataset)
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 0.006, total_steps=steps)
    yield 0
    for epoch in range(epochs):
        dataset.set_epoch(epoch)
        for step, batch in enumerate(loader, 1):
            network.train()
            policy, value, ownership = losses(network(batch), batch).values()
            optimizer.zero_grad()
            torch.autograd.backward(policy + value + 4 * ownership)
            optimizer.step()
            schedule.step()
            if step % math.ceil(len(dataset) / 3) == 0 or step == len(dataset):
                yield epoch + step / len(dataset)


def play_match(players: tuple[Network, Network], options: argparse.Namespace) -> int:
    """The first player's wins. It has Black in the even-numbered games; komi rules out a draw."""
    games = [hoshi.Game(options.size, komi=7.5) for _ in range(options.match_games)]
    for move in range(3 * options.size**2):
        for side, player in enumerate(players):
            numbers = [
                number
                for number, game in enumerate(games)
                if (number + move) % 2 == side and not game.is_over
            ]
            result = hoshi.gumbel_search(
                [games[number] for number in numbers],
                player.evaluate,
                simulations=options.simulations,
                numbers=numbers,
                seed=options.seed,
                threads=options.threads,
            )
            for number, vertex in zip(numbers, result.moves, strict=True):
                games[number].play(vertex)
    winners = [hoshi.score(game, dead="none").winner for game in games]
    return winners[::2].count("black") + winners[1::2].count("white")


def wilson_interval(wins: int, games: int, z: float = 1.96) -> tuple[float, float]:
    centre = (wins + z * z / 2) / (games + z * z)
    radius = z * math.sqrt(wins * (games - wins) / games + z * z / 4) / (games + z * z)
    return centre - radius, centre + radius


def curve_svg(curve: list[dict[str, float]], baseline: float) -> str:
    """The held-out figures against the epochs, side by side."""
    parts = ['<rect width="760" height="270" fill="white"/>']

    def draw(left: int, key: str, title: str, step: float, mark: float | None = None) -> None:
        values = [point[key] for point in curve] + ([] if mark is None else [mark])
        ticks = range(math.floor(min(values) / step), math.floor(max(values) / step) + 2)
        epochs = round(curve[-1]["epochs"])

        def x(epoch: float) -> float:
            return round(left + 300 * epoch / epochs, 1)

        def y(value: float) -> float:
            return round(220 - 180 * (value / step - ticks[0]) / (len(ticks) - 1), 1)

        def text(across: float, down: float, words: str) -> None:
            parts.append(f'<text x="{across}" y="{down}">{words}</text>')

        text(left + 150, 22, title)
        text(left + 150, 260, "Epochs")
        for epoch in range(0, epochs + 1, math.ceil(epochs / 10)):
            text(x(epoch), 240, str(epoch))
        for value in (tick * step for tick in ticks):
            parts.append(f'<path d="M{left} {y(value)}h300" stroke="#ddd"/>')
            text(left - 22, y(value) + 4, f"{value:.2f}")
        if mark is not None:
            parts.append(f'<path d="M{left} {y(mark)}h300" stroke="#c50" stroke-dasharray="5"/>')
            text(left + 250, y(mark) + 16, "Nearest stone")
        line = " ".join(f"{x(point['epochs'])},{y(point[key])}" for point in curve)
        parts.append(f'<polyline points="{line}" fill="none" stroke="#06b" stroke-width="2"/>')

    draw(55, "accuracy", "Owners predicted in held-out games", 0.05, baseline)
    draw(440, "policy_loss", "Policy loss in held-out games", 0.5)
    opening = (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 270" width="760" '
        'font-family="sans-serif" font-size="13" text-anchor="middle">'
    )
    return "\n".join([opening, *parts, "</svg>\n"])


@contextmanager
def stage(name: str, seconds: dict[str, dict[str, float]]) -> Iterator[None]:
    print(f"{name}:", flush=True)
    wall, cpu = time.perf_counter(), time.process_time()
    yield
    seconds[name] = {"wall": time.perf_counter() - wall, "cpu": time.process_time() - cpu}
    print("  {wall:.0f} s, and {cpu:.0f} s of CPU time".format(**seconds[name]), flush=True)


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--out", type=Path, default=Path("training"), help="[training]")
    for flag, default, least, meaning in (
        ("--size", 9, 2, "of the board"),
        ("--games", 400, 10, "of self-play, of which a tenth is held out"),
        ("--playouts", 50, 1, "for each of their moves"),
        ("--epochs", 4, 1, "of training"),
        ("--match-games", 100, 1, "against an untrained network"),
        ("--simulations", 16, 1, "for each of their moves"),
        ("--threads", 1, 1, "for hoshi and PyTorch"),
        ("--seed", 1, 0, "of everything"),
    ):

        def number(text: str, least: int = least) -> int:
            if int(text) < least:
                raise argparse.ArgumentTypeError(f"use {least} or more")
            return int(text)

        parser.add_argument(flag, type=number, default=default, help=f"{meaning} [{default}]")
    return parser.parse_args()


def main(options: argparse.Namespace) -> None:
    torch.set_num_threads(options.threads)
    torch.manual_seed(options.seed)
    data = options.out / "data"
    seconds: dict[str, dict[str, float]] = {}

    with stage("Self-play", seconds):
        made = hoshi.selfplay(
            data,
            games=options.games,
            size=options.size,
            playouts=options.playouts,
            komi_spread=3,
            validation=0.1,
            games_per_shard=256,
            seed=options.seed,
            threads=options.threads,
        )
        print(f"  {made.positions:,} positions of {made.games:,} games")

    with stage("Training", seconds):
        dataset = ShardDataset(data, batch_size=64, symmetries=True, seed=options.seed)
        (arrays,) = hoshi.ShardReader(data, "validation", batch_size=made.positions)
        held_out = {name: torch.from_numpy(rows) for name, rows in arrays.items()}
        baseline = accuracy(nearest_stone(held_out["planes"]), held_out["ownership"])
        network, untrained = Network(dataset.shape[0]), Network(dataset.shape[0])
        curve = []
        for epochs in train(network, dataset, options.epochs):
            curve.append({"epochs": epochs} | validate(network, held_out))
            print(*(f"  {name} {value:.3f}" for name, value in curve[-1].items()), flush=True)
        print(f"  Owners predicted: {curve[-1]['accuracy']:.1%}; by nearest stone: {baseline:.1%}")
        torch.save(network.state_dict(), options.out / "network.pt")
        (options.out / "curve.svg").write_text(curve_svg(curve, baseline))

    with stage("Match", seconds):
        wins = play_match((network, untrained), options)
        low, high = wilson_interval(wins, options.match_games)
        print(f"  {wins} wins in {options.match_games} games (95%: {low:.1%} to {high:.1%})")

    match = {"games": options.match_games, "wins": wins, "interval": (low, high)}
    report = {"curve": curve, "nearest_stone": baseline, "match": match, "seconds": seconds}
    (options.out / "report.json").write_text(json.dumps(report, indent=2) + "\n")


if __name__ == "__main__":
    try:
        main(read_options())
    except hoshi.Error as error:
        raise SystemExit(error) from None
