"""Fits a Model to labelled rows."""

from collections import defaultdict

import numpy as np
import torch
from games import Rows, Size
from model import LEAD_UNIT, PLANES, Convolution, Model, Outputs
from torch import Tensor
from torch.nn import functional
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

BATCH = 24
MUON_RATE, MUON_DECAY = 0.01, 0.02  # For the 3×3 convolutions.
ADAM_RATE = 0.003  # For the rest.
WARM_UP_STEPS = 100
LOSS_WEIGHTS = {"policy": 1, "ownership": 16, "worth": 2, "lead": 0.06, "value": 0.5}


class Examples:
    """All the labelled rows, by the size of their board."""

    def __init__(self) -> None:
        self._rows: dict[Size, Rows] = {}

    def __len__(self) -> int:
        return sum(len(rows.lead) for rows in self._rows.values())

    def add(self, labelled: list[tuple[Size, list[Rows]]]) -> None:
        parts = defaultdict(list, {size: [rows] for size, rows in self._rows.items()})
        for size, rows in labelled:
            parts[size] += rows
        self._rows = {
            size: Rows(*map(np.concatenate, zip(*rows, strict=True)))
            for size, rows in parts.items()
            if rows
        }

    def draw(self, random: np.random.Generator) -> list[Tensor]:
        """A batch of one size in a random orientation, as the fields of Rows."""
        choices = list(self._rows.values())
        counts = np.array([len(rows.lead) for rows in choices])
        rows = choices[random.choice(len(choices), p=counts / counts.sum())]
        chosen = random.integers(len(rows.lead), size=BATCH)
        planes, global_features, policy, value, lead, ownership = (
            torch.from_numpy(field[chosen]) for field in rows
        )
        flips, transposes = [axis for axis in (1, 2) if random.integers(2)], random.integers(2)

        def turned(boards: Tensor) -> Tensor:
            return (boards.transpose(1, 2) if transposes else boards).flip(flips).contiguous()

        moves = turned(policy[:, :-1].reshape(ownership.shape)).flatten(1)
        bits = np.unpackbits(turned(planes).numpy(), axis=3, count=PLANES)
        return [
            torch.from_numpy(bits).permute(0, 3, 1, 2),
            global_features,
            torch.cat([moves, policy[:, -1:]], 1).float(),
            value,
            lead,
            turned(ownership).flatten(1).float(),
        ]


def losses(outputs: Outputs, batch: list[Tensor]) -> dict[str, Tensor]:
    planes, _, policy, value, lead, ownership = batch
    cross_entropy = functional.binary_cross_entropy_with_logits
    # Stones count double, as their owners say which are dead.
    weights = (1 + planes[:, 1] + planes[:, 2]).flatten(1) / 1.4
    lead_unit = LEAD_UNIT * (ownership.shape[1] / 361) ** 0.25 / 2
    return {
        "policy": functional.cross_entropy(
            outputs.logits.masked_fill(policy < 0, -1e4), policy.clamp(min=0)
        ),
        "ownership": cross_entropy(2 * outputs.ownership_logits, (1 + ownership) / 2, weights),
        "worth": functional.mse_loss(outputs.worth, ownership),
        "lead": functional.huber_loss(outputs.lead / lead_unit, lead / lead_unit, delta=0.5),
        "value": cross_entropy(outputs.win_logit, (1 + value) / 2),
    }


class Trainer:
    """Takes `steps` steps at a rate that falls to 0. `average` follows the recent weights."""

    def __init__(self, steps: int, random: np.random.Generator) -> None:
        self._model = Model()
        self._average = AveragedModel(self._model, multi_avg_fn=get_ema_multi_avg_fn(0.99))
        self._random = random
        has_bfloat16 = torch.cpu.get_capabilities().get("avx512_bf16", False)
        self._type = torch.bfloat16 if has_bfloat16 else torch.float32

        layers = self._model.modules()
        wide = [each.weight for each in layers if isinstance(each, Convolution) and each.side > 1]
        rest = [each for each in self._model.parameters() if all(each is not w for w in wide)]
        self._optimisers = [
            torch.optim.Muon(wide, MUON_RATE, weight_decay=MUON_DECAY, momentum=0.9),
            torch.optim.AdamW(rest, ADAM_RATE, betas=(0.9, 0.99), weight_decay=0.01, fused=True),
        ]

        def share_of_rate(step: int) -> float:
            return min((step + 1) / WARM_UP_STEPS, 1, (1 - step / steps) / 0.8)

        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(each, share_of_rate) for each in self._optimisers
        ]

    @property
    def average(self) -> Model:
        assert isinstance(self._average.module, Model)
        return self._average.module

    def step(self, examples: Examples) -> dict[str, float]:
        batch = examples.draw(self._random)
        parts = losses(self._model(batch[0].to(self._type), batch[1]), batch)
        total = torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in parts.items()]).sum()
        self._model.zero_grad()
        torch.autograd.backward(total)
        torch.nn.utils.clip_grad_norm_(self._model.parameters(), 5, error_if_nonfinite=True)
        for optimiser, schedule in zip(self._optimisers, self._schedules, strict=True):
            optimiser.step()
            schedule.step()
        self._average.update_parameters(self._model)
        return {name: loss.item() for name, loss in parts.items()}
