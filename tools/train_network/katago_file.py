"""Writes a Model as a KataGo network file of version 8."""

import gzip

import torch
from model import (
    BLOCKS,
    CARRIER,
    CHANNELS,
    GLOBALS,
    HEAD,
    KOMI,
    KOMI_PARITY,
    KOMI_UNIT,
    LEAD_UNIT,
    PLANES,
    POOLED,
    Block,
    Convolution,
    Model,
)
from torch import Tensor
from torch.nn.functional import pad

SCORE_UNIT = 20  # The points in one unit of KataGo's score outputs.
KOMI_OFFSET = 33  # It lifts the lowest komi feature of 25×25 above 0, so that ReLUs pass it.
# A board has 206 + 280 a + 100 b points, where the value head's pooling scales by 1, a and b.
POINTS_BY_POOL = (206, 280, 100)
NEVER = -30.0  # A logit.


class Writer:
    """The layers of the format. Its convolutions have no bias, so the next activation adds it."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def words(self, *words: object) -> None:
        self.parts += [f"{word}\n".encode() for word in words]

    def floats(self, values: Tensor) -> None:
        self.parts += [b"@BIN@", values.detach().numpy().astype("<f4").tobytes(), b"\n"]

    def convolution(self, kernel: Tensor) -> None:
        outputs, rows, columns, inputs = kernel.shape
        self.words("convolution", rows, columns, inputs, outputs, 1, 1)
        self.floats(kernel.permute(1, 2, 3, 0))

    def matrix(self, weight: Tensor) -> None:
        self.words("matrix", weight.shape[1], weight.shape[0])
        self.floats(weight.T)

    def bias(self, bias: Tensor) -> None:
        self.words("bias", len(bias))
        self.floats(bias)

    def activation(self, bias: Tensor) -> None:
        """A batch normalisation that only adds `bias`, and a ReLU."""
        self.words("normalisation", len(bias), 1e-20, 0, 1)
        for values in (torch.zeros_like(bias), torch.ones_like(bias), bias):
            self.floats(values)
        self.words("relu")


def reading_trunk(layer: Convolution) -> Tensor:
    """The kernel of a layer that reads the trunk, made blind to the carrier."""
    return layer.kernel().index_fill(3, torch.tensor(CARRIER), 0)


def rounded(kernel: Tensor) -> Tensor:
    """The weights as training in bfloat16 saw them, which compress to half the size."""
    return kernel.bfloat16().float()


def write_block(out: Writer, block: Block, trunk_bias: Tensor) -> None:
    out.words("ordinary_block" if block.from_pool is None else "gpool_block", "block")
    out.activation(trunk_bias)
    first = rounded(reading_trunk(block.first))
    out.convolution(first[: block.regular])
    if block.from_pool is not None:
        out.convolution(first[block.regular :])
        out.activation(block.first.bias[block.regular :])
        out.matrix(block.from_pool.weight)
    out.activation(block.first.bias[: block.regular])
    out.convolution(rounded(block.second.kernel()))


def write_trunk(out: Writer, model: Model) -> None:
    out.words("trunk", BLOCKS, CHANNELS, CHANNELS, CHANNELS - POOLED, POOLED, POOLED)
    out.convolution(rounded(model.stem.kernel()))
    from_globals = model.from_globals.weight.index_fill(1, torch.tensor([KOMI, KOMI_PARITY]), 0)
    from_globals[CARRIER, KOMI] = 1
    out.matrix(from_globals)
    bias = model.stem.bias.clone()
    for block in model.blocks:
        assert isinstance(block, Block)
        write_block(out, block, bias)
        bias += block.second.bias
    bias[CARRIER] = KOMI_OFFSET
    out.activation(bias)


def write_policy_head(out: Writer, model: Model) -> None:
    out.words("policy")
    out.convolution(reading_trunk(model.policy_head))
    out.convolution(reading_trunk(model.policy_pool))
    out.activation(model.policy_pool.bias)
    out.matrix(model.policy_from_pool.weight)
    out.activation(model.policy_head.bias)
    out.convolution(model.to_moves.weight[:, None, None])
    out.matrix(model.to_pass.weight)


def write_value_head(out: Writer, model: Model) -> None:
    """The head's last channel is the carrier, and its last two hidden units are ± the lead."""

    def with_carrier(weight: Tensor) -> Tensor:
        return pad(weight.view(-1, 3, HEAD - 1), (0, 1)).flatten(1)

    out.words("value")
    first = pad(reading_trunk(model.value_head), (0, 0, 0, 0, 0, 0, 0, 1))
    first[-1, 0, 0, CARRIER] = 1
    out.convolution(first)
    out.activation(pad(model.value_head.bias, (0, 1)))

    ownership, worth = model.to_ownership_and_worth.weight
    summed_worth = torch.outer(torch.tensor(POINTS_BY_POOL), worth)
    lead = with_carrier(summed_worth.flatten() + LEAD_UNIT * model.to_lead.weight)
    lead[0, HEAD - 1] = KOMI_UNIT
    lead_bias = LEAD_UNIT * model.to_lead.bias - KOMI_UNIT * KOMI_OFFSET
    from_lead = model.value_from_lead.weight / LEAD_UNIT
    out.matrix(torch.cat([with_carrier(model.value_hidden.weight) + from_lead @ lead, lead, -lead]))
    out.bias(torch.cat([model.value_hidden.bias + from_lead @ lead_bias, lead_bias, -lead_bias]))
    out.words("relu")

    # The logits are those of a win, a loss and no result.
    win = pad(model.to_win.weight[0], (0, 2))
    nothing = torch.zeros_like(win)
    out.matrix(torch.stack([win / 2, -win / 2, nothing]))
    out.bias(torch.cat([model.to_win.bias / 2, -model.to_win.bias / 2, torch.tensor([NEVER])]))
    # These are the mean score, its deviation, the lead and the time left. Only the lead is trained.
    score = torch.cat([nothing[2:], torch.tensor([1, -1]) / SCORE_UNIT])
    out.matrix(torch.stack([score, nothing, score, nothing]))
    out.bias(torch.zeros(4))
    out.convolution(pad(ownership, (0, 1))[None, None, None])


def to_bytes(model: Model, name: str) -> bytes:
    """The contents of a .bin.gz file."""
    out = Writer()
    out.words(name, 8, PLANES, GLOBALS)
    with torch.no_grad():
        write_trunk(out, model)
        write_policy_head(out, model)
        write_value_head(out, model)
    return gzip.compress(b"".join(out.parts), mtime=0)
