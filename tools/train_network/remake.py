"""Remakes the built-in network from a KataGo network, on one core.

    python tools/train_network/remake.py g170e-b10c128.bin.gz data/network.bin.gz

games.py makes the labels, and training.py fits the model. The defaults made the committed file.
"""

import argparse
import time
from collections import defaultdict
from pathlib import Path

import hoshi
import katago_file
import numpy as np
import torch
from games import Labeller
from model import BLOCKS, CHANNELS
from training import Examples, Trainer

ROUNDS = 10  # Each labels more games, which the latest network plays.
LABELLING_SHARE = 0.5  # The last round begins after this share of the steps.
REPORT_STEPS = 500


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("teacher", type=Path, help="a .bin.gz or .bin file of KataGo's")
    parser.add_argument("out", type=Path, help="the .bin.gz file, rewritten as training goes on")
    parser.add_argument("--labels", type=int, default=85_000, help="positions to label")
    parser.add_argument("--steps", type=int, default=21_000, help="batches to train on")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    if min(arguments.labels, arguments.steps) < 1 or arguments.seed < 0:
        parser.error("--labels and --steps must be at least 1, and --seed at least 0")
    if not arguments.out.parent.is_dir():
        parser.error(f"there is no folder {arguments.out.parent}: make it first")
    if arguments.out.resolve() == arguments.teacher.resolve():
        parser.error("the output would replace the teacher: name another file")
    return arguments


def label_until(count: float, labeller: Labeller, examples: Examples) -> None:
    labelled, total = [], len(examples)
    while total < count:
        labelled.append(labeller.play_batch())
        total += sum(len(rows.lead) for rows in labelled[-1][1])
    examples.add(labelled)


def train(teacher: hoshi.Network, out: Path, labels: int, steps: int, seed: int) -> None:
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)
    random = np.random.default_rng(seed)
    trainer, examples = Trainer(steps, random), Examples()

    def save() -> hoshi.Network:
        partial = out.with_name(f"{out.name}.partial")
        partial.write_bytes(katago_file.to_bytes(trainer.average, f"hoshi-b{BLOCKS}c{CHANNELS}"))
        return hoshi.Network(partial.replace(out))

    # The labels grow as the steps do, so the early ones are not learnt by heart.
    labels_by_step = {
        int((done / (ROUNDS - 1)) ** 2 * LABELLING_SHARE * steps): ((done + 1) / ROUNDS) ** 2
        * labels
        for done in range(ROUNDS)
    }
    sums: dict[str, float] = defaultdict(float)
    for step in range(steps):
        if step in labels_by_step:
            player = save() if step > 0 else teacher
            label_until(labels_by_step[step], Labeller(teacher, player, random), examples)
        for name, loss in trainer.step(examples).items():
            sums[name] += loss
        if (step + 1) % REPORT_STEPS == 0:
            means = ", ".join(f"{name} {total / REPORT_STEPS:.4f}" for name, total in sums.items())
            minutes = time.process_time() / 60
            print(
                f"{minutes:.1f} min, step {step + 1}, {len(examples)} labels: {means}", flush=True
            )
            sums.clear()
            save()
    print(f"wrote {save().name} to {out}")


if __name__ == "__main__":
    given = parse_arguments()
    try:
        train(hoshi.Network(given.teacher), given.out, given.labels, given.steps, given.seed)
    except (hoshi.Error, OSError) as error:
        raise SystemExit(f"error: {error}") from None
