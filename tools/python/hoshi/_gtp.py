"""A network as a GTP engine."""

import sys
from contextlib import redirect_stdout

from hoshi import _core
from hoshi._gumbel import Evaluator


def serve_gtp(
    network: Evaluator,
    *,
    size: int | str = 19,
    rules: str | None = None,
    ko: str | None = None,
    suicide: str | None = None,
    komi: float | None = None,
    simulations: int = 128,
    considered: int = 16,
    noise: float = 0,
    resign: float = 0,
    layout: str = "hoshi",
    batch_size: int | None = None,
    seed: int = 1,
) -> None:
    """Answers the commands of `hoshi gtp` on standard input until `quit` or its end.

    The moves come from gumbel_search(), with fewer `simulations` when the clock is short. It
    resigns below the win rate `resign`. What the network prints goes to standard error.
    """
    keywords = {name: value for name, value in locals().items() if name != "network"}
    commands, controller = sys.stdin.buffer, sys.stdout.buffer

    def read() -> bytes | None:
        line = commands.readline()
        return line.removesuffix(b"\n") if line else None

    def write(response: str) -> None:
        controller.write(response.encode())
        controller.flush()

    with redirect_stdout(sys.stderr):
        _core.serve_gtp(network, read, write, **keywords)
