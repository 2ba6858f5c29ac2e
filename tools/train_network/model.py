"""The built-in network in PyTorch.

It is a KataGo network of version 8, with two things built in that a short run would learn badly.
The trunk never sees the komi, which is added to the lead at the end, so the lead is right at any
komi. And the lead starts from the sum of each point's worth, which the ownership labels teach.
"""

from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

PLANES = 22
GLOBALS = 19
KOMI = 5  # The global feature that holds the mover's komi, in units of KOMI_UNIT.
KOMI_PARITY = 18
KOMI_UNIT = 20

BLOCKS = 6
POOLING_BLOCKS = (2, 4)
CHANNELS = 48
POOLED = 16  # The channels that a pooling block or the policy head pools.
HEAD = 32
VALUE_HIDDEN = 30
LEAD_UNIT = 10  # In points.
# This channel of the trunk stays 0 in training. In the file it carries the komi to the value head.
CARRIER = CHANNELS - 1


class Outputs(NamedTuple):
    """All are from the mover's side."""

    logits: Tensor
    win_logit: Tensor
    lead: Tensor
    ownership_logits: Tensor  # The ownership is their tanh.
    worth: Tensor  # What each point adds to the lead.


def size_term(planes: Tensor) -> float:
    """How KataGo's pooling tells the size of the board."""
    return (float((planes.shape[2] * planes.shape[3]) ** 0.5) - 14) / 10


def pool(planes: Tensor) -> Tensor:
    mean = planes.mean((2, 3)).float()
    return torch.cat([mean, mean * size_term(planes), planes.amax((2, 3)).float()], 1)


class Convolution(nn.Module):  # type: ignore[misc]
    """A convolution whose weights are a matrix, as Muon needs, in the order of channels_last."""

    def __init__(self, inputs: int, outputs: int, side: int = 3, gain: float = 1.4) -> None:
        super().__init__()
        self.side = side
        fan_in = side * side * inputs
        self.weight = nn.Parameter(torch.randn(outputs, fan_in) * gain / fan_in**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs))

    def kernel(self) -> Tensor:
        """The weights as (outputs, rows, columns, inputs)."""
        return self.weight.view(len(self.weight), self.side, self.side, -1)

    def forward(self, planes: Tensor) -> Tensor:
        kernel = self.kernel().permute(0, 3, 1, 2).to(planes.dtype)
        return functional.conv2d(planes, kernel, self.bias.to(planes.dtype), padding=self.side // 2)


def add_to_points(planes: Tensor, biases: Tensor) -> Tensor:
    return planes + biases.to(planes.dtype)[:, :, None, None]


class Block(nn.Module):  # type: ignore[misc]
    def __init__(self, pools: bool) -> None:
        super().__init__()
        self.regular = CHANNELS - POOLED if pools else CHANNELS
        self.first = Convolution(CHANNELS, CHANNELS)
        self.from_pool = nn.Linear(3 * POOLED, self.regular, bias=False) if pools else None
        self.second = Convolution(self.regular, CHANNELS, gain=0)

    def forward(self, trunk: Tensor) -> Tensor:
        middle = self.first(trunk.relu())
        if self.from_pool is not None:
            middle, pooled = middle.split([self.regular, POOLED], 1)
            middle = add_to_points(middle, self.from_pool(pool(pooled.relu())))
        result: Tensor = self.second(middle.relu_()).add_(trunk)
        return result


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.stem = Convolution(PLANES, CHANNELS, gain=2)
        self.from_globals = nn.Linear(GLOBALS, CHANNELS, bias=False)
        self.blocks = nn.Sequential(*(Block(i in POOLING_BLOCKS) for i in range(BLOCKS)))
        self.policy_head = Convolution(CHANNELS, HEAD, 1)
        self.policy_pool = Convolution(CHANNELS, POOLED, 1)
        self.policy_from_pool = nn.Linear(3 * POOLED, HEAD, bias=False)
        self.to_moves = nn.Linear(HEAD, 1, bias=False)
        self.to_pass = nn.Linear(3 * POOLED, 1, bias=False)
        self.value_head = Convolution(CHANNELS, HEAD - 1, 1)
        self.to_ownership_and_worth = nn.Linear(HEAD - 1, 2, bias=False)
        self.to_lead = nn.Linear(3 * (HEAD - 1), 1)
        self.value_hidden = nn.Linear(3 * (HEAD - 1), VALUE_HIDDEN)
        self.value_from_lead = nn.Linear(1, VALUE_HIDDEN, bias=False)
        self.to_win = nn.Linear(VALUE_HIDDEN, 1)
        with torch.no_grad():
            # No gradient passes a ReLU at 0, so the carrier stays as it begins.
            self.stem.weight[CARRIER] = 0
            for layer in (self.from_globals, self.to_ownership_and_worth, self.to_lead):
                layer.weight.zero_()

    def forward(self, planes: Tensor, global_features: Tensor) -> Outputs:
        """Computes the convolutions in the type of `planes`, and the rest in float32."""
        without_komi = global_features.index_fill(1, torch.tensor([KOMI, KOMI_PARITY]), 0)
        trunk = add_to_points(self.stem(planes), self.from_globals(without_komi))
        trunk = self.blocks(trunk).relu()

        pooled = pool(self.policy_pool(trunk).relu_())
        policy = add_to_points(self.policy_head(trunk), self.policy_from_pool(pooled)).relu_()
        logits = torch.cat([self.to_moves(by_point(policy))[..., 0], self.to_pass(pooled)], 1)

        points = by_point(self.value_head(trunk).relu_())
        ownership, worth = self.to_ownership_and_worth(points).unbind(2)
        mean, size = points.mean(1), size_term(planes)
        summary = torch.cat([mean, mean * size, mean * (size**2 - 0.1)], 1)
        lead = worth.sum(1) + LEAD_UNIT * self.to_lead(summary)[:, 0]
        lead = lead + KOMI_UNIT * global_features[:, KOMI]
        hidden = self.value_hidden(summary) + self.value_from_lead(
            lead.detach()[:, None] / LEAD_UNIT
        )
        return Outputs(logits, self.to_win(hidden.relu())[:, 0], lead, ownership, worth)


def by_point(planes: Tensor) -> Tensor:
    """The planes as (positions, points, channels), in float32."""
    return planes.permute(0, 2, 3, 1).flatten(1, 2).float()
